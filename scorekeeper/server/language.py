"""French, Danish and English. The server and the browser share one catalogue, keyed by the English text."""

import json
from functools import cache

from flask import request

from ..assets import WEB
from ..errors import ScorekeeperError

LANGUAGES = {"en": "English", "fr": "Français", "da": "Dansk"}


@cache
def catalogue(language: str) -> dict[str, str]:
    return {} if language == "en" else json.loads((WEB / "translations" / f"{language}.json").read_bytes())


def chosen_language() -> str:
    asked = [
        request.cookies.get("language", ""),
        *(tag[:2].lower() for tag, quality in request.accept_languages if quality),
    ]
    return next((language for language in asked if language in LANGUAGES), "en")


def translate(message: str, /, **values: object) -> str:
    text = catalogue(chosen_language()).get(message, message)
    return text % values if values else text


def translated(error: ScorekeeperError) -> str:
    values = {
        name: translated(value) if isinstance(value, ScorekeeperError) else value
        for name, value in error.values.items()
    }
    return translate(error.message, **values)
