"""Saving everything in one file, and restoring it. The page opens even if the data does not."""

from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel

from collection.core.files import MEGABYTE
from collection.core.language import _
from collection.store import backup
from collection.web.pages import done, page, question
from collection.web.site import Site, ThisSite, at_computer

router = APIRouter(prefix="/backup")

# A browser holds the file in memory while it sends it. The command has no limit.
MAX_BACKUP_BYTES = 500 * MEGABYTE


class Answer(BaseModel):
    answer: bool = False


def _new_backup(site: ThisSite) -> Iterator[Path]:
    """Yield a backup that lasts until the response has been sent."""
    with backup.make_backup(site.store) as path:
        yield path


@router.get("")
def backup_page(request: Request, site: ThisSite) -> Response:
    copy = backup.last_replaced(site.store)
    return page(request, "backup", kept=copy and datetime.fromtimestamp(copy.stat().st_mtime))


@router.get("/file")
def backup_file(path: Annotated[Path, Depends(_new_backup)]) -> Response:
    return FileResponse(
        path,
        filename=f"familles-{date.today()}.familles",
        media_type="application/octet-stream",
        headers={"Cache-Control": "no-store"},
    )


@router.post("/restore", max_body_size=MAX_BACKUP_BYTES)
async def restore(
    request: Request, site: ThisSite, name: str = "", answer: bool = False
) -> Response:
    """Restore the request's body, which is the backup itself."""
    with backup.temporary_file() as copy:
        with copy.open("wb") as file:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
        try:
            old = await run_in_threadpool(backup.restore, site.store, copy, name, replacing=answer)
        except backup.WouldReplace as warning:
            return question([str(warning)], [(_("Restore the backup"), True)])
    return _restored(request, site, _("The backup is restored."), old)


@router.post("/back")
async def go_back(request: Request, site: ThisSite, form: Answer) -> Response:
    """Restore what the latest restore replaced."""
    copy = backup.last_replaced(site.store)
    if copy is None:
        raise HTTPException(404)
    if not form.answer:
        warning = _("This will replace every album and game that is here. A copy of them is kept.")
        return question([warning], [(_("Bring back the earlier albums"), True)])
    old = await run_in_threadpool(backup.restore_file, site.store, copy, replacing=True)
    return _restored(request, site, _("The earlier albums are back."), old)


def _restored(request: Request, site: Site, news: str, old_data: Path | None) -> Response:
    # Every seat has a new link now.
    site.disconnect(lambda other: not at_computer(other) and other.client != request.client)
    return done([news, _("To undo, open Backup.") if old_data else None], go="/", lasting=True)
