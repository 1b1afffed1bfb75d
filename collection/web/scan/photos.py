"""Photos in, to add their cards or to sort them. OpenCV loads with the first one."""

import asyncio
from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from collection.album.albums import open_album
from collection.album.pictures import card_picture
from collection.core.changes import OwnerRef
from collection.core.language import _
from collection.scan import messages as words
from collection.scan.opening import check_scanner, open_review, photo_part, put_away
from collection.scan.sorting import sort_sent_photos
from collection.store.database import Store
from collection.vision.errors import MAX_PHOTO_BYTES, PhotoTooHeavy
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, OwnerForm, done, page, question
from collection.web.scan.answers import reported
from collection.web.scan.outlines import outline
from collection.web.scan.worker import ThisWorker
from collection.web.server.site import ThisSite

router = APIRouter()

_LONGEST_NAME = 120


class Batch(OwnerForm):
    keys: list[str]


class PutAway(OwnerForm):
    sorting: bool = False
    answer: bool = False


@router.get("/scan")
def scan_page(
    request: Request, site: ThisSite, worker: ThisWorker, owner: AlbumId | None = None
) -> Response:
    album = open_album(site.store, owner)
    review = open_review(site.store, album.owner.id)
    if any(shot.due for shot in review.shots.values()):
        worker.wake()
    facts = {"album": album, "review": review, "faces": faces_of(album.catalog)}
    return page(request, "scan/scan", 200, **facts, **_for_sending())


@router.get("/sort")
def sort_page(
    request: Request, site: ThisSite, worker: ThisWorker, owner: AlbumId | None = None
) -> Response:
    album = open_album(site.store, owner)
    sorting = sort_sent_photos(site.store, album.owner.id)
    if any(each.shot.due for each in sorting.photos):
        worker.wake()
    facts = {"album": album, "sorting": sorting, "faces": faces_of(sorting.catalog, sorting.deck)}
    return page(request, "scan/sort", 200, **facts, **_for_sending())


def _for_sending() -> dict[str, object]:
    too_heavy = str(PhotoTooHeavy())
    return {
        "words": words,
        "outline": outline,
        "most_bytes": MAX_PHOTO_BYTES,
        "too_heavy": too_heavy,
    }


@router.post("/scan/photos")
async def upload(
    request: Request,
    site: ThisSite,
    worker: ThisWorker,
    name: str = "photo",
    owner: AlbumId | None = None,
    sorting: bool = False,
    wait: bool = True,
) -> Response:
    """Store the photo, which is the body. Without `wait`, answer with its key before it is read."""
    data = await request.body()
    key = await run_in_threadpool(_receive, site.store, owner, name[:_LONGEST_NAME], data, sorting)
    if wait:
        return await summary(site, worker, Batch(owner=owner, keys=[key]))
    worker.wake()
    return done(key=key)


def _receive(store: Store, owner: OwnerRef, name: str, data: bytes, sorting: bool) -> str:
    check_scanner()
    from collection.scan.waiting import receive

    return receive(store, owner, name, data, sorting=sorting)


@router.post("/scan/summary")
async def summary(site: ThisSite, worker: ThisWorker, form: Batch) -> Response:
    """Once they are read: what the photos that were chosen together have brought."""
    await asyncio.wrap_future(worker.wake())
    return await run_in_threadpool(_summary, site.store, form)


def _summary(store: Store, form: Batch) -> Response:
    from collection.scan.waiting import report_on

    report = report_on(store, form.owner, form.keys)
    if len(report.photos) == 1:
        lines = [] if report.outcome else [words.photo_summary(report.photos[0])]
    else:
        lines = words.batch_summary(report.photos)
    return reported(report, first=lines, trouble=any(photo.error for photo in report.photos))


@router.post("/scan/clear")
def clear(site: ThisSite, form: PutAway) -> Response:
    shown = [] if form.sorting else open_review(site.store, form.owner).shown
    if not form.answer and any(seen.doubtful or seen.offered or seen.choice for seen in shown):
        warning = _("Some cards are still waiting for your answer. They will not be added.")
        return question([warning], [(_("Put these photos away"), True)])
    put_away(site.store, form.owner, sorting=form.sorting)
    return done()


@router.get("/scan/{key}/preview")
def preview(site: ThisSite, key: str) -> Response:
    return _jpeg(photo_part(site.store, key, "preview"))


@router.get("/scan/{key}/cards/{place}/{part}")
def cut_out(site: ThisSite, key: str, place: int, part: Literal["picture", "close_up"]) -> Response:
    return _jpeg(photo_part(site.store, key, f"{part}-{place}"))


@router.get("/pictures/{card}")
def picture(site: ThisSite, card: Card) -> Response:
    return _jpeg(card_picture(site.store, card))


def _jpeg(data: bytes | None) -> Response:
    if data is None:
        raise HTTPException(404)
    # A picture's address changes when a better one replaces it.
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(data, headers=headers, media_type="image/jpeg")
