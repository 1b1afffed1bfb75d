"""Sheets in which every cell holds cards: lists side by side, or a row for each family."""

import re
from collections.abc import Iterator, Sequence

from collection.core.language import _
from collection.lists.importing import cells, header
from collection.lists.importing.header import Role
from collection.lists.importing.rows import MOST_TITLE_ROWS, BadRow, Row, Struck
from collection.lists.words import Section

_SLOT = re.compile(
    r"(?:carte|card) ?(?:n°|no|#)? ?(\d+|[a-c])|(\d)(?:e|ere|re|eme|st|nd|rd) card?t?e?"
)


def lists_in_cells(rows: Sequence[Row]) -> list[tuple[int, str]]:
    """The cells of such a sheet as the lines of a typed list, or none if it is no such sheet."""
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if slots := slot_columns(row):
            return list(_families(row, slots, rows[at + 1 :]))
        if 1 < len(row.filled) <= len(Section) and all(map(_is_bare_heading, row.filled)):
            columns = [column for column, cell in enumerate(row.cells) if cell]
            if all(len(r.filled) == sum(bool(r.cell(c)) for c in columns) for r in rows[at:]):
                return [(r.line, r.cell(c)) for c in columns for r in rows[at:] if holds(r.cell(c))]
            break
    return []


def slot_columns(row: Row) -> list[int]:
    """The columns headed « Carte 1 », « Carte 2 » and so on, beside one that names the rows."""
    found = {
        at: slot
        for at, cell in enumerate(row.cells)
        if (slot := _SLOT.fullmatch(cells.plain(cell)))
    }
    places = sorted(slot[1] or slot[2] for slot in found.values())
    counted = places in (list("abc"), sorted(str(at + 1) for at in range(len(places))))
    return list(found) if counted and len(found) > 1 else []


def holds(cell: str) -> bool:
    """Whether a cell that stands for cards is anything but a hole."""
    is_hole = cells.plain(cell) in ("", "n/a") or cells.tick(cell) is False
    return not is_hole and not isinstance(cell, Struck)


def _is_bare_heading(cell: str) -> bool:
    return bool(cells.section(cell)) and not any(map(str.isdecimal, cell))


def _families(heading: Row, slots: list[int], rows: Sequence[Row]) -> Iterator[tuple[int, str]]:
    """Each family's cards, as the lines of a list.

    A card is in one family, so a number that comes again, or a tick, is not a card.
    """
    roles = {header.role_of(cell) for cell in heading.filled}
    seen: set[str] = set()
    for row in rows:
        held = [cell for cell in map(row.cell, slots) if holds(cell)]
        if cells.is_total(row.filled[0]) or row.cells == heading.cells:
            continue
        if roles & {Role.OWNER, Role.SPARES} or seen & set(held) or any(map(cells.tick, held)):
            problem = _("write each card's own number in its cell, and nothing for a missing card.")
            raise BadRow(row.line, problem)
        seen |= set(held)
        yield from ((row.line, cell) for cell in held)
