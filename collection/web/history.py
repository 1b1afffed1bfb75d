"""The history page, and taking back one change."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from collection.album.albums import album_sizes, open_album
from collection.album.history import (
    Blocked,
    TouchesOthers,
    change_in_words,
    recent_changes,
    reversal_lines,
    revert,
)
from collection.core.changes import Kind
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.web.pages import AlbumId, OwnerForm, RowNumber, done, page, question
from collection.web.site import ThisSite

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
    own: bool = False,
    most: Annotated[int, Query(ge=1, le=100_000)] = _AT_A_TIME,
) -> Response:
    """Show everyone's changes or, with `own`, those of the open album."""
    album = open_album(site.store, owner)
    changes = recent_changes(site.store, album.owner.id if own else None, most + 1)
    return page(
        request,
        "album/history",
        album=album,
        own=own,
        changes=changes[:most],
        more=4 * most if len(changes) > most else None,
        in_words=change_in_words,
    )


@router.post("/revert")
def take_back(site: ThisSite, form: Revert) -> Response:
    try:
        reversal = revert(site.store, form.change, form.owner, others_too=form.answer)
    except TouchesOthers as shared:
        return question([str(shared)], [(_("Undo it in all of them"), True)])
    except Blocked as blocked:
        # A notice has two lines, so the later change is described in the list, not here.
        message = _("Undo change {number} first.").format(number=blocked.number)
        raise FamillesError(message, *blocked.steps) from blocked
    still_there = any(owner.answers_to(form.owner) for owner in album_sizes(site.store))
    lines, go = reversal_lines(reversal), None if still_there else "/album"
    if reversal.change.kind is Kind.REVERT:
        return done(lines, go=go, undo=reversal.by)
    return done(lines, go=go, redo=reversal.by)
