"""Photos in, and the questions that they raise. OpenCV loads with the first one."""

from functools import cache
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from collection.actions.album.cards import open_album
from collection.actions.album.catalog import confirm_family
from collection.actions.scan.pictures import card_picture
from collection.cards.scan.errors import MAX_PHOTO_BYTES, PhotoTooHeavy
from collection.cards.scan.sightings import PhotoStatus, ScanReport
from collection.store.database import Store
from collection.web.faces import faces_of
from collection.web.forms import AlbumId, Card, OwnerForm
from collection.web.pages import page
from collection.web.replies import changed, done, revised
from collection.web.scan.outlines import outline
from collection.web.scan.reviews import Review, Reviews
from collection.web.server.site import ThisSite
from collection.wording import scan as words
from collection.wording.catalog import assumption_news
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

router = APIRouter()

_LONGEST_NAME = 120


async def _reviews(request: Request) -> Reviews:
    reviews: Reviews = request.app.state.reviews
    return reviews


Kept = Annotated[Reviews, Depends(_reviews)]


class Answer(BaseModel):
    number: int


class Skip(BaseModel):
    places: list[int]


class FamilyAnswer(BaseModel):
    cards: list[int]
    printed: bool


@router.get("/scan")
def scan_page(
    request: Request, site: ThisSite, kept: Kept, owner: AlbumId | None = None
) -> Response:
    album = open_album(site.store, owner)
    return page(
        request,
        "scan/scan",
        album=album,
        reviews=kept.of(album.owner.id),
        faces=faces_of(album.catalog),
        words=words,
        outline=outline,
        most_bytes=MAX_PHOTO_BYTES,
        too_heavy=message_for(PhotoTooHeavy()),
    )


@router.post("/scan/photos")
async def upload(
    request: Request, site: ThisSite, kept: Kept, name: str = "photo", owner: AlbumId | None = None
) -> Response:
    """The body is the photo itself, whose size the guard has checked."""
    data = await request.body()
    async with request.app.state.scanning:
        return await run_in_threadpool(_scan, site.store, kept, owner, name[:_LONGEST_NAME], data)


def _scan(
    store: Store, kept: Reviews, owner: AlbumId | None, name: str, data: bytes, again: bool = False
) -> Response:
    from collection.actions.scan.recording import record_scan, start_scan, uploaded

    _leave_a_processor_for_the_games()
    whose = open_album(store, owner).owner.id
    scan = start_scan(store, whose, uploaded(name, data), again=again, previews=True)
    report = record_scan(store, scan)
    scan.photos = list(report.photos)
    repeated = scan.photos[0].status is PhotoStatus.ALREADY_SCANNED
    kept.add(Review(scan, list(report.unproven), data if repeated else None))
    return reported(report) if report.outcome else done([words.photo_summary(scan.photos[0])])


@cache
def _leave_a_processor_for_the_games() -> None:
    import cv2

    cv2.setNumThreads(max(1, cv2.getNumberOfCPUs() - 1))


def reported(report: ScanReport) -> Response:
    if report.outcome is None:
        return done()
    news = assumption_news(report.catalog_before, report.catalog_after)
    return changed(report.outcome, *words.learnt_in_words(report), *news, lasting=bool(news))


@router.post("/scan/{token}/cards/{place}")
def answer(site: ThisSite, kept: Kept, token: str, place: int, form: Answer) -> Response:
    from collection.actions.scan.recording import record_answer

    with kept.lock:
        review = kept.find(token)
        return _settled(review, record_answer(site.store, review.scan, 0, place, form.number))


@router.post("/scan/{token}/copies")
def other_copies(site: ThisSite, kept: Kept, token: str) -> Response:
    from collection.actions.scan.recording import record_copies

    with kept.lock:
        review = kept.find(token)
        return _settled(review, record_copies(site.store, review.scan, 0))


def _settled(review: Review, report: ScanReport) -> Response:
    review.unproven += [family for family in report.unproven if family not in review.unproven]
    return reported(report)


@router.post("/scan/{token}/skip")
def skip(kept: Kept, token: str, form: Skip) -> Response:
    kept.find(token).skipped.update(form.places)
    return done()


@router.post("/scan/{token}/again")
def count_again(site: ThisSite, kept: Kept, token: str) -> Response:
    with kept.lock:
        review = kept.find(token)
        if review.upload is None:
            raise Refusal(_("This photo is not waiting for an answer."))
        kept.forget(review)
    return _scan(site.store, kept, review.scan.owner, review.photo.name, review.upload, again=True)


@router.post("/scan/{token}/family")
def answer_family(site: ThisSite, kept: Kept, token: str, form: FamilyAnswer) -> Response:
    review = kept.find(token)
    reply = revised(confirm_family(site.store, form.cards)) if form.printed else done()
    review.unproven = [family for family in review.unproven if list(family) != form.cards]
    return reply


@router.post("/scan/clear")
def put_away(site: ThisSite, kept: Kept, form: OwnerForm) -> Response:
    for review in kept.of(open_album(site.store, form.owner).owner.id):
        kept.forget(review)
    return done()


@router.get("/scan/{token}/preview")
def preview(kept: Kept, token: str) -> Response:
    return _jpeg(kept.find(token).photo.preview)


@router.get("/scan/{token}/cards/{place}/{part}")
def cut_out(kept: Kept, token: str, place: int, part: Literal["picture", "close_up"]) -> Response:
    card = dict(enumerate(kept.find(token).photo.cards)).get(place)
    return _jpeg(getattr(card, part, None))


@router.get("/pictures/{card}")
def picture(site: ThisSite, card: Card) -> Response:
    return _jpeg(card_picture(site.store, card))


def _jpeg(data: bytes | None) -> Response:
    if data is None:
        raise HTTPException(404)
    # A picture's address changes when a better one replaces it.
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(data, headers=headers, media_type="image/jpeg")
