"""Users' text: comparing and cleaning names, and quoting them in messages."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from collection.core.errors import FamillesError
from collection.core.language import _, language

MAX_NAME = 60
_LOOKALIKES = str.maketrans({"’": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_LONGEST_QUOTE = 60


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Return a key for comparing texts whatever their case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    plain = (c for c in letters if not "\u0300" <= c <= "\u036f" and not _is_invisible(c))
    return " ".join("".join(plain).split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf"


def is_control(character: str) -> bool:
    """Return True if a terminal or a page would obey this character instead of showing it."""
    return unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_CONTROLS


def clean_name(text: str) -> str:
    """Return the name on one line and trimmed. Raise if it is empty, too long or unprintable."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME:
        message = _("This name has {length} characters: the limit is {limit}.")
        raise FamillesError(message.format(length=len(name), limit=MAX_NAME))
    if any(map(is_control, name)):
        message = _("The name {name} holds a character that cannot be shown. Type it again.")
        raise FamillesError(message.format(name=quoted(name)))
    if not fold(name):
        raise FamillesError(_("A name cannot be empty."))
    return name


def printable(text: str) -> str:
    """Return the text with its control characters escaped, so that they are only shown."""
    return "".join(ascii(c)[1:-1] if is_control(c) and c != "\n" else c for c in text)


def quoted(text: str) -> str:
    line = " ".join(text.split())
    short = line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
    return _("“{text}”").format(text=printable(short))


def listed(items: Iterable[object]) -> str:
    """Return the items as in `1, 2 and 3`."""
    *most, last = [*map(str, items)] or [""]
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def number(value: int) -> str:
    """Return the number as in `9,999` or, in French, `9 999`."""
    return f"{value:,}".replace(",", "\xa0" if language() == "fr" else ",")
