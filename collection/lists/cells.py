"""Rows and cells: splitting text into them, and reading a card, a count or a tick from a cell."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from io import StringIO
from itertools import islice

from collection.core.cards import CARDS
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import fold, number
from collection.lists import words

MAX_ROWS, MAX_COLUMNS = 100_000, 256
MAX_TITLE_ROWS = 100  # titles, the header and totals do not count against MAX_ROWS
STRUCK, BOLD = "struck", "bold"  # any other mark is a colour
UNCOMPUTED = "=…"  # stands for a formula whose result was not saved

_SEPARATORS = "\t;|,"  # the comma comes last, since it is also the French decimal mark
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\w\r\n]*', re.IGNORECASE)
_LONGEST_VALUE = 80
_NUMBER = r"(\+?\d+(?:[.,]\d+)?(?:e[+-]?\d\d?)?)"
_CARD = re.compile(rf"(?:(?:{words.CARD_PREFIX})\.? ?){{0,2}}{_NUMBER}(?: ?/ ?72)?")
_COUNT = re.compile(rf"[x×]? ?{_NUMBER} ?(?:{words.COPIES}|cartes?|cards?|pcs?)?")
_TOTAL = re.compile(r"\W*(?:(?:sous|sub|grand|nombre|nb)\W*)?(?:total|totaux|totals|somme|sum)\b")
_DATE_OR_TIME = re.compile(
    r"\b(?:\d\d?[-/.]\d\d?[-/.]20\d\d|20\d\d(?:-\d\d-\d\d)?|\d\d?[:h]\d\d(?::\d\d)?)\b"
)
_PRICE_OR_SCORE = re.compile(r"\D*\d+[.,]\d+ ?[€$£%]\D*|0[.,]\d+|\d+\.\d+|1?\d(?:,\d+)? ?/ ?20")
_cached = lru_cache(maxsize=512)  # a long table repeats a few values


class BadRow(FamillesError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(_("Line {line}: {problem}").format(line=line, problem=problem))
        self.line, self.problem = line, problem


class TooManyRows(FamillesError):
    def __str__(self) -> str:
        return _("It has too many rows: the limit is {limit}.").format(limit=number(MAX_ROWS))


class Marked(str):
    """The text of a workbook's cell that is coloured, bold or struck out."""

    marks: frozenset[str]


def marked(text: str, marks: frozenset[str]) -> str:
    if not marks:
        return text
    cell = Marked(text)
    cell.marks = marks
    return cell


def marks_of(*cells: str) -> frozenset[str]:
    return frozenset().union(*(cell.marks for cell in cells if isinstance(cell, Marked)))


def is_struck(cell: str) -> bool:
    return isinstance(cell, Marked) and STRUCK in cell.marks and bool(cell)


class Row:
    __slots__ = ("cells", "filled", "line")

    def __init__(self, line: int, cells: tuple[str, ...]) -> None:
        self.line, self.cells = line, cells
        self.filled = cells if all(cells) else tuple(filter(None, cells))

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Return the rows that are not blank, trimmed. Stop as soon as there are too many."""
    kept: list[Row] = []
    for line, cells in rows:
        if any(trimmed := tuple(map(_trim, cells))):
            is_wide = any(trimmed[MAX_COLUMNS:])
            kept.append(Row(line, trimmed if is_wide else trimmed[:MAX_COLUMNS]))
            if len(kept) > MAX_ROWS + MAX_TITLE_ROWS:
                raise TooManyRows
    return kept


def _trim(cell: str) -> str:
    text = cell.removeprefix("ï»¿").strip().strip("\ufeff\u200b\u200e\u200f\u2060").strip()
    return marked(text, cell.marks) if isinstance(cell, Marked) else text


def split_text(text: str) -> tuple[list[Row], str]:
    """Return the rows of a text and their separator. With no separator, a line is one cell."""
    csv.field_size_limit(2**30)  # a typed list may be one long cell
    stated = _SEPARATOR_LINE.match(text)
    text = text[stated.end() :] if stated else text
    # Excel may end a file with a million rows of bare separators.
    end = len(text.rstrip(f"{_SEPARATORS} \r\n"))
    text = text[:end] + re.split("[\r\n]", text[end:], maxsplit=1)[0]
    if max(text.count("\n"), text.count("\r")) > 4 * MAX_ROWS:
        raise TooManyRows
    separator = _sniff_separator(text) or (stated[1] if stated else "\t")
    return filled_rows(_records(text, separator)), separator


def _sniff_separator(text: str) -> str | None:
    """Return the separator of most lines. Given a whole file, Sniffer fails on its titles."""
    sniffer, votes = csv.Sniffer(), Counter[str]()
    sniffer.preferred = list(_SEPARATORS)
    for line in islice(re.finditer(r"[^\r\n]+", text), MAX_TITLE_ROWS):
        with suppress(csv.Error):
            votes[sniffer.sniff(line[0][:200].replace("'", ""), _SEPARATORS).delimiter] += 1
    return max(filter(votes.__contains__, _SEPARATORS), key=votes.__getitem__, default=None)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for each in StringIO(text, newline=""):
            taken.append(each)
            yield each

    line = 1
    try:
        for record in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                # A stray quote would swallow the rows after it; a real line break is well quoted.
                list(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            yield line, record
            line += len(taken)
            taken.clear()
    except csv.Error as error:
        raise BadRow(line, _("a quotation mark is not closed. Correct the row.")) from error


@_cached
def plain(cell: str) -> str:
    """Return a cell without case, accents, or the signs that keep a number as text."""
    if len(cell) > _LONGEST_VALUE:
        return f"{fold(cell[:_LONGEST_VALUE])}…"
    folded = " ".join(cell.lower().split()) if cell.isascii() else fold(cell.replace("\ufe0f", ""))
    return folded.removeprefix("=").strip("'\"“”«»* ")


@_cached
def card_number(cell: str) -> int | None:
    """Return the number in `12`, `012`, `12,0`, `n° 12` or `12/72`, even if it is above 72."""
    return _whole_number(_CARD.fullmatch(plain(cell)))


def is_card(cell: str) -> bool:
    return (card_number(cell) or 0) in CARDS


@_cached
def count(cell: str) -> int | None:
    """Return the count in `2`, `2.0`, `x2` or `2 ex.`. `2.000` may be two or two thousand."""
    found = _COUNT.fullmatch(re.sub(r"(?<=\d)[ '](?=\d{3}$)", "", plain(cell)))
    is_ambiguous = found and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", found[1])
    return None if is_ambiguous else _whole_number(found)


def _whole_number(found: re.Match[str] | None) -> int | None:
    if not found:
        return None
    value = Decimal(found[1].replace(",", "."))
    return int(value) if value == int(value) else None


@_cached
def tick(cell: str) -> bool | None:
    text = plain(cell)
    return True if text in words.YES else False if text in words.NO else None


def amount(cell: str) -> int | None:
    """Return a cell's count, or 1 or 0 for a tick."""
    found = count(cell)
    return found if found is not None or tick(cell) is None else int(bool(tick(cell)))


def is_hole(cell: str) -> bool:
    """Return True if a cell that is meant for cards says that there are none."""
    return plain(cell) in ("", "n/a", "/") or amount(cell) == 0


@_cached
def is_list(cell: str) -> bool:
    """Return True if a cell looks like several cards, or like a card with its count."""
    text = _DATE_OR_TIME.sub("", cell[:200])
    if card_number(cell) is not None or _PRICE_OR_SCORE.fullmatch(text):
        return False
    pair = re.search(r"(?<![\w.,])(\d\d?)(?:\W{1,6}| ?(?:x|et|and|à|to) ?)\d\d?(?!\d)", text)
    return bool(pair and int(pair[1]) in CARDS)


def has_numbers(text: str) -> bool:
    """Return True if a text holds any number but a date or a time."""
    return text.isdecimal() or any(map(str.isdecimal, _DATE_OR_TIME.sub("", text)))


@_cached
def is_total(cell: str) -> bool:
    return _TOTAL.match(plain(cell)) is not None


def is_rule(cell: str) -> bool:
    """Return True for a line drawn under a header, or the fence round text copied from a chat."""
    return re.fullmatch(r"[-=_:+|* ]*|```\w*", cell) is not None
