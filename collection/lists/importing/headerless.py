"""Rows with no header: cards beside their counts, or a table on its side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from statistics import median

from collection.core.language import _
from collection.core.text import listed, quoted
from collection.lists.importing import cells, header
from collection.lists.importing.headed import check_title, read_columns, read_table, width_of
from collection.lists.importing.header import Role
from collection.lists.importing.rows import MAX_COLUMNS, MOST_TITLE_ROWS, BadRow, Contents, Row
from collection.lists.typed import LARGEST_SURE_COUNT
from collection.lists.words import Section


def read_headerless(rows: Sequence[Row], *, spreadsheet: bool) -> Contents | None:
    """The cards of a table that has no header, or None if the rows are not a table."""
    if turned := _turned_upright(rows):
        return read_table(turned, 0)
    first = next((at for at, row in enumerate(rows) if _opens_the_body(row)), len(rows))
    titles, body = rows[:first], rows[first:]
    numbered = [row for row in body if _starts_with_number(row)]
    if any(map(_is_list_heading, rows)) or not _is_table(numbered, spreadsheet):
        return None
    for title in titles:
        check_title(title)
    card, count = _columns(titles, numbered, spreadsheet)
    roles = dict.fromkeys(range(width_of(body)), Role.UNKNOWN)
    roles |= {card: Role.CARD} | ({} if count is None else {count: Role.COUNT})
    found = read_columns(Row(body[0].line, ("",) * ((count or card) + 1)), [roles], body)
    return replace(found, warnings=found.warnings + _may_be_two_cards(numbered, card, count))


def _is_table(rows: Sequence[Row], spreadsheet: bool) -> bool:
    """Whether a number's place on its line tells what it is, as it does not in a list.

    A spreadsheet's rows are a table unless they are lines of cards: a single one, or ragged ones.
    """
    if all(len(row.filled) == 1 for row in rows):
        return False
    first = rows[0].filled
    if len(rows) == 1:
        lists_cards = first[1][0].isdecimal() and cells.count(first[1]) is None  # `1, 3x2`
        return spreadsheet and len(first) == 2 and not lists_cards
    ragged = len({len(row.cells) for row in rows}) > 1
    if ragged and len(first) > 3 and all(map(cells.is_card, first)):
        return False
    return spreadsheet or _looks_like_a_table(rows)


def _may_be_two_cards(rows: Sequence[Row], card: int, count: int | None) -> tuple[str, ...]:
    """A warning for a row such as `12,31`, where it stands alone or its count is large."""
    least = 1 if len(rows) == 1 else LARGEST_SURE_COUNT + 1
    for row in rows:
        if cells.is_card(row.cell(count)) and (cells.count(row.cell(count)) or 0) >= least:
            message = _(
                "Line {line} was read as card {card} and its count, {count}. If they are two "
                "cards, undo this and put each on a line of its own."
            )
            return (message.format(line=row.line, card=row.cell(card), count=row.cell(count)),)
    return ()


def _is_list_heading(row: Row) -> bool:
    sections = () if _starts_with_number(row) else map(cells.section, row.filled)
    return not {Section.SPARE, Section.MISSING}.isdisjoint(sections)


def _starts_with_number(row: Row) -> bool:
    first, *others = row.filled
    # A year alone is a title.
    return cells.is_card(first) or (bool(others) and cells.card_number(first) is not None)


def _opens_the_body(row: Row) -> bool:
    """Whether the table starts here. `1O;2` is a bad first row, not a title like `Cartes;7`."""
    first, *others = row.filled
    counted = bool(others) and cells.count(others[0]) is not None and len(others[0]) < 4
    return _starts_with_number(row) or (counted and header.role_of(first) is Role.UNKNOWN)


def _turned_upright(rows: Sequence[Row]) -> list[Row]:
    """`Card;10;11` over `Count;1;2`. A bad cell is then named by the line of the counts."""
    if len(rows) > MOST_TITLE_ROWS or any(len(row.cells) > MAX_COLUMNS for row in rows):
        return []
    named = [row for row in rows if len(row.filled) > 1 and not _starts_with_number(row)]
    roles = [header.role_of(row.filled[0]) for row in named]
    if roles.count(Role.CARD) != 1 or not {Role.COUNT, Role.OWNED} & set(roles):
        return []
    if any(map(_starts_with_number, rows)):
        return []
    line = next(
        r.line for r, role in zip(named, roles, strict=True) if role in (Role.COUNT, Role.OWNED)
    )
    columns = zip_longest(*(row.cells for row in named), fillvalue="")
    turned = [Row(line, column) for column in columns if any(column)]
    return turned if header.weight(turned[0]) else []


def _looks_like_a_table(rows: Sequence[Row]) -> bool:
    """Lines of as many numbers each, which do not simply run on as a sorted list does."""
    table = [[n for n in map(cells.card_number, row.filled) if n is not None] for row in rows]
    numbers = [number for row in table for number in row]
    width = len(table[0])
    if width < 2 or any(len(row) != width for row in table):
        return False
    if all(a <= b for a, b in pairwise(numbers)):
        return False
    return width == 2 or any(_like_counts(numbers[column::width]) for column in range(width))


def _like_counts(numbers: Sequence[int]) -> bool:
    return min(numbers) <= 1 and median(numbers) <= 2


def _columns(
    titles: Sequence[Row], rows: Sequence[Row], spreadsheet: bool
) -> tuple[int, int | None]:
    """The column of the cards, and the next one where it holds their counts."""
    card = min(row.cells.index(row.filled[0]) for row in rows)
    if (
        titles
        and titles[-1].cell(card)
        and titles[-1].cell(card + 1)
        and _names_columns(titles[-1])
    ):
        message = _("the columns {names} are not understood. Head one Number and one Count.")
        raise BadRow(
            titles[-1].line, message.format(names=listed(map(quoted, titles[-1].filled[:4])))
        )
    seconds = [cells.count(row.cell(card + 1)) for row in rows]
    counts = [count for count in seconds if count is not None]
    ticked = all(cells.tick(row.cell(card + 1)) is not None for row in rows if row.cell(card + 1))
    if not counts and not (ticked and any(row.cell(card + 1) for row in rows)):
        return card, None
    firsts = [row.cell(card) for row in rows]
    for row in rows:
        if any(cell[:1].isdecimal() for cell in row.cells[card + 2 :]):
            raise _unclear(row)
    if counts and (_reversed(firsts, counts) or not (spreadsheet or _like_counts(counts))):
        raise _unclear(rows[0])
    return card, card + 1


def _names_columns(row: Row) -> bool:
    """Whether a row may be a header, unlike « Exporté le ; 12/03/2026 »."""
    return not any(cell[0].isdecimal() for cell in row.filled)


def _reversed(firsts: Sequence[str], seconds: Sequence[int]) -> bool:
    """Small numbers that repeat, then larger ones that do not: counts before their cards."""
    repeated = len(set(firsts)) < len(firsts) and len(set(seconds)) == len(seconds)
    return repeated and median(seconds) > LARGEST_SURE_COUNT and max(seconds) <= 72


def _unclear(row: Row) -> BadRow:
    problem = _(
        "without a header, it is unclear which numbers are cards and which are counts. "
        "Add a first line such as Number;Count, or put a list of cards on one line."
    )
    return BadRow(row.line, problem)
