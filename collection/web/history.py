"""An album's history, and taking back one of its changes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from collection.album.albums import album_sizes, open_album
from collection.album.history import (
    TouchesOthers,
    change_in_words,
    recent_changes,
    revert,
    revert_lines,
)
from collection.core.changes import Kind
from collection.core.language import _
from collection.web.pages import AlbumId, OwnerForm, RowNumber, done, page, question
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/history")
_AT_A_TIME = 50


class Revert(OwnerForm):
    """A notice names no album: its Undo is for the change that this device has just made."""

    change: RowNumber
    answer: bool = False


@router.get("")
def history_page(
    request: Request,
    site: ThisSite,
    owner: AlbumId | None = None,
    most: Annotated[int, Query(ge=1, le=100_000)] = _AT_A_TIME,
) -> Response:
    album = open_album(site.store, owner)
    changes = recent_changes(site.store, album.owner.id, most + 1, shared=True)
    more = 4 * most if len(changes) > most else None
    return page(
        request,
        "album/history",
        album=album,
        changes=changes[:most],
        more=more,
        in_words=change_in_words,
    )


@router.post("/revert")
def take_back(site: ThisSite, form: Revert) -> Response:
    try:
        reversal = revert(site.store, form.change, form.owner, others_too=form.answer)
    except TouchesOthers as shared:
        return question([str(shared)], [(_("Take it back in all of them"), True)])
    lines = revert_lines(reversal.change, reversal.catalog)
    still_there = any(owner.answers_to(form.owner) for owner in album_sizes(site.store))
    go = None if still_there else "/album"
    if reversal.change.kind is Kind.REVERT:
        return done(lines, go=go, undo=reversal.by)
    return done(lines, go=go, redo=reversal.by)
