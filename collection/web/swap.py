"""The swap pages: a swap between two, promises, and a group's plan.

A form sends back the cards that its page showed, so what is printed or recorded is never another
swap.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, Json

from collection.album.albums import album_sizes, open_album
from collection.album.pictures import pictured_cards
from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog
from collection.core.language import _
from collection.lists.friend import friend_from_text
from collection.lists.message import FriendsLists
from collection.lists.typed import large_count_warning, read_list
from collection.store.database import Store
from collection.swap import messages as words
from collection.swap import swaps
from collection.swap.trade import Proposal, Settlement, Side, Terms
from collection.web.faces import faces_of
from collection.web.pages import (
    AlbumId,
    Card,
    OwnerForm,
    RowNumber,
    cards_changed,
    done,
    download,
    fragment,
    page,
    question,
)
from collection.web.site import ThisSite

router = APIRouter(prefix="/swap")
_AGREED = "agreed"
_Cards = Annotated[list[Card], Field(max_length=len(CARDS))]


class SwapForm(OwnerForm):
    promise: bool = False  # for another day, instead of now
    label: str = ""
    answer: str | None = None


class Partner(OwnerForm):
    partner: AlbumId | None = None
    text: str = ""


class Ticked(SwapForm):
    partner: AlbumId | None = None
    give: tuple[Card, ...] = ()
    get: tuple[Card, ...] = ()
    stamp: str | None = None

    @property
    def side(self) -> Side:
        return Side(Holdings(self.give), Holdings(self.get))


class Corrected(Ticked):
    """A list that the message did not give is None, until one of its cards is ticked."""

    spares: frozenset[Card] | None = None
    missing: frozenset[Card] | None = None

    @property
    def lists(self) -> FriendsLists:
        spares, missing = (tuple(sorted(each or ())) for each in (self.spares, self.missing))
        return FriendsLists(spares, missing, self.spares is not None, self.missing is not None)


class TypedSwap(SwapForm):
    partner: AlbumId | None = None
    give: str = ""
    get: str = ""


class PromiseForm(OwnerForm):
    id: RowNumber
    answer: str | None = None


class Members(BaseModel):
    members: tuple[RowNumber, ...] = ()
    singles: bool = False


class ShownPlan(SwapForm):
    sides: Json[list[tuple[RowNumber, _Cards, _Cards]]]
    stamp: str

    @property
    def terms(self) -> Terms:
        sides = [(album, Side(Holdings(give), Holdings(get))) for album, give, get in self.sides]
        return Terms(sides, self.stamp, of_group=True)


@router.get("")
def swap_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = open_album(site.store, owner)
    cards = swaps.open_stock(site.store, album.owner.id).planned
    promises = swaps.pending_promises(site.store)
    return page(
        request,
        "swap/swap",
        album=album,
        others=[other for other in album_sizes(site.store) if other != album.owner],
        promises=[each for each in promises if each.of_group or album.owner in each.trade],
        spares=cards.spares,
        message=f"{words.spares_line(cards.spares)}\n{words.missing_line(cards.missing)}",
        **_drawing(site.store, album.catalog),
    )


@router.post("/propose")
def propose(site: ThisSite, form: Partner) -> Response:
    partner = form.partner or friend_from_text(form.text)
    proposal = swaps.propose_swap(site.store, form.owner, partner)
    return done(result=_proposal_html(site.store, "swap/reading", proposal))


@router.post("/follow")
def follow(site: ThisSite, form: Corrected) -> Response:
    """Redraw the proposal after a tick. Without a stamp, the lists have changed: start afresh."""
    proposal = swaps.propose_swap(site.store, form.owner, form.partner or form.lists)
    is_stale = form.stamp not in (None, proposal.terms.stamp)
    if form.stamp and not is_stale:
        proposal = replace(proposal, chosen=form.side)
    html = _proposal_html(site.store, "swap/proposal", proposal)
    return done([words.stale_proposal()] if is_stale else [], proposal=html)


@router.post("/record")
def record(site: ThisSite, form: Ticked) -> Response:
    return _settle(site.store, Terms.of_pair(form.owner, form.side, form.partner, form.stamp), form)


@router.post("/typed")
def record_typed(site: ThisSite, form: TypedSwap) -> Response:
    names = open_album(site.store, form.owner).catalog.names
    give, get = read_list(form.give, names=names), read_list(form.get, names=names)
    if (large := give.large_counts + get.large_counts) and not form.answer:
        return question([large_count_warning(large)], [(_("That is what I mean"), "counts")])
    terms = Terms.of_pair(form.owner, Side(give.cards, get.cards), form.partner)
    return _settle(site.store, terms, form)


@router.post("/done")
def keep_promise(site: ThisSite, form: PromiseForm) -> Response:
    def act(agreed: bool) -> Response:
        return _recorded(site.store, swaps.keep_promise(site.store, form.id, agreed=agreed), form)

    return _asking(act, form.answer)


@router.post("/cancel")
def cancel_promise(site: ThisSite, form: PromiseForm) -> Response:
    promise, change = swaps.cancel_promise(site.store, form.id)
    return done([words.cancelled(promise)], undo=change)


@router.get("/group")
def group_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = open_album(site.store, owner)
    return page(
        request,
        "swap/group",
        album=album,
        children=[child for child, size in album_sizes(site.store).items() if size],
        kept=swaps.kept_plans(site.store),
        **_drawing(site.store, album.catalog),
    )


@router.post("/group")
def plan_group(site: ThisSite, form: Members) -> Response:
    plan = swaps.plan_group(site.store, form.members, singles=form.singles)
    if plan.promise:
        return done([_("These children have a plan already.")], result="")
    sides = [[album, side.give.copies(), side.get.copies()] for album, side in plan.terms.sides]
    facts = _drawing(site.store, plan.catalog) | {"sides": json.dumps(sides)}
    return done(result=fragment("swap/plan", plan=plan, singles=form.singles, **facts))


@router.post("/group/record")
def record_plan(site: ThisSite, form: ShownPlan) -> Response:
    return _settle(site.store, form.terms, form)


@router.post("/group/print")
def print_plan(site: ThisSite, form: ShownPlan) -> Response:
    """Keep the plan, then have the page download its slips."""
    promise, _change = swaps.promise_swap(site.store, form.terms, form.label, agreed=True)
    return done([words.promised(promise)], result="", download=f"/swap/group/slips/{promise.id}")


@router.get("/group/slips/{promise}")
def slips(site: ThisSite, promise: int) -> Response:
    kept = [p for p in swaps.kept_plans(site.store) if p.promise and p.promise.id == promise]
    return download(swaps.slips_of(kept), _("slips.pdf"), "application/pdf")


def _drawing(store: Store, catalog: Catalog) -> dict[str, Any]:
    """Return what every swap template needs."""
    return {"words": words, "faces": faces_of(catalog, pictures=pictured_cards(store))}


def _proposal_html(store: Store, template: str, proposal: Proposal) -> str:
    facts = _drawing(store, proposal.catalog)
    return fragment(template, proposal=proposal, every_card=CARDS, **facts)


def _settle(store: Store, terms: Terms, form: SwapForm) -> Response:
    """Record or promise the swap, as the form asks."""

    def act(agreed: bool) -> Response:
        if form.promise:
            promise, change = swaps.promise_swap(store, terms, form.label, agreed=agreed)
            return done([words.promised(promise)], undo=change, result="")
        return _recorded(store, swaps.record_swap(store, terms, agreed=agreed), form)

    return _asking(act, form.answer)


def _asking(act: Callable[[bool], Response], answer: str | None) -> Response:
    """Ask before a card goes that cannot be spared."""
    try:
        return act(answer == _AGREED)
    except swaps.CannotSpare as warning:
        return question(str(warning).splitlines(), [(_("Swap all the same"), _AGREED)])


def _recorded(store: Store, settlement: Settlement, form: OwnerForm) -> Response:
    """Show the open album's new cards or, for a group, one line."""
    outcomes = settlement.outcomes
    if settlement.of_group:
        cheer = any(outcome.worth_a_cheer for outcome in outcomes)
        return done([words.recorded(settlement)], undo=settlement.change, cheer=cheer, result="")
    mine = next((each for each in outcomes if each.owner.answers_to(form.owner)), outcomes[0])
    return cards_changed(store, mine, result="")
