"""The dashboard's one page, and the rule tables that it draws."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, render_template

from ..records import MAX_BYTES
from ..rules.hands import named_hands, ranks
from ..rules.names import LONGEST_NAME
from ..rules.setup import CHOICES, DEFAULTS, FEWEST_PLAYERS, MOST_PLAYERS
from .context import id_in, table
from .guard import is_a_guest
from .guide import is_first_time
from .language import LANGUAGES, catalogue, chosen_language, translated

routes = Blueprint("pages", __name__)


@routes.get("/")
def dashboard() -> str:
    games = {
        rules: {
            "fewest": FEWEST_PLAYERS[rules],
            "defaults": asdict(DEFAULTS[rules]),
            "choices": {name: list(choices) for name, choices in CHOICES[rules].items()},
        }
        for rules in DEFAULTS
    }
    limits = {"players": MOST_PLAYERS, "name": LONGEST_NAME, "bytes": MAX_BYTES}
    facts: dict[str, object] = {
        "catalogue": catalogue(chosen_language()),
        "languages": LANGUAGES,
        "games": games,
        "limits": limits,
    }
    facts |= {"is_guest": is_a_guest(), "currency": table().currency}
    facts |= {"first_time": is_first_time(), "damage": list(map(translated, table().database.damage))}
    return render_template("dashboard.html", facts=facts)


@routes.get("/api/rules/<any(french, danish):rules>")
def rule_tables(rules: str) -> dict[str, Any]:
    """Under the house rules of the game that is named, or the current one, if it is of that kind."""
    game = table().game(game_id) if (game_id := id_in("game")) else table().current
    house = game.state.setup.house if game and game.state.setup.rules == rules else DEFAULTS[rules]
    named = named_hands(rules, house)
    return {
        "house": asdict(house),
        "named": [[hand, worth or None] for hand, worth in named.items()],
        "rest": [hand for hand in ranks(rules, house) if hand not in named],
    }
