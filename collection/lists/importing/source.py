"""Telling what kind of file this is from its content, and turning it into rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from collection.core.errors import FamillesError
from collection.core.files import NotText, decode_text
from collection.core.language import _, ngettext
from collection.core.text import fold, listed, quoted
from collection.lists.importing import cells
from collection.lists.importing.delimited import split_text
from collection.lists.importing.header import find_header
from collection.lists.importing.rows import (
    Contents,
    Group,
    Row,
    SeveralAlbums,
    SeveralSheets,
    Struck,
)

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# `[12/03/2026 18:04] Tom:` opens a chat, and `[1-9]` a typed list.
_JSON = re.compile(
    r'\s*(?:\{\s*["}]|\[(?:\s*["{]|\s*\]\s*$)|\[\s*\d+(?:\.\d+)?\s*[],][\d\s.,]*+\]?\s*$)'
)
_WRAPPED_JSON = re.compile(r"\s*(?:```|//|/\*|#).*+\s+\{")  # refused as JSON, with its line
_OTHER_DOCUMENT = re.compile(
    r"\s*(?:%PDF|\{\\rtf|<[?!][a-zA-Z]|<(?:html|table|svg|div|meta)\b)", re.I
)
_MOST_NAMED = 10
Sheets = dict[str, list[Row]]
_Found = TypeVar("_Found", Contents, Group)


@dataclass(frozen=True)
class ListSource:
    """One text or one sheet, both as rows and as lines: it may be a table or a typed list."""

    rows: list[Row]
    text: str
    spreadsheet: bool  # so that two bare columns are card and count

    @property
    def lines(self) -> list[tuple[int, str]]:
        """Those that are not blank, each with its number in the file."""
        lines = enumerate(map(str.strip, self.text.splitlines()), 1)
        return [(place, line) for place, line in lines if line]


def opened(data: bytes, sheet: str | None = None) -> Sheets | str:
    """The sheets of a workbook, or the text of any other file."""
    if data.startswith((_ZIP, _OLD_OFFICE)):
        from collection.lists.importing.workbooks.sheets import read_sheets

        content: Sheets | str = read_sheets(data)
    elif sheet is not None:
        raise FamillesError(_("It is not a workbook, so it has no sheets to choose from."))
    else:
        content = _text_of(data)
    if not content:
        raise FamillesError(_("It is empty."))
    return content


def _text_of(data: bytes) -> str:
    try:
        text = decode_text(data)
    except NotText:
        text = None
    if text is None or _OTHER_DOCUMENT.match(text):
        raise FamillesError(
            _("It is not a list or a spreadsheet. Give a CSV, TSV, xlsx, ods, JSON or text file.")
        )
    return text if text.strip() else ""


def is_json(text: str) -> bool:
    return bool(_JSON.match(text) or _WRAPPED_JSON.match(text))


def text_source(text: str, name: str = "") -> ListSource:
    """Text, split into rows. `name` settles only that a `.csv` comes from a spreadsheet."""
    rows, separator = split_text(text)
    if _is_one_column(rows):
        # Excel puts a whole CSV in its first column when it expects another separator.
        text = _as_text(rows)
        rows, separator = split_text(text)
    return ListSource(rows, text, name.lower().endswith((".csv", ".tsv")) or separator == "\t")


def sheet_source(rows: list[Row]) -> ListSource:
    text = _as_text(rows)
    return text_source(text) if _is_one_column(rows) else ListSource(rows, text, spreadsheet=True)


def _is_one_column(rows: list[Row]) -> bool:
    if any(len(row.filled) > 1 for row in rows):
        return False
    return len({row.cells.index(row.filled[0]) for row in rows if cells.is_card(row.filled[0])}) < 2


def _as_text(rows: list[Row]) -> str:
    """Each row on the line that it has in the file, without its struck-out cells."""
    lines, last = [], 0
    for row in rows:
        kept = ", ".join(cell for cell in row.filled if not isinstance(cell, Struck))
        lines.append("\n" * (row.line - last - 1) + " ".join(kept.splitlines()))
        last = row.line
    return "\n".join(lines)


def read_sheet(sheets: Sheets, name: str, read: Callable[[ListSource], _Found]) -> _Found:
    """What `read` finds in one sheet, with the sheet's name on any refusal."""
    try:
        found: _Found = read(sheet_source(sheets[name]))
    except FamillesError as error:
        if len(sheets) == 1 or isinstance(error, SeveralAlbums):
            raise
        message = _("Sheet {name}. {problem}")
        raise FamillesError(message.format(name=quoted(name), problem=str(error))) from error
    return replace(found, warnings=(*_struck_out(sheets[name]), *found.warnings))


def _struck_out(rows: list[Row]) -> list[str]:
    lines = [row.line for row in rows if any(isinstance(cell, Struck) for cell in row.filled)]
    message = ngettext(
        "The cards struck out on line {lines} were left out.",
        "The cards struck out on lines {lines} were left out.",
        len(lines),
    )
    named = [*lines[:_MOST_NAMED], *["…"] * (len(lines) > _MOST_NAMED)]
    return [message.format(lines=listed(named))] if lines else []


def sheets_of_cards(sheets: Sheets, wanted: str | None) -> list[str]:
    """The names of the sheets to read: the one that is `wanted`, or all that hold cards."""
    if wanted is None:
        return [name for name, rows in sheets.items() if _holds_cards(rows)] or [*sheets][:1]
    if names := [name for name in sheets if fold(name) == fold(wanted)]:
        return names
    message = _("There is no such sheet. Its sheets are {names}.")
    raise FamillesError(message.format(names=listed(map(quoted, [*sheets][:_MOST_NAMED]))))


def _holds_cards(rows: list[Row]) -> bool:
    return find_header(rows) is not None or any(cells.is_card(row.filled[0]) for row in rows)


def only_sheet(sheets: Sheets, wanted: str | None) -> str:
    names = sheets_of_cards(sheets, wanted)
    if len(names) > 1:
        raise SeveralSheets(names[:_MOST_NAMED])
    return names[0]


def one_sheet_warning(sheets: Sheets, name: str) -> tuple[str, ...]:
    message = _("The sheet {name} was read, and no other.")
    return (message.format(name=quoted(name)),) if len(sheets) > 1 else ()
