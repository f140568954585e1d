"""The state that the page reads is the same typed value on both sides."""

import json
from random import Random

import pytest
from pydantic import TypeAdapter

from scorekeeper.game.contract import TableState
from scorekeeper.game.events import Said
from scorekeeper.server import typescript
from scorekeeper.watcher import Doubt

from ..people import FIRST_ROUND, People, start
from ..rules.games import any_move

STATE = TypeAdapter(TableState)


def check(view):
    sent = json.dumps(view)
    assert json.loads(STATE.dump_json(STATE.validate_json(sent, strict=True))) == json.loads(sent)


def test_the_scripts_declarations_are_those_of_the_contract():
    assert typescript.PATH.read_text(encoding="utf-8") == typescript.declarations()


@pytest.mark.parametrize("rules", ["french", "danish"])
def test_every_state_of_a_game_keeps_the_contract(table, rules):
    random = Random(1)
    people = start(table, rules=rules, pot=4)
    check(people.view)
    for move in ({"join": "D", "after": "A"}, {"tokens": 1, "from": None, "to": "D"}, {"leave": "B"}, {"skip": "C"}):
        check(people.tap(move))
    while (state := table.current.state).phase != "over":
        check(people.tap(any_move(state, random, "1226")))


def test_questions_notices_and_previews_keep_the_contract(table):
    start(table)
    people = People(table)
    for word in f"{FIRST_ROUND} ?:661 ?:643 ?:652 ?:532 ?:653 ?:642".split():
        check(people.throw(word).view)
    assert people.view["question"]
    check(people.throw("A:654", Doubt.UNCLEAR).view)
    check(table.preview(None, Said("not_a_throw", 0)))


def test_the_referee_follows_a_latecomer_and_a_mend_before_they_came_harms_nothing(table):
    start(table)
    people = People(table).play(FIRST_ROUND)
    people.tap({"join": "D", "after": "C"})
    people.play("C:421 D:532 A:643 B:652 D:654")
    people.tap({"tokens": 1, "from": "D", "to": "A"})
    assert people.told(10).startswith("C:421 C:stand D:532 A:643 B:652 D:654")
    for index in (0, 9):
        check(people.do(Said("not_a_throw", index)))
        assert sum(table.current.state.held) + table.current.state.pot == 21
        assert people.undo()["tokens"]["D"] == 9
