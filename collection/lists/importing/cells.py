"""What one cell says: a card, a count, a tick, a total."""

import re
from decimal import Decimal
from functools import lru_cache

from collection.core.cards import CARDS
from collection.core.text import fold
from collection.lists import words as headings

_LONGEST = 80
_NUMBER = r"(\+?\d+(?:[.,]\d+)?(?:e[+-]?\d\d?)?)"
_CARD = re.compile(
    rf"(?:cartes?|cards?)? ?(?:#|n[°o]?\.?|num(?:ero|ber)?\.?)? ?{_NUMBER}(?: ?/ ?72)?"
)
_COUNT = re.compile(
    rf"[x×]? ?{_NUMBER} ?(?:[x×]|ex\.?|exemplaires?|cartes?|cards?|cop(?:y|ies)|fois|pcs?)?"
)
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '](?=\d{3}$)")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_TOTAL = re.compile(r"\W*(?:(?:sous|sub|grand|nombre|nb)\W*)?(?:total|totaux|totals|somme|sum)\b")
UNCOMPUTED = "=…"  # stands for a formula whose result was not saved
CROSS = "x"  # a tick on most lists, but the opposite beside real ticks
_YES = {
    *(CROSS, "×", "✓", "✔", "✅", "☑", "☒", "v", "ok", "oui", "yes", "y", "vrai", "true"),
    *("j'ai", "possedee", "possede", "obtenue", "owned", "have", "got"),
}
_NO = {
    *("-", "–", "—", "☐", "❌", "✗", "non", "no", "n", "faux", "false", "aucun", "aucune", "none"),
    *("manquante", "manquant", "manque", "missing"),
}
# A long table repeats a few values.
_remembered = lru_cache(maxsize=512)


@_remembered
def plain(cell: str) -> str:
    """Without case, accents, or the marks that keep a number as text in a spreadsheet."""
    if len(cell) > _LONGEST:
        return f"{fold(cell[:_LONGEST])}…"
    return fold(cell.replace("\ufe0f", "")).removeprefix("=").strip("'\"“”«»* ")


def words(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+|#", plain(cell))


def words_and_signs(cell: str) -> list[str]:
    """The cell's words, numbers and signs, since a tick or a cross may be a heading."""
    return re.findall(r"[^\W\d_]+|\d+|[^\w\s]", plain(cell))


@_remembered
def card_number(cell: str) -> int | None:
    """`12`, `012`, `12,0`, `n° 12` or `12/72`. The number may be that of no card."""
    return _whole(_CARD.fullmatch(plain(cell)))


@_remembered
def is_card(cell: str) -> bool:
    return (card_number(cell) or 0) in CARDS


def as_typed(cell: str) -> str:
    """The cell as a line of a list. A spreadsheet may write card 12 as `12.0` or `12/72`."""
    return str(card_number(cell)) if is_card(cell) else " ".join(cell.splitlines())


@_remembered
def count(cell: str) -> int | None:
    """`2`, `2.0`, `x2` or `2 ex.`, but not `2.000`, which is two or two thousand."""
    found = _COUNT.fullmatch(_SPACED_THOUSANDS.sub("", plain(cell)))
    return None if found and _THOUSANDS_OR_DECIMALS.fullmatch(found[1]) else _whole(found)


def _whole(found: re.Match[str] | None) -> int | None:
    if not found:
        return None
    value = Decimal(found[1].replace(",", "."))
    return int(value) if value == int(value) else None


@_remembered
def tick(cell: str) -> bool | None:
    text = plain(cell)
    return True if text in _YES else False if text in _NO else None


@_remembered
def is_total(cell: str) -> bool:
    return _TOTAL.match(plain(cell)) is not None


def is_rule(cell: str) -> bool:
    """A line drawn under a header, or the fence round text copied from a chat."""
    return re.fullmatch(r"[-=_:+|* ]*|```\w*", cell) is not None


def section(cell: str) -> headings.Section | None:
    """The list that a heading such as « Mes doubles » opens."""
    heading = headings.read_heading(words_and_signs(cell))
    return heading if isinstance(heading, headings.Section) else None


@_remembered
def changes_the_count(note: str) -> bool:
    """Whether a note bears on the copies.

    « perdue » and « en double » do; a name that holds such a word among others does not.
    """
    said = words(note)
    others = [word for word in said if not headings.note_changes_the_count([word])]
    return len(others) < len(said) and all(map(headings.is_known, others))
