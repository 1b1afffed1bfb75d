"""The survey of an ods workbook, where one cell may stand for many."""

from dataclasses import dataclass, field
from itertools import product
from zipfile import ZipFile

from collection.lists.importing.cells import UNCOMPUTED
from collection.lists.importing.rows import MAX_COLUMNS
from collection.lists.importing.workbooks.survey import (
    ERROR,
    STRUCK,
    Attributes,
    BlindCells,
    Extent,
    parse,
)

_DEFAULT_STYLE = "table:default-cell-style-name"


def survey_ods(archive: ZipFile, extent: Extent) -> BlindCells:
    ods = _Ods(extent)
    if "styles.xml" in archive.namelist():
        parse(archive, "styles.xml", ods.learn_style)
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
    style: str = ""  # the one being defined
    struck_styles: set[str | None] = field(default_factory=set)
    column_styles: list[str | None] = field(default_factory=list)
    row_style: str | None = None
    is_struck: bool = False

    def learn_style(self, tag: str, attributes: Attributes) -> None:
        if tag == "style:style":
            self.style = attributes.get("style:name", "")
            if attributes.get("style:parent-style-name") in self.struck_styles:
                self.struck_styles.add(self.style)
        elif line := attributes.get("style:text-line-through-style"):
            (self.struck_styles.discard if line == "none" else self.struck_styles.add)(self.style)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag.startswith("style:"):
            self.learn_style(tag, attributes)
        elif tag == "table:table":
            self.extent.next_sheet()
            self.sheet, self.row, self.column_styles = attributes.get("table:name", ""), 0, []
        elif tag == "table:table-column" and len(self.column_styles) < MAX_COLUMNS:
            times = min(_times(attributes, "table:number-columns-repeated"), MAX_COLUMNS)
            self.column_styles += [attributes.get(_DEFAULT_STYLE)] * times
        elif tag == "text:span":
            self.is_struck |= attributes.get("text:style-name") in self.struck_styles
        elif tag == "table:table-row":
            self.row_style = attributes.get(_DEFAULT_STYLE)
            self.column, self.down = 0, _times(attributes, "table:number-rows-repeated")
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.across = _times(attributes, "table:number-columns-repeated")
            self._cell(attributes)
        elif tag == "text:p" and self._marked() == UNCOMPUTED:
            del self.blind[self.sheet][self.row, self.column]  # Its result is an empty text.
        elif tag == "text:s":
            self._fill(_times(attributes, "text:c"))

    def _cell(self, attributes: Attributes) -> None:
        column_style = next(iter(self.column_styles[self.column : self.column + 1]), None)
        style = attributes.get("table:style-name") or self.row_style or column_style
        self.is_struck = style in self.struck_styles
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
            if self.is_struck and not self._marked():
                rows = range(self.row, self.row + self.down)
                places = product(rows, range(self.column, self.column + self.across))
                self.blind.setdefault(self.sheet, {}).update(dict.fromkeys(places, STRUCK))

    def end(self, tag: str) -> None:
        if tag == "table:table-row":
            self.row, self.column, self.down = self.row + self.down, 0, 1
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column, self.across, self.is_struck = self.column + self.across, 1, False


def _times(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
