"""A friend's cards, from whatever they sent: a message, an export or any table."""

import re

from collection.core.cards import CARDS
from collection.core.errors import FamillesError
from collection.core.files import decode_text
from collection.core.language import N_, _
from collection.core.steps import Step
from collection.lists.importer import Choices, Unclear, read_sheets
from collection.lists.message import (
    MAX_MESSAGE_CHARACTERS,
    FriendsLists,
    NoLists,
    names_a_list,
    read_message,
)
from collection.lists.roles import LIST_ROLES
from collection.lists.rows import BadRow, is_struck
from collection.lists.table import Table, is_plain_text, read_tables
from collection.lists.tokens import section_of, words_of
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.lists.words import Role, Section, mentions_doubles

IMPORT_FIRST = Step(
    N_("Import it as your friend's album, then swap with that: {command}"),
    "collection import FILE --owner NAME",
)
_HEADINGS = {Section.SPARE: "Doubles", Section.MISSING: "Missing"}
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
    text = decode_text(data) if is_plain_text(data) else ""
    try:
        tables = read_tables(data, name or _("The message"))
    except BadRow:  # a message need not close its quotation marks
        if not names_a_list(text):
            raise
        return read_message(text)
    table = tables[0]
    if len(tables) == 1 and table.is_text and not table.has_marks:
        text = text or _as_text(table)
    if text and (table.is_text or (names_a_list(text) and not table.has_known_headings)):
        is_long_album = len(text) > MAX_MESSAGE_CHARACTERS and not _WORD.search(text)
        has_boxes = re.search(r"[☑☐]|\[[ x]\]", text)
        if names_a_list(text) or not (is_long_album or has_boxes):
            return read_message(_with_heading(text, table))
    return _from_tables(tables)


def _as_text(table: Table) -> str:
    rows = sorted([*table.titles, *table.rows], key=lambda row: row.line)
    return "\n".join(row[0] for row in rows if not is_struck(row[0]))


def _named_section(table: Table) -> Section | None:
    """Return the list that the file's or the sheet's name says that it is."""
    for label in reversed(table.labels):
        section = section_of(label)
        if section is Section.MISSING or (section and mentions_doubles(words_of(label))):
            return section
    return None


def _with_heading(text: str, table: Table) -> str:
    section = None if names_a_list(text) or section_of(text) else _named_section(table)
    return f"{_HEADINGS[section]}: {text}" if section else text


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
    owned, spares, missing = (lists.cards[section] for section in Section)
    if named is Section.SPARE and {*used} == {Role.CARD, Role.COUNT}:
        problem = _("It may count your friend's doubles, or all their cards.")
        raise FamillesError(problem, IMPORT_FIRST)
    if named is Section.SPARE and used == [Role.CARD]:
        return FriendsLists(tuple(sorted(owned)), has_missing=False)
    if Role.CARD in reading.roles or reading.table.is_text or lists.given == {Section.OWNED}:
        return FriendsLists.of(lists.in_hand)
    if not lists.given:
        raise NoLists
    if owned and Role.MISSING in reading.roles and not spares:
        # As in a message, « J'ai » beside a wanted list may mean the doubles.
        cards = (", ".join(map(str, each.elements())) for each in (owned, missing))
        return read_message("Have: {}\nMissing: {}".format(*cards))
    spare_cards = {*spares, *(card for card in owned if owned[card] > 1)}
    lacking = missing or (set(CARDS) - {*owned, *spares} if owned else ())
    return FriendsLists(
        tuple(sorted(spare_cards)),
        tuple(sorted(lacking)),
        has_spares=Role.DOUBLES in reading.roles or bool(owned),
        has_missing=Role.MISSING in reading.roles or bool(owned),
    )
