"""The album: cards in and out, undo, and whose it is."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from collection.actions.album import cards, history
from collection.actions.scan.pictures import pictured_cards
from collection.cards.holdings import Holdings
from collection.cards.lists.typed import read_list
from collection.web.faces import faces_of
from collection.web.forms import AlbumId, Card, OwnerForm, RowNumber
from collection.web.pages import address, page
from collection.web.replies import changed, done, download, question
from collection.web.server.site import ThisSite
from collection.wording import album as words
from collection.wording.catalog import assumption_news
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

router = APIRouter(prefix="/album")


class Tap(OwnerForm):
    card: Card
    tool: Literal["add", "remove", "look"]


class PastedList(OwnerForm):
    text: str = ""
    answer: bool = False


class Undo(OwnerForm):
    """A notice names no owner: its Undo is for the change that this device has just made."""

    change: RowNumber


class Naming(OwnerForm):
    name: str = ""


@router.get("")
def album_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = cards.open_album(site.store, owner)
    return page(
        request,
        "album/album",
        album=album,
        albums=cards.all_albums(site.store),
        faces=faces_of(album.catalog),
        pictures=pictured_cards(site.store),
        to_undo=history.next_undo(site.store),
    )


@router.get("/picture")
def picture(site: ThisSite, owner: AlbumId | None = None) -> Response:
    from collection.actions.deck.printing import print_album

    return download(print_album(site.store, owner, "png").data, "album.png", "image/png")


@router.post("/tap")
def tap(site: ThisSite, form: Tap) -> Response:
    if form.tool == "look":
        return done(go=address(f"/card/{form.card}", owner=form.owner))
    change = cards.add_cards if form.tool == "add" else cards.remove_cards
    return changed(change(site.store, form.owner, Holdings([form.card])))


@router.post("/list")
def paste_list(site: ThisSite, form: PastedList) -> Response:
    typed = read_list(form.text)
    if not typed.cards:
        raise Refusal(_("This list holds no card to add. Write numbers, such as 7, 10-12, 31x2."))
    if typed.large_counts and not form.answer:
        warning = words.large_count_warning(typed.large_counts)
        return question([warning], [(_("Yes, add them"), True)])
    left_out = words.ignored_as_missing(len(typed.missing)) if typed.missing else None
    return changed(cards.add_cards(site.store, form.owner, typed.cards), left_out)


@router.post("/undo")
def undo(site: ThisSite, form: Undo) -> Response:
    return _reversed(
        history.undo(site.store, form.owner, form.change), _("Taken back: {change}."), redo=True
    )


@router.post("/redo")
def redo(site: ThisSite) -> Response:
    return _reversed(history.redo(site.store), _("Put back: {change}."), redo=False)


def _reversed(reversal: history.Reversal, message: str, *, redo: bool) -> Response:
    lines = [
        message.format(change=words.change_in_words(reversal.change)),
        *assumption_news(*reversal.catalog),
    ]
    # The album in the page's address may be gone.
    return done(lines, go="/album" if reversal.change.renamed else None, redo=redo)


@router.post("/owners")
def new_owner(site: ThisSite, form: Naming) -> Response:
    outcome = cards.add_cards(site.store, form.name, Holdings())
    return done(go=address("/album", owner=outcome.owner.id))


@router.post("/rename")
def rename(site: ThisSite, form: Naming) -> Response:
    cards.rename_owner(site.store, form.owner, form.name)
    return done()
