"""The album's pages: all the cards, one card up close, and the forms that change them."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Json

from collection.album import albums, pictures
from collection.album.albums import Album
from collection.album.catalog import name_card, read_catalog
from collection.album.history import next_reverts
from collection.album.messages import difference_in_words, tap_lines
from collection.core.cards import Holdings, check_card
from collection.core.changes import Outcome
from collection.core.colours import COLOURS
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.lists.typed import TypedList, ignored_as_missing, large_count_warning, read_list
from collection.store.database import Store
from collection.swap import swaps
from collection.vision.errors import MAX_PHOTO_BYTES
from collection.web import check
from collection.web.faces import faces_of
from collection.web.pages import (
    AlbumId,
    Card,
    OwnerForm,
    address,
    cards_changed,
    done,
    download,
    packet_html,
    page,
    question,
    revised,
    sentences,
)
from collection.web.site import ThisSite

router = APIRouter()
router.include_router(check.router)

Filter = Literal["missing", "doubles"] | None


class Tap(OwnerForm):
    card: Card
    tool: Literal["add", "remove"]
    alone: bool = False  # on the card's own page, and not one of a series


class Tapped(OwnerForm):
    before: Json[dict[Card, int]]  # the album's counts before the first tap


class PastedList(OwnerForm):
    text: str = ""
    answer: bool = False


class Recount(OwnerForm):
    text: str = ""
    answer: str | None = None  # the stamp of the cards that the question was about


class CardName(OwnerForm):
    name: str = ""


def _filtered(album: Album, show: Filter) -> list[int]:
    """Return the cards that a filter shows, in the album's order."""
    if show is None:
        placed = [card for family in album.catalog.families for card in family.cards]
        return [*placed, *album.catalog.unknown]
    return album.holdings.missing if show == "missing" else list(album.holdings.spares)


@router.get("/album")
def album_page(
    request: Request,
    site: ThisSite,
    owner: AlbumId | None = None,
    show: Filter = None,
    adding: bool = False,
) -> Response:
    album = albums.open_album(site.store, owner)
    return page(
        request,
        "album/adding" if adding else "album/album",
        album=album,
        show=show,
        cards=_filtered(album, show),
        faces=faces_of(album.catalog, pictures=pictures.pictured_cards(site.store)),
        latest=albums.latest_new_cards(site.store, album.owner.id),
        reverts=next_reverts(site.store, album.owner.id) if adding else None,
    )


@router.get("/album/picture")
def picture_to_send(site: ThisSite, owner: AlbumId | None = None) -> Response:
    from collection.album.poster import print_album  # slow to import

    planned = swaps.open_stock(site.store, owner).planned
    drawn = print_album(site.store, owner, "png", missing=planned.missing, spares=planned.spares)
    return download(drawn.data, "album.png", "image/png")


@router.post("/album/tap")
def tap(site: ThisSite, form: Tap) -> Response:
    change = albums.add_cards if form.tool == "add" else albums.remove_cards
    outcome = change(site.store, form.owner, Holdings([form.card]))
    # In a series of taps the packet waits for the end, unless this is the 72nd card.
    if outcome.new and (form.alone or not outcome.after.missing):
        return cards_changed(site.store, outcome)
    lines, tune = sentences(tap_lines(outcome)), "card" if outcome.new else None
    return done(lines, cheer=outcome.worth_a_cheer, tune=tune, undo=outcome.change)


@router.post("/album/tapped")
def stop_tapping(site: ThisSite, form: Tapped) -> Response:
    """Go back to the album, and show what the taps added as one packet."""
    album = albums.open_album(site.store, form.owner)
    outcome = Outcome(album.owner, Holdings(form.before), album.holdings, album.catalog)
    packet = packet_html(site.store, outcome) if outcome.added else None
    return done(go=address("/album", owner=album.owner.id), packet=packet)


@router.post("/album/list")
def paste_list(site: ThisSite, form: PastedList) -> Response:
    typed = _read_cards(site.store, form.text)
    if typed.large_counts and not form.answer:
        return question([large_count_warning(typed.large_counts)], [(_("Yes, add them"), True)])
    left_out = ignored_as_missing(len(typed.missing)) if typed.missing else None
    outcome = albums.add_cards(site.store, form.owner, typed.cards)
    return cards_changed(site.store, outcome, left_out)


@router.post("/album/recount")
def recount(site: ThisSite, form: Recount) -> Response:
    typed = _read_cards(site.store, form.text)
    if form.answer is None:
        album = albums.open_album(site.store, form.owner)
        proposed = Outcome(album.owner, album.holdings, typed.cards, album.catalog)
        large = large_count_warning(typed.large_counts) if typed.large_counts else None
        lines = [difference_in_words(proposed), large]
        return question(lines, [(_("These are all the cards"), album.holdings.stamp)])
    outcome = albums.recount(site.store, form.owner, typed.cards, form.answer)
    return cards_changed(site.store, outcome, go=address("/album", owner=form.owner))


def _read_cards(store: Store, text: str) -> TypedList:
    typed = read_list(text, names=read_catalog(store).names)
    if not typed.cards:
        raise FamillesError(
            _("This list holds no card to add. Write numbers, such as 7, 10-12, 31x2.")
        )
    return typed


@router.get("/card/{card}")
def card_page(
    request: Request, site: ThisSite, card: int, owner: AlbumId | None = None, show: Filter = None
) -> Response:
    album = albums.open_album(site.store, owner)
    faces = faces_of(album.catalog, pictures=pictures.pictured_cards(site.store))
    face = faces[check_card(card)]
    # The card keeps its place after a change takes it out of the filter.
    order = sorted({*_filtered(album, show), card}) if show else _filtered(album, None)
    place = order.index(card)
    return page(
        request,
        "album/card",
        album=album,
        face=face,
        faces=faces,
        show=show,
        previous=order[place - 1],
        following=order[(place + 1) % len(order)],
        promises=swaps.promises_holding(site.store, album.owner.id, card),
        colours=COLOURS,
    )


@router.post("/card/{card}/name")
def name(site: ThisSite, card: Card, form: CardName) -> Response:
    return revised(name_card(site.store, card, form.name))


@router.get("/pictures/{card}")
def picture(site: ThisSite, card: Card) -> Response:
    jpeg = pictures.card_picture(site.store, card)
    if jpeg is None:
        raise HTTPException(404)
    # Pages put the picture's version in its address, so a new one is fetched at once.
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(jpeg, headers=headers, media_type="image/jpeg")


@router.post("/pictures", max_body_size=MAX_PHOTO_BYTES)
async def replace_picture(
    request: Request, site: ThisSite, card: Card, owner: AlbumId | None = None
) -> Response:
    photo = await request.body()
    change = await run_in_threadpool(pictures.replace_picture, site.store, owner, card, photo)
    return done([_("The picture is changed.")], undo=change)


@router.post("/card/{card}/remove-picture")
def remove_picture(site: ThisSite, card: Card, form: OwnerForm) -> Response:
    change = pictures.remove_picture(site.store, form.owner, card)
    return done([_("The picture is removed.")], undo=change)
