"""The check of the families: one screen, one card after another."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from collection.actions.album.cards import open_album
from collection.actions.album.check import answer_check, next_check
from collection.actions.scan.pictures import pictured_cards
from collection.cards.check import OverturnsAssumption
from collection.cards.colours import COLOURS
from collection.cards.errors import FamilyOverlaps
from collection.web.faces import faces_of
from collection.web.forms import AlbumId, Card, OwnerForm
from collection.web.pages import page
from collection.web.replies import done, question
from collection.web.server.site import ThisSite
from collection.wording import catalog as words
from collection.wording.errors.messages import message_for
from collection.wording.language import _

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
    return question([message_for(doubt)], [(_("Yes, that is what the card says"), True)])
