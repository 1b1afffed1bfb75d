"""One album, from a file of any kind."""

from contextlib import suppress
from dataclasses import replace

from collection.core.errors import FamillesError
from collection.core.files import parse_json
from collection.lists.importing.grids import lists_in_cells
from collection.lists.importing.group import children_in
from collection.lists.importing.headed import read_table
from collection.lists.importing.header import find_header
from collection.lists.importing.headerless import read_headerless
from collection.lists.importing.json_cards import read_document
from collection.lists.importing.plain_list import read_lines
from collection.lists.importing.rows import BadRow, Contents, Row, SeveralAlbums
from collection.lists.importing.source import (
    ListSource,
    is_json,
    one_sheet_warning,
    only_sheet,
    opened,
    read_sheet,
    text_source,
)
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong

MAX_MEGABYTES = 10


def read_collection(data: bytes, name: str, *, sheet: str | None = None) -> Contents:
    """The cards in a workbook, a table, a JSON file or a typed list, told apart by content."""
    content = opened(data, sheet)
    if isinstance(content, str):
        if is_json(content):
            return read_document(parse_json(data, name))
        return _read_album(text_source(content, name))
    sheet = only_sheet(content, sheet)
    found = read_sheet(content, sheet, _read_album)
    warnings = one_sheet_warning(content, sheet) + found.warnings
    return replace(found, sheet=sheet if len(content) > 1 else None, warnings=warnings)


def _read_album(source: ListSource) -> Contents:
    try:
        if (header_at := find_header(source.rows)) is not None:
            return read_table(source.rows, header_at)
        if lines := lists_in_cells(source.rows):
            return read_lines(lines)
        return read_bare_table(source) or read_lines(source.lines)
    except BadRow as error:
        children = []
        with suppress(FamillesError):
            children = list(children_in(source))
        if len(children) > 1:
            raise SeveralAlbums(error.line, [child.name for child in children]) from error
        raise


def read_bare_table(source: ListSource) -> Contents | None:
    """The cards of a table with no header, whether separators or spaces part its columns."""
    if table := read_headerless(source.rows, spreadsheet=source.spreadsheet):
        return table
    if len(source.text) > MAX_LIST_BYTES:
        raise ListTooLong
    spaced = [Row(place, tuple(line.split())) for place, line in source.lines]
    numeric = all(cell.isdecimal() for row in spaced[1:] for cell in row.cells)
    return read_headerless(spaced, spreadsheet=False) if numeric else None
