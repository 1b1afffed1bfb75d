"""A swap between two: its proposal, which follows each tick, and the promises that wait."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from collection.album.albums import album_sizes, open_album
from collection.core.cards import CARDS, Holdings
from collection.core.language import _
from collection.lists.friend import friend_from_text
from collection.lists.message import FriendsLists
from collection.lists.typed import large_count_warning, read_list
from collection.swap import messages as words
from collection.swap import swaps
from collection.swap.swaps import haggled, open_stock, propose_swap
from collection.swap.trade import Proposal, Side, Terms
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, OwnerForm, RowNumber, done, fragment, page, question
from collection.web.server.site import ThisSite
from collection.web.swap.settling import Settling, asking, settle, settled

router = APIRouter(prefix="/swap")


class Partner(OwnerForm):
    partner: AlbumId | None = None
    text: str = ""


class Ticked(OwnerForm, Settling):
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


class TypedSwap(OwnerForm, Settling):
    partner: AlbumId | None = None
    give: str = ""
    get: str = ""


class PromiseForm(BaseModel):
    id: RowNumber
    answer: str | None = None


@router.get("")
def swap_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = open_album(site.store, owner)
    cards = open_stock(site.store, album.owner.id).planned
    promises = swaps.pending_promises(site.store)
    return page(
        request,
        "swap/swap",
        album=album,
        words=words,
        faces=faces_of(album.catalog),
        others=[other for other in album_sizes(site.store) if other != album.owner],
        promises=[each for each in promises if each.of_group or album.owner in each.trade],
        message=f"{words.spares_line(cards.spares)}\n{words.missing_line(cards.missing)}",
    )


@router.post("/propose")
def propose(site: ThisSite, form: Partner) -> Response:
    proposal = propose_swap(site.store, form.owner, form.partner or friend_from_text(form.text))
    return done(result=_drawn("swap/reading", proposal))


@router.post("/follow")
def follow(site: ThisSite, form: Corrected) -> Response:
    """The proposal after a tick. Without a stamp, the lists have changed and it is made anew."""
    proposal = propose_swap(site.store, form.owner, form.partner or form.lists)
    stale = form.stamp not in (None, proposal.terms.stamp)
    html = _drawn("swap/proposal", haggled(proposal, form.side, form.stamp))
    return done([words.stale_proposal()] if stale else [], proposal=html)


def _drawn(template: str, proposal: Proposal) -> str:
    faces = faces_of(proposal.catalog)
    return fragment(template, proposal=proposal, words=words, faces=faces, every_card=CARDS)


@router.post("/record")
def record(site: ThisSite, form: Ticked) -> Response:
    return settle(site.store, Terms.of_pair(form.owner, form.side, form.partner, form.stamp), form)


@router.post("/typed")
def record_typed(site: ThisSite, form: TypedSwap) -> Response:
    give, get = read_list(form.give), read_list(form.get)
    if (large := give.large_counts + get.large_counts) and not form.answer:
        return question([large_count_warning(large)], [(_("That is what I mean"), "counts")])
    terms = Terms.of_pair(form.owner, Side(give.cards, get.cards), form.partner)
    return settle(site.store, terms, form)


@router.post("/done")
def keep(site: ThisSite, form: PromiseForm) -> Response:
    return asking(
        lambda agreed: settled(swaps.keep_promise(site.store, form.id, agreed=agreed)),
        form.answer,
    )


@router.post("/cancel")
def cancel(site: ThisSite, form: PromiseForm) -> Response:
    if not form.answer:
        warning = _("Cancel this promise? Its cards will be offered to others again.")
        return question([warning], [(_("Yes, cancel it"), "cancel")])
    return done([words.cancelled(swaps.cancel_promise(site.store, form.id))])
