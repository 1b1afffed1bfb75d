"""Adding up the rows of a table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from collection.cards.errors import NoSuchCard, TooManyCopies
from collection.cards.headings import Section
from collection.cards.holdings import CARDS, MAX_COPIES, Holdings
from collection.files.importing import cells, header
from collection.files.importing.copies import copies_in
from collection.files.importing.header import Role
from collection.files.importing.layout import Layout, lay_out
from collection.files.importing.rows import MAX_ROWS, BadRow, Contents, Row, TooManyRows
from collection.wording.explanations import message_for
from collection.wording.language import _
from collection.wording.phrases import quoted

_MOST_COLUMNS = 256


def read_table(rows: Sequence[Row], header_at: int) -> Contents:
    for title in rows[:header_at]:
        check_title(title)
    heading, body = rows[header_at], rows[header_at + 1 :]
    if len(heading.filled) > _MOST_COLUMNS:
        message = _("there are too many columns: the limit is {limit}.")
        raise BadRow(heading.line, message.format(limit=_MOST_COLUMNS))
    blocks = header.blocks(heading)
    # Columns to the right of the header have no name, but may hold counts.
    widest = max((len(row.cells) for row in body), default=0)
    blocks[-1] |= dict.fromkeys(range(len(heading.cells), widest), Role.UNKNOWN)
    return read_columns(heading, blocks, body)


def read_columns(
    heading: Row, blocks: Sequence[Mapping[int, Role]], body: Sequence[Row]
) -> Contents:
    rows = [row for row in body if not _is_ornament(row, heading)]
    numbered = [row for row in rows if not cells.is_total(row.filled[0])] or rows
    tally = _Tally(len(heading.cells))
    for block in blocks:
        tally.add_rows(rows, lay_out(heading, block, numbered))
    uncounted = tuple(sorted(card for card in tally.uncounted if not tally.copies[card]))
    return Contents(Holdings(tally.copies), uncounted)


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


def _is_ornament(row: Row, heading: Row) -> bool:
    """A rule, the header again on a new page, or the units under it."""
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
        counted = total = since_total = 0
        for row in rows:
            if _is_total(row, layout, (total, since_total)):
                since_total = 0
            elif (card := _card_in(row, layout)) is not None:
                copies = self._add(row, card, layout)
                counted, total, since_total = counted + 1, total + copies, since_total + copies
        if counted > MAX_ROWS:
            raise TooManyRows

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
            raise BadRow(row.line, message_for(TooManyCopies(card)))
        return copies


def _is_total(row: Row, layout: Layout, sums: tuple[int, int]) -> bool:
    """A card may be named "Total", and a total may stand in the column of the cards."""
    card = row.cell(layout.card)
    adds_up = cells.count(row.cell(layout.count) or card) in sums and any(sums)
    if cells.is_total(row.filled[0]):
        return (
            adds_up or not cells.is_card(card) or cells.plain(row.filled[0]).strip(" :") == "total"
        )
    labelled = any(map(cells.is_total, row.filled)) if not cells.is_card(card) else False
    return labelled or (not card and adds_up and len(row.filled) == 1)


def _card_in(row: Row, layout: Layout) -> int | None:
    """None for a subtitle or a footnote."""
    text = row.cell(layout.card)
    card = cells.card_number(text)
    if card is not None:
        if card not in CARDS:
            raise BadRow(row.line, message_for(NoSuchCard(text)))
        return card
    _refuse_missing_heading(row)
    counts = [row.cell(column) for column in (layout.count, layout.owned, layout.spares)]
    if not text and any(cells.count(cell) or cells.tick(cell) for cell in counts):
        raise BadRow(
            row.line, _("there is a count, but no card number. Add it, or delete the row.")
        )
    if _is_remark(row, layout) or not (text or any(map(str.isdecimal, "".join(row.filled)[:1]))):
        return None
    if not text and all(cells.count(cell) == 0 for cell in counts if cell) and any(counts):
        return None
    message = _("{text} is not a card number. Write one number from 1 to 72.")
    raise BadRow(row.line, message.format(text=quoted(text)))


def _is_remark(row: Row, layout: Layout) -> bool:
    """Words alone on a row hold no copy where counts have a column of their own."""
    text, *others = row.filled
    said = cells.words(text)
    if others or not said or said[0].isdecimal() or (len(said[0]) < 3 and len(said) < 3):
        return False
    if header.role_of(said[0]) is Role.CARD and any(map(str.isdecimal, said)):
        return False
    return layout.is_counted or header.role_of(text) is Role.DETAIL or bool(cells.section(text))
