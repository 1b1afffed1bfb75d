"""How many copies one row of a table stands for."""

from collection.core.language import _
from collection.core.text import quoted
from collection.lists.importing import cells
from collection.lists.importing.layout import Layout
from collection.lists.importing.rows import BadRow, Row


def copies_in(row: Row, layout: Layout) -> int | None:
    """The row's copies, or None where it leaves its count empty."""
    if not layout.is_counted:
        _refuse_telling_notes(row, layout)
        return 1
    spares = _amount(row, layout.spares, ticks=True) or 0
    held = _held(row, layout)
    copies: int | None
    if layout.count is None:
        copies = _ticked_copies(row, layout, held, spares)
    else:
        copies = _counted_copies(row, layout, layout.count, held)
    if (spares and spares >= (copies or 0)) or (held is not None and bool(held) != bool(copies)):
        raise BadRow(row.line, _("its columns contradict each other. Correct the row."))
    return copies


def _held(row: Row, layout: Layout) -> int | None:
    """What the columns of ticks say, if anything. Beside counts, other words there are notes."""
    text = row.cell(layout.owned)
    if cells.tick(row.cell(layout.missing)) or cells.count(row.cell(layout.missing)):
        return 0
    if layout.count is not None and cells.count(text) is None and cells.tick(text) is None:
        return None
    _refuse_unclear_cross(row, text, layout)
    return _amount(row, layout.owned, ticks=True)


def _ticked_copies(row: Row, layout: Layout, held: int | None, spares: int) -> int:
    if layout.owned is None:
        missing = row.cell(layout.missing)
        return (
            0 if _amount(row, layout.missing, ticks=True) or _says_missing(missing) else 1 + spares
        )
    return 1 + spares if held == 1 else held or 0


def _says_missing(text: str) -> bool:
    return cells.plain(text).startswith(("manq", "miss", "❌", "✗"))


def _counted_copies(row: Row, layout: Layout, column: int, held: int | None) -> int | None:
    if column >= len(row.cells):
        raise BadRow(row.line, _("the count is left out. Add it after the card's number."))
    _refuse_unclear_cross(row, row.cell(column), layout)
    copies = _amount(row, column, ticks=layout.ticked_counts)
    return held if copies is None else copies


def _amount(row: Row, column: int | None, *, ticks: bool) -> int | None:
    text = row.cell(column)
    if not text:
        return None
    if (count := cells.count(text)) is not None:
        return count
    ticked = cells.tick(text)
    if ticked is None or (ticked and not ticks):
        message = _("{text} is not a count. Write a whole number in plain digits, such as 2.")
        raise BadRow(row.line, message.format(text=quoted(text)))
    return int(ticked)


def _refuse_unclear_cross(row: Row, text: str, layout: Layout) -> None:
    if layout.crosses_unclear and cells.plain(text) == cells.CROSS:
        message = _("beside other ticks, {text} may mean yes or no. Write 1 or 0.")
        raise BadRow(row.line, message.format(text=quoted(text)))


def _refuse_telling_notes(row: Row, layout: Layout) -> None:
    for note in map(row.cell, layout.notes):
        if cells.changes_the_count(note) or cells.count(note) is not None:
            message = _(
                "the note {text} may change what is owned. Delete it, or add a Count column."
            )
            raise BadRow(row.line, message.format(text=quoted(note)))
