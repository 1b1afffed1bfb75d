"""A friend's cards, from whatever they sent: a message, an export or any table."""

import re

from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.lists.cells import BadRow
from collection.lists.importer import Choices, Unclear, read_sheets
from collection.lists.message import (
    MAX_MESSAGE_CHARACTERS,
    FriendsLists,
    NoLists,
    names_a_list,
    read_message,
)
from collection.lists.roles import LIST_ROLES
from collection.lists.table import Table, read_tables, text_of
from collection.lists.tokens import named_section, section_of
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.lists.words import Role, Section

IMPORT_FIRST = Step(
    N_("Import it as your friend's album, then swap with that: {command}"),
    "collection import FILE --owner NAME",
)
_HEADINGS = {Section.OWNED: "Have", Section.SPARE: "Doubles", Section.MISSING: "Missing"}
_ABOUT_CARDS = (Role.CARD, Role.COUNT, Role.TICK, *LIST_ROLES)
_WORD = re.compile(r"[^\W\d]{2}")


def friend_from_text(text: str) -> FriendsLists:
    """Read a message, or the text of an export."""
    if len(data := text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong
    return read_friend(data, "")


def read_friend(data: bytes, name: str) -> FriendsLists:
    """Return the friend's lists. A table of counts is their whole album."""
    if not data.strip():
        raise NoLists
    text = text_of(data)
    try:
        tables = read_tables(data, name or _("The message"))
    except BadRow:  # a message need not close its quotation marks
        if not names_a_list(text):
            raise
        return read_message(text)
    table = tables[0]
    if len(tables) == 1 and table.is_text and not table.has_marks:
        text = text or table.text
    if text and (table.is_text or (names_a_list(text) and not table.has_known_headings)):
        is_long_album = len(text) > MAX_MESSAGE_CHARACTERS and not _WORD.search(text)
        has_boxes = re.search(r"[☑☐]|\[[ x]\]", text)
        if names_a_list(text) or not (is_long_album or has_boxes):
            section = None if names_a_list(text) or section_of(text) else _named_section(table)
            return read_message(f"{_HEADINGS[section]}: {text}" if section else text)
    return _from_tables(tables)


def _named_section(table: Table) -> Section | None:
    """Return the list that the file's or the sheet's name says that it is."""
    labels = filter(section_of, reversed(table.labels))
    return next(filter(None, map(named_section, labels)), None)


def _from_tables(tables: list[Table]) -> FriendsLists:
    reading = read_sheets(tables, Choices())
    named, used = _named_section(reading.table), [r for r in reading.roles if r in _ABOUT_CARDS]
    if named is Section.MISSING and used == [Role.MISSING]:  # a doubt only for one's own album
        reading = read_sheets(tables, Choices(columns=reading.roles))
    if isinstance(reading.problem, Unclear):
        raise FamillesError(str(reading.problem), IMPORT_FIRST)
    if reading.problem:
        raise reading.problem
    lists = reading.lists[""]
    if named is Section.SPARE and {*used} == {Role.CARD, Role.COUNT}:
        problem = _("It may count your friend's doubles, or all their cards.")
        raise FamillesError(problem, IMPORT_FIRST)
    if named is Section.SPARE and used == [Role.CARD]:
        return FriendsLists(tuple(sorted(lists.in_hand)), has_missing=False)
    if Role.CARD in reading.roles or reading.table.is_text or lists.given == {Section.OWNED}:
        return FriendsLists.of(lists.in_hand)
    if not lists.given:
        raise NoLists
    # Lists side by side mean what they would in a message.
    lines = []
    for section in lists.given | {LIST_ROLES[role] for role in used if role is not Role.LIST}:
        cards = (f"#{card}" + " x2" * (count > 1) for card, count in lists.cards[section].items())
        lines.append(f"{_HEADINGS[section]}: {', '.join(cards) or 'none'}")
    return read_message("\n".join(sorted(lines)))
