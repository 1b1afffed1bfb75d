"""The rows that every format is turned into, and what is found in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.steps import CHOOSE_SHEET, IMPORT_GROUP
from collection.core.text import listed, number, quoted
from collection.lists.typed import TypedList

MAX_ROWS = 100_000
# Titles, the header and totals do not count against the limit.
MOST_TITLE_ROWS = 100
MAX_COLUMNS = 256


class Struck(str):
    """The text of a workbook's cell that is struck out."""

    __slots__ = ()


class Row:
    __slots__ = ("cells", "filled", "line")

    def __init__(self, line: int, cells: tuple[str, ...]) -> None:
        self.line, self.cells = line, cells
        self.filled = cells if all(cells) else tuple(filter(None, cells))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Contents:
    cards: Holdings
    uncounted: tuple[int, ...] = ()  # listed with an empty count, so left out
    typed: TypedList | None = None  # where the file is a plain list
    sheet: str | None = None  # where the workbook has others
    warnings: tuple[str, ...] = ()  # in words: what was left out, or read in one of two ways


@dataclass(frozen=True)
class Group:
    albums: dict[str, Holdings]
    warnings: tuple[str, ...] = ()


class BadRow(FamillesError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(_("Line {line}: {problem}").format(line=line, problem=problem))
        self.line, self.problem = line, problem


class SeveralAlbums(BadRow):
    """A group's list, given as one album."""

    def __init__(self, line: int, names: Sequence[str]) -> None:
        message = _("it seems to hold the cards of several owners, such as {names}.")
        super().__init__(line, message.format(names=listed(map(quoted, names[:3]))))
        self.steps = (IMPORT_GROUP,)


class SeveralSheets(FamillesError):
    def __init__(self, names: Sequence[str]) -> None:
        message = _("Several sheets hold cards: {names}.")
        super().__init__(message.format(names=listed(map(quoted, names))), CHOOSE_SHEET)
        self.names = names


class TooManyRows(FamillesError):
    def __init__(self) -> None:
        super().__init__(
            _("It has too many rows: the limit is {limit}.").format(limit=number(MAX_ROWS))
        )


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """The rows that are not blank. Reading stops as soon as there are too many."""
    kept: list[Row] = []
    for line, cells in rows:
        if any(trimmed := tuple(map(_trim, cells))):
            wide = any(trimmed[MAX_COLUMNS:])
            kept.append(Row(line, trimmed if wide else trimmed[:MAX_COLUMNS]))
            if len(kept) > MAX_ROWS + MOST_TITLE_ROWS:
                raise TooManyRows
    return kept


def _trim(cell: str) -> str:
    text = cell.strip().strip("\ufeff\u200b\u200e\u200f\u2060").strip()
    return Struck(text) if text and isinstance(cell, Struck) else text
