"""The referee at the table: what is stored, said and asked."""

import math

import pytest

from scorekeeper.errors import StaleError
from scorekeeper.perception.observation import Observation
from scorekeeper.table import Lookout, Table
from scorekeeper.table.lull import Lull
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
    table.step(None, -1)
    assert (people.told(9), people.view["notice"]) == ("C:654", None)


def test_a_revision_is_said(people):
    people.play("C:643 C:652")
    notices = [people.throw(word).view["notice"] for word in ("B:532", "B:631", "B:611/1", "C:642")]
    assert ("whose", "A", "652") in [(one["kind"], one["name"], one["dice"]) for one in notices if one]


def test_a_throw_keeps_its_time_and_evidence(people, table):
    entry = Table(table.database).current.entries[1]
    assert {"time": 8, "side": 30, "kept": "65", "reason": "rolled"}.items() <= entry.seen.items()
    assert entry.at.startswith("20")


def test_switched_off_it_infers_nothing_more_and_forgets_nothing(people, table):
    people.play("C:654 A:532 B:652")
    Lookout(table, "none").change(infers=False)
    people.play("A:421 B:643")
    assert people.told(9) == "C:654 C:stand A:532 B:652 A:421 A:643"
    assert not Table(table.database).infers


def test_where_no_arm_is_ever_seen_nothing_is_inferred(table):
    start(table)
    assert People(table).play("?:421 ?:532").told() == "A:421 A:532"


def test_a_tapped_stand_is_never_overturned(people, table):
    people.play("C:641")
    table.play(None, "stand")
    assert people.play("C:421/41").told(9).startswith("C:641 C:stand")


def test_silence_settles_the_round_and_another_throw_takes_that_back(last_to_throw):
    assert last_to_throw.wait(2).view["round"] == 1
    assert last_to_throw.wait(30).view["tokens"]["C"] == 6
    view = last_to_throw.throw("C:411/1", gap=31).view
    assert (view["round"], view["notice"]["kind"]) == (1, "threw_again")


def test_silence_settles_nothing_again_after_an_undo_or_a_denial(last_to_throw, table):
    last_to_throw.wait(30)
    table.step(None, -1)
    assert last_to_throw.wait(60).view["round"] == 1
    table.step(None, +1)
    table.mend(None, lambda mending: mending.no_stand(5))
    table.stand_by_pause(table.current.stored.version)
    assert last_to_throw.wait(math.inf).view["round"] == 1


def test_a_tap_after_a_silent_stand_goes_to_the_player_on_the_screen(last_to_throw, table, monkeypatch):
    monkeypatch.setattr("scorekeeper.table.echo.ANY_DICE_SECONDS", 0)
    last_to_throw.wait(30)
    table.play(None, "532")
    assert last_to_throw.play("C:531/53").told(4) == "C:661 C:stand C:532 C:531"


@pytest.fixture
def won_on_a_guess(table):
    start(table, followers="free", pot=6, empty_handed="wins")
    return People(table).play("A:654 B:611 C:661").wait(30)


def test_a_win_that_rests_on_a_guess_is_confirmed_by_a_tap(won_on_a_guess, table):
    assert (won_on_a_guess.view["inquiry"]["topic"], table.dice_wanted) == ("win", 3)
    view = table.mend(None, lambda mending: mending.agreed())
    assert (view["winners"], view["inquiry"], table.dice_wanted) == (["A", "B"], None, 0)


def test_until_then_a_rethrow_takes_it_back(won_on_a_guess):
    assert won_on_a_guess.throw("C:411/1", gap=12).view["phase"] == "first"


def test_a_question_and_the_throws_behind_it_survive_a_restart(people, table):
    asked = people.throw("C:654", Doubt.UNCLEAR).throw("A:532").view["question"]
    again = Table(table.database)
    assert (again.view(again.current)["question"], again.question_picture()[:2]) == (asked, b"\xff\xd8")
    again.answer(asked["id"], "554")
    assert People(Table(table.database)).told(9) == "C:554 C:stand A:532"
    assert not Table(table.database).is_asking


def test_an_unanswered_question_takes_its_guess_teaches_nothing_and_can_still_be_answered(people, table):
    asked = people.throw("C:654", Doubt.UNCLEAR).view["question"]
    view = people.play("A:532 B:652").view
    assert (view["question"], view["inquiry"]["topic"], view["tokens"]["A"]) == (None, "dice", 2)
    assert table.teacher.count() == 0
    view = table.answer(asked["id"], "554")
    assert (view["inquiry"], view["tokens"]["A"], table.teacher.count()) == (None, 1, 1)
    with pytest.raises(StaleError):
        table.answer(asked["id"], "554")


def test_no_throw_is_lost_however_many_wait(table):
    start(table, pot=99, first_half_throws=1)
    people = People(table).throw("?:653", Doubt.UNCLEAR).play(" ".join(["?:652 ?:643 ?:653"] * 15))
    assert len(table.current.moves) == people.number == 46


def test_the_same_dice_after_a_tapped_answer_are_the_next_players_throw(table):
    start(table, starter=None)
    people = People(table).throw("?:3", Doubt.UNCLEAR)
    table.play(None, "4")
    assert people.play("?:4 ?:6").told() == "A:4 B:4 C:6"


def test_an_offer_that_the_next_throw_erases_counts_if_the_play_needs_it(people):
    people.play("C:631 C:511/1 C:411/11 A:642 A:542/42").throw("A:542/42", Doubt.MOVED, reason=Reason.CARRIED)
    assert people.play("B:665 B:664/66").told(14) == "A:542 B:665 B:664"
    assert people.table.current.entries[14].via == "camera"


def test_an_offer_that_the_play_does_not_need_is_passed_over(people):
    people.play("C:631").throw("C:631/61", Doubt.MOVED, reason=Reason.CARRIED)
    assert people.play("C:511/1").told(9) == "C:631 C:511"


def test_undo_into_a_one_die_state_and_redo_leave_a_question_as_it_was(table):
    start(table, "6 3 2", starter=None)
    people = People(table).throw("?:653", Doubt.UNCLEAR)
    assert table.step(None, -1)["question"]["dice"] == "6"
    table.step(None, +1)
    assert (people.view["question"]["dice"], people.view["question"]["doubt"]) == ("653", "unclear")


def test_one_die_after_a_stand_is_the_tie_break_and_no_question(table):
    start(table, rules="danish", first_half_throws=3)
    people = People(table).play("A:631 A:611/1 B:532 B:653/53 C:653").throw("B:4")
    assert (people.told(6), people.view["question"]) == ("C:stand B:4", None)


def pass_time(table, lull, start_at, seconds, activity=Activity.STILL, **first):
    for tenth in range(int(seconds * 10)):
        time = start_at + tenth / 10
        lull.follow(time, activity, Observation(time, **({} if tenth else first)), stand_after=3)
    return table.current.moves[-1] == "stand"


def test_untouched_dice_stand_only_after_lying_still_in_view_and_not_again_after_an_undo(table):
    start(table, "654")
    lull = Lull(table)
    assert not pass_time(table, lull, 0, 5, Activity.ROLLING)
    assert not pass_time(table, lull, 5, 2)
    assert not pass_time(table, lull, 60, 2, cut=True)
    assert pass_time(table, lull, 62, 2)
    table.step(None, -1)
    assert not pass_time(table, lull, 64, 10)


@pytest.mark.parametrize(("word", "gap", "is_asked"), [("C:611/1", 4, False), ("A:611/1", 40, True)])
def test_dice_that_may_have_been_put_there_are_asked_about_unless_the_play_bears_them_out(people, word, gap, is_asked):
    people.play("C:631").throw(word, Doubt.UNSEEN, gap, Reason.PLACED, is_legible=True)
    assert (bool(people.view["question"]), people.view["inquiry"]) == (is_asked, None)
    assert people.view["last_throw"]["move"] == ("631" if is_asked else "611")


def test_a_first_throw_that_was_lost_with_the_picture_costs_no_sure_throw_its_place(table):
    start(table)
    people = People(table).throw("A:665/6", follows_gap=True)
    people.play("B:331 B:311/1 C:541 C:541/1 A:421 B:543")
    assert people.told(1).startswith("A:665 A:stand B:331 B:311 C:541 C:541")
