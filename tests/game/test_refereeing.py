"""The referee at the table: what is stored, said and asked."""

import pytest

from scorekeeper.errors import StaleError
from scorekeeper.game.events import Said
from scorekeeper.game.pending import FOR_GOOD
from scorekeeper.live import CameraLoop
from scorekeeper.live.silence import SilenceTimer
from scorekeeper.perception.observation import Observation
from scorekeeper.watcher import Doubt
from scorekeeper.watcher.follower import Activity
from scorekeeper.watcher.throw import Reason

from ..people import FIRST_ROUND, People, start


@pytest.fixture
def people(table):
    start(table)
    return People(table).play(FIRST_ROUND)


@pytest.fixture
def last_to_throw(table):
    """In "le bon", C has the round's last throw and may stand on it."""
    start(table, followers="free")
    return People(table).play("A:654 B:611 C:661")


def test_passing_the_dice_is_a_stand_and_one_undo_takes_both_back(people, table):
    people.play("C:654 A:532")
    assert (people.told(9), people.view["notice"]["kind"]) == ("C:654 C:stand A:532", "stood")
    People(table).undo()
    assert (people.told(9), people.view["notice"]) == ("C:654", None)


def test_a_revision_is_said(people):
    people.play("C:643 C:652")
    notices = [people.throw(word).view["notice"] for word in ("B:532", "B:631", "B:611/1", "C:642")]
    assert ("whose", {"name": "A", "dice": "652"}) in [(one["kind"], one["values"]) for one in notices if one]


def test_a_throw_keeps_its_time_and_evidence(people, table):
    seen = people.restarted().game.sheet.moves[1].seen
    assert (seen.time, seen.side, seen.kept, seen.reason) == (8, 30, "65", "rolled")


def test_switched_off_it_infers_nothing_more_and_forgets_nothing(people, table):
    people.play("C:654 A:532 B:652")
    CameraLoop(table, "none").change(infers=False)
    people.reporter = CameraLoop(table, "none").reporter
    people.play("A:421 B:643")
    assert people.told(9) == "C:654 C:stand A:532 B:652 A:421 A:643"


@pytest.mark.parametrize(("reason", "told"), [(Reason.ROLLED, "A:421 A:stand B:532"), (Reason.PHOTO, "A:421 A:532")])
def test_with_no_arm_seen_the_rules_still_speak_but_not_for_photos(table, reason, told):
    assert start(table).throw("?:421", reason=reason).throw("?:532", reason=reason).told() == told


def test_a_stand_is_inferred_after_a_throw_from_the_keypad(people, monkeypatch):
    monkeypatch.setattr("scorekeeper.game.pending.ANY_DICE_SECONDS", 0)
    people.tap("654")
    assert people.play("A:532 B:643").told(9) == "C:654 C:stand A:532 B:643"


def test_a_tapped_stand_is_never_overturned(people, table):
    people.play("C:641")
    People(table).tap("stand")
    assert people.play("C:421/41").told(9).startswith("C:641 C:stand")


def test_silence_settles_the_round_and_another_throw_takes_that_back(last_to_throw):
    assert last_to_throw.wait(2).view["round"] == 1
    assert last_to_throw.wait(30).view["tokens"]["C"] == 6
    view = last_to_throw.throw("C:411/1", gap=31).view
    assert (view["round"], view["notice"]["kind"]) == (1, "threw_again")


def test_silence_settles_nothing_again_after_an_undo_or_a_denial(last_to_throw, table):
    last_to_throw.wait(30)
    People(table).undo()
    assert last_to_throw.wait(60).view["round"] == 1
    People(table).redo()
    last_to_throw.do(Said("no_stand", 5))
    last_to_throw.reporter.stand_by_pause(table.current.version)
    assert last_to_throw.wait(FOR_GOOD).view["round"] == 1


def test_a_tap_after_a_silent_stand_goes_to_the_player_on_the_screen(last_to_throw, table, monkeypatch):
    monkeypatch.setattr("scorekeeper.game.pending.ANY_DICE_SECONDS", 0)
    last_to_throw.wait(30)
    People(table).tap("532")
    assert last_to_throw.play("C:531/53").told(4) == "C:661 C:stand C:532 C:531"


def test_the_tokens_that_a_stand_would_move_are_shown_while_the_round_waits(last_to_throw):
    assert last_to_throw.view["about_to_move"] == [{"tokens": 6, "from": None, "to": "C"}]
    assert last_to_throw.wait(30).view["about_to_move"] == []


@pytest.fixture
def won_in_silence(table):
    start(table, followers="free", pot=6, empty_handed="wins")
    return People(table).play("A:654 B:611 C:661").wait(30)


def test_a_rethrow_takes_back_a_win_that_silence_settled(won_in_silence):
    assert (won_in_silence.view["winners"], won_in_silence.view["question"]) == (["A", "B"], None)
    assert won_in_silence.throw("C:411/1", gap=12).view["phase"] == "first"


def test_play_that_goes_on_after_a_win_is_asked_about(table):
    people = start(table, first_half_throws=1, pot=6, empty_handed="wins").play("A:654 B:611 C:661")
    assert people.throw("A:532", gap=60).view["question"] is None
    assert (people.throw("B:643").view["question"]["doubt"], table.current.dice_wanted) == ("win", 3)
    view = people.answer("count")
    assert (view["winners"], view["question"], table.current.dice_wanted) == (["A", "B"], None, 0)


def test_a_question_and_the_throws_behind_it_survive_a_restart(people, table):
    asked = people.throw("C:654", Doubt.UNCLEAR).throw("A:532").view["question"]
    again = people.restarted()
    assert (again.view["question"], table.games.picture(asked["picture"])[:2]) == (asked, b"\xff\xd8")
    again.answer(move="554")
    assert (again.restarted().told(9), again.restarted().game.is_asking) == ("C:554 C:stand A:532", False)


def test_an_unanswered_question_takes_its_guess_teaches_nothing_and_can_still_be_answered(people, table):
    asked = people.throw("C:654", Doubt.UNCLEAR).view["question"]
    view = people.play("A:532 B:652").view
    assert (view["question"]["blocking"], view["question"]["doubt"], view["tokens"]["A"]) == (False, "dice", 2)
    assert people.reporter.teacher.count() == 0
    view = people.answer(move="554", question=asked)
    assert (view["question"], view["tokens"]["A"], people.reporter.teacher.count()) == (None, 1, 1)
    with pytest.raises(StaleError):
        people.answer(move="554", question=asked)


def test_no_throw_is_lost_however_many_wait(table):
    start(table, pot=99, first_half_throws=1)
    people = People(table).throw("?:653", Doubt.UNCLEAR).play(" ".join(["?:652 ?:643 ?:653"] * 15))
    assert len(table.current.sheet.moves) == people.number == 46


def test_the_same_dice_after_a_tapped_answer_are_the_next_players_throw(table):
    start(table, starter=None)
    people = People(table).throw("?:3", Doubt.UNCLEAR)
    People(table).tap("4")
    assert people.play("?:4 ?:6").told() == "A:4 B:4 C:6"


def test_an_offer_that_the_next_throw_erases_counts_if_the_play_needs_it(people):
    people.play("C:631 C:511/1 C:411/11 A:642 A:542/42").throw("A:542/42", Doubt.MOVED, reason=Reason.CARRIED)
    assert people.play("B:665 B:664/66").told(14) == "A:542 B:665 B:664"
    assert people.game.sheet.moves[14].via == "camera"


def test_an_offer_that_the_play_does_not_need_is_passed_over(people):
    people.play("C:631").throw("C:631/61", Doubt.MOVED, reason=Reason.CARRIED)
    assert people.play("C:511/1").told(9) == "C:631 C:511"


def test_a_question_is_fitted_anew_when_the_game_comes_to_want_another_number_of_dice(table):
    people = start(table, "6 3 2", starter=None).without_a_referee().throw("?:653", Doubt.UNCLEAR)
    assert people.correct(1, "6")["question"]["dice"] == "6"
    assert people.undo()["question"]["dice"] == "653"


def test_reading_a_game_back_asks_the_same_and_infers_nothing(people, monkeypatch):
    view = people.play("?:661 ?:643 ?:652 ?:532 ?:653 ?:642").view
    monkeypatch.setattr("scorekeeper.game.dealing.follow", None)
    assert (view["question"]["doubt"], people.restarted().view) == ("whose", view)


def test_a_script_that_answers_with_the_dice_agrees_to_the_game_as_it_stands(people):
    told = people.play("?:661 ?:643 ?:652 ?:532 ?:653 ?:642").told()
    assert (people.answer(move=people.view["question"]["dice"])["question"], people.told()) == (None, told)


def test_the_referee_follows_a_long_game_across_the_jumps_of_its_window(table):
    people = start(table, pot=99)
    for _ in range(70):
        order = [people.game.state.setup.players[seat] for seat in people.game.state.order]
        script = list(zip(order, ("321", "665", "532"), strict=True))
        people.play(" ".join(f"{name}:{dice}" for name, dice in script))
    assert (people.view["round"], people.view["pot"], len(people.game.sheet.lines)) == (71, 29, 280)


def test_one_die_after_a_stand_is_the_tie_break_and_no_question(table):
    start(table, rules="danish", first_half_throws=3)
    people = People(table).play("A:631 A:611/1 B:532 B:653/53 C:653").throw("B:4")
    assert (people.told(6), people.view["question"]) == ("C:stand B:4", None)


def pass_time(table, timer, start_at, seconds, activity=Activity.STILL, **first):
    for tenth in range(int(seconds * 10)):
        time = start_at + tenth / 10
        timer.follow(time, activity, Observation(time, **({} if tenth else first)), stand_after=3)
    return table.current.sheet.last_move.move == "stand"


def test_untouched_dice_stand_only_after_lying_still_in_view_and_not_again_after_an_undo(table):
    start(table, "654")
    timer = SilenceTimer(People(table).reporter)
    assert not pass_time(table, timer, 0, 5, Activity.ROLLING)
    assert not pass_time(table, timer, 5, 2)
    assert not pass_time(table, timer, 60, 2, cut=True)
    assert pass_time(table, timer, 62, 2)
    People(table).undo()
    assert not pass_time(table, timer, 64, 10)


@pytest.mark.parametrize(("word", "gap", "is_asked"), [("C:611/1", 4, False), ("A:611/1", 40, True)])
def test_dice_that_may_have_been_put_there_are_asked_about_unless_the_play_bears_them_out(people, word, gap, is_asked):
    people.play("C:631").throw(word, Doubt.UNSEEN, gap, Reason.PLACED, is_legible=True)
    assert bool(people.view["question"]) == is_asked
    assert people.view["last_throw"]["move"] == ("631" if is_asked else "611")


@pytest.mark.parametrize(
    ("then", "told"),
    [
        ("A:642 A:542/42 B:653 B:654/65 A:532", "C:631 C:631 C:stand A:642 A:542 B:653 B:654 A:532"),
        ("A:642 B:653 A:532 A:632/32", "C:631 C:stand A:642 B:653 A:532 A:632"),
    ],
)
def test_later_throws_show_whether_the_same_hand_was_thrown_again_or_only_moved(people, then, told):
    people.play("C:631").throw("C:631/61", Doubt.UNSEEN, reason=Reason.PLACED, is_legible=True)
    assert not people.view["question"]
    assert people.play(then).told(9) == told


def test_a_first_throw_that_was_lost_with_the_picture_costs_no_sure_throw_its_place(table):
    start(table)
    people = People(table).throw("A:665/6", follows_gap=True)
    people.play("B:331 B:311/1 C:541 C:541/1 A:421 B:543")
    assert people.told(1).startswith("A:665 A:stand B:331 B:311 C:541 C:541")
