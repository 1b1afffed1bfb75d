"""The whole collection on one A4 page: its families, with the cards owned, doubles and holes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from collection.album.albums import Album, open_album
from collection.album.messages import assumption_warning, complete_count
from collection.art.emblems import Emblem, emblems_of
from collection.art.face import deep_shade
from collection.art.pen import BLACK, GREY, PAGE_WIDTH, PALE, WHITE, Pen, blend, text_width
from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog, Family, Status, complete_families, one_short
from collection.core.changes import DEFAULT_OWNER_NAME, OwnerRef
from collection.core.colours import COLOURS, Colour
from collection.core.language import _, ngettext
from collection.core.text import number
from collection.store.database import Store

# In millimetres.
_MARGIN, _WIDTH = 10, PAGE_WIDTH - 20
_TOP, _COLUMNS, _GAP = 48, 3, 2.5
_TILE = ((_WIDTH - (_COLUMNS - 1) * _GAP) / _COLUMNS, 26.2)
_CARD = (12.6, 18.4)
_LOOSE_CARDS_PER_TILE = 4
_LEGEND_Y, _NOTE_Y = 280.5, 288
_NIGHT, _GOLD, _GREEN = "#1b2045", "#ffd34d", "#17803d"
_NO_FAMILY = COLOURS["silver"]


@dataclass(frozen=True)
class DrawnAlbum:
    data: bytes
    album: Album


def print_album(store: Store, owner: OwnerRef, kind: Literal["png", "pdf"]) -> DrawnAlbum:
    album = open_album(store, owner)
    title = album_title(None if album.owner.name == DEFAULT_OWNER_NAME else album.owner.name)
    pdf = draw_album(title, album.holdings, album.catalog)
    if kind == "pdf":
        return DrawnAlbum(pdf, album)
    from collection.art.pen import first_page_as_png

    return DrawnAlbum(first_page_as_png(pdf), album)


def album_title(owner: str | None) -> str:
    return _("My collection") if owner is None else _("{name}'s album").format(name=owner)


def draw_album(title: str, holdings: Holdings, catalog: Catalog) -> bytes:
    pen = Pen(title)
    emblems, places = emblems_of(catalog), _places()
    with pen.page():
        _header(pen, title, holdings, catalog)
        for family in catalog.families:
            with pen.at(*next(places)):
                _tile(pen, family, emblems[family.cards], holdings)
        _loose_cards(pen, catalog.unknown, holdings, places)
        _legend(pen, catalog)
        pen.text(_note(catalog), PAGE_WIDTH / 2, _NOTE_Y, 2, colour=GREY, within=_WIDTH)
    return pen.pdf()


def _places() -> Iterator[tuple[float, float]]:
    for place in range(len(CARDS) // 3):
        row, column = divmod(place, _COLUMNS)
        yield _MARGIN + column * (_TILE[0] + _GAP), _TOP + row * (_TILE[1] + _GAP)


def _header(pen: Pen, title: str, holdings: Holdings, catalog: Catalog) -> None:
    left, room = _MARGIN + 7, _WIDTH - 14
    pen.box((_MARGIN, _MARGIN), (_WIDTH, 34), radius=4, fill=_NIGHT)
    pen.text(title, left, 20, 6, colour=WHITE, bold=True, align="left", within=room - 48)
    score = f"{len(holdings)} / {len(CARDS)}"
    pen.text(score, left + room, 20, 6, colour=_GOLD, bold=True, align="right")
    pen.box((left, 27.5), (room, 3.4), radius=1.7, fill=blend(_NIGHT, WHITE, 0.2))
    if holdings:
        filled = max(3.4, room * len(holdings) / len(CARDS))
        pen.box((left, 27.5), (filled, 3.4), radius=1.7, fill=_GOLD)
    figures = "  ·  ".join(_figures(holdings, catalog))
    pen.text(figures, left, 37.2, 2.7, colour=WHITE, align="left", within=room)


def _figures(holdings: Holdings, catalog: Catalog) -> Iterator[str]:
    whole, near = len(complete_families(catalog, holdings)), len(one_short(catalog, holdings))
    spare, missing = holdings.spares.total, len(holdings.missing)
    for message, count in (
        (complete_count(whole, catalog), whole),
        (ngettext("{count} needs one more card", "{count} need one more card", near), near),
        (ngettext("{count} double", "{count} doubles", spare), spare),
        (ngettext("{count} card to find", "{count} cards to find", missing), missing),
    ):
        if count:
            yield message.format(count=number(count))


def _tile(pen: Pen, family: Family, emblem: Emblem, holdings: Holdings) -> None:
    colour, complete = COLOURS[family.colour], holdings.has_all(family.cards)
    if complete:
        tint = blend(colour.rgb, WHITE, 0.82)
        pen.box((0, 0), _TILE, radius=3, fill=tint, edge=deep_shade(colour))
        _tick(pen, 4, 4)
    else:
        pen.box((0, 0), _TILE, radius=3, edge=PALE)
    pen.emblem(emblem, 9, _TILE[1] / 2 + 0.5, 12.5, colour.rgb, deep_shade(colour))
    for place, card in enumerate(family.cards):
        _card(pen, card, holdings[card], colour, 17.6 + place * (_CARD[0] + 1.7))


def _loose_cards(
    pen: Pen, cards: list[int], holdings: Holdings, places: Iterator[tuple[float, float]]
) -> None:
    """Draw cards of no known family, evenly spaced so that no three look like one."""
    step = (_TILE[0] + _GAP) / _LOOSE_CARDS_PER_TILE
    for start in range(0, len(cards), _LOOSE_CARDS_PER_TILE):
        with pen.at(*next(places)):
            for place, card in enumerate(cards[start : start + _LOOSE_CARDS_PER_TILE]):
                _card(pen, card, holdings[card], _NO_FAMILY, 0.5 + place * step)


def _card(pen: Pen, card: int, copies: int, colour: Colour, left: float) -> None:
    top, middle = (_TILE[1] - _CARD[1]) / 2, left + _CARD[0] / 2
    _slot(pen, (left, top), _CARD, colour if copies else None)
    ink = colour.ink if copies else blend(GREY, WHITE, 0.15)
    pen.text(str(card), middle, _TILE[1] / 2 - 0.5, 4.4, colour=ink, bold=bool(copies))
    if copies > 1:
        _badge(pen, copies, middle, top + _CARD[1] - 0.6)


def _slot(
    pen: Pen, corner: tuple[float, float], size: tuple[float, float], colour: Colour | None
) -> None:
    radius = size[0] / 8
    if colour:
        pen.box(corner, size, radius=radius, fill=colour.rgb, edge=deep_shade(colour))
    else:
        pen.box(corner, size, radius=radius, edge=blend(GREY, WHITE, 0.4), dash=0.8)


def _badge(pen: Pen, copies: int, x: float, y: float) -> None:
    label = f"×{copies}"
    width = min(_CARD[0], text_width(label, 2.6, bold=True) + 3)
    pen.box((x - width / 2, y - 2.4), (width, 4.8), radius=2.4, fill=_GOLD, edge=BLACK)
    pen.text(label, x, y, 2.6, bold=True, within=width - 2)


def _tick(pen: Pen, x: float, y: float) -> None:
    pen.disc(x, y, 2.5, _GREEN)
    pen.line((x - 1.2, y + 0.1), (x - 0.35, y + 1), WHITE, 0.65)
    pen.line((x - 0.35, y + 1), (x + 1.25, y - 0.9), WHITE, 0.65)


def _legend(pen: Pen, catalog: Catalog) -> None:
    whole = _("would be complete") if catalog.unchecked else _("complete family")
    labels = (_("owned"), _("to find"), _("copies"), whole)
    owned, hole, copies, complete = places = (32, 72, 113, 153)
    _slot(pen, (owned - 2, _LEGEND_Y - 2.7), (4, 5.4), COLOURS["blue"])
    _slot(pen, (hole - 2, _LEGEND_Y - 2.7), (4, 5.4), None)
    _badge(pen, 2, copies - 2, _LEGEND_Y)
    _tick(pen, complete, _LEGEND_Y)
    for label, x in zip(labels, places, strict=True):
        pen.text(label, x + 4.5, _LEGEND_Y, 2.4, align="left")


def _note(catalog: Catalog) -> str:
    notes = []
    if catalog.unknown:
        notes.append(_("The family of the cards with no emblem is not known yet."))
    if any(family.status is Status.ASSUMED for family in catalog.families):
        notes.append(assumption_warning())
    if not all(family.colour_confirmed for family in catalog.families):
        notes.append(_("The colours may not be those of the real cards."))
    return " ".join(notes)
