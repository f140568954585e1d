"""Players' names: which may be given, and which mean the same person."""

import re
import unicodedata
from collections.abc import Sequence

from ..errors import N_, IllegalMoveError

LONGEST_NAME = 40
_APOSTROPHES = dict.fromkeys(map(ord, "’‘‛ʼʻʹ′`´＇"), "'")
# Letters and marks that draw nothing, beside the format characters.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def name_key(name: str) -> str:
    """What tells the players of one game apart. Stored games and totals rest on it, so it cannot change."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def person(name: str) -> str:
    """The same for names that look the same, and empty for one that cannot be seen."""
    letters = _BLANKS.sub("", name_key(name.translate(_APOSTROPHES)))
    return " ".join("".join(letter for letter in letters if unicodedata.category(letter) != "Cf").split())


def player_key(name: str) -> str:
    """What tells people apart across games. It is never empty, though an old game may have an invisible name."""
    return person(name) or name


def is_plain_text(text: str) -> bool:
    """False for control characters, line breaks, lone surrogates and marks that reorder the text around them."""
    return not any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or "\u202a" <= letter <= "\u202e" for letter in text
    )


def checked_name(given: str, others: Sequence[str], as_recorded: bool = False) -> str:
    """A game `as_recorded` may be from before look-alike and invisible names were refused."""
    name, key = given.strip(), name_key if as_recorded else person
    if not 0 < len(name) <= LONGEST_NAME or not is_plain_text(name):
        raise IllegalMoveError(N_("A player's name is 1 to %(most)s characters on one line."), most=LONGEST_NAME)
    if not (as_recorded or person(name)):
        raise IllegalMoveError(N_("A player's name must have something in it that can be seen."))
    if key(name) in map(key, others):
        raise IllegalMoveError(N_("Two players are both called %(name)s."), name=name)
    return name
