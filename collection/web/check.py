"""Checking families against the real cards: one card after another, or from a card's page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from collection.album import messages
from collection.album.albums import open_album
from collection.album.catalog import answer_check, next_check
from collection.album.check import OverturnsAssumption
from collection.album.pictures import pictured_cards
from collection.core.catalog import FamilyOverlaps
from collection.core.colours import COLOURS
from collection.core.language import _
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, OwnerForm, done, page, question, revised
from collection.web.site import ThisSite

router = APIRouter()


class PrintedFamily(OwnerForm):
    others: tuple[int, ...] = ()  # the other two numbers that are printed on the card
    colour: str | None = None
    answer: bool = False


class CheckedCard(PrintedFamily):
    card: Card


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
        faces=faces_of(check.album.catalog, pictures=pictured_cards(site.store)),
        colours=COLOURS,
        words=messages,
    )


@router.post("/check")
def answer(site: ThisSite, form: CheckedCard) -> Response:
    held = open_album(site.store, form.owner).holdings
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
