"""The check of the families: one screen, one card after another."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from collection.album import messages as words
from collection.album.albums import open_album
from collection.album.catalog import answer_check, next_check
from collection.album.check import OverturnsAssumption
from collection.album.pictures import pictured_cards
from collection.core.catalog import FamilyOverlaps
from collection.core.colours import COLOURS
from collection.core.language import _
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, OwnerForm, done, page, question
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/check")


class Printed(OwnerForm):
    card: Card
    others: tuple[int, ...] = ()
    colour: str | None = None
    answer: bool = False


@router.get("")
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
        faces=faces_of(check.album.catalog),
        pictures=pictured_cards(site.store),
        colours=COLOURS,
        words=words,
    )


@router.post("")
def answer(site: ThisSite, form: Printed) -> Response:
    held = open_album(site.store, form.owner).holdings
    try:
        catalog = answer_check(
            site.store, form.card, form.others, form.colour, sure=form.answer
        ).after
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        return ask_again(doubt)
    said = words.answer_in_words(catalog, form.card, held)
    return done([said], cheer=held.has_all([form.card, *form.others]))


def ask_again(doubt: FamilyOverlaps | OverturnsAssumption) -> Response:
    return question([str(doubt)], [(_("Yes, that is what the card says"), True)])
