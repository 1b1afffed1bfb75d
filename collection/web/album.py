"""The album's pages: all the cards, one card up close, the family check and the history."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Json

from collection.album import albums, history, messages, pictures
from collection.album.albums import Album
from collection.album.catalog import answer_check, name_card, next_check, read_catalog
from collection.album.check import OverturnsAssumption
from collection.core.cards import Holdings, check_card
from collection.core.catalog import FamilyOverlaps
from collection.core.changes import Kind, Outcome
from collection.core.colours import COLOURS
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.lists.typed import TypedList, ignored_as_missing, large_count_warning, read_list
from collection.scan.recording import check_revert
from collection.store.database import Store
from collection.swap import swaps
from collection.vision.errors import MAX_PHOTO_BYTES
from collection.web.faces import Faces, faces_of
from collection.web.pages import (
    AlbumId,
    Card,
    OwnerForm,
    RowNumber,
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

Filter = Literal["missing", "doubles"] | None
_CHANGES_AT_A_TIME = 50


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


class PrintedFamily(OwnerForm):
    others: tuple[int, ...] = ()  # the other two numbers that are printed on the card
    colour: str | None = None
    answer: bool = False


class CheckedCard(PrintedFamily):
    card: Card


class Revert(OwnerForm):
    """A notice names no album: its Undo is for the change that this device has just made."""

    change: RowNumber
    answer: bool = False


def _faces(store: Store, album: Album) -> Faces:
    return faces_of(album.catalog, pictures=pictures.pictured_cards(store))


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
        faces=_faces(site.store, album),
        latest=albums.latest_new_cards(site.store, album.owner.id),
        reverts=history.next_reverts(site.store, album.owner.id) if adding else None,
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
    lines, tune = sentences(messages.tap_lines(outcome)), "card" if outcome.new else None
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
        lines = [messages.difference_in_words(proposed), large]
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
    faces = _faces(site.store, album)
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


@router.get("/check")
def check_page(
    request: Request,
    site: ThisSite,
    skip: Annotated[list[Card], Query(default_factory=list)],
    owner: AlbumId | None = None,
) -> Response:
    check = next_check(site.store, owner, skip)
    return page(
        request,
        "album/check",
        album=check.album,
        check=check,
        skipped=skip,
        faces=_faces(site.store, check.album),
        colours=COLOURS,
        words=messages,
    )


@router.post("/check")
def answer_question(site: ThisSite, form: CheckedCard) -> Response:
    held = albums.open_album(site.store, form.owner).holdings
    try:
        revision = answer_check(site.store, form.card, form.others, form.colour, sure=form.answer)
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        return _ask_again(doubt)
    said = messages.answer_in_words(revision.after, form.card, held)
    return done([said], cheer=held.has_all([form.card, *form.others]))


@router.post("/card/{card}/family")
def confirm_family(site: ThisSite, card: Card, form: PrintedFamily) -> Response:
    try:
        return revised(answer_check(site.store, card, form.others, form.colour, sure=form.answer))
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        return _ask_again(doubt)


def _ask_again(doubt: FamilyOverlaps | OverturnsAssumption) -> Response:
    return question([str(doubt)], [(_("Yes, that is what the card says"), True)])


@router.get("/history")
def history_page(
    request: Request,
    site: ThisSite,
    owner: AlbumId | None = None,
    own: bool = False,
    most: Annotated[int, Query(ge=1, le=100_000)] = _CHANGES_AT_A_TIME,
) -> Response:
    """Show everyone's changes or, with `own`, those of the open album."""
    album = albums.open_album(site.store, owner)
    changes = history.recent_changes(site.store, album.owner.id if own else None, most + 1)
    return page(
        request,
        "album/history",
        album=album,
        own=own,
        changes=changes[:most],
        more=4 * most if len(changes) > most else None,
        in_words=history.change_in_words,
    )


@router.post("/history/revert")
def take_back(site: ThisSite, form: Revert) -> Response:
    try:
        reversal = history.revert(
            site.store, form.change, form.owner, others_too=form.answer, check=check_revert
        )
    except history.TouchesOthers as shared:
        return question([str(shared)], [(_("Undo it in all of them"), True)])
    except history.Blocked as blocked:
        # A notice has two lines, so the later change is described in the list, not here.
        message = _("Undo change {number} first.").format(number=blocked.number)
        raise FamillesError(message, *blocked.steps) from blocked
    still_there = any(owner.answers_to(form.owner) for owner in albums.album_sizes(site.store))
    lines, go = history.reversal_lines(reversal), None if still_there else "/album"
    if reversal.change.kind is Kind.REVERT:
        return done(lines, go=go, undo=reversal.by)
    return done(lines, go=go, redo=reversal.by)
