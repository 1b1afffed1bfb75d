"""A slip for each child of a group: put these cards on the table, take those.

A child who cannot read yet goes by the arrows, and matches the numbers.
"""

import math
from collections.abc import Sequence

from collection.art.pen import BLACK, GREY, PAGE_HEIGHT, PAGE_WIDTH, WHITE, Pen, blend
from collection.core.catalog import Catalog
from collection.core.changes import Owner, album_label
from collection.core.colours import COLOURS
from collection.core.language import _
from collection.swap.messages import slip_news
from collection.swap.trade import GroupPlan, Side

# In millimetres.
_MARGIN, _INSET, _GUTTER = 10, 4, 4
_WIDTH = PAGE_WIDTH - 2 * _MARGIN
_HALF = (_WIDTH - 2 * _INSET - _GUTTER) / 2
_NAME, _HEADING, _FOOT = 17, 17, 10  # four slips of one row fill a page
_ROOM = _HALF - 4  # for a row of cards
_COLUMNS, _MOST_ROWS, _SHAPE = 5, 9, 1.35
_ORANGE, _GREEN = "#b4470b", "#17803d"


def draw_slips(plans: Sequence[GroupPlan]) -> bytes:
    """Return one PDF, in which each plan starts a page."""
    pen = Pen(_("Swap slips"))
    pages = [(plan, owners) for plan in plans for owners in _pages(plan)]
    for plan, owners in pages:
        with pen.page():
            top: float = _MARGIN
            for owner in owners:
                with pen.at(_MARGIN, top):
                    _slip(pen, plan, owner)
                top += _height(plan.trade[owner])
    return pen.pdf()


def _pages(plan: GroupPlan) -> list[list[Owner]]:
    pages: list[list[Owner]] = []
    room = 0.0
    for owner, side in plan.trade.items():
        if _height(side) > room:
            pages.append([])
            room = PAGE_HEIGHT - 2 * _MARGIN
        pages[-1].append(owner)
        room -= _height(side)
    return pages


def _grid(side: Side) -> tuple[int, float]:
    """Return the cards in a row, and the height of all rows. Many cards are drawn smaller."""
    count = max(side.give.total, side.get.total)
    columns = max(_COLUMNS, math.ceil(count / _MOST_ROWS))
    return columns, math.ceil(count / columns) * _SHAPE * _ROOM / columns


def _height(side: Side) -> float:
    return _NAME + _FOOT + (_HEADING + _grid(side)[1] + 2 if side else 0)


def _slip(pen: Pen, plan: GroupPlan, owner: Owner) -> None:
    side, room = plan.trade[owner], _WIDTH - 2 * _INSET
    columns, rows_height = _grid(side)
    pen.box((0, 0), (_WIDTH, _height(side)), edge=GREY, dash=1.5)
    pen.text(album_label(owner.name), _INSET, 9, 7, bold=True, align="left", within=room)
    news = slip_news(side, plan.gains[owner], plan.catalog)
    pen.text(news, _INSET, _height(side) - _FOOT / 2, 3, align="left", within=room)
    halves = (
        (_("1. Put on the table"), side.give, _ORANGE, True),
        (_("2. Take from the table"), side.get, _GREEN, False),
    )
    for place, (title, cards, colour, down) in enumerate(halves if side else ()):
        with pen.at(_INSET + place * (_HALF + _GUTTER), _NAME):
            size = (_HALF, _HEADING + rows_height + 2)
            pen.box((0, 0), size, radius=3, fill=blend(colour, WHITE, 0.92), edge=colour)
            _table_and_arrow(pen, colour, down=down)
            pen.text(title, 21, 9, 4, colour=colour, bold=True, align="left", within=_HALF - 24)
            _cards(pen, cards.copies(), columns, plan.catalog)


def _table_and_arrow(pen: Pen, colour: str, *, down: bool) -> None:
    for start, end in (((4, 11.5), (17, 11.5)), ((6, 11.5), (6, 15)), ((15, 11.5), (15, 15))):
        pen.line(start, end, BLACK, 0.9)
    tail, tip, barb = (2.5, 9.3, 6.3) if down else (9.3, 2.5, 5.5)
    for point in ((10.5, tail), (7.5, barb), (13.5, barb)):
        pen.line(point, (10.5, tip), colour, 1.4)


def _cards(pen: Pen, cards: Sequence[int], columns: int, catalog: Catalog) -> None:
    """Draw the cards, in colour only where it is the real one: a child would look for it."""
    step = _ROOM / columns
    for place, card in enumerate(cards):
        row, column = divmod(place, columns)
        family = catalog.family_of(card)
        colour = COLOURS[family.colour] if family and family.colour_confirmed else None
        with pen.at(2 + column * step, _HEADING + row * _SHAPE * step, step / 17):
            pen.box((1, 1), (15, 21), radius=2, fill=colour.rgb if colour else WHITE, edge=BLACK)
            pen.text(str(card), 8.5, 11.5, 6.6, colour=colour.ink if colour else BLACK, bold=True)
