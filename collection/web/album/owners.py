"""Making, renaming, merging and deleting albums."""

from fastapi import APIRouter, Response

from collection.album import albums as owners
from collection.album import messages as words
from collection.album.albums import open_album
from collection.core.language import _
from collection.web.pages import AlbumId, OwnerForm, address, done, question
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/album")


class Naming(OwnerForm):
    name: str = ""


class Merging(OwnerForm):
    into: AlbumId
    answer: bool = False


class Deletion(OwnerForm):
    answer: str | None = None  # the stamp of the cards that the question was about


@router.post("/owners")
def create(site: ThisSite, form: Naming) -> Response:
    return done(go=address("/album", owner=owners.create_album(site.store, form.name).id))


@router.post("/rename")
def rename(site: ThisSite, form: Naming) -> Response:
    return done([words.renamed(*owners.rename_album(site.store, form.owner, form.name))])


@router.post("/merge")
def merge(site: ThisSite, form: Merging) -> Response:
    if not form.answer:
        source, into = (open_album(site.store, each).owner for each in (form.owner, form.into))
        return question([words.merging_warning(source, into)], [(_("Merge them"), True)])
    source, outcome = owners.merge_albums(site.store, form.owner, form.into)
    go = address("/album", owner=outcome.owner.id)
    return done(words.merged_lines(source, outcome), go=go, undo=outcome.change)


@router.post("/delete")
def delete(site: ThisSite, form: Deletion) -> Response:
    if form.answer is None:
        album = open_album(site.store, form.owner)
        warning = words.deletion_warning(album.owner, album.holdings)
        return question([warning], [(_("Delete this album"), album.holdings.stamp)])
    outcome = owners.delete_album(site.store, form.owner, form.answer)
    return done([words.deleted(outcome.owner)], go="/album", undo=outcome.change, lasting=True)
