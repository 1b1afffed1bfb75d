"""The deck: its options, the cards to pull from the heap, and the print sheet."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from collection.actions.album.cards import all_albums, open_album
from collection.actions.deck.decks import current_deck, keep_deck, plan_deck
from collection.cards.deck.building import HAND, DeckOptions
from collection.cards.deck.plan import DeckPlan
from collection.store.database import Store
from collection.web.faces import faces_of
from collection.web.forms import OwnerForm
from collection.web.pages import page
from collection.web.replies import done, download
from collection.web.server.site import ThisSite
from collection.wording import deck as words
from collection.wording.catalog import assumption_warning
from collection.wording.deck import sleeves_advice

router = APIRouter(prefix="/deck")


class DeckForm(OwnerForm):
    lenders: tuple[str, ...] = ()
    stand_ins: bool = False
    duplicates: bool = False
    full: bool = False
    families: Annotated[int, Field(ge=1)] | None = None
    hand: Annotated[int, Field(ge=1)] = HAND


def owners_deck(store: Store, owner: str | None) -> DeckPlan:
    """Of the collection that the page names, and not whichever deck was built last."""
    return current_deck(store, open_album(store, owner).owner)


def deck_warnings(plan: DeckPlan) -> list[str]:
    assumed = plan.deck.families and not plan.catalog.confirmed
    warnings = [assumption_warning() if assumed else None, words.made_up_warning(plan.deck)]
    return [warning for warning in warnings if warning]


@router.get("")
def deck(request: Request, site: ThisSite, owner: str | None = None) -> Response:
    plan = owners_deck(site.store, owner)
    return page(
        request,
        "deck/deck",
        plan=plan,
        words=words,
        sleeves=sleeves_advice(),
        warnings=deck_warnings(plan),
        faces=faces_of(plan.catalog, plan.deck),
        others=[album.owner for album in all_albums(site.store) if album.owner != plan.owner],
    )


@router.post("")
def build(site: ThisSite, form: DeckForm) -> Response:
    options = DeckOptions(
        None, form.families, form.stand_ins, form.duplicates, form.full, form.hand
    )
    keep_deck(site.store, plan_deck(site.store, form.owner, form.lenders, options))
    return done()


@router.get("/print")
def print_deck(site: ThisSite, owner: str | None = None, whole: bool = False) -> Response:
    from collection.actions.deck.printing import print_sheets

    sheets = print_sheets(site.store, open_album(site.store, owner).owner, whole)
    return download(sheets.pdf, "familles.pdf", "application/pdf")
