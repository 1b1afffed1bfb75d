"""Names of owners, players and cards."""

import unicodedata
from functools import lru_cache

from collection.cards.errors import EmptyName, NameTooLong, UnprintableName

MAX_NAME = 60
_LOOKALIKES = str.maketrans({"’": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The same for two spellings that differ in case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    plain = (c for c in letters if not "\u0300" <= c <= "\u036f" and not _is_invisible(c))
    return " ".join("".join(plain).split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf"


def is_control(character: str) -> bool:
    """Whether a terminal or a page would obey this character instead of showing it."""
    return unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_CONTROLS


def clean_name(text: str) -> str:
    """The name as it is stored: on one line, trimmed, and within the limit."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME:
        raise NameTooLong(len(name))
    if any(map(is_control, name)):
        raise UnprintableName(name)
    if not fold(name):
        raise EmptyName
    return name
