"""Players as people: their records, and renaming or merging them."""

from dataclasses import replace
from typing import Any

from .. import rules
from ..errors import N_, NotFoundError, ScorekeeperError, StoreError
from ..game import Game
from ..game.renaming import Renaming
from ..game.summary import HAND
from ..records import Record
from ..rules.hands import ranks
from ..rules.moves import write_move
from ..rules.names import checked_name, person, player_key
from ..rules.setup import DEFAULTS, shown
from ..store import Database, ledger, people, totals
from ..store.periods import ALL_TIME
from ..table import Table
from .debts import account
from .standings import score

RECORD = ("seated", "games", "wins", "losses", "hands_421", "nenettes")
GAMES_SHOWN, HANDS_SHOWN = 20, 5
TWO_PEOPLE = N_("%(name)s and %(other)s both played in game %(number)s, so they are not one person.")


def everyone(database: Database) -> list[dict[str, Any]]:
    """List the players with their records, the latest to play first."""
    with database.reading():
        records, listed = totals.records(database, ALL_TIME, RECORD), people.listed(database)
    return [{"name": one.name, **records[player], "is_hidden": one.is_hidden} for player, one in listed.items()]


def named(database: Database, name: str) -> str:
    """Return the key of the player who has that name, or into whom it was merged."""
    player = player_key(people.now_called(database, name, only_if_merged=True) or name)
    if player not in people.listed(database):
        raise NotFoundError(N_("Nobody called %(name)s has played here."), name=shown(name))
    return player


def page(database: Database, name: str) -> dict[str, Any]:
    """Return one player's record, best hands and debts, and the ids of their latest games."""
    rank = ranks("french", DEFAULTS["french"])
    hands = sorted(rank, key=rank.__getitem__, reverse=True)
    with database.reading():
        player, names = named(database, name), people.everyone(database)
        record = totals.records(database, ALL_TIME, [*RECORD, "points", *(HAND + hand for hand in hands)])[player]
        debts = [debt for debt in ledger.owed(database) if player in (debt.player, debt.payee)]
        return {
            **names[player]._asdict(),
            **{what: record[what] for what in RECORD},
            "score": float(score(record)),
            "best_hands": [(hand, count) for hand in hands if (count := record[HAND + hand])][:HANDS_SHOWN],
            "owed": account(debts, names),
            "latest": people.games_of(database, player, GAMES_SHOWN),
        }


def _names_in(game: Game) -> list[str]:
    """A latecomer whose coming was taken back is among them, since Redo can seat them again."""
    moves = (line.move for entry in game.entries for line in entry.revision.ruling.lines)
    return [
        *game.state.setup.players,
        *(str(move["join"]) for move in moves if isinstance(move, dict) and "join" in move),
    ]


def rename(table: Table, old_name: str, new_name: str) -> str:
    """Rename a player in every game and debt, or merge them into the player of that name. Return the name."""
    database, name = table.database, checked_name(new_name, [])
    with table.rewriting() as connection:
        old, listed = named(database, old_name), people.listed(database)
        if is_a_merge := player_key(name) != old and player_key(name) in listed:
            name = listed[player_key(name)].name
        games = people.games_of(database, old)
        if is_a_merge and (shared := set(games) & set(people.games_of(database, player_key(name)))):
            raise ScorekeeperError(TWO_PEOPLE, name=listed[old].name, other=name, number=max(shared))
        people.rename(connection, old, name, is_a_merge)
        for game_id in games:
            _rename_in(table, game_id, old, name)
    return name


def _rename_in(table: Table, game_id: int, old: str, name: str) -> None:
    try:
        game = table.game(game_id)
    except StoreError:
        return  # A damaged game is left as it is.
    seated = next((other for other in _names_in(game) if player_key(other) == old), name)
    if any(other != seated and player_key(other) == player_key(name) for other in _names_in(game)):
        raise ScorekeeperError(TWO_PEOPLE, name=seated, other=name, number=game_id)
    table.games.rewrite(Renaming(seated, name).game(game), is_only_renamed=True)


def under_present_names(database: Database, record: Record, only_if_merged: bool = True) -> Record:
    """A name that was merged into another goes on meaning that player, unless both are in this game."""
    game = record.game
    for name in game.state.setup.players:
        new = people.now_called(database, name, only_if_merged)
        if new and person(new) not in map(person, game.state.setup.players):
            renaming, played = Renaming(name, new), game
            setup = renaming.setup(played.setup)
            game = rules.Game(setup.rules, setup.players, setup.house_rules, as_recorded=True)
            for move in played.moves:
                game.push(renaming.move(write_move(played.state.setup, move)))
    return replace(record, game=game)


def with_present_name(database: Database, move: Any) -> Any:
    """The same holds for a latecomer."""
    name = move.get("join") if isinstance(move, dict) else None
    new = isinstance(name, str) and people.now_called(database, name, only_if_merged=True)
    return move | {"join": new} if new else move
