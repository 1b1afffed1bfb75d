"""A look through a workbook's XML, for what calamine would get wrong.

It lays a sheet out in full, so one far cell in a tiny file would exhaust the memory and end the
process. And it gives an error or a formula with no saved result as empty, which reads as 0 copies.
Nor does it tell which cells are struck out.
"""

from collections.abc import Callable
from dataclasses import dataclass
from xml.parsers import expat
from zipfile import ZipFile

from collection.core.errors import FamillesError
from collection.core.files import MEGABYTE
from collection.core.language import _
from collection.core.text import number
from collection.lists.importing.rows import MAX_ROWS, MOST_TITLE_ROWS, TooManyRows

MAX_UNPACKED_MEGABYTES = 100
MAX_CELLS = 3_000_000
Attributes = dict[str, str]
# Sheet → (row, column), both from 0 → what to show instead of an empty cell, or STRUCK.
BlindCells = dict[str, dict[tuple[int, int], str]]
ERROR, STRUCK = "#N/A", "struck out"


class TooLargeUnpacked(FamillesError):
    def __init__(self) -> None:
        message = _("It is too large once unpacked: the limit is {limit} MB.")
        super().__init__(message.format(limit=MAX_UNPACKED_MEGABYTES))


@dataclass
class Extent:
    """How much room the sheets take once every cell is laid out and every text copied in."""

    rows: int = 0
    columns: int = 0
    earlier_cells: int = 0
    characters: int = 0

    def next_sheet(self) -> None:
        self.earlier_cells += self.rows * self.columns
        self.rows = self.columns = 0

    def reach(self, row: int, column: int, characters: int) -> None:
        self.characters += characters
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if self.rows > MAX_ROWS + MOST_TITLE_ROWS:
            raise TooManyRows
        if self.characters > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise TooLargeUnpacked
        if self.earlier_cells + self.rows * self.columns > MAX_CELLS:
            message = _(
                "Its sheets spread over too many cells: the limit is {limit}. "
                "Copy the cards into a new workbook."
            )
            raise FamillesError(message.format(limit=number(MAX_CELLS)))


def parse(
    archive: ZipFile,
    member: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse_entities(*declaration: object) -> None:
        raise expat.ExpatError("a workbook declares no entity")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse_entities
    with archive.open(member) as file:
        while chunk := file.read(MEGABYTE):
            parser.Parse(chunk)
    parser.Parse(b"", True)
