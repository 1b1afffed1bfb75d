"""One card up close: its copies, its name and its family."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from collection.actions.album.cards import open_album
from collection.actions.album.catalog import name_card
from collection.actions.album.check import answer_check
from collection.actions.scan.pictures import pictured_cards
from collection.cards.check import OverturnsAssumption
from collection.cards.colours import COLOURS
from collection.cards.errors import FamilyOverlaps
from collection.cards.holdings import check_card
from collection.web.album.check import ask_again
from collection.web.faces import faces_of
from collection.web.forms import AlbumId, Card
from collection.web.pages import page
from collection.web.replies import revised
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/card/{card}")


class Name(BaseModel):
    name: str = ""


class FamilyForm(BaseModel):
    others: list[int] = []
    colour: str | None = None
    name: str | None = None
    answer: bool = False


@router.get("")
def card_page(
    request: Request, site: ThisSite, card: int, owner: AlbumId | None = None
) -> Response:
    album = open_album(site.store, owner)
    face = faces_of(album.catalog)[check_card(card)]
    pictures = pictured_cards(site.store)
    return page(request, "album/card", album=album, face=face, pictures=pictures, colours=COLOURS)


@router.post("/name")
def name(site: ThisSite, card: Card, form: Name) -> Response:
    return revised(name_card(site.store, card, form.name))


@router.post("/family")
def family(site: ThisSite, card: Card, form: FamilyForm) -> Response:
    try:
        return revised(
            answer_check(
                site.store, card, form.others, form.colour, name=form.name, sure=form.answer
            )
        )
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        return ask_again(doubt)
