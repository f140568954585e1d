"""People at a table, as the watcher would report them. A script such as "A:652 A:654/65 B:532" gives each throw's
player, its hand, and the dice that were kept."""

import numpy as np

from scorekeeper.records import read_record
from scorekeeper.vision import Die
from scorekeeper.watcher import Throw
from scorekeeper.watcher.throw import History, Part, Reason

SIDES = {"A": 30.0, "B": 150.0, "C": 270.0}
GAP = 4.0
PICTURE = np.full((90, 160, 3), (60, 110, 30), np.uint8)
# After it every seat is known, C has two tokens, and C leads.
FIRST_ROUND = "A:652 A:653/65 A:654/65 B:631 B:531/1 B:661/1 C:542 C:432/42 C:442/42"


def start(table, moves="", rules="french", **house):
    record = {"rules": rules, "players": list("ABC"), "house_rules": {"starter": "A"} | house, "moves": moves.split()}
    return table.start(read_record(record))


class People:
    def __init__(self, table):
        self.table, self.time, self.number = table, 0.0, 0

    def throw(self, word, doubt=None, gap=GAP, reason=Reason.ROLLED, is_legible=False, **others):
        name, _, rest = word.partition(":")
        hand, _, kept = rest.partition("/")
        kept, parts = list(kept), []
        for place, value in enumerate(hand):
            die = Die(int(value), 0.9, is_legible or not (doubt and place == 0), (place * 50, 9, place * 50 + 40, 49))
            parts.append(Part(int(value), History.KEPT if value in kept else History.THROWN, die))
            kept = [other for at, other in enumerate(kept) if other != value or value in kept[:at]]
        self.time, self.number = self.time + gap, self.number + 1
        values, dice = tuple(map(int, hand)), tuple(part.die for part in parts)
        self.table.see(
            Throw(self.time, values, dice, doubt, self.number, PICTURE, tuple(parts), SIDES.get(name), reason, **others)
        )
        return self

    def play(self, script):
        for word in script.split():
            self.throw(word)
        return self

    def wait(self, seconds):
        self.table.hear_silence(self.table.current.stored.version, seconds)
        return self

    @property
    def view(self):
        return self.table.view(self.table.current)

    def told(self, since=0):
        """The moves as "A:652 A:stand"."""
        return " ".join(f"{entry.by}:{entry.move}" for entry in self.table.current.entries[since:])
