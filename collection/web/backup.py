"""Saving everything in one file, and restoring it. The page opens even if the data does not."""

from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from collection.core.language import _
from collection.store import backup
from collection.store.backup import restored_lines
from collection.web.pages import done, download, page, question
from collection.web.site import ThisSite

router = APIRouter(prefix="/backup")


@router.get("")
def backup_page(request: Request) -> Response:
    return page(request, "backup")


@router.get("/file")
def backup_file(site: ThisSite) -> Response:
    name = f"familles-{date.today()}.familles"
    return download(backup.make_backup(site.store), name, "application/octet-stream")


@router.post("/restore", max_body_size=backup.MAX_BACKUP_MEGABYTES * 1024 * 1024)
async def restore(
    request: Request, site: ThisSite, name: str = "", answer: bool = False
) -> Response:
    """Restore the body, which is the backup itself. The guard has checked its size."""
    body = await request.body()
    try:
        copy = await run_in_threadpool(backup.restore, site.store, body, name, replacing=answer)
    except backup.WouldReplace as warning:
        return question([str(warning)], [(_("Restore the backup"), True)])
    return done(restored_lines(copy), go="/", lasting=True)
