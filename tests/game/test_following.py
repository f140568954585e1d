"""Following a table that departs from the rules: by taps, and by what the camera sees."""

import json

import pytest

from scorekeeper.errors import IllegalMoveError
from scorekeeper.game.events import Said
from scorekeeper.game.lines import thrown_after
from scorekeeper.game.log import Question
from scorekeeper.game.questions import stays
from scorekeeper.live.reported import reported_in
from scorekeeper.live.unattended import Unattended
from scorekeeper.records import read_record
from scorekeeper.watcher import Doubt

from ..people import FIRST_ROUND, SIDES, start

NOTHING_SHOWS_THE_TRUTH = {"tie-break-skipped", "misread-changes-the-leader"}
# In each round the best hand leads, and the rules would have had another.
BEST_LEADS = "A:665 B:654 C:643 B:665 C:654 A:643 C:665 A:654 B:643"


def in_words(sentence):
    return sentence["text"] % sentence["values"]


def said_during(people, script):
    notices = [people.throw(word).view["notice"] for word in script.split()]
    return [in_words(notice) for notice in notices if notice and notice["kind"] != "stood"]


def test_each_table_ends_with_its_true_tokens_or_is_asked(cases):
    paths = sorted((cases / "tables").glob("*.json"))
    assert {path.stem for path in paths} > NOTHING_SHOWS_THE_TRUTH
    for path in paths:
        record = json.loads(path.read_bytes())
        with Unattended(read_record(record)) as evening:
            evening.hear(reported_in(path.with_suffix(".jsonl")))
            asked, state = sum(throw.asked for throw in evening.throws()), evening.state
        if path.stem in NOTHING_SHOWS_THE_TRUTH:
            assert asked, path.stem
        else:
            assert (state.tokens, state.winners) == (record["truth"]["tokens"], record["truth"]["winners"]), path.stem
        assert asked <= 2 * (path.stem != "by-the-book"), path.stem


@pytest.mark.parametrize(
    ("script", "told", "said"),
    [
        ("A:631 A:611/1 B:532 B:653/5", "turn=A A:631 A:611 A:stand B:532 B:653", "A leads, though C took."),
        ("C:631 C:611/1 A:421 B:532 B:653/5", "C:631 C:611 C:stand A:421 A:stop B:532 B:653", "A stopped early."),
        ("C:654 A:532 B:643 B:642/64", "C:654 C:stand A:532 extra_throw B:643 B:642", "B gets one throw more."),
        (
            "C:631 C:611/1 C:411/11 C:542 C:442/42 C:421/42",
            "C:631 C:611 C:411 A:542 A:442 A:421",
            "C threw for A.",
        ),
        (
            "C:631 C:611/1 A:532 A:632/32 A:643 A:642/64 B:532 B:531/53 C:652",
            "C:631 C:611 C:stand A:532 A:632 skip=B A:643 A:642 A:stand B:532 B:531 C:652",
            "B sits this round out.",
        ),
    ],
)
def test_a_departure_is_followed_and_said_once(table, script, told, said):
    people = start(table, sides=SIDES).play(FIRST_ROUND)
    assert said_during(people, script).count(said) == 1
    assert people.told(9) == told
    assert read_record(people.record).game.state == people.game.state


def test_fiddling_with_the_dice_is_not_counted(table):
    people = start(table, sides=SIDES).play(FIRST_ROUND)
    said = said_during(people, "A:665 A:632 A:544 A:522 C:631 C:611/1 A:542 A:442/42")
    assert (people.told(9), "only playing" in said[-1]) == ("C:631 C:611 C:stand A:542 A:442", True)


def test_a_cocked_die_is_asked_about_and_throwing_it_again_is_answer_enough(table):
    people = start(table, "654 stand", sides=SIDES)
    people.time = 100
    assert people.throw("B:652", Doubt.COCKED, gap=10).view["question"]["by"] == "B"
    view = people.throw("B:532/52").view
    assert (people.told(2), view["question"], view["notice"]["kind"]) == ("B:532", None, "cocked")


def test_a_question_about_the_dice_names_the_player_to_whom_they_were_passed(table):
    people = start(table, sides=SIDES).play("A:654").throw("B:532", Doubt.UNCLEAR)
    assert (people.view["to_play"], people.view["question"]["by"]) == ("A", "B")


@pytest.mark.parametrize("script", ["C:654 A:532 B:643 B:642/64", "A:631 A:611/1 B:532 B:653/5"])
def test_a_departure_that_the_table_denies_is_not_inferred_again(table, script):
    people = start(table, sides=SIDES).play(f"{FIRST_ROUND} {script}")
    (inferred,) = [line for line in people.game.sheet.moves if line.via == "referee" and line.move != "stand"]
    people.do(Said("not_a_throw", inferred.id))
    at_that_throw = [
        line for line in people.play("C:643").game.sheet.moves if thrown_after(line) == thrown_after(inferred)
    ]
    assert inferred.move not in [line.move for line in at_that_throw]


def test_the_sides_put_right_names_that_were_not_typed_in_seat_order(table):
    people = start(table, sides=SIDES | {"B": SIDES["C"], "C": SIDES["B"]}, first_half_throws=1)
    assert (people.play("A:654 B:665 C:532").view["tokens"]["B"], people.record["sides"]["B"]) == (2, SIDES["C"])


def test_sides_that_are_turned_as_a_whole_are_overturned_by_the_first_throws(table):
    people = start(table, sides={name: side + 50 for name, side in SIDES.items()}).play(FIRST_ROUND)
    assert (people.view["tokens"]["C"], people.view["sides"]) == (2, SIDES)


def test_with_no_sides_arms_that_go_the_wrong_way_round_are_asked_about(table):
    people = start(table).play("A:652 A:654/65 C:631 C:531/1 B:542 B:442/42 B:643 B:654/64 A:532 A:531/53")
    assert (people.view["tokens"]["C"], people.view["question"]["doubt"]) == (2, "whose")


def test_a_surprising_leader_is_asked_about_once_since_a_hand_may_have_been_misread(table):
    people = start(table, sides=SIDES).play(f"{FIRST_ROUND} A:631 A:611/1 B:532 B:653/5")
    asked = people.view["question"]
    assert (asked["doubt"], asked["names"], asked["ago"]["throws"]) == ("lead", ["A", "C"], 3)
    assert asked["hands"] == [("A", "654"), ("C", "442")]
    assert (people.answer("count")["question"], people.play("C:643").view["question"]) == (None, None)


def test_a_tie_that_nobody_threw_off_is_asked_about(table):
    people = start(table, sides=SIDES)
    people.play("A:654 B:532 C:532 C:631 C:611/1 A:542 A:442/42")
    assert (people.view["question"]["doubt"], people.view["tokens"]["C"]) == ("tie_by_word", 2)
    view = people.answer("player-B")
    assert (view["tokens"]["B"], view["tokens"]["C"], people.moves.split()[4]) == (2, 0, "tie_goes_to=B")


def test_a_game_that_stays_lost_from_sight_keeps_its_one_question():
    assert stays(Question("turn", "e7"), Question("turn", "e8"))
    assert not stays(Question("turn", "e7"), None)


def test_when_nothing_explains_the_throws_it_asks_whose_turn_it_is_and_who_holds_what(table):
    people = start(table, sides=SIDES, pot=99).play(FIRST_ROUND)
    for number, name in enumerate("BACBCABACB" * 2):
        if (people.throw(f"{name}:{('642/64', '531/53')[number % 2]}").view["question"] or {}).get("doubt") == "turn":
            break
    answers = people.view["question"]["answers"]
    assert people.answer(answers[-1]["id"])["to_play"] == answers[-1]["name"]
    assert people.view["question"]["doubt"] == "tokens"
    view = people.tap({"holds": {"A": 5, "B": 0, "C": 1}})
    assert (view["tokens"], view["pot"], view["question"]) == ({"A": 5, "B": 0, "C": 1}, 93, None)
    assert people.undo()["question"]["doubt"] == "tokens"


def test_nobody_can_hold_more_tokens_than_there_are(table):
    with pytest.raises(IllegalMoveError, match="21 tokens"):
        start(table).tap({"holds": {"A": 20, "B": 2}})


def test_a_recount_holds_when_the_misread_die_behind_it_is_corrected_too(table):
    people = start(table, "421 stand 653 643")
    assert in_words(people.tap({"holds": {"B": 10, "C": 0}})["last_move"]["words"]).endswith("B 10, C 0.")
    assert people.correct(2, "633", "keep")["tokens"] == {"A": 0, "B": 10, "C": 0}


@pytest.mark.parametrize(("choice", "leader"), [("best", "A"), ("next", "B"), ("rules", "C")])
def test_a_rule_on_who_leads_holds_for_the_round_that_is_about_to_begin(table, choice, leader):
    assert start(table, "654 stand 665 532").tap({"rule": "who_leads", "is": choice})["to_play"] == leader


def test_a_tie_given_by_word_is_not_told_as_a_tie_break(table):
    view = start(table, "421 stand 652 652").tap("tie_goes_to=B")
    assert (in_words(view["last_move"]["words"]), view["last_round"]["tie_breaks"]) == ("B loses the tie.", [])


def test_someone_who_stays_away_is_given_nobodys_throws(table):
    people = start(table, sides=SIDES).play(f"{FIRST_ROUND} C:654 A:532 B:643")
    people.play("A:631 A:611/1 B:532 B:653/5 B:643 B:642/64 A:632 A:432/32 B:654 A:532 A:665 B:531")
    assert "C" not in people.told(13).replace("skip=C", "")


def test_a_habit_is_offered_as_a_rule_and_kept_for_the_same_players_next_game(table):
    def follows_one_wrong_arm():
        people = start(table, sides=SIDES, first_half_throws=1).play("A:665 B:654 C:643 ?:665")
        return people.view["last_throw"]["by"]

    assert follows_one_wrong_arm() == "C"
    people = start(table, sides=SIDES, first_half_throws=1).play(BEST_LEADS)
    offered = people.view["suggestion"]
    assert offered["yes"] == {"rule": "who_leads", "is": "best"}
    assert (people.tap(offered["no"])["suggestion"], people.undo()["suggestion"]) == (None, offered)
    assert people.tap(offered["yes"])["house_rules"]["who_leads"] == "best"
    assert follows_one_wrong_arm() == "B"
    assert people.restarted().game.sheet.prior == table.current.sheet.prior


def test_stand_stops_a_follower(table):
    people = start(table, "652 653 stand")
    assert people.tap("421")["may"]["stop"]
    assert in_words(people.tap("stand")["last_move"]["words"]) == "B stopped early."


@pytest.mark.parametrize("then", ["", "421"])
def test_a_throw_too_many_can_be_allowed_before_or_after_it_is_made(table, then):
    people = start(table, f"654 stand 665 532 {then}")
    before = people.view
    assert in_words(people.do(Said("one_more", player="C"))["notice"]) == "C gets one throw more."
    view = people.view if then else people.tap("421")
    assert (people.told(3), view["tokens"]["B"]) == ("extra_throw C:532 C:421", 10)
    assert [people.undo()["tokens"] for _ in range(1 if then else 2)][-1] == before["tokens"]


def test_the_referee_follows_two_players_who_have_swapped_seats(table):
    people = start(table, sides=SIDES).play(FIRST_ROUND)
    assert people.tap({"swap": "A", "with": "B"})["sides"] == SIDES | {"A": SIDES["B"], "B": SIDES["A"]}
    assert people.play("C:654 A:532 B:643").told(10) == "C:654 C:stand B:532 A:643"
