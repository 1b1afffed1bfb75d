"""A look through a workbook's XML, for what calamine would get wrong.

It lays a sheet out in full, so one far cell in a tiny file would exhaust the memory and end the
process. And it gives an error or a formula with no saved result as empty, which reads as 0 copies.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from collection.files.disk import MEGABYTE
from collection.files.importing.cells import UNCOMPUTED
from collection.files.importing.rows import MAX_ROWS, MOST_TITLE_ROWS, TooManyRows
from collection.wording.errors import Refusal
from collection.wording.language import _
from collection.wording.phrases import number

MAX_UNPACKED_MEGABYTES = 100
MAX_CELLS = 3_000_000

Attributes = dict[str, str]
# Sheet → (row, column), both from 0 → what to show instead of an empty cell.
BlindCells = dict[str, dict[tuple[int, int], str]]

_ERROR = "#N/A"
_REFERENCE = re.compile(r"\$?([A-Z]{1,7})\$?(\d+)")


class TooLargeUnpacked(Refusal):
    def __init__(self) -> None:
        message = _("It is too large once unpacked: the limit is {limit} MB.")
        super().__init__(message.format(limit=MAX_UNPACKED_MEGABYTES))


def survey(archive: ZipFile) -> BlindCells:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise TooLargeUnpacked
    extent = _Extent()
    if "content.xml" in archive.namelist():
        ods = _Ods(extent)
        _parse(archive, "content.xml", ods.start, ods.end, ods.text)
        return ods.blind
    return _survey_xlsx(archive, extent)


@dataclass
class _Extent:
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
            raise Refusal(message.format(limit=number(MAX_CELLS)))


def _parse(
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


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _elements(archive: ZipFile, member: str, wanted: str) -> list[Attributes]:
    found = []

    def start(tag: str, attributes: Attributes) -> None:
        if _local(tag) == wanted:
            found.append({_local(key): value for key, value in attributes.items()})

    _parse(archive, member, start)
    return found


def _survey_xlsx(archive: ZipFile, extent: _Extent) -> BlindCells:
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    links = _elements(archive, members["xl/_rels/workbook.xml.rels"], "Relationship")
    parts = {link["Id"]: str(PurePosixPath("/xl", link["Target"]))[1:].lower() for link in links}
    lengths = _text_lengths(archive, members.get("xl/sharedstrings.xml"))
    blind: BlindCells = {}
    for listed in _elements(archive, members["xl/workbook.xml"], "sheet"):
        extent.next_sheet()
        sheet = _XlsxSheet(extent, lengths)
        # Popped, so that no part is read twice.
        _parse(archive, members.pop(parts[listed["id"]]), sheet.start, sheet.end, sheet.text)
        blind[listed["name"]] = sheet.blind
    return blind


def _text_lengths(archive: ZipFile, member: str | None) -> list[int]:
    """Of the texts that cells share."""
    lengths = [0]

    def end(tag: str) -> None:
        if _local(tag) == "si":
            lengths.append(0)

    def text(data: str) -> None:
        lengths[-1] += len(data)

    if member:
        _parse(archive, member, lambda tag, attributes: None, end, text)
    return lengths


@dataclass
class _XlsxSheet:
    extent: _Extent
    lengths: list[int]
    blind: dict[tuple[int, int], str] = field(default_factory=dict)
    row: int = -1
    column: int = -1
    kind: str = ""
    value: str = ""
    has_formula: bool = False
    inside: str = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        self.inside = tag = _local(tag)
        if tag == "c":
            self.kind, self.value, self.has_formula = attributes.get("t", ""), "", False
            self._move_to(attributes.get("r", ""))
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "f":
            self.has_formula = True

    def _move_to(self, reference: str) -> None:
        if not reference:
            self.column += 1
        elif found := _REFERENCE.fullmatch(reference.upper()):
            self.row, self.column = int(found[2]) - 1, -1
            for letter in found[1]:
                self.column = (self.column + 1) * 26 + ord(letter) - ord("A")
        else:
            raise expat.ExpatError(reference)

    def text(self, data: str) -> None:
        if self.inside in ("v", "t"):
            self.value = self.value or data

    def end(self, tag: str) -> None:
        self.inside = ""
        if _local(tag) != "c" or not (self.value or self.has_formula or self.kind):
            return
        shared = self.lengths[int(self.value)] if self.kind == "s" and self.value else 0
        if self.value or self.has_formula or self.kind in ("str", "inlineStr"):
            self.extent.reach(self.row, self.column, shared)
        if self.kind == "e":
            self.blind[self.row, self.column] = self.value or _ERROR
        elif self.has_formula and not self.value and self.kind != "str":
            self.blind[self.row, self.column] = UNCOMPUTED


@dataclass
class _Ods:
    extent: _Extent
    blind: BlindCells = field(default_factory=dict)
    sheet: str = ""
    row: int = 0
    column: int = 0
    down: int = 1  # how many rows and columns this cell stands for
    across: int = 1

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table:table":
            self.extent.next_sheet()
            self.sheet, self.row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            self.column, self.down = 0, _times(attributes, "table:number-rows-repeated")
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.across = _times(attributes, "table:number-columns-repeated")
            self._cell(attributes)
        elif tag == "text:p" and self._marked() == UNCOMPUTED:
            del self.blind[self.sheet][self.row, self.column]  # Its result is an empty text.
        elif tag == "text:s":
            self._fill(_times(attributes, "text:c"))

    def _cell(self, attributes: Attributes) -> None:
        valued = any(key.startswith("office:") for key in attributes)
        if valued or "table:formula" in attributes:
            self._fill(len(attributes.get("office:string-value", "")))
        if attributes.get("calcext:value-type") == "error":
            self._mark(_ERROR)
        elif "table:formula" in attributes and not valued:
            self._mark(UNCOMPUTED)

    def _marked(self) -> str | None:
        return self.blind.get(self.sheet, {}).get((self.row, self.column))

    def _mark(self, shown: str) -> None:
        self.blind.setdefault(self.sheet, {})[self.row, self.column] = shown

    def _fill(self, characters: int) -> None:
        last_row, last_column = self.row + self.down - 1, self.column + self.across - 1
        self.extent.reach(last_row, last_column, characters * self.down * self.across)

    def text(self, data: str) -> None:
        if data.strip():
            self._fill(len(data))

    def end(self, tag: str) -> None:
        if tag == "table:table-row":
            self.row, self.column, self.down = self.row + self.down, 0, 1
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column, self.across = self.column + self.across, 1


def _times(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
