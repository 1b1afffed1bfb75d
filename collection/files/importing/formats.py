"""Telling what kind of file this is from its content, and reading it as that."""

import re
from dataclasses import replace

from collection.cards.errors import FamillesError, NotText
from collection.cards.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.cards.names import fold
from collection.files.disk import decode_text
from collection.files.importing import cells
from collection.files.importing.delimited import split_text
from collection.files.importing.headed import read_table
from collection.files.importing.header import find_header
from collection.files.importing.headerless import lists_in_columns, read_headerless
from collection.files.importing.json_cards import read_document
from collection.files.importing.plain_list import read_lines
from collection.files.importing.rows import Contents, Row
from collection.files.importing.workbook import not_a_workbook, read_sheets
from collection.files.json_files import parse_json
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import listed, quoted

MAX_MEGABYTES = 10

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# `[12/03/2026 18:04] Tom:` opens a chat, and `[1-9]` a typed list.
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[]["{]|\[\s*\d+(?:\.\d+)?\s*[],][\d\s.,]*+\]?\s*$)')
_WRAPPED_JSON = re.compile(r"\s*(?:```|//|/\*|#).*+\s+\{")  # refused as JSON, with its line
_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<[?!]?[a-zA-Z])")
_MOST_SHEETS_NAMED = 10


def read_collection(
    data: bytes, name: str, *, sheet: str | None = None, chatter: bool = False
) -> Contents:
    """`name` settles only one thing: that the two bare columns of a `.csv` are card and count.

    With `chatter`, a plain list may be a friend's message.
    """
    if data.startswith(_ZIP):
        return _read_workbook(read_sheets(data), sheet, chatter)
    if data.startswith(_OLD_OFFICE):
        raise not_a_workbook()
    if sheet is not None:
        raise Refusal(_("It is not a workbook, so it has no sheets to choose from."))
    text = _text_of(data)
    if _JSON.match(text) or _WRAPPED_JSON.match(text):
        return read_document(parse_json(data, name))
    return _read_text(text, name.lower().endswith((".csv", ".tsv")), chatter)


def _text_of(data: bytes) -> str:
    try:
        text = decode_text(data)
    except NotText:
        text = None
    if text is None or _OTHER_DOCUMENT.match(text):
        raise Refusal(
            _("It is not a list or a spreadsheet. Give a CSV, TSV, xlsx, ods, JSON or text file.")
        )
    if not text.strip():
        raise Refusal(_("It is empty."))
    return text


def _read_text(text: str, spreadsheet: bool, chatter: bool, *, again: bool = True) -> Contents:
    rows, separator = split_text(text)
    if again and _is_one_column(rows):
        return _read_one_column(rows, spreadsheet, chatter)
    if table := _read_any_table(rows, spreadsheet or separator == "\t", chatter):
        return table
    if len(text) > MAX_LIST_BYTES:
        raise ListTooLong
    return _read_typed(text, chatter)


def _read_typed(text: str, chatter: bool) -> Contents:
    """A list, unless spaces line its numbers up as cards and counts."""
    lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    spaced = [Row(place, tuple(line.split())) for place, line in lines]
    numeric = all(cell.isdecimal() for row in spaced[1:] for cell in row.cells)
    table = read_headerless(spaced, spreadsheet=False) if numeric else None
    return table or read_lines(lines, chatter=chatter)


def _read_any_table(rows: list[Row], spreadsheet: bool, chatter: bool) -> Contents | None:
    if (header_at := find_header(rows)) is not None:
        return read_table(rows, header_at)
    if lines := list(lists_in_columns(rows)):
        return read_lines(lines, chatter=chatter)
    return read_headerless(rows, spreadsheet=spreadsheet)


def _is_one_column(rows: list[Row]) -> bool:
    if any(len(row.filled) > 1 for row in rows):
        return False
    return len({row.cells.index(row.filled[0]) for row in rows if cells.is_card(row.filled[0])}) < 2


def _read_one_column(rows: list[Row], spreadsheet: bool, chatter: bool) -> Contents:
    """Excel puts a whole CSV in its first column when it expects another separator."""
    lines, last = [], 0
    for row in rows:
        lines.append("\n" * (row.line - last - 1) + " ".join(row.filled[0].splitlines()))
        last = row.line
    return _read_text("\n".join(lines), spreadsheet, chatter, again=False)


def _read_workbook(sheets: dict[str, list[Row]], wanted: str | None, chatter: bool) -> Contents:
    if not sheets:
        raise Refusal(_("It is empty."))
    name = _choose_sheet(sheets, wanted)
    rows = sheets[name]
    try:
        if _is_one_column(rows):
            contents = _read_one_column(rows, False, chatter)
        else:
            lines = ((row.line, ", ".join(row.filled)) for row in rows)
            contents = _read_any_table(rows, True, chatter) or read_lines(lines, chatter=chatter)
    except FamillesError as error:
        if len(sheets) == 1:
            raise
        message = _("Sheet {name}. {problem}")
        raise Refusal(message.format(name=quoted(name), problem=message_for(error))) from error
    return replace(contents, sheet=name if len(sheets) > 1 else None)


def _choose_sheet(sheets: dict[str, list[Row]], wanted: str | None) -> str:
    if wanted is None:
        headed = [name for name, rows in sheets.items() if find_header(rows) is not None]
        listing = [name for name, rows in sheets.items() if _lists_cards(rows)]
        names = list(dict.fromkeys(headed + listing)) or [next(iter(sheets))]
        problem = _("Several sheets hold cards: {names}. Choose one with --sheet.")
    else:
        names = [name for name in sheets if fold(name) == fold(wanted)]
        problem = _("There is no such sheet. Its sheets are {names}.")
    if len(names) != 1:
        named = (names or list(sheets))[:_MOST_SHEETS_NAMED]
        raise Refusal(problem.format(names=listed(map(quoted, named))))
    return names[0]


def _lists_cards(rows: list[Row]) -> bool:
    return any(cells.is_card(row.filled[0]) for row in rows)
