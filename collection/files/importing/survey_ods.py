"""The survey of an ods workbook, where one cell may stand for many."""

from dataclasses import dataclass, field
from zipfile import ZipFile

from collection.files.importing.cells import UNCOMPUTED
from collection.files.importing.survey import ERROR, Attributes, BlindCells, Extent, parse


def survey_ods(archive: ZipFile, extent: Extent) -> BlindCells:
    ods = _Ods(extent)
    parse(archive, "content.xml", ods.start, ods.end, ods.text)
    return ods.blind


@dataclass
class _Ods:
    extent: Extent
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
            self._mark(ERROR)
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
