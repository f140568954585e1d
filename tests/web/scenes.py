"""The table view in each of its states, made by the real table and stored for a server to open."""

from contextlib import closing

from scorekeeper.records import read_record
from scorekeeper.store import Database
from scorekeeper.table import Table
from scorekeeper.watcher import Doubt

from ..people import People

MONEY = {"kind": "money", "amount": 125}


def begin(table, names, moves, **house):
    record = {"rules": "french", "players": names, "stake": MONEY, "house_rules": {"starter": names[0]} | house}
    table.start(read_record(record | {"moves": moves}))
    return People(table)


def first_round(names, *last):
    """The leader has a 421, and the others do worse, each in their own way."""
    return ["421", "stand", *"665 664 663 662 655 653 652 644".split()[: len(names) - 1 - len(last)], *last]


SCENES = {
    "opening": lambda table, names: begin(table, names, ["6"], starter=None),
    "chasing": lambda table, names: begin(table, names, ["652", "611", "stand", "543"]),
    "round paid": lambda table, names: begin(table, names, first_round(names, "322")),
    "tie-break": lambda table, names: begin(table, names, ["532", "stand", *["532"] * len(names)]),
    "empty pot": lambda table, names: begin(table, names, [*first_round(names, "221"), "666", "stand"], pot=2),
    "won": lambda table, names: begin(
        table, names, [*first_round(names, "322"), *first_round(names, "322")], pot=5, tokens_each=3
    ),
    "won by the last throw": lambda table, names: begin(
        table, names, [*first_round(names, "322"), "322", "stand", *["532"] * (len(names) - 2), "421"], pot=5
    ),
    "question": lambda table, names: begin(table, names, []).throw("A:654", Doubt.UNSEEN).throw("A:611", Doubt.UNCLEAR),
    "inquiry": lambda table, names: (
        begin(table, names, [], first_half_throws=1).throw("A:654", Doubt.UNCLEAR).play("B:532 A:652")
    ),
}


def stored(folder, names, scenes=SCENES):
    """Returns each scene's game."""
    with closing(Database(folder)) as database:
        table, games = Table(database), {}
        for scene in scenes:
            SCENES[scene](table, names)
            games[scene] = table.current.stored.id
    return games
