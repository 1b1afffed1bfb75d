"""The deck page: its families, the ways to get more of them, and what there is to print."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from collection.album.pictures import pictured_cards
from collection.core.changes import album_label
from collection.core.language import _
from collection.deck import messages as words
from collection.deck.building import MAX_HAND, DeckOptions
from collection.deck.decks import album_deck, keep_deck, plan_deck
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, OwnerForm, done, download, page
from collection.web.site import ThisSite

router = APIRouter(prefix="/deck")


class DeckForm(OwnerForm):
    lenders: tuple[AlbumId, ...] = ()
    everyone: bool = False
    stand_ins: bool = False
    duplicates: bool = False
    full: bool = False
    families: Annotated[int, Field(ge=1)] | None = None
    hand: Annotated[int, Field(ge=1, le=MAX_HAND)] | None = None


@router.get("")
def deck(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    plan, pictures = album_deck(site.store, owner), pictured_cards(site.store)
    return page(
        request,
        "deck/deck",
        plan=plan,
        words=words,
        album_label=album_label,
        faces=faces_of(plan.catalog, plan.deck, pictures),
        other_faces=faces_of(plan.catalog, None, pictures),
    )


@router.post("")
def build(site: ThisSite, form: DeckForm) -> Response:
    options = DeckOptions(**form.model_dump(exclude={"owner", "lenders"}))
    keep_deck(site.store, plan_deck(site.store, form.owner, form.lenders, options))
    return done()


@router.get("/print")
def print_deck(site: ThisSite, owner: AlbumId | None = None, whole: bool = False) -> Response:
    from collection.deck.printing import print_cards

    sheets = print_cards(album_deck(site.store, owner), everything=whole)
    return download(sheets.pdf, _("cards.pdf"), "application/pdf")


@router.get("/sheet")
def game_sheet(site: ThisSite, owner: AlbumId | None = None) -> Response:
    from collection.deck.printing import draw_game_sheet

    pdf = draw_game_sheet(album_deck(site.store, owner))
    return download(pdf, _("game.pdf"), "application/pdf")
