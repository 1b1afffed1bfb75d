"""The deck: its options, the cards to pull from the heap, and what there is to print."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from collection.album.albums import album_sizes, open_album
from collection.album.pictures import pictured_cards
from collection.core.language import _
from collection.deck import messages as words
from collection.deck.building import DeckOptions
from collection.deck.decks import assess, current_deck, keep_deck, plan_deck
from collection.deck.file import MAX_HAND
from collection.deck.plan import DeckPlan
from collection.store.database import Store
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, OwnerForm, address, done, download, page
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/deck")


class DeckForm(OwnerForm):
    lenders: tuple[AlbumId, ...] = ()
    everyone: bool = False
    stand_ins: bool = False
    duplicates: bool = False
    full: bool = False
    families: Annotated[int, Field(ge=1)] | None = None
    hand: Annotated[int, Field(ge=1, le=MAX_HAND)] | None = None


class DeckQuery(DeckForm):
    trying: bool = False  # show these options, and not the deck that is kept


def album_id(store: Store, owner: AlbumId | None) -> int:
    """The album that the page names, or the first: never whichever built its deck last."""
    return open_album(store, owner).owner.id


def owners_deck(store: Store, owner: AlbumId | None) -> DeckPlan:
    return current_deck(store, album_id(store, owner))


def _planned(store: Store, form: DeckForm) -> DeckPlan:
    options = DeckOptions(**form.model_dump(exclude={"owner", "lenders", "trying"}))
    return plan_deck(store, form.owner, form.lenders, options)


@router.get("")
def deck(request: Request, site: ThisSite, query: Annotated[DeckQuery, Query()]) -> Response:
    plan = _planned(site.store, query) if query.trying else owners_deck(site.store, query.owner)
    plan = plan.fair_by_default()
    return page(
        request,
        "deck/deck",
        plan=plan,
        trying=query.trying,
        words=words,
        faces=faces_of(plan.catalog, plan.deck, pictured_cards(site.store)),
        others=[owner for owner in album_sizes(site.store) if owner != plan.owner],
        larger=[
            way
            for way in assess(site.store, plan).alternatives
            if way.deck.families != plan.deck.families and not way.options.full
        ],
    )


@router.post("")
def build(site: ThisSite, form: DeckForm) -> Response:
    if keep_deck(site.store, _planned(site.store, form)):
        return done(address=address("/deck", owner=form.owner))
    return done(address=address("/deck", trying=True, **form.model_dump()))


@router.get("/print")
def print_deck(site: ThisSite, owner: AlbumId | None = None, whole: bool = False) -> Response:
    from collection.deck.printing import print_sheets

    sheets = print_sheets(site.store, album_id(site.store, owner), whole)
    return download(sheets.pdf, "familles.pdf", "application/pdf")


@router.get("/sheet")
def game_sheet(site: ThisSite, owner: AlbumId | None = None) -> Response:
    from collection.deck.printing import print_game_sheet

    pdf, _plan = print_game_sheet(site.store, album_id(site.store, owner))
    return download(pdf, _("game.pdf"), "application/pdf")
