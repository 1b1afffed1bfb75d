"""The album: cards in and out, undo, and whose it is."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from collection.actions.album import cards, history
from collection.actions.scan.pictures import pictured_cards
from collection.cards.change import Change
from collection.cards.holdings import Holdings
from collection.cards.lists.typed import read_list
from collection.web.faces import faces_of
from collection.web.forms import Card, OwnerForm, RowNumber
from collection.web.pages import address, album_name, page
from collection.web.replies import changed, done, download, question
from collection.web.server.site import ThisSite
from collection.wording import album as words
from collection.wording.catalog import assumption_news, assumption_warning
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _, ngettext
from collection.wording.phrases import listed, quoted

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
def album_page(request: Request, site: ThisSite, owner: str | None = None) -> Response:
    album = cards.open_album(site.store, owner)
    return page(
        request,
        "album/album",
        album=album,
        albums=cards.all_albums(site.store),
        faces=faces_of(album.catalog),
        pictures=pictured_cards(site.store),
        to_undo=history.next_undo(site.store),
        assumption=None if album.catalog.confirmed else assumption_warning(),
    )


@router.get("/picture")
def picture(site: ThisSite, owner: str | None = None) -> Response:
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
    if form.owner and (last := history.next_undo(site.store)):
        _refuse_anothers(last, form.owner)
    step = history.undo(site.store, expected=form.change)
    return _stepped(step, _("Taken back: {change}."), redo=True)


def _refuse_anothers(change: Change, album: str) -> None:
    """A change to the catalog alone is everyone's, and a swap belongs to both sides."""
    if not change.owners or any(owner.is_named(album) for owner in change.owners):
        return
    names = sorted(quoted(album_name(owner.name)) for owner in change.owners)
    message = ngettext(
        "Nothing was undone: the last change is in the album {names}. Open that album to undo it.",
        "Nothing was undone: the last change is in the albums {names}. Open one to undo it.",
        len(names),
    )
    raise Refusal(message.format(names=listed(names)))


@router.post("/redo")
def redo(site: ThisSite) -> Response:
    return _stepped(history.redo(site.store), _("Put back: {change}."), redo=False)


def _stepped(step: history.Step, message: str, *, redo: bool) -> Response:
    change = words.change_in_words(step.change, step.several_owners)
    # The name in the page's address may be gone.
    go = "/album" if step.change.renamed else None
    return done([message.format(change=change), assumption_news(*step.catalog)], go=go, redo=redo)


@router.post("/owners")
def new_owner(site: ThisSite, form: Naming) -> Response:
    outcome = cards.add_cards(site.store, form.name, Holdings())
    return done(go=address("/album", owner=outcome.owner))


@router.post("/rename")
def rename(site: ThisSite, form: Naming) -> Response:
    old = cards.open_album(site.store, form.owner).owner
    _old, new = cards.rename_owner(site.store, old, form.name)
    return done(go=address("/album", owner=new))
