"""The sheets of an xlsx or ods workbook, as rows whose cells keep their marks."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import product
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from collection.core.errors import FamillesError
from collection.core.files import MEGABYTE
from collection.core.language import _
from collection.core.text import number
from collection.lists.rows import (
    BOLD,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    STRUCK,
    UNCOMPUTED,
    Row,
    TooManyRows,
    filled_rows,
    marked,
)

MAX_UNPACKED_MEGABYTES, MAX_CELLS = 100, 3_000_000
_Marks = frozenset[str]
_Attributes = dict[str, str]
_ODS_CELLS = ("table:table-cell", "table:covered-table-cell")
_ODS_DEFAULT_STYLE = "table:default-cell-style-name"


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """Return the visible sheets that hold anything, by name."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _Size().add_text(sum(member.file_size for member in archive.infolist()))
            is_ods = "content.xml" in archive.namelist()
            sheets = dict(_read_ods(data, archive) if is_ods else _read_xlsx(data))
    except (FamillesError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # Both libraries raise all sorts, and calamine's PanicException is not even an Exception.
        message = _(
            "It is damaged, locked by a password, or in a format that is not read, such as xls "
            "or Numbers. Open it, and save it again as xlsx or CSV."
        )
        raise FamillesError(message) from error
    return {name: _padded(rows) for name, rows in sheets.items() if rows}


def _padded(rows: list[Row]) -> list[Row]:
    width = min(MAX_COLUMNS, max(len(row.cells) for row in rows))
    _Size().add_cells(width * len(rows))
    return [Row(row.line, row.cells + ("",) * (width - len(row.cells))) for row in rows]


@dataclass
class _Size:
    """Checks the limits as a workbook is read: a small file can stand for a great many cells."""

    cells: int = 0
    characters: int = 0

    def add_cells(self, count: int) -> None:
        self.cells += count
        if self.cells > MAX_CELLS:
            message = _(
                "Its sheets spread over too many cells: the limit is {limit}. "
                "Copy the cards into a new workbook."
            )
            raise FamillesError(message.format(limit=number(MAX_CELLS)))

    def add_text(self, length: int) -> None:
        self.characters += length
        if self.characters > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            message = _("It is too large once unpacked: the limit is {limit} MB.")
            raise FamillesError(message.format(limit=MAX_UNPACKED_MEGABYTES))


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list):  # rich text, of which a part may be struck out
        return "".join(
            " " if hasattr(part, "font") and part.font.strike else str(part) for part in value
        )
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _read_xlsx(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    size = _Size()
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True, rich_text=True):
        if sheet.sheet_state != "visible":
            continue
        blanks: set[tuple[int, int]] = set()
        rows = filled_rows(_xlsx_rows(sheet, size, blanks))
        if blanks:
            # A formula that was saved without its result looks empty, which would be 0 copies.
            formulas = load_workbook(BytesIO(data), read_only=True)[sheet.title]
            uncomputed = {
                (cell.row, cell.column)
                for _line, cells in _xlsx_cells(formulas, _Size())
                for cell in cells
                if cell.data_type == "f" and (cell.row, cell.column) in blanks
            }
            rows = [_with_uncomputed(row, uncomputed) for row in rows]
        yield sheet.title, rows


def _xlsx_cells(sheet: Any, size: _Size) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > 2**20:  # Excel's own limit; openpyxl would count on for ever
            raise TooManyRows
        if cells:
            size.add_cells(len(cells))
            yield line, cells


def _xlsx_rows(
    sheet: Any, size: _Size, blanks: set[tuple[int, int]]
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, and add to `blanks` those that are in the file with no value."""
    styles: dict[tuple[int, int], _Marks] = {}
    for line, cells in _xlsx_cells(sheet, size):
        texts = [_text(cell.value) for cell in cells]
        size.add_text(sum(map(len, texts)))
        for at, cell in enumerate(cells):
            if cell.font is None:  # padding
                continue
            if cell.value is None and cell.data_type == "n":
                blanks.add((line, at + 1))
            if (style := (cell.style_array.fontId, cell.style_array.fillId)) not in styles:
                styles[style] = _xlsx_marks(cell.font, cell.fill)
            texts[at] = marked(texts[at], styles[style])
        yield line, texts


def _xlsx_marks(font: Any, fill: Any) -> _Marks:
    def colour(of: Any) -> str:
        return f"{of.type} {str(of.value)[-6:].upper()} {of.tint:.2f}" if of else ""

    white = ("", "rgb FFFFFF 0.00", "theme 0 0.00", "indexed 9 0.00", "indexed 65 0.00")
    black = ("", "rgb 000000 0.00", "theme 1 0.00", "indexed 8 0.00", "auto TRUE 0.00")
    paper = colour(getattr(fill, "fgColor", None)) if fill.fill_type else ""
    ink = colour(font.color)
    marks = {STRUCK: font.strike, BOLD: font.bold, paper: paper not in white}
    return frozenset(mark for mark, on in {**marks, f"ink {ink}": ink not in black}.items() if on)


def _with_uncomputed(row: Row, places: set[tuple[int, int]]) -> Row:
    cells = (UNCOMPUTED if (row.line, at) in places else c for at, c in enumerate(row.cells, 1))
    return Row(row.line, tuple(cells))


def _read_ods(data: bytes, archive: ZipFile) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    survey = _OdsSurvey()
    for member in filter(archive.namelist().__contains__, ("styles.xml", "content.xml")):
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = survey.start, survey.end
        parser.CharacterDataHandler = survey.text
        parser.Parse(archive.read(member), True)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            values = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            grid = [list(map(_text, row)) for row in values]
            for (row, column), (shown, marks) in survey.found.get(sheet.name, {}).items():
                if row < len(grid):
                    grid[row] += [""] * (column + 1 - len(grid[row]))
                    grid[row][column] = marked(shown or grid[row][column], marks)
            yield sheet.name, filled_rows(enumerate(grid, 1))


@dataclass
class _OdsSurvey:
    """A pass over an ods file's XML, for what calamine lacks: limits, marks and formula errors."""

    # Sheet → (row, column) → the text to show instead of calamine's, if any, and the marks.
    found: dict[str, dict[tuple[int, int], tuple[str, _Marks]]] = field(default_factory=dict)
    styles: dict[str | None, _Marks] = field(default_factory=dict)
    size: _Size = field(default_factory=_Size)
    style: str = ""  # the one being defined
    sheet: str = ""
    extent: tuple[int, int] = (0, 0)
    column_styles: list[str | None] = field(default_factory=list)
    row_style: str | None = None
    row: int = 0
    column: int = 0
    down: int = 1  # how many rows and columns the cell stands for
    across: int = 1
    shown: str = ""
    marks: _Marks = frozenset()
    parts: list[tuple[str, bool]] = field(default_factory=list)  # its text, and if it is struck
    in_struck_span: bool = False

    def start(self, tag: str, attributes: _Attributes) -> None:
        def times(name: str) -> int:
            return max(1, int(attributes.get(name, 1)))

        if tag.startswith("style:"):
            self._learn_style(tag, attributes)
        elif tag == "table:table":
            self.sheet, self.row, self.extent = attributes.get("table:name", ""), 0, (0, 0)
            self.column_styles = []
        elif tag == "table:table-column" and len(self.column_styles) < MAX_COLUMNS:
            repeats = min(times("table:number-columns-repeated"), MAX_COLUMNS)
            self.column_styles += [attributes.get(_ODS_DEFAULT_STYLE)] * repeats
        elif tag == "table:table-row":
            self.row_style = attributes.get(_ODS_DEFAULT_STYLE)
            self.column, self.down = 0, times("table:number-rows-repeated")
        elif tag in _ODS_CELLS:
            self.across = times("table:number-columns-repeated")
            self._start_cell(attributes)
        elif tag == "text:p" and self.shown == UNCOMPUTED:
            self.shown = ""  # its result is an empty text
        elif tag == "text:span":
            self.in_struck_span = STRUCK in self.styles.get(attributes.get("text:style-name"), ())
        elif tag == "text:s":
            self._fill(times("text:c"))

    def _learn_style(self, tag: str, attributes: _Attributes) -> None:
        if tag == "style:style":
            self.style = attributes.get("style:name", "")
            parent = attributes.get("style:parent-style-name")
            self.styles[self.style] = self.styles.get(parent, frozenset())
        elif self.style:
            paper, ink = (attributes.get(f"fo:{each}") for each in ("background-color", "color"))
            marks = {
                STRUCK: attributes.get("style:text-line-through-style", "none") != "none",
                BOLD: attributes.get("fo:font-weight") == "bold",
                f"{paper}": paper not in (None, "transparent", "#ffffff"),
                f"ink {ink}": ink not in (None, "#000000"),
            }
            self.styles[self.style] |= {mark for mark, on in marks.items() if on}

    def _start_cell(self, attributes: _Attributes) -> None:
        column_style = next(iter(self.column_styles[self.column : self.column + 1]), None)
        style = attributes.get("table:style-name") or self.row_style or column_style
        self.marks, self.shown, self.parts = self.styles.get(style, frozenset()), "", []
        has_value = any(key.startswith("office:") for key in attributes)
        if has_value or "table:formula" in attributes:
            self._fill(len(attributes.get("office:string-value", "")))
        if attributes.get("calcext:value-type") == "error":
            self.shown = "#N/A"
        elif "table:formula" in attributes and not has_value:
            self.shown = UNCOMPUTED

    def _fill(self, characters: int) -> None:
        """Count the room that calamine will need: it lays out every cell up to the last."""
        height, width = self.extent
        self.extent = max(height, self.row + self.down), max(width, self.column + self.across)
        if self.extent[0] > MAX_ROWS + MAX_TITLE_ROWS:
            raise TooManyRows
        self.size.add_text(characters * self.down * self.across)
        self.size.add_cells(self.extent[0] * self.extent[1] - height * width)

    def text(self, data: str) -> None:
        if data.strip() and self.sheet:
            self._fill(len(data))
            self.parts.append((data, self.in_struck_span))

    def end(self, tag: str) -> None:
        if tag == "text:span":
            self.in_struck_span = False
        elif tag == "style:style":
            self.style = ""
        elif tag == "table:table-row":
            self.row, self.column, self.down = self.row + self.down, 0, 1
        elif tag in _ODS_CELLS:
            self._end_cell()
            self.column, self.across = self.column + self.across, 1

    def _end_cell(self) -> None:
        if any(struck for _text, struck in self.parts):
            self.shown = " ".join(text for text, struck in self.parts if not struck)
            self.marks |= set() if self.shown else {STRUCK}
        # An empty cell's style may be repeated to the far edge of the sheet.
        down, across = (self.down, self.across) if self.parts or self.shown else (1, 1)
        if (self.shown or self.marks) and self.column < MAX_COLUMNS:
            rows = range(self.row, self.row + down)
            places = product(rows, range(self.column, self.column + across))
            found = dict.fromkeys(places, (self.shown, self.marks))
            self.found.setdefault(self.sheet, {}).update(found)
