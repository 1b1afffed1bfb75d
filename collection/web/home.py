"""The home page and each child's page: creating, renaming, merging and deleting albums."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.datastructures import URL
from pydantic import AfterValidator

from collection.album import albums, messages
from collection.core.changes import is_default_name
from collection.core.language import _
from collection.game.games import list_games, record_of
from collection.store.database import data_version
from collection.swap.swaps import deletion_warnings
from collection.web.pages import (
    AlbumId,
    OwnerForm,
    address,
    done,
    page,
    question,
    redirect_to_album,
    remember_album,
)
from collection.web.site import ThisSite

router = APIRouter()

# A page of this site: `//host` would lead to another.
LocalPath = Annotated[str, Query(pattern=r"^/[a-z]")]


class Child(OwnerForm):
    name: str = ""
    # Checked first, so that a wrong one leaves no album half made.
    avatar: Annotated[str, AfterValidator(albums.check_avatar)] | None = None


class Avatar(OwnerForm):
    avatar: str


class Merge(OwnerForm):
    into: AlbumId
    answer: bool = False


class Deletion(OwnerForm):
    answer: str | None = None  # the stamp of the cards that the question was about


@router.get("/")
def home(
    request: Request, site: ThisSite, owner: AlbumId | None = None, then: LocalPath | None = None
) -> Response:
    """Show the children. Choosing one makes this device theirs, and leads on to `then`."""
    album, sizes = albums.open_album(site.store, owner), albums.album_sizes(site.store)
    if then and owner is not None:
        response = redirect_to_album(URL(then), album.owner)
    else:
        response = page(
            request,
            "home",
            album=album,
            sizes=sizes,
            chosen=owner is not None or len(sizes) == 1,
            then=then,
            interrupted=any(game.can_go_on for game in list_games(site.store)[:1]),
            unused=albums.unused_avatar(sizes),
            open_owner=None,  # or redrawing the page would choose the first child
        )
    if owner is not None:
        remember_album(response, site.store, album.owner)
    return response


@router.get("/child")
def child_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    album = albums.open_album(site.store, owner)
    others = [other for other in albums.album_sizes(site.store) if other != album.owner]
    record = record_of(site.store, album.owner.id)
    return page(request, "album/child", album=album, others=others, record=record)


@router.get("/version")
def version(site: ThisSite) -> str:
    """Return a text that changes with the data. Open pages poll it, and redraw themselves."""
    return data_version(site.store)


@router.post("/album/owners")
def create(site: ThisSite, form: Child) -> Response:
    owner = albums.create_album(site.store, form.name)
    if form.avatar:
        albums.choose_avatar(site.store, owner.id, form.avatar)
    return done(go=address("/", owner=owner.id))


@router.post("/album/rename")
def rename(site: ThisSite, form: Child) -> Response:
    old, new = albums.rename_album(site.store, form.owner, form.name)
    if form.avatar:
        albums.choose_avatar(site.store, form.owner, form.avatar)
    return done([] if is_default_name(old) else [messages.renamed(old, new)])


@router.post("/album/avatar")
def avatar(site: ThisSite, form: Avatar) -> Response:
    albums.choose_avatar(site.store, form.owner, form.avatar)
    return done()


@router.post("/album/merge")
def merge(site: ThisSite, form: Merge) -> Response:
    if not form.answer:
        source = albums.open_album(site.store, form.owner).owner
        into = albums.open_album(site.store, form.into).owner
        return question([messages.merging_warning(source, into)], [(_("Merge them"), True)])
    source, outcome = albums.merge_albums(site.store, form.owner, form.into)
    go = address("/album", owner=outcome.owner.id)
    return done(messages.merged_lines(source, outcome)[:1], go=go, undo=outcome.change)


@router.post("/album/delete")
def delete(site: ThisSite, form: Deletion) -> Response:
    if form.answer is None:
        album = albums.open_album(site.store, form.owner)
        cards = messages.deletion_warning(album.owner, album.holdings)
        warnings = [cards, *deletion_warnings(site.store, form.owner)]
        return question(warnings, [(_("Delete this album"), album.holdings.stamp)])
    outcome = albums.delete_album(site.store, form.owner, form.answer)
    return done([messages.deleted(outcome.owner)], go="/", undo=outcome.change, lasting=True)
