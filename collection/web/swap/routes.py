"""A fair swap, with a friend's message or another album."""

from fastapi import APIRouter, Request, Response

from collection.actions.album.cards import all_albums, open_album
from collection.actions.swap.swaps import friend_from_text, propose_swap, record_swap
from collection.cards.holdings import Holdings
from collection.web.faces import faces_of
from collection.web.forms import AlbumId, Card, OwnerForm
from collection.web.pages import fragment, page
from collection.web.replies import done
from collection.web.server.site import ThisSite
from collection.wording import swap as words
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.swap import missing_line, spares_line

router = APIRouter(prefix="/swap")


class Partner(OwnerForm):
    partner: AlbumId | None = None
    text: str = ""


class Swapped(OwnerForm):
    partner: AlbumId | None = None
    give: tuple[Card, ...] = ()
    get: tuple[Card, ...] = ()


@router.get("")
def swap_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = open_album(site.store, owner)
    cards = album.holdings
    return page(
        request,
        "swap/swap",
        album=album,
        others=[each.owner for each in all_albums(site.store) if each.owner != album.owner],
        message=f"{spares_line(cards.spares)}\n{missing_line(cards.missing)}",
    )


@router.post("/propose")
def propose(site: ThisSite, form: Partner) -> Response:
    proposal = propose_swap(site.store, form.owner, form.partner or friend_from_text(form.text))
    html = fragment(
        "swap/proposal",
        proposal=proposal,
        words=words,
        faces=faces_of(proposal.catalog),
    )
    return done(result=html)


@router.post("/record")
def record(site: ThisSite, form: Swapped) -> Response:
    if not form.give and not form.get:
        raise Refusal(_("No card is ticked, so there is nothing to record."))
    give, get = Holdings(form.give), Holdings(form.get)
    settlement = record_swap(site.store, form.owner, give, get, form.partner)
    mine = settlement.mine
    lines = words.settlement_lines(settlement)
    return done(lines, result="", undo=mine.change, cheer=bool(mine.completed))
