"""The rows that every format is turned into, and what is found in them."""

from collections.abc import Iterable
from dataclasses import dataclass

from collection.cards.holdings import Holdings
from collection.cards.lists.typed import TypedList
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import number

MAX_ROWS = 100_000
# Titles, the header and totals do not count against the limit.
MOST_TITLE_ROWS = 100
MAX_COLUMNS = 256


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


class BadRow(Refusal):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(_("Line {line}: {problem}").format(line=line, problem=problem))
        self.line, self.problem = line, problem


class TooManyRows(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("It has too many rows: the limit is {limit}.").format(limit=number(MAX_ROWS))
        )


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Blank rows are dropped, and reading stops as soon as there are too many others."""
    kept: list[Row] = []
    for line, cells in rows:
        if any(trimmed := tuple(map(_trim, cells))):
            wide = any(trimmed[MAX_COLUMNS:])
            kept.append(Row(line, trimmed if wide else trimmed[:MAX_COLUMNS]))
            if len(kept) > MAX_ROWS + MOST_TITLE_ROWS:
                raise TooManyRows
    return kept


def _trim(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b\u200e\u200f\u2060").strip()
