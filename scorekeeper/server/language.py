"""French, Danish and English. The server and the browser share one catalogue, keyed by the English text."""

import json
import re
from functools import cache

from flask import request
from werkzeug.datastructures import LanguageAccept

from ..assets import WEB
from ..errors import N_, ScorekeeperError

LANGUAGES = {"en": "English", "fr": "Français", "da": "Dansk"}
# A record's keys are English, so other readers are told what the one at fault means.
FIELDS = {
    "rules": N_("the rules"),
    "players": N_("the players"),
    "house_rules": N_("the house rules"),
    "moves": N_("the moves"),
    "move": N_("the move"),
    "stake": N_("the stake"),
    "stake.kind": N_("the kind of stake"),
    "stake.amount": N_("the stake’s amount"),
    "stake.chore": N_("the chore"),
}
# French says d’Anne and qu’Anne.
_ELIDED = re.compile(r"\b([dD]|[qQ]u)e (%\((name|names|from|to)\)s)")
_VOWEL = re.compile("[aeiouàâäåæéèêëîïôöøœùûü]", re.IGNORECASE)


@cache
def catalogue(language: str) -> dict[str, str]:
    return {} if language == "en" else json.loads((WEB / "translations" / f"{language}.json").read_bytes())


def chosen_language() -> str:
    if (chosen := request.cookies.get("language", "")) in LANGUAGES:
        return chosen
    # They are matched one at a time, since together an exact "en" would beat a preferred "da-DK".
    matches = (LanguageAccept([asked]).best_match(LANGUAGES) for asked in request.accept_languages)
    return next(filter(None, matches), "en")


def translate(message: str, /, **values: object) -> str:
    language = chosen_language()
    text = catalogue(language).get(message, message)
    if language == "fr":
        text = _ELIDED.sub(lambda it: f"{it[1]}’{it[2]}" if _VOWEL.match(str(values[it[3]])) else it[0], text)
    return text % values if values else text


def translated(error: ScorekeeperError) -> str:
    values = {
        name: translated(value) if isinstance(value, ScorekeeperError) else value
        for name, value in error.values.items()
    }
    if (field := values.get("field")) in FIELDS and chosen_language() != "en":
        values["field"] = f"{translate(FIELDS[str(field)])} ({field})"
    return translate(error.message, **values)
