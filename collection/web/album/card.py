"""One card up close: its copies, its name and its family."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from collection.album.albums import open_album
from collection.album.catalog import answer_check, name_card
from collection.album.check import OverturnsAssumption
from collection.album.pictures import pictured_cards
from collection.core.cards import check_card
from collection.core.catalog import FamilyOverlaps
from collection.core.colours import COLOURS
from collection.web.album.check import ask_again
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, page, revised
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
