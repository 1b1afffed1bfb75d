"""Cards held up to the computer's camera."""

import time

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from collection.album.albums import open_album
from collection.album.messages import assumption_news
from collection.scan.messages import unproven_in_words
from collection.scan.opening import check_scanner
from collection.scan.review import ScanReport
from collection.scan.webcam import Webcam
from collection.vision.results import ScannedPhoto
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, changed, done, fragment, page
from collection.web.scan.outlines import outline
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/webcam")


@router.get("")
def webcam_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    return page(request, "scan/webcam", album=open_album(site.store, owner))


@router.post("/frames")
async def frame(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    """Read one frame. There is one camera, so a reload does not count its card a second time."""
    jpeg, state = await request.body(), request.app.state
    await run_in_threadpool(check_scanner)
    async with state.scanning:
        if state.webcam is None or state.webcam.owner != owner:
            state.webcam = Webcam(site.store, owner)
        seen, report = await run_in_threadpool(state.webcam.look, jpeg, time.monotonic())
    if seen.error:
        raise seen.error
    if report and report.due:
        state.worker.wake()
    return _shown(seen, report)


def _shown(seen: ScannedPhoto, report: ScanReport | None) -> Response:
    outlines = fragment("scan/outlines", photo=seen, outline=outline)
    if report is None or report.outcome is None:
        return done(outlines=outlines)
    faces = faces_of(report.catalog_after)
    added = fragment("scan/counted", faces=[faces[card] for card in report.outcome.added.copies()])
    news = assumption_news(report.catalog_before, report.catalog_after)
    remarks = [*news, *map(unproven_in_words, report.unproven)]
    return changed(report.outcome, *remarks, outlines=outlines, added=added)
