"""Adding up the rows of a table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from collection.core.cards import (
    CARDS,
    MAX_COPIES,
    Holdings,
    NoSuchCard,
    TooManyCopies,
    cards_in_words,
)
from collection.core.language import _, ngettext
from collection.core.text import quoted
from collection.lists.importing import cells, header
from collection.lists.importing.copies import copies_in
from collection.lists.importing.header import Role
from collection.lists.importing.layout import Layout, lay_out
from collection.lists.importing.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    BadRow,
    Contents,
    Row,
    Struck,
    TooManyRows,
)
from collection.lists.words import Section


def read_table(rows: Sequence[Row], header_at: int) -> Contents:
    for title in rows[:header_at]:
        check_title(title)
    heading, body = rows[header_at], rows[header_at + 1 :]
    widest = width_of(rows[header_at:])
    blocks = header.blocks(heading)
    # Columns to the right of the header have no name, but may hold counts.
    blocks[-1] |= dict.fromkeys(range(len(heading.cells), widest), Role.UNKNOWN)
    return read_columns(heading, blocks, body)


def read_columns(
    heading: Row, blocks: Sequence[Mapping[int, Role]], body: Sequence[Row]
) -> Contents:
    rows = [row for row in body if not is_ornament(row, heading)]
    if sum(not any(map(cells.is_total, row.filled[:2])) for row in rows) > MAX_ROWS:
        raise TooManyRows
    tally = _Tally(len(heading.cells))
    for block in blocks:
        own = rows if len(blocks) == 1 else _within(rows, min(block), max(block) + 1)
        numbered = [row for row in own if not cells.is_total(row.filled[0])]
        tally.add_rows(own, lay_out(heading, block, numbered))
    uncounted = tuple(sorted(card for card in tally.uncounted if not tally.copies[card]))
    warning = ngettext(
        "Card {cards} has an empty count, which is read as none.",
        "Cards {cards} have an empty count, which is read as none.",
        len(uncounted),
    ).format(cards=cards_in_words(uncounted))
    return Contents(Holdings(tally.copies), uncounted, warnings=(warning,) if uncounted else ())


def width_of(rows: Sequence[Row]) -> int:
    widest = max(rows, key=lambda row: len(row.cells))
    if len(widest.cells) > MAX_COLUMNS:
        message = _("there are too many columns: the limit is {limit}.")
        raise BadRow(widest.line, message.format(limit=MAX_COLUMNS))
    return len(widest.cells)


def _within(rows: Sequence[Row], start: int, end: int) -> list[Row]:
    """One of the tables that stand side by side."""
    parts = ((row.line, row.cells[start:end]) for row in rows)
    return [Row(line, ("",) * start + part) for line, part in parts if any(part)]


def check_title(row: Row) -> None:
    filled = row.filled
    if cells.is_card(filled[0]) and all(cells.count(cell) is not None for cell in filled):
        raise BadRow(row.line, _("these numbers stand above the header. Move them under it."))
    _refuse_missing_heading(row)


def _refuse_missing_heading(row: Row) -> None:
    text, *others = row.filled
    if not others and cells.section(text) is Section.MISSING and cells.changes_the_count(text):
        message = _("the rows under {text} are not cards that you own. Delete them and it.")
        raise BadRow(row.line, message.format(text=quoted(text)))


def is_ornament(row: Row, heading: Row) -> bool:
    """Whether a row is a rule, the header again on a new page, or the units under it."""
    filled = row.filled
    if any(map(str.isdecimal, filled)):
        return False
    if all(map(cells.is_rule, filled)):
        return True
    again = list(map(cells.plain, filled)) == list(map(cells.plain, heading.filled))
    units = all(cell[0] in "([" and not any(map(str.isdecimal, cell)) for cell in filled)
    return again or units


@dataclass
class _Tally:
    width: int  # of the header
    copies: Counter[int] = field(default_factory=Counter)
    uncounted: set[int] = field(default_factory=set)

    def add_rows(self, rows: Sequence[Row], layout: Layout) -> None:
        total = since_total = 0
        for row in rows:
            if _is_total(row, layout, (total, since_total)):
                since_total = 0
            elif row is rows[-1] and len(rows) > 3 and _is_bare_sum(row, layout, total):
                break
            elif any(isinstance(row.cell(at), Struck) for at in layout.telling):
                continue
            elif (card := _card_in(row, layout)) is not None:
                copies = self._add(row, card, layout)
                total, since_total = total + copies, since_total + copies

    def _add(self, row: Row, card: int, layout: Layout) -> int:
        if layout.count == self.width - 1 and row.cell(self.width).isdecimal():
            problem = _("there are more numbers than columns. Keep one card and its count.")
            raise BadRow(row.line, problem)
        copies = copies_in(row, layout)
        if copies is None:
            self.uncounted.add(card)
            return 0
        self.copies[card] += copies
        if self.copies[card] > MAX_COPIES:
            raise BadRow(row.line, str(TooManyCopies(card)))
        return copies


def _is_total(row: Row, layout: Layout, sums: tuple[int, int]) -> bool:
    """Whether a row sums up the others.

    A card may be named "Total Chaos", and a total may stand in the column of the cards.
    """
    card, label = row.cell(layout.card), row.filled[0]
    if not cells.is_card(card):
        return cells.is_total(label) or (
            cells.card_number(card) is None and any(map(cells.is_total, row.filled))
        )
    if not cells.is_total(label):
        return False
    adds_up = any(sums) and cells.count(row.cell(layout.count) or card) in sums
    return adds_up or len(cells.words(label)) == 1


def _is_bare_sum(row: Row, layout: Layout, total: int) -> bool:
    return not row.cell(layout.card) and row.filled in ((str(total),), (cells.UNCOMPUTED,))


def _card_in(row: Row, layout: Layout) -> int | None:
    """The row's card. None for a subtitle, a footnote, or a row with neither card nor copies."""
    text = row.cell(layout.card)
    if (card := cells.card_number(text)) is not None:
        if card not in CARDS:
            raise BadRow(row.line, str(NoSuchCard(text)))
        return card
    _refuse_missing_heading(row)
    if not text and _has_copies(row, layout):
        problem = _("there is a count, but no card number. Add it, or delete the row.")
        raise BadRow(row.line, problem)
    if text and not _is_remark(row, layout):
        message = _("{text} is not a card number. Write one number from 1 to 72.")
        raise BadRow(row.line, message.format(text=quoted(text)))
    return None


def _has_copies(row: Row, layout: Layout) -> bool:
    counts = [row.cell(column) for column in (layout.count, layout.owned, layout.spares)]
    if any(counts):
        return any(
            cells.count(cell) != 0 and cells.tick(cell) is not False
            for cell in filter(None, counts)
        )
    # A row typed with another separator lands whole in the first column.
    stray = row.cell(0)[:1].isdecimal() and not row.cell(0).isdecimal()
    return stray or (not layout.is_counted and len(row.filled) > 1)


def _is_remark(row: Row, layout: Layout) -> bool:
    """Whether words alone on a row hold no copy, as where counts have a column of their own."""
    text, *others = row.filled
    said = cells.words(text)
    if others or not said or said[0].isdecimal() or (len(said[0]) < 3 and len(said) < 3):
        return False
    if header.role_of(said[0]) is Role.CARD and any(map(str.isdecimal, said)):
        return False
    return layout.is_counted or header.role_of(text) is Role.DETAIL or bool(cells.section(text))
