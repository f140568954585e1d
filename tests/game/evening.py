"""Everything that people on two devices and a camera can do, at random, with what must hold after each step.

`python -m tests.game.evening 500` plays that many evenings.
"""

import json
import sys
import tempfile
from contextlib import closing
from itertools import dropwhile, takewhile
from pathlib import Path
from random import Random
from types import SimpleNamespace

from scorekeeper.game.events import Undo
from scorekeeper.records import read_record
from scorekeeper.rules.hands import HANDS
from scorekeeper.server import create_app
from scorekeeper.server.keys import Keys
from scorekeeper.server.network import Ports
from scorekeeper.store import Database
from scorekeeper.table import Table
from scorekeeper.watcher import Doubt

from ..club.books import booked
from ..people import SIDES, start
from ..rules.games import any_move, any_overruling

STEPS = 60
GAMES = [
    {"pot": 6},
    {"pot": 5, "followers": "free", "sides": SIDES},
    {"pot": 4, "first_half_throws": 1, "starter": None, "sides": SIDES},
    {"rules": "danish", "pot": 4, "tokens_each": 1},
]
STAKES = [None, {"kind": "money", "amount": 50}, {"kind": "sips", "amount": 2}]
COMMON_HANDS = ["665", "532", "421", "611"]  # They repeat, so that there are ties.


def lasting(view):
    """The view without what an Undo is not meant to restore."""
    is_an_offer = view["question"] and view["question"]["doubt"] == "moved"
    return view | {"version": 0, "may": view["may"] | {"redo": 0}} | ({"question": "any"} if is_an_offer else {})


class Evening:
    def __init__(self, database, seed):
        self.random, self.database = Random(seed), database
        self.people = start(Table(database), stake=STAKES[1], **self.random.choice(GAMES))
        self.app = create_app(self.people.table, None, Keys(database), Ports("localhost", 80))
        self.app.extensions["camera_loop"] = SimpleNamespace(recorder=SimpleNamespace(note_tap=lambda tap: None))
        self.cameras_share = self.random.choice([0, 0.5, 1])
        self.screens, self.rows = [self.people.view] * 2, []
        self.total = self.people.view["pot"] + sum(self.people.view["tokens"].values())
        self.done = set()

    def play(self):
        acts = [self.throw] * 20 + [self.answer] * 4 + [self.mend, self.correct] * 3
        acts += [self.overrule, self.step, self.correct_and_take_back] * 2
        acts += [self.stake, self.play_on, self.wait, self.restart, self.come_or_go]
        for _ in range(STEPS):
            # A device mostly shows the game as it stands, and now and then an older state.
            self.screens = [screen if self.random.random() < 0.1 else self.people.view for screen in self.screens]
            self.screen, before = self.random.choice(self.screens), self.people.game
            self.random.choice(acts)()
            self.check(before)
        return self.done

    def send(self, method, path, **body):
        """Send a change as the dashboard does. Now and then its answer is lost, and it is sent again."""
        before, key = self.people.game, {"Idempotency-Key": str(self.random.random())}
        url, body = (
            (f"/api/games/1{path}", {"version": self.screen["version"]} | body) if path else ("/api/question", body)
        )
        answer = self.app.test_client().open(url, method=method, json=body, headers=key)
        assert answer.status_code < 500
        if answer.status_code >= 400:
            assert self.people.game is before, "a refusal changed the game"
            return None
        then = self.people.game
        self.done.add(type(then.entries[-1].event).__name__ + getattr(then.entries[-1].event, "claim", ""))
        assert len(then.entries) - len(before.entries) == (then is not before), "one tap was not one event"
        if then is not before and self.random.random() < 0.2:
            again = self.app.test_client().open(url, method=method, json=body, headers=key)
            assert again.json == answer.json and self.people.game is then, "a retry was not known as one"
        return answer.json

    def hand(self):
        return self.random.choice(self.random.choice([HANDS, COMMON_HANDS]))

    def name(self):
        return self.random.choice(self.screen["players"])

    def throw(self):
        state, random = self.people.game.state, self.random
        dice = self.hand()[: state.dice_to_throw or 3]
        if random.random() >= self.cameras_share:
            move = "stand" if any_move(state, random) == "stand" or random.random() < 0.05 else dice
            return self.send("POST", "/moves", move=move, keep_if_illegal=True)
        doubt = random.choice([None] * 10 + [Doubt.UNCLEAR, Doubt.MISSING, Doubt.MOVED])
        arm = random.choice([self.name(), state.to_play, state.to_play])
        return self.people.throw(f"{arm}:{dice}", doubt, is_new=random.random() < 0.9)

    def answer(self):
        if not (asked := self.screen["question"]):
            return self.throw()
        bodies = [{"answer": one["id"], "move": self.hand()} for one in asked["answers"]]
        return self.send("POST", "", id=asked["id"], **self.random.choice([*bodies, {"move": self.hand()}]))

    def mend(self):
        lines = self.people.game.sheet.lines[-15:]
        line = self.random.choice(lines).id if lines else 0
        bodies = [
            {"missed": self.hand(), "before": line},
            {"throw": line, "player": self.name()},
            {"turn": self.name()},
            {"one_more": self.name()},
            {"round_again": self.screen["round"] - 1},
        ]
        bodies += [{claim: line} for claim in ("not_a_throw", "stood_after", "no_stand", "throw")]
        body = self.random.choice([*bodies * 2, None])
        self.send("POST", "/mend" if body else "/next-player", **(body or {}))

    def a_throw(self):
        return self.random.choice([line for line in self.people.game.sheet.moves if line.move in HANDS] or [None])

    def correct(self):
        if line := self.a_throw():
            choice = self.random.choice(["keep"] * 4 + ["rewind", "deal", None])
            dice = self.random.choice([self.hand(), self.a_throw().move])
            self.send("PUT", "/moves/0", line=line.id, move=dice, choice=choice)

    def correct_and_take_back(self):
        before, line = self.people.game, self.a_throw()
        if line and not before.ruling.pending:
            for dice in (self.random.choice([self.hand(), self.a_throw().move]), line.move):
                self.people.correct(line.id, dice, "keep")
            assert self.people.game.state == before.state, "a correction taken back left a trace"

    def overrule(self):
        self.send("POST", "/moves", move=any_overruling(self.people.game.state, self.random))

    def come_or_go(self):
        moves = [{"join": "D", "after": "A"}, {"tokens": 1, "from": self.random.choice([None, "A"]), "to": self.name()}]
        moves.append({"holds": {self.name(): self.random.randrange(3)}})
        self.send("POST", "/moves", move=self.random.choice(moves))

    def play_on(self):
        self.send("POST", "/moves", move="play on")

    def stake(self):
        self.send("PUT", "/stake", stake=self.random.choice(STAKES))

    def step(self):
        for path in self.random.choice([["/undo"], ["/undo", "/redo"], ["/undo", "/undo", "/redo"], ["/redo"]]):
            before = self.people.game
            self.screen = self.send("POST", path, of=self.screen["to_undo"]) or self.screen
            self.check(before)

    def wait(self):
        self.people.wait(self.random.choice([5, 60]))

    def restart(self):
        self.people = self.people.restarted()
        self.app.extensions["table"] = self.people.table

    def check(self, before):
        game, view, table = self.people.game, self.people.view, self.people.table
        self.done.add(view["question"] and view["question"]["doubt"])
        piles = [view["pot"], *view["tokens"].values()]
        latecomers = len(view["players"]) - len(game.sheet.states[0].held)
        assert sum(piles) == self.total + latecomers * game.state.setup.house.tokens_each, "tokens were not conserved"
        replayed = read_record(json.loads(json.dumps(self.people.record))).game
        assert min(piles) >= 0 and replayed.state == game.state, "the record gives another game"
        owed = {name: amount for _, name, amount in booked(self.database)}
        assert owed == debts_by_the_tokens(replayed.states, view["stake"]), "the debts do not follow from the tokens"
        assert table.view(Table(self.database).current) == view, "a reloaded table shows another view"
        assert len({line.id for line in game.sheet.lines}) == len(game.sheet.lines), "two lines have one id"
        with self.database.reading() as connection:
            rows = connection.execute("SELECT * FROM events ORDER BY number").fetchall()
        assert rows[: len(self.rows)] == self.rows, "a stored event was changed"
        self.rows, last = rows, game.entries[-1]
        if len(game.entries) == len(before.entries) + 1 and game.log.to_undo is last:
            undone, wanted = (lasting(table.view(one)) for one in (game.after(Undo(), 0), before))
            assert undone == wanted or getattr(last.event, "replaces", False), "Undo did not restore the view"


def debts_by_the_tokens(states, stake):
    won = list(takewhile(lambda state: state.phase == "over", dropwhile(lambda state: not state.winners, states)))
    if not (won and stake):
        return {}
    end = won[-1]
    owed = {name: count * stake["amount"] for name, count in end.tokens.items() if name not in end.winners}
    if stake["kind"] == "money":
        share, odd = divmod(sum(owed.values()), len(end.winners))
        owed |= {name: -share - (place < odd) for place, name in enumerate(end.winners)}
    return {name: amount for name, amount in owed.items() if amount}


def play_an_evening(seed):
    """Return the kinds of change and of question that came up."""
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        with database.reading() as connection:
            connection.execute("PRAGMA synchronous=OFF")
        return Evening(database, seed).play()


if __name__ == "__main__":
    for number in range(int(sys.argv[1])):
        print(number, end="\r")
        play_an_evening(number)
