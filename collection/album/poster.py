"""The album on one A4 page, to send or to pin up: its cards, those it lacks, and its spares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from collection.album.albums import Album, open_album
from collection.album.messages import assumption_warning, complete_count
from collection.album.pictures import best_picture
from collection.art.emblems import Emblem, emblems_of
from collection.art.pen import (
    BLACK,
    GREY,
    PAGE_WIDTH,
    PALE,
    WHITE,
    Pen,
    blend,
    deep_shade,
    first_page_as_png,
    fitted,
    font_note,
    wrapped,
)
from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog, Family
from collection.core.changes import DEFAULT_OWNER_NAME, OwnerRef
from collection.core.colours import COLOURS, Colour
from collection.core.language import _
from collection.core.text import number
from collection.store.database import Store

# In millimetres.
_MARGIN, _WIDTH, _GAP = 10, PAGE_WIDTH - 20, 2
_HEADER_HEIGHT = 22
_LISTS_TOP, _LIST = 34, ((_WIDTH - _GAP) / 2, 40)
_LIST_TEXT, _LIST_LEADING = 4.4, 1.6  # the leading is in heights of the text
_TILES_TOP, _COLUMNS = 76, 3
_TILE = ((_WIDTH - (_COLUMNS - 1) * _GAP) / _COLUMNS, 24.2)
_CARD, _CARD_RADIUS = (15.2, 21.2), 1.8
_LOOSE_CARDS_PER_TILE = 4
_NOTE_Y = 287.5
_NIGHT, _GOLD, _GREEN, _ORANGE = "#1b2045", "#ffd34d", "#17803d", "#b4470b"
_NO_FAMILY = COLOURS["silver"]


@dataclass(frozen=True)
class DrawnAlbum:
    data: bytes
    album: Album
    notes: list[str]  # what could not be printed


def print_album(
    store: Store,
    owner: OwnerRef,
    kind: Literal["png", "pdf"],
    *,
    missing: Sequence[int],
    spares: Holdings,
) -> DrawnAlbum:
    """Draw the album. The caller gives the two lists, since promised cards belong in neither."""
    album = open_album(store, owner)
    with store.reading() as transaction:
        pictures = {card: best_picture(transaction, card) for card in album.holdings}
    name = album.owner.name
    title = _("My album") if name == DEFAULT_OWNER_NAME else _("{name}'s album").format(name=name)
    pen = Pen(title)
    with pen.page():
        _header(pen, title, album)
        with pen.at(_MARGIN, _LISTS_TOP):
            _list(pen, _("I am looking for"), Holdings(missing), _ORANGE)
        with pen.at(_MARGIN + _LIST[0] + _GAP, _LISTS_TOP):
            _list(pen, _("My doubles, to swap"), spares, _GREEN)
        _Grid(pen, album.holdings, pictures).draw(album.catalog)
        pen.text(_note(album.catalog), PAGE_WIDTH / 2, _NOTE_Y, 1.9, colour=GREY, within=_WIDTH)
    data = pen.pdf() if kind == "pdf" else first_page_as_png(pen.pdf())
    return DrawnAlbum(data, album, font_note([name]))


def _header(pen: Pen, title: str, album: Album) -> None:
    left, room, owned = _MARGIN + 5, _WIDTH - 10, len(album.holdings)
    pen.box((_MARGIN, _MARGIN), (_WIDTH, _HEADER_HEIGHT), radius=3, fill=_NIGHT)
    pen.text(title, left, 17.5, 5.5, colour=WHITE, bold=True, align="left", within=room - 40)
    score = f"{owned} / {len(CARDS)}"
    pen.text(score, left + room, 17.5, 5.5, colour=_GOLD, bold=True, align="right")
    bar = room - 68
    pen.box((left, 25), (bar, 3), radius=1.5, fill=blend(_NIGHT, WHITE, 0.2))
    if owned:
        pen.box((left, 25), (max(3, bar * owned / len(CARDS)), 3), radius=1.5, fill=_GOLD)
    families = complete_count(len(album.complete), album.catalog)
    pen.text(families, left + room, 26.5, 2.6, colour=WHITE, align="right", within=64)


def _list(pen: Pen, title: str, cards: Holdings, colour: str) -> None:
    """Draw a box of card numbers, written as large as they fit."""
    width, room = _LIST[0], (_LIST[0] - 8, _LIST[1] - 11)
    pen.box((0, 0), _LIST, radius=3, fill=blend(colour, WHITE, 0.93), edge=colour)
    pen.text(title, 4, 5.2, 3.2, colour=colour, bold=True, align="left")
    pen.text(number(cards.total), width - 4, 5.2, 3.2, colour=colour, bold=True, align="right")
    # No ranges: a child looks for one number.
    items = (f"{card}×{count}" if count > 1 else str(card) for card, count in cards.items())
    text = ", ".join(items) or "–"
    height = fitted(text, _LIST_TEXT, room, _LIST_LEADING)
    for row, line in enumerate(wrapped(text, height, room[0])):
        pen.text(line, 4, 9.5 + (row + 0.5) * height * _LIST_LEADING, height, align="left")


@dataclass(frozen=True)
class _Grid:
    """The 72 cards: a tile for each family, then the cards whose family is not known."""

    pen: Pen
    holdings: Holdings
    pictures: Mapping[int, bytes | None]

    def draw(self, catalog: Catalog) -> None:
        emblems, places, loose = emblems_of(catalog), _tile_corners(), catalog.unknown
        for family in catalog.families:
            with self.pen.at(*next(places)):
                self._family(family, emblems[family.cards])
        # Evenly spaced across the tiles, so that no three of them look like a family.
        step = (_TILE[0] + _GAP) / _LOOSE_CARDS_PER_TILE
        for start in range(0, len(loose), _LOOSE_CARDS_PER_TILE):
            with self.pen.at(*next(places)):
                for place, card in enumerate(loose[start : start + _LOOSE_CARDS_PER_TILE]):
                    with self.pen.at(place * step, 2, scale=(step - _GAP) / _CARD[0]):
                        self._card(card, _NO_FAMILY)

    def _family(self, family: Family, emblem: Emblem) -> None:
        pen, colour = self.pen, COLOURS[family.colour]
        if self.holdings.has_all(family.cards):
            tint = blend(colour.rgb, WHITE, 0.82)
            pen.box((0, 0), _TILE, radius=3, fill=tint, edge=deep_shade(colour))
            _tick(pen, 6, 20)
        else:
            pen.box((0, 0), _TILE, radius=3, edge=PALE)
        pen.emblem(emblem, 6, _TILE[1] / 2 - 1, 8.5, colour.rgb, deep_shade(colour))
        for place, card in enumerate(family.cards):
            with pen.at(12 + place * (_CARD[0] + 1.4), (_TILE[1] - _CARD[1]) / 2):
                self._card(card, colour)

    def _card(self, card: int, colour: Colour) -> None:
        pen, copies, (width, height) = self.pen, self.holdings[card], _CARD
        if not copies:
            pen.box((0, 0), _CARD, radius=_CARD_RADIUS, edge=blend(GREY, WHITE, 0.4), dash=0.8)
            pen.text(str(card), width / 2, height / 2, 4.4, colour=blend(GREY, WHITE, 0.15))
        elif picture := self.pictures[card]:
            pen.picture(picture, (0, 0), _CARD, _CARD_RADIUS)
            pen.box((0, 0), _CARD, radius=_CARD_RADIUS, edge=deep_shade(colour))
            _badge(pen, str(card), 0.3, height - 0.3, fill=_NIGHT, ink=WHITE)
        else:
            pen.box((0, 0), _CARD, radius=_CARD_RADIUS, fill=colour.rgb, edge=deep_shade(colour))
            pen.text(str(card), width / 2, height / 2, 5, colour=colour.ink, bold=True)
        if copies > 1:
            _badge(pen, f"×{copies}", width - 7.5, height - 0.3, fill=_GOLD, ink=BLACK)


def _tile_corners() -> Iterator[tuple[float, float]]:
    for place in range(len(CARDS) // 3):
        row, column = divmod(place, _COLUMNS)
        yield _MARGIN + column * (_TILE[0] + _GAP), _TILES_TOP + row * (_TILE[1] + _GAP)


def _badge(pen: Pen, label: str, left: float, bottom: float, *, fill: str, ink: str) -> None:
    pen.box((left, bottom - 4.2), (7.2, 4.2), radius=1.6, fill=fill, edge=ink)
    pen.text(label, left + 3.6, bottom - 2.1, 2.5, colour=ink, bold=True, within=6)


def _tick(pen: Pen, x: float, y: float) -> None:
    pen.disc(x, y, 2.5, _GREEN)
    pen.line((x - 1.2, y + 0.1), (x - 0.35, y + 1), WHITE, 0.65)
    pen.line((x - 0.35, y + 1), (x + 1.25, y - 0.9), WHITE, 0.65)


def _note(catalog: Catalog) -> str:
    notes = []
    if catalog.unknown:
        notes.append(_("The family of the cards with no emblem is not known yet."))
    if catalog.unchecked:
        notes.append(assumption_warning())
    if not all(family.colour_confirmed for family in catalog.families):
        notes.append(_("The colours may not be those of the real cards."))
    return " ".join(notes)
