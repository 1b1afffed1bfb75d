"""The sheets of an xlsx or ods workbook, as rows whose cells keep their marks."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from collection.core.errors import FamillesError
from collection.core.files import MEGABYTE
from collection.core.language import _
from collection.core.text import number
from collection.lists import cells
from collection.lists.cells import BOLD, MAX_COLUMNS, STRUCK, UNCOMPUTED, Row, TooManyRows

MAX_UNPACKED_MEGABYTES, MAX_CELLS = 100, 3_000_000
_Marks = frozenset[str]
_HIDDEN = "hidden"


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """Return the visible sheets that hold anything, by name."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _Size().add_text(sum(member.file_size for member in archive.infolist()))
            is_ods = "content.xml" in archive.namelist()
            sheets = dict(_read_ods(archive) if is_ods else _read_xlsx(data))
    except FamillesError:
        raise
    except Exception as error:  # openpyxl raises all sorts
        message = _(
            "It is damaged, locked by a password, or in a format that is not read, such as xls "
            "or Numbers. Open it, and save it again as xlsx or CSV."
        )
        raise FamillesError(message) from error
    return {name: _padded(rows) for name, rows in sheets.items() if rows}


def _padded(rows: list[Row]) -> list[Row]:
    width = min(MAX_COLUMNS, max(len(row.cells) for row in rows))
    for row in rows:
        row.cells += ("",) * (width - len(row.cells))
    return rows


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
        rows = cells.filled_rows(_xlsx_rows(sheet, size, blanks))
        if blanks:
            # A formula that was saved without its result looks empty, which would be 0 copies.
            formulas = load_workbook(BytesIO(data), read_only=True)[sheet.title]
            by_line = {row.line: row for row in rows}
            for line, row in _xlsx_cells(formulas, _Size()):
                for at, cell in enumerate(row):
                    if cell.data_type == "f" and (line, at) in blanks and line in by_line:
                        kept = by_line[line].cells
                        by_line[line] = Row(line, (*kept[:at], UNCOMPUTED, *kept[at + 1 :]))
            rows = [*by_line.values()]
        yield sheet.title, rows


def _xlsx_cells(sheet: Any, size: _Size) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for line, row in enumerate(sheet.iter_rows(), 1):
        if line > 2**20:  # Excel's own limit; openpyxl would count on for ever
            raise TooManyRows
        if row:
            size.add_cells(len(row))
            yield line, row


def _xlsx_rows(
    sheet: Any, size: _Size, blanks: set[tuple[int, int]]
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, and add to `blanks` those that are in the file with no value."""
    from openpyxl.cell.read_only import EMPTY_CELL

    styles: dict[tuple[int, int], _Marks] = {}
    for line, row in _xlsx_cells(sheet, size):
        texts = [""] * len(row)
        for at, cell in enumerate(row):
            if cell is EMPTY_CELL:
                continue
            value, style = cell.value, cell.style_array
            if value is None and cell.data_type == "n":
                blanks.add((line, at))
            if (key := (style.fontId, style.fillId)) not in styles:
                styles[key] = _xlsx_marks(cell.font, cell.fill)
            texts[at] = cells.marked(_text(value), styles[key])
        size.add_text(sum(map(len, texts)))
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


def _read_ods(archive: ZipFile) -> Iterator[tuple[str, list[Row]]]:
    """Yield the sheets of an ods file. No library gives its marks, and its formulas' errors."""
    reader = _OdsReader()
    for member in filter(archive.namelist().__contains__, ("styles.xml", "content.xml")):
        with archive.open(member) as file:
            for _event, element in iterparse(file):
                reader.size.add_cells(1)
                yield from reader.read(element)


@dataclass
class _OdsReader:
    """Takes each element of an ods file once it has ended."""

    size: _Size = field(default_factory=_Size)
    styles: dict[str | None, _Marks] = field(default_factory=lambda: defaultdict(frozenset))
    column_styles: list[str | None] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    line: int = 1

    def read(self, element: Element) -> Iterator[tuple[str, list[Row]]]:
        tag = _local(element.tag)
        if tag not in ("style", "table-column", "table-row", "table"):
            return
        own = _attributes(element)
        if tag == "style":
            inherited = self.styles[own.get("parent-style-name")]
            self.styles[own.get("name", "")] = inherited | _ods_marks(_attributes(*element))
        elif tag == "table-column":
            self.column_styles += [own.get("default-cell-style-name")] * _across(own)
            del self.column_styles[MAX_COLUMNS:]
        elif tag == "table-row":
            self._add_row(element, own)
        else:
            if _HIDDEN not in self.styles[own.get("style-name")]:
                yield own["name"], cells.filled_rows(self.rows)
            self.column_styles, self.rows, self.line = [], [], 1
        element.clear()

    def _add_row(self, row: Element, own: dict[str, str]) -> None:
        texts: list[str] = []
        for cell in row:
            given = _attributes(cell)
            default = next(iter(self.column_styles[len(texts) : len(texts) + 1]), None)
            style = given.get("style-name") or own.get("default-cell-style-name") or default
            text = cells.marked(self._value(cell, given), self.styles[style])
            # An empty cell may be repeated to the far edge of the sheet.
            texts += [text] * (_across(given) if text or cell is not row[-1] else 1)
            if len(texts) > MAX_COLUMNS:
                texts[MAX_COLUMNS:] = [max(texts[MAX_COLUMNS:])]
        repeats = max(1, int(own.get("number-rows-repeated", 1)))
        if any(texts):
            if len(self.rows) + repeats > cells.MAX_ROWS + cells.MAX_TITLE_ROWS:
                raise TooManyRows
            self.size.add_text(repeats * sum(map(len, texts)))
            self.size.add_cells(repeats * len(texts))
            self.rows += ((self.line + at, texts) for at in range(repeats))
        self.line += repeats

    def _value(self, cell: Element, given: dict[str, str]) -> str:
        paragraphs = [self._text(part) for part in cell if _local(part.tag) == "p"]
        if given.get("value-type") == "error":
            return "#N/A"
        if "value" in given:
            return _text(float(given["value"]))
        stated = given.get("boolean-value") or given.get("date-value") or given.get("time-value")
        is_uncomputed = "formula" in given and not paragraphs and "value-type" not in given
        return UNCOMPUTED if is_uncomputed else stated or "\n".join(paragraphs)

    def _text(self, element: Element) -> str:
        """Return a paragraph's text, without the parts that are struck out."""
        if STRUCK in self.styles[_attributes(element).get("style-name")]:
            return " "
        parts = ((self._text(part) or " ") + (part.tail or "") for part in element)
        return (element.text or "") + "".join(parts)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(*elements: Element) -> dict[str, str]:
    return {_local(name): value for element in elements for name, value in element.items()}


def _across(attributes: dict[str, str]) -> int:
    return min(max(1, int(attributes.get("number-columns-repeated", 1))), MAX_COLUMNS + 1)


def _ods_marks(style: dict[str, str]) -> _Marks:
    paper, ink = style.get("background-color", "transparent"), style.get("color", "#000000")
    marks = {
        STRUCK: style.get("text-line-through-style", "none") != "none",
        BOLD: style.get("font-weight") == "bold",
        paper: paper not in ("transparent", "#ffffff"),
        f"ink {ink}": ink != "#000000",
        _HIDDEN: style.get("display") == "false",
    }
    return frozenset(mark for mark, is_set in marks.items() if is_set)
