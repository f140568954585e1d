"""Mends through their route, on tapped games and on the camera's."""

import pytest

from scorekeeper.records import read_record

from ..people import FIRST_ROUND, People, start


@pytest.fixture
def mend(client):
    def send(status=200, **body):
        answer = client.post("/api/games/current/mend", json=body)
        assert answer.status_code == status, answer.json
        return answer.json

    return send


def moves(table):
    return People(table).moves


@pytest.mark.parametrize(
    ("tapped", "body", "mended"),
    [
        ("654 stand 322 652", {"missed": "665", "before": 2}, "654 stand 665 322 652"),
        ("654 stand 665", {"missed": 322, "before": 3}, "654 stand 665 322"),
        ("654 stand 665 665 322", {"not_a_throw": 3}, "654 stand 665 322"),
        ("654 665 322 652", {"stood_after": 0}, "654 stand 665 322 652"),
        ("654 stand 665 322 652", {"no_stand": 1}, "654 665 322 652"),
        ("654 665 322 652", {"throw": 1, "player": "b"}, "654 stand 665 322 652"),
        ("654 stand 665", {"throw": 2, "player": "C"}, "654 stand turn=C 665"),
        ("654 stand 665 322 652", {"throw": 4, "player": "A"}, "654 stand 665 322 turn=A 652"),
        ("654 665", {"turn": "B"}, "654 665 turn=B"),
        ("654 stand 532 643", {"turn": "C"}, "654 stand 532 643 turn=C"),
        ("654 stand 665 322 652 stand 611", {"round_again": 2}, "654 stand 665 322"),
    ],
)
def test_a_mend_is_previewed_made_and_undone_in_one_step(table, mend, tapped, body, mended):
    before = start(table, tapped).view
    preview = mend(**body, preview=True, version=before["version"])
    assert (moves(table), table.current.version) == (tapped, before["version"])
    after = mend(**body, version=before["version"])
    assert (moves(table), after["tokens"], after["to_play"]) == (mended, preview["tokens"], preview["to_play"])
    mend(409, **body, version=before["version"])
    People(table).undo()
    assert moves(table) == tapped


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "exactly one"),
        ({"not_a_throw": 0, "no_stand": 1}, 400, "exactly one"),
        ({"missed": "542"}, 400, "before is missing"),
        ({"missed": "742", "before": 0}, 400, "not a move"),
        ({"missed": "stand", "before": 1}, 400, "not a throw"),
        ({"missed": "5", "before": 0}, 400, "three dice"),
        ({"missed": "542", "before": 9}, 404, "no move 9"),
        ({"not_a_throw": -1}, 404, "no move -1"),
        ({"not_a_throw": True}, 400, "cannot be"),
        ({"not_a_throw": "gone"}, 409, "changed"),
        ({"stood_after": 0}, 400, "already stood"),
        ({"stood_after": 2}, 400, "already ended"),
        ({"no_stand": 0}, 400, "not a stand"),
        ({"turn": "A"}, 400, "turn in this round is over"),
        ({"turn": "Zoe"}, 400, "Nobody"),
        ({"turn": "C"}, 409, "already"),
        ({"round_again": 7}, 400, "Nothing"),
    ],
)
def test_a_mend_that_cannot_be_made_says_why_and_changes_nothing(table, mend, body, status, cause):
    before = start(table, "654 stand 665").view
    assert cause in mend(status, **body)["error"]
    assert table.view(table.current) == before


def test_a_finished_game_is_mended_and_the_preview_warns_of_another_winner(table, mend):
    assert start(table, "654 stand 322 665", pot=2, empty_handed="wins").view["winners"] == ["A", "C"]
    assert mend(missed="661", before=2, preview=True)["preview"] | {"before": 0} == {
        "changes_winner": True,
        "left_over": ["665"],
        "guessed": [],
        "later_rounds": 0,
        "before": 0,
    }
    assert mend(missed="661", before=2)["winners"] == ["A", "B"]


def test_moves_that_a_mend_leaves_over_count_again_when_it_is_reversed(table, mend):
    start(table, "654 665 stand 532 643 652 653")
    mend(stood_after=0)
    assert moves(table).count("stand") == 1
    mend(no_stand=1)
    assert moves(table) == "654 665 stand 532 643 652 653"


def test_among_the_cameras_throws_the_stand_after_a_missing_one_is_inferred(table, mend):
    start(table)
    people = People(table).play(f"{FIRST_ROUND} C:641 A:532 A:642/2 B:665 B:664/66")
    mend(missed="421", before=people.moves.split().index("532"))
    assert people.told(9) == "C:641 C:421 C:stand A:532 A:642 B:665 B:664"


@pytest.mark.parametrize("body", [{"no_stand": 10}, {"throw": 11, "player": "C"}])
def test_what_the_table_has_said_is_not_inferred_away(table, mend, body):
    start(table)
    people = People(table).play(f"{FIRST_ROUND} C:654 A:532")
    mend(**body)
    assert people.play("B:652").told(9).startswith("C:654 C:532")


def test_a_throw_that_the_referee_dropped_can_be_counted(table, mend):
    start(table)
    People(table).play(f"{FIRST_ROUND} B:532 C:631 C:511/1 C:411/11 A:642 A:542/42 A:432/42")
    (dropped,) = [line for line in table.current.sheet.lines if line.void]
    mend(throw=dropped.id)
    assert table.current.sheet.moves[9].id == dropped.id


def test_a_misread_that_people_ignored_deals_their_later_throws_out_again(table, client):
    start(table)
    people = People(table).play("A:654 B:665 C:322 C:611 A:532")
    assert "deal" in client.put("/api/games/current/moves/3", json={"move": "661"}).json["choices"]
    people.correct(3, "661", "deal")
    assert people.view["tokens"]["B"] == 2


def test_a_correction_names_its_throw(table, client):
    last = start(table, "652 611 532").view["last_throw"]
    client.post("/api/games/current/next-player")
    tap = {"move": "533", "line": last["id"], "was": "532"}
    assert client.put("/api/games/current/moves/2", json=tap).status_code == 200
    assert moves(table) == "652 611 stand 533"
    assert client.put("/api/games/current/moves/2", json=tap | {"move": "531"}).status_code == 409


def test_a_leader_who_stands_and_leaves_binds_nobody(table):
    start(table, "654 611 stand 532")
    assert People(table).tap({"leave": "A"})["throws_left"] == 2
    for move in ("643", "665"):
        view = People(table).tap(move)
    assert (view["hands"], view["to_play"]) == ([("B", "665")], "C")
    assert read_record(People(table).record).game.state == table.current.state


PASSING = "A:644 A:665/6 B:331 B:311/1 C:541 C:541/1 B:421 C:543 A:631"


def counted(table):
    return [entry.move for entry in table.current.sheet.moves if str(entry.move).isdigit()]


@pytest.mark.parametrize("kind", ["missed", "not_a_throw", "stood_after", "no_stand"])
def test_a_mend_neither_drops_nor_invents_other_throws_however_ill_it_fits_the_arms(table, mend, kind):
    start(table, followers="at_most")
    People(table).play(PASSING)
    before, entries, made = counted(table), table.current.sheet.moves, 0
    for index, entry in enumerate(entries):
        if not (entry.move == "stand" if kind == "no_stand" else str(entry.move).isdigit()):
            continue
        if kind == "stood_after" and not table.current.sheet.states[table.current.sheet.places[index] + 1].may_stand:
            continue
        mend(**{"missed": "222", "before": index} if kind == "missed" else {kind: index})
        place = sum(str(one.move).isdigit() for one in entries[:index])
        in_its_place = {"missed": ["222", entry.move], "not_a_throw": []}.get(kind, before[place : place + 1])
        assert counted(table) == before[:place] + in_its_place + before[place + 1 :]
        People(table).undo()
        made += 1
    assert made


def test_a_preview_names_the_tokens_moved_by_hand_that_would_no_longer_count(client, table, mend):
    start(table, "654 stand 532 643")
    gift = {"tokens": 2, "from": "B", "to": "C"}
    People(table).tap(gift)
    assert mend(not_a_throw=2, preview=True)["preview"]["left_over"] == [gift]


def test_a_latecomer_stays_through_a_mend_before_they_came(table, mend):
    start(table, "654 652 532", first_half_throws=1)
    for move in ({"join": "D", "after": "C"}, "665", "643"):
        People(table).tap(move)
    mend(not_a_throw=1)
    assert People(table).record["moves"] == ["654", "532", "665", {"join": "D", "after": "C"}, "643"]


def test_a_misspelt_key_changes_nothing(table, mend):
    start(table, "654 stand 532")
    assert "preveiw" in mend(400, not_a_throw=2, preveiw=True)["error"]
    assert moves(table) == "654 stand 532"


def test_that_was_the_next_player(table, client):
    people = start(table, "654 322")
    assert [client.post("/api/games/current/next-player").status_code for _ in range(2)] == [200, 400]
    assert (people.told(), people.undo()["hands"]) == ("A:654 A:stand B:322", [("A", "322")])


def test_whose_turn_it_is_reopens_no_paid_round_among_the_cameras_throws(table, mend):
    people = start(table).play("A:654 B:532 C:643")
    assert (mend(turn="C")["tokens"]["B"], people.play("C:652").told(4)) == (2, "turn=C C:652")


def test_a_throw_is_given_to_another_player_with_none_invented(table, mend):
    people = start(table).play(f"{FIRST_ROUND} C:652")
    mend(throw=9, player="A")
    assert people.play("B:532").told(9) == "turn=A A:652 A:stand B:532"


def test_a_throw_cannot_be_given_to_a_player_who_had_none_left(table, mend):
    start(table, "652 653 654 665")
    assert "A had no throw left" in mend(400, throw=3, player="A")["error"]


@pytest.mark.parametrize(("answer", "told"), [("this", "A:654 A:665"), ("other", "A:654 A:stand B:665")])
def test_a_claim_against_a_tapped_stand_is_asked_about(table, mend, answer, told):
    people = start(table, "654 stand 665")
    asked = mend(throw=2, player="A")["question"]
    assert [one["text"] % one for one in asked["answers"]] == ["A threw 665", "A stood"]
    assert (people.answer(answer)["question"], people.told()) == (None, told)


@pytest.mark.parametrize(("answer", "told"), [("this", "C:654 C:stand A:532"), ("other", "C:654 C:532")])
def test_two_claims_about_the_cameras_throws_that_cannot_both_hold_are_asked_about(table, mend, answer, told):
    people = start(table).play(f"{FIRST_ROUND} C:654 A:532")
    mend(throw=11, player="A")
    asked = mend(no_stand=10)["question"]
    assert [one["text"] % one for one in asked["answers"]] == ["A threw 532", "C did not stand"]
    assert (people.restarted().answer(answer)["question"], people.restarted().told(9)) == (None, told)


WON = "654 stand 532 643 533 stand 642 653"


@pytest.mark.parametrize(
    ("tapped", "body", "mended"),
    [
        (f"{WON} play_on 652 543", {"not_a_throw": 6}, "533 stand 653 652 play_on 543"),
        (f"{WON} play_on 652", {"missed": "661", "before": 6}, "533 stand 661 642 play_on 653 652"),
    ],
)
def test_play_on_moves_to_where_the_game_now_ends_and_the_later_throws_stay(table, mend, tapped, body, mended):
    start(table, tapped, pot=2)
    mend(**body)
    assert moves(table) == f"654 stand 532 643 {mended}"


def test_playing_an_old_round_again_says_how_many_later_rounds_go_with_it(table, mend):
    start(table, "654 stand 665 322 652 stand 611 532 643")
    assert [mend(round_again=number, preview=True)["preview"]["later_rounds"] for number in (1, 2, 3)] == [2, 1, 0]


def test_a_stand_that_does_not_fit_is_kept_for_the_dashboard_and_counts_after_the_mend(table, client, mend):
    people = start(table, "652 654 stand 532 642 643 611")
    before = people.view
    assert (client.post("/api/games/current/moves", json={"move": "stand"}).status_code, people.view) == (400, before)
    assert people.tap("stand")["notice"]["kind"] == "kept_stand"
    people.tap("542 665")
    assert list(mend(missed="531", before=3)["tokens"].values()) == [0, 2, 6]
