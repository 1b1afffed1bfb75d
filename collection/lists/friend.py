"""A friend's cards, from whatever they sent: an export, a workbook or a message."""

import re

from collection.core.files import parse_json
from collection.core.language import _
from collection.lists.importing import cells
from collection.lists.importing.formats import read_bare_table
from collection.lists.importing.grids import lists_in_cells
from collection.lists.importing.headed import read_table
from collection.lists.importing.header import find_header
from collection.lists.importing.json_cards import read_document
from collection.lists.importing.plain_list import read_lines
from collection.lists.importing.rows import BadRow
from collection.lists.importing.source import (
    ListSource,
    is_json,
    only_sheet,
    opened,
    sheet_source,
    text_source,
)
from collection.lists.message import MAX_MESSAGE_CHARACTERS, FriendsLists, NoLists, read_message
from collection.lists.reading.lists import names_a_list
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong, has_boxes

_WORD = re.compile(r"[^\W\d]{2}")


def read_friend(data: bytes, name: str) -> FriendsLists:
    """The friend's lists: from a table or JSON, which is a whole album, or from a message."""
    if not data.strip():
        raise NoLists
    content = opened(data)
    if not isinstance(content, str):
        return _read(sheet_source(content[only_sheet(content, None)]))
    if is_json(content):
        return FriendsLists.of(read_document(parse_json(data, name)).cards)
    try:
        source = text_source(content, name)
    except BadRow:  # A message need not close its quotation marks.
        if not names_a_list(content):
            raise
        return read_message(content)
    return _read(source)


def _read(source: ListSource) -> FriendsLists:
    if (header_at := find_header(source.rows)) is not None:
        return FriendsLists.of(read_table(source.rows, header_at).cards)
    if lines := lists_in_cells(source.rows):
        text = "\n".join(cells.as_typed(line) for _place, line in lines)
        return read_message(text) if cells.section(lines[0][1]) else _album(lines)
    if names_a_list(source.text):
        return read_message(source.text)
    if table := read_bare_table(source):
        return FriendsLists.of(table.cards)
    is_long_album = len(source.text) > MAX_MESSAGE_CHARACTERS and not _WORD.search(source.text)
    if is_long_album or has_boxes(source.text):
        return _album(source.lines)
    return read_message(source.text)


def _album(lines: list[tuple[int, str]]) -> FriendsLists:
    return FriendsLists.of(read_lines(lines).cards)


def friend_from_text(text: str) -> FriendsLists:
    """Read a message, or the text of an export."""

    if len(data := text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong
    return read_friend(data, _("The message"))
