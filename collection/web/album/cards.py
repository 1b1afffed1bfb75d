"""The album: cards in and out."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from collection.album import albums
from collection.album.catalog import is_due
from collection.album.history import next_reverts
from collection.album.messages import difference_in_words, tap_lines
from collection.album.pictures import pictured_cards
from collection.core.cards import Holdings
from collection.core.changes import Outcome
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.lists.typed import TypedList, ignored_as_missing, large_count_warning, read_list
from collection.web.faces import faces_of
from collection.web.pages import (
    AlbumId,
    Card,
    OwnerForm,
    address,
    cards_changed,
    changed,
    done,
    download,
    page,
    question,
)
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/album")


class Tap(OwnerForm):
    card: Card
    tool: Literal["add", "remove", "look"]


class PastedList(OwnerForm):
    text: str = ""
    answer: bool = False


class Recount(OwnerForm):
    text: str = ""
    answer: str | None = None  # the stamp of the cards that the question was about


@router.get("")
def album_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = albums.open_album(site.store, owner)
    return page(
        request,
        "album/album",
        album=album,
        sizes=albums.album_sizes(site.store),
        faces=faces_of(album.catalog),
        pictures=pictured_cards(site.store),
        reverts=next_reverts(site.store, album.owner.id),
    )


@router.get("/picture")
def picture(site: ThisSite, owner: AlbumId | None = None) -> Response:
    from collection.album.poster import print_album

    return download(print_album(site.store, owner, "png").data, "album.png", "image/png")


@router.post("/tap")
def tap(site: ThisSite, form: Tap) -> Response:
    if form.tool == "look":
        return done(go=address(f"/card/{form.card}", owner=form.owner))
    change = albums.add_cards if form.tool == "add" else albums.remove_cards
    outcome = change(site.store, form.owner, Holdings([form.card]))
    return done(tap_lines(outcome), cheer=outcome.worth_a_cheer, undo=outcome.change)


@router.post("/list")
def paste_list(site: ThisSite, form: PastedList) -> Response:
    typed = _read(form.text)
    if typed.large_counts and not form.answer:
        warning = large_count_warning(typed.large_counts)
        return question([warning], [(_("Yes, add them"), True)])
    left_out = [ignored_as_missing(len(typed.missing))] if typed.missing else []
    return cards_changed(
        site.store, albums.add_cards(site.store, form.owner, typed.cards), *left_out
    )


@router.post("/recount")
def recount(site: ThisSite, form: Recount) -> Response:
    typed = _read(form.text)
    if form.answer is None:
        album = albums.open_album(site.store, form.owner)
        proposed = Outcome(album.owner, album.holdings, typed.cards, album.catalog)
        large = large_count_warning(typed.large_counts) if typed.large_counts else None
        lines = [difference_in_words(proposed), large]
        return question(lines, [(_("These are all the cards"), album.holdings.stamp)])
    outcome = albums.recount(site.store, form.owner, typed.cards, form.answer)
    return first_cards_in(outcome, go=address("/album", owner=form.owner))


def first_cards_in(outcome: Outcome, *remarks: str, go: str | None = None) -> Response:
    """The answer to a change of cards, which leads to the check if they are the first."""
    if is_due(outcome):
        total = outcome.after.total
        added = ngettext("{count} card is in the album.", "{count} cards are in the album.", total)
        return done(
            [added.format(count=total), *remarks], go=address("/check", owner=outcome.owner.id)
        )
    return changed(outcome, *remarks, go=go, lasting=bool(remarks))


def _read(text: str) -> TypedList:
    typed = read_list(text)
    if not typed.cards:
        raise FamillesError(
            _("This list holds no card to add. Write numbers, such as 7, 10-12, 31x2.")
        )
    return typed
