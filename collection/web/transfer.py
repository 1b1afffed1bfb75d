"""Importing, exporting and recounting an album."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from collection.album import transfer
from collection.album.albums import open_album
from collection.album.messages import difference_in_words
from collection.album.transfer import CardFile, ExportFormat, Mode, group_lines
from collection.core.language import _
from collection.store.database import Store
from collection.web.pages import (
    AlbumId,
    OwnerForm,
    address,
    cards_changed,
    done,
    download,
    page,
    question,
)
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/album")
_LONGEST_NAME = 120


class Upload(OwnerForm):
    name: str = ""
    sheet: str | None = None
    group: bool = False
    mode: Mode | None = None
    stamp: str | None = None


@router.get("/files")
def files_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    return page(request, "album/files", album=open_album(site.store, owner))


@router.get("/export")
def export(site: ThisSite, kind: ExportFormat, owner: AlbumId | None = None) -> Response:
    data = transfer.export_file(open_album(site.store, owner), kind)
    return download(data, f"album.{kind}", "application/octet-stream")


@router.post("/import")
async def upload(request: Request, site: ThisSite, form: Annotated[Upload, Query()]) -> Response:
    """Import the body, which is the file itself. The guard has checked its size."""
    return await run_in_threadpool(_import, site.store, await request.body(), form)


def _import(store: Store, data: bytes, form: Upload) -> Response:
    name = form.name[:_LONGEST_NAME]
    try:
        file = transfer.read_card_file(data, name, form.owner, sheet=form.sheet, group=form.group)
        outcomes = transfer.import_file(store, file, form.mode, form.stamp)
    except transfer.NotRead as error:
        choices: list[tuple[str, object]] = [(each, {"sheet": each}) for each in error.sheets]
        if error.is_group:
            choices = [(_("Make an album for each child"), {"group": True})]
        if not choices:
            raise
        return question([error.reason], choices)
    except transfer.AddOrReplace as error:
        return _add_or_replace(store, file, str(error), group=form.group)
    if form.group:
        lines = [group_lines(outcomes)[-1], *file.warnings]
        return done(lines, go="/swap/group", undo=outcomes[-1].change, lasting=True)
    return cards_changed(store, outcomes[0], *file.warnings, go=address("/album", owner=form.owner))


def _add_or_replace(store: Store, file: CardFile, problem: str, *, group: bool) -> Response:
    lines: list[str] = [problem, *file.warnings]
    replace: dict[str, object] = {"mode": Mode.REPLACE.value}
    if not group:
        (outcome,) = transfer.preview_import(store, file, Mode.REPLACE)
        lines.append(
            _("If its cards replace them: {difference}").format(
                difference=difference_in_words(outcome)
            )
        )
        replace["stamp"] = outcome.before.stamp
    add = {"mode": Mode.ADD.value}
    return question(
        lines, [(_("Add the file's cards"), add), (_("Keep only the file's cards"), replace)]
    )
