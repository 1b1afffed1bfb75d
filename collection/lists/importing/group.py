"""The albums of a class or a family, from one list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import clean_name, fold, quoted
from collection.lists.importing import cells, header
from collection.lists.importing.grids import holds, slot_columns
from collection.lists.importing.headed import (
    check_title,
    is_ornament,
    read_columns,
    read_table,
    width_of,
)
from collection.lists.importing.header import Role
from collection.lists.importing.headerless import read_headerless
from collection.lists.importing.plain_list import has_numbers, read_lines
from collection.lists.importing.rows import MOST_TITLE_ROWS, BadRow, Contents, Group, Row
from collection.lists.importing.source import (
    ListSource,
    Sheets,
    one_sheet_warning,
    opened,
    read_sheet,
    sheets_of_cards,
    text_source,
)

MAX_ALBUMS = 100
_CLASS = re.compile(r"\b(?:C[PEM] ?\d|[3-6](?:e|ème))\b")
_NAMED_LINE = re.compile(
    r"(?:\d+[.)] |[-•*] )?\"?(?P<name>[^\W\d](?:[^:=;,|\t]{0,70}?(?=\"? *[:=;,|\t])(?<!\d \d)"
    r"(?<! \d\d)(?<!\D \d(?=[,;]))|\D{0,70}?(?=\W*(?:\d|$))))\"?[ :=;,|\t>→–-]*(?P<cards>.*)"
)


class Child(NamedTuple):
    line: int
    name: str
    contents: Contents


def read_group(data: bytes, name: str, *, sheet: str | None = None) -> Group:
    """Each child's cards. A child may have rows, a column, a line or a sheet."""
    content = opened(data, sheet)
    if isinstance(content, str):
        return _group(children_in(text_source(content, name)))
    names = sheets_of_cards(content, sheet)
    if len(names) > 1:
        return _group(Child(1, each, read_sheet(content, each, _one_album)) for each in names)
    return _sheet_of_children(content, names[0])


def _sheet_of_children(sheets: Sheets, name: str) -> Group:
    found = read_sheet(sheets, name, lambda source: _group(children_in(source)))
    return replace(found, warnings=one_sheet_warning(sheets, name) + found.warnings)


def _one_album(source: ListSource) -> Contents:
    if (header_at := header.find_header(source.rows)) is not None:
        return read_table(source.rows, header_at)
    return read_headerless(source.rows, spreadsheet=source.spreadsheet) or read_lines(source.lines)


def _group(children: Iterable[Child]) -> Group:
    albums: dict[str, Holdings] = {}
    warnings = []
    for line, written, contents in children:
        try:
            name = clean_name(written)
        except FamillesError as error:
            raise BadRow(line, str(error)) from error
        if fold(name) in map(fold, albums):
            message = _("{name} comes twice. If they are two children, add an initial to each.")
            raise BadRow(line, message.format(name=quoted(name)))
        albums[name] = contents.cards
        if len(albums) > MAX_ALBUMS:
            message = _("It has too many albums: the limit is {limit}.")
            raise FamillesError(message.format(limit=MAX_ALBUMS))
        remark = _("{name}: {warning}")
        warnings += [remark.format(name=name, warning=each) for each in contents.warnings]
    if not any(albums.values()):
        raise _no_children()
    return Group(albums, tuple(warnings))


def _no_children() -> FamillesError:
    return FamillesError(
        _(
            "It gives no child's cards. Write a line for each child, such as Adam: 7, 11, 15, "
            "or head three columns Child, Number and Count."
        )
    )


def children_in(source: ListSource) -> Iterator[Child]:
    """The children of a list, in the layout that its header shows."""
    rows = source.rows
    header_at = header.find_header(rows)
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        names, body = _name_columns(row), rows[at + 1 :]
        if names and slot_columns(row):
            return _lists_in_rows(body, names, slot_columns(row))
        if _is_row_of_cards(row):
            width_of(rows[at:])
            turned = zip_longest(*(each.cells for each in rows[at:]), fillvalue="")
            heading, *upright = (Row(row.line, column) for column in turned if any(column))
            return _counts_in_columns(heading, 0, upright)
        if at == header_at:
            for title in rows[:at]:
                check_title(title)
            return _under_header(row, body)
        if header_at is None and body and _is_row_of_names(row, body[0]):
            if corner := [at for at, cell in enumerate(body[0].cells) if cell and not row.cell(at)]:
                return _counts_in_columns(row, corner[0], body)
            return _lists_in_columns(row, body)
    return _named_lines(source.lines)


def _name_columns(heading: Row) -> list[int]:
    """« Prénom », then « Nom » if there is one; or « Nom » alone."""
    columns = [at for at, cell in enumerate(heading.cells) if header.role_of(cell) is Role.OWNER]
    return columns + [at for at, cell in enumerate(heading.cells) if header.is_name(cell)]


def _is_row_of_cards(row: Row) -> bool:
    """`Prénom;1;2;3`, over a row of counts for each child."""
    corner, *others = row.cells
    numbers = [cell for cell in others if cell and not cells.is_total(cell)]
    named = (
        not corner or header.role_of(corner) in (Role.OWNER, Role.CARD) or header.is_name(corner)
    )
    return named and len(set(numbers)) == len(numbers) > 1 and all(map(cells.is_card, numbers))


def _is_row_of_names(row: Row, below: Row) -> bool:
    named = len(row.filled) > 1 and all(
        _is_child(cell) and not has_numbers(cell) for cell in row.filled
    )
    return named and cells.is_card(below.filled[0])


def _is_child(cell: str) -> bool:
    return header.role_of(cell) is Role.UNKNOWN and not header.is_note(cell) and bool(cell)


def _under_header(heading: Row, body: Sequence[Row]) -> Iterator[Child]:
    roles = dict(enumerate(map(header.role_of, heading.cells)))
    card = min(roles, key=lambda at: (roles[at] is not Role.CARD, roles[at] is not Role.INDEX))
    names = _name_columns(heading)
    counted = {Role.COUNT, Role.OWNED} & {
        roles[at] for at in roles if not cells.is_total(heading.cell(at))
    }
    if Role.OWNER not in roles.values() and not counted and any(map(_is_child, heading.cells)):
        return _counts_in_columns(heading, card, body)
    if not names:
        raise _no_children()
    if (
        card == len(heading.cells) - 1
        and not counted
        and any(_lists_cards(row, card) for row in body)
    ):
        return _lists_in_rows(body, names, range(card, width_of(body)))
    if any(_lists_cards(row, card, card + 1) for row in body):
        return _lists_in_rows(body, names, [card])
    return _tables_in_rows(heading, body, names, roles)


def _lists_cards(row: Row, start: int, end: int | None = None) -> bool:
    text = " ".join(row.cells[start:end]).strip()
    return len(re.findall(r"\d+", text)) > 1 and cells.card_number(text) is None


def _name_in(row: Row, columns: Sequence[int]) -> str:
    return " ".join(filter(None, map(row.cell, columns)))


def _tables_in_rows(
    heading: Row, body: Sequence[Row], names: list[int], roles: dict[int, Role]
) -> Iterator[Child]:
    """A row for each card. A name holds until the next, as under a merged cell."""
    tables: dict[str, list[Row]] = defaultdict(list)
    name = ""
    for row in body:
        if not is_ornament(row, heading) and not any(map(cells.is_total, row.filled[:2])):
            if not (name := _name_in(row, names) or name):
                raise BadRow(row.line, _("there is no child's name. Add it, or delete the row."))
            tables[fold(name)].append(row)
    for rows in tables.values():
        filled = [row for row in rows if len(row.filled) > sum(bool(row.cell(at)) for at in names)]
        yield Child(rows[0].line, _name_in(rows[0], names), read_columns(heading, [roles], filled))


def _lists_in_rows(body: Sequence[Row], names: list[int], slots: Sequence[int]) -> Iterator[Child]:
    for row in body:
        if not cells.is_total(row.filled[0]):
            lines = ((row.line, cell) for cell in map(row.cell, slots) if holds(cell))
            yield Child(row.line, _name_in(row, names), read_lines(lines))


def _counts_in_columns(heading: Row, card: int, body: Sequence[Row]) -> Iterator[Child]:
    """A row for each card, and a column of counts or ticks for each child."""
    for column in range(width_of([heading, *body])):
        name = heading.cell(column)
        if column != card and not name and any(holds(row.cell(column)) for row in body):
            raise BadRow(heading.line, _("a column has no child's name. Add it, or delete it."))
        if column != card and _is_child(name):
            pairs = (
                Row(row.line, (row.cell(card), row.cell(column)))
                for row in body
                if not cells.is_total(row.filled[0])
            )
            titles = Row(heading.line, (heading.cell(card), name))
            own = [row for row in pairs if row.filled]
            yield Child(
                heading.line, name, read_columns(titles, [{0: Role.CARD, 1: Role.OWNED}], own)
            )


def _lists_in_columns(heading: Row, body: Sequence[Row]) -> Iterator[Child]:
    """Each child's name over their cards."""
    for column, name in enumerate(heading.cells):
        lines = [(row.line, row.cell(column)) for row in body if holds(row.cell(column))]
        if name or lines:
            yield Child(heading.line, name, read_lines(lines))


def _named_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Child]:
    """`Adam : 7 11`. The list may begin or go on under the name, with headings of its own."""
    lists: list[tuple[int, str, list[tuple[int, str]]]] = []
    for place, line in lines:
        named = _NAMED_LINE.fullmatch(line)
        is_title = _CLASS.search(line) and not has_numbers(_CLASS.sub("", line))
        if is_title or cells.is_total(line) or cells.is_rule(line):
            continue
        if named and _is_child(named["name"]) and not cells.changes_the_count(named["name"]):
            cards = named["cards"].rstrip(";,\t").strip('"')
            is_list = has_numbers(line) or cells.tick(cards) is False
            lists.append((place, named["name"], [(place, cards)] if is_list else []))
        elif lists and (has_numbers(line) or cells.section(line)):
            lists[-1][2].append((place, line))
        elif has_numbers(line):
            raise _no_children()
    return (Child(place, name, read_lines(own)) for place, name, own in lists if own)
