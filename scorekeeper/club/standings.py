"""Who leads tonight, this season and of all time."""

from collections import Counter
from fractions import Fraction
from typing import Any

from ..errors import N_, NotFoundError
from ..game.summary import FULL_POINTS
from ..store import Database, people, periods, totals

TONIGHT, SEASON = "tonight", "season"
HEAD_START_GAMES = 2
"""Everyone is scored as if they had also played so many games and come in the middle, so that one lucky game does not
top the table."""


def score(record: Counter[str]) -> Fraction:
    """Return the mean share of the others at the table that a player finished ahead of."""
    shares = Fraction(record["points"], FULL_POINTS) + Fraction(HEAD_START_GAMES, 2)
    return shares / (record["games"] + HEAD_START_GAMES)


def _ranked(database: Database, period: str) -> list[dict[str, Any]]:
    """Those with equal scores share a place."""
    names, records = people.everyone(database), totals.records(database, period, ("games", "points", "wins", "losses"))
    scores = {player: score(record) for player, record in records.items() if not names[player].is_hidden}
    ranked, places = list[dict[str, Any]](), dict[Fraction, int]()
    for player in sorted(scores, key=lambda one: (-scores[one], -records[one]["games"], names[one].name)):
        place = places.setdefault(scores[player], len(ranked) + 1)
        counts = {what: records[player][what] for what in ("games", "wins", "losses")}
        ranked.append({"place": place, "name": names[player].name, "score": float(scores[player]), **counts})
    return ranked


def standings(database: Database, wanted: str) -> dict[str, Any]:
    """`wanted` is tonight, all, season for the latest, or a season's id."""
    with database.reading():
        seasons = periods.seasons(database)
        known = {
            TONIGHT: periods.latest_night(database),
            SEASON: next(iter(seasons), None),
            periods.ALL_TIME: periods.Period(periods.ALL_TIME, "", None),
            **{season.id: season for season in seasons},
        }
        if wanted not in known:
            raise NotFoundError(N_("There is no such season."))
        period = known[wanted]
        return {
            "period": period and period._asdict(),
            "players": _ranked(database, period.id) if period else [],
            "seasons": [season._asdict() for season in seasons],
        }
