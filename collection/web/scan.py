"""The pages that read cards from photos and from the webcam. OpenCV loads with the first photo."""

import asyncio
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from collection.album.albums import open_album
from collection.album.messages import tap_lines
from collection.album.pictures import pictured_cards
from collection.core.cards import Holdings
from collection.core.catalog import triple
from collection.core.changes import Outcome
from collection.core.errors import Line
from collection.core.language import _
from collection.core.text import listed, quoted
from collection.scan import messages as words
from collection.scan import recording, storage
from collection.scan.recording import Report, album_of_photo, check_scanner, open_review, record
from collection.scan.review import Photo, Review, new_id
from collection.scan.sorting import sort_photos
from collection.store.database import Store
from collection.vision.errors import MAX_PHOTO_BYTES, PhotoTooHeavy
from collection.vision.results import Doubt, PhotoStatus, Sighting, Taught, Verdict
from collection.web.faces import faces_of
from collection.web.pages import (
    AlbumId,
    Card,
    OwnerForm,
    cards_changed,
    done,
    fragment,
    page,
    question,
)
from collection.web.site import Site

if TYPE_CHECKING:
    from collection.scan.reading import Webcam

router = APIRouter()

_LONGEST_NAME = 120
# Each verdict has a label of its own, for those who see no colours.
_LABELS = {Verdict.SURE: "{}", Verdict.DOUBTFUL: "{}?", Verdict.STAND_IN: "({})"}
Result = TypeVar("Result")
Sitting = Annotated[str, Query(max_length=40, pattern=r"^[\w-]*$")]


class Scanner:
    """Reads the photos that are due, one at a time, whether or not a page still waits for them."""

    def __init__(self, site: Site) -> None:
        self.store = site.store
        self.sitting = new_id()  # for a webcam page that names none
        self._site = site
        self._thread = ThreadPoolExecutor(1, "photos")
        self._one_answer_at_a_time = asyncio.Lock()
        if any(storage.waiting_folder(self.store).glob("*")):
            self._thread.submit(recording.tidy, self.store)
            self.wake()

    def wake(self) -> Future[None]:
        """Have it read whatever is due. The future ends when nothing is."""
        return self._thread.submit(self._read_all)

    async def run(self, work: Callable[[], Result]) -> Result:
        """Run what may read a photo off the event loop, and without waiting for the queue."""
        async with self._one_answer_at_a_time:
            await run_in_threadpool(_load_opencv)
            return await run_in_threadpool(work)

    @cached_property
    def webcam(self) -> "Webcam":
        from collection.scan.reading import Webcam

        return Webcam(self.store)

    def _read_all(self) -> None:
        while not self._site.quitting and (due := storage.due_keys(self.store)):
            _load_opencv()
            from collection.scan.reading import read_due

            read_due(self.store, due[0])


@cache
def _load_opencv() -> None:
    check_scanner()
    import cv2

    cv2.setNumThreads(max(1, cv2.getNumberOfCPUs() - 1))  # One processor is left for the games.


async def _scanner(request: Request) -> Scanner:
    scanner: Scanner = request.app.state.scanner
    return scanner


ThisScanner = Annotated[Scanner, Depends(_scanner)]


@dataclass(frozen=True)
class Outline:
    """Where to draw a card's outline and number, in pixels of its photo."""

    verdict: str
    points: str
    box: str  # an SVG view box that shows the whole card
    label: str
    x: int
    y: int
    size: int


def outline(card: Sighting) -> Outline:
    across, down = zip(*card.quad, strict=True)
    left, top = min(across), min(down)
    width = min(math.dist(card.quad[1], corner) for corner in card.quad[::2])
    special = {Doubt.RETAKE: "={}", Doubt.NEW_DESIGN: "?"}
    form = special.get(card.doubt or Doubt.UNCLEAR) or _LABELS.get(card.verdict, "?")
    return Outline(
        verdict="elsewhere" if card.doubt is Doubt.RETAKE else card.verdict.value,
        points=" ".join(f"{x},{y}" for x, y in card.quad),
        box=f"{left} {top} {max(across) - left} {max(down) - top}",
        label=form.format(card.number or ""),
        x=sum(across) // 4,
        y=sum(down) // 4,
        size=round(width / 2.2),
    )


@router.get("/scan")
def scan_page(request: Request, scanner: ThisScanner, owner: AlbumId | None = None) -> Response:
    album = open_album(scanner.store, owner)
    review = open_review(scanner.store, album.owner.id)
    faces = faces_of(album.catalog, pictures=pictured_cards(scanner.store))
    parts = storage.shown_parts(scanner.store)
    facts = {"album": album, "review": review, "faces": faces, "parts": parts}
    return page(request, "scan/scan", 200, **facts, **_for_photos(scanner, review))


@router.get("/sort")
def sort_page(request: Request, scanner: ThisScanner, owner: AlbumId | None = None) -> Response:
    album = open_album(scanner.store, owner)
    review = open_review(scanner.store, album.owner.id, sorting=True)
    sorting = sort_photos(scanner.store, album.owner.id, list(review.photos.values()))
    facts = {"album": album, "sorting": sorting}
    return page(request, "scan/sort", 200, **facts, **_for_photos(scanner, review))


def _for_photos(scanner: Scanner, review: Review) -> dict[str, object]:
    if any(photo.due for photo in review.photos.values()):
        scanner.wake()
    limits = {"most_bytes": MAX_PHOTO_BYTES, "too_heavy": str(PhotoTooHeavy())}
    return {"words": words, "outline": outline, **limits}


class Batch(OwnerForm):
    keys: list[str]


@router.post("/scan/photos", max_body_size=MAX_PHOTO_BYTES)
async def upload(
    request: Request,
    scanner: ThisScanner,
    name: str = "photo",
    owner: AlbumId | None = None,
    sorting: Sitting = "",
    wait: bool = True,
) -> Response:
    """Store the photo, which is the body. Without `wait`, answer with its key before it is read."""
    data = await request.body()

    def receive() -> str:
        from collection.scan.reading import receive

        return receive(scanner.store, owner, name[:_LONGEST_NAME], data, sorting)

    key = await scanner.run(receive)
    if wait:
        return await summary(scanner, Batch(owner=owner, keys=[key]))
    scanner.wake()
    return done(key=key)


@router.post("/scan/summary")
async def summary(scanner: ThisScanner, form: Batch) -> Response:
    """Say, once they are read, what the photos that were chosen together have brought."""
    await asyncio.wrap_future(scanner.wake())
    return await run_in_threadpool(_summary, scanner.store, form)


def _summary(store: Store, form: Batch) -> Response:
    report, asked = recording.report_on(store, form.owner, form.keys)
    idle = [each.scanned for each in asked if each.scanned.status is not PhotoStatus.READ]
    lines = list(map(words.named_summary if len(asked) > 1 else words.photo_summary, idle))
    if report.outcome and any(each or each.unread for each in asked):
        lines.append(_("Other cards are waiting for your answer."))
    return _reported(store, report, lines, trouble=any(photo.error for photo in idle))


def _reported(
    store: Store, report: Report, lines: Sequence[Line] = (), *, trouble: bool = False
) -> Response:
    outcome, told = report.outcome, [*lines, *words.news(report)]
    if outcome is None:
        return done(told, trouble=trouble, lasting=trouble)
    if len(report.review.counted) == 1 and not told and any(report.review.shown()):
        # A packet for each answer would stand between the user and the next question.
        return done(tap_lines(outcome), cheer=outcome.worth_a_cheer, undo=outcome.change)
    return cards_changed(store, outcome, *told, trouble=trouble)


class GivenNumber(BaseModel):
    number: int
    tapped: int | None = None
    answer: Literal["double", "same"] | None = None  # where that number has been typed


@router.post("/scan/{key}/cards/{place}")
async def give_number(scanner: ThisScanner, key: str, place: int, form: GivenNumber) -> Response:
    store, number = scanner.store, form.number
    review, photo = await run_in_threadpool(_open_photo, store, key)
    if not form.answer and review.may_be_typed(photo, place, number):
        choices = [(_("The same card"), "same"), (_("A double"), "double")]
        return question(words.typed_note(Holdings([number])), choices)

    def name(review: Review, photo: Photo) -> list[str]:
        from collection.scan.reading import name_card

        adds = form.answer != "same"
        lesson = name_card(store, review, photo, place, number, adds=adds, tapped=form.tapped)
        failed = lesson and lesson.result is not Taught.LEARNT
        return words.teaching_in_words(lesson) if lesson and failed else []

    return await _answer(scanner, key, name)


def _open_photo(store: Store, key: str) -> tuple[Review, Photo]:
    review = open_review(store, album_of_photo(store, key))
    return review, review.photo(key)


class Places(BaseModel):
    places: list[int] = []


@router.post("/scan/{key}/skip")
async def skip(scanner: ThisScanner, key: str, form: Places) -> Response:
    return await _answer(scanner, key, lambda review, photo: review.skip(photo, form.places))


@router.post("/scan/{key}/same")
async def same_cards(scanner: ThisScanner, key: str) -> Response:
    return await _answer(scanner, key, Review.same_cards)


@router.post("/scan/{key}/copies")
async def doubles(scanner: ThisScanner, key: str) -> Response:
    return await _answer(scanner, key, Review.doubles)


class Offer(Places):
    but_typed: bool = False


@router.post("/scan/{key}/accept")
async def accept(scanner: ThisScanner, key: str, form: Offer) -> Response:
    def answer(review: Review, photo: Photo) -> None:
        review.accept(photo, form.places, but_typed=form.but_typed)

    return await _answer(scanner, key, answer)


class FamilyAnswer(BaseModel):
    cards: list[int]
    printed: bool


@router.post("/scan/{key}/family")
async def answer_family(scanner: ThisScanner, key: str, form: FamilyAnswer) -> Response:
    def answer(review: Review, _photo: Photo) -> None:
        review.answer_family(triple(form.cards), printed=form.printed)

    return await _answer(scanner, key, answer)


async def _answer(
    scanner: Scanner, key: str, answer: Callable[[Review, Photo], list[str] | None]
) -> Response:
    """Record one answer about a photo, as a change of its own."""
    store, lines = scanner.store, list[str]()

    def apply(review: Review) -> None:
        lines[:] = answer(review, review.photo(key)) or []

    def work() -> Response:
        report = record(store, album_of_photo(store, key), apply)
        scanner.wake()
        return _reported(store, report, lines)

    return await scanner.run(work)


class Confirmed(BaseModel):
    answer: bool = False


@router.post("/scan/{key}/take-back")
def take_back(scanner: ThisScanner, key: str, form: Confirmed) -> Response:
    review, photo = _open_photo(scanner.store, key)
    others = review.scanned_with(photo)
    if others and not form.answer:
        warning = _("It was scanned with {photos}, whose cards will go too.")
        names = listed(quoted(other.name) for other in others)
        return question([warning.format(photos=names)], [(_("Take back this scan"), True)])
    return done([_("This scan was taken back.")], redo=recording.take_back(scanner.store, photo))


class PutAway(OwnerForm):
    sorting: bool = False
    answer: bool = False


@router.post("/scan/clear")
def put_away(scanner: ThisScanner, form: PutAway) -> Response:
    if not (form.answer or form.sorting) and any(open_review(scanner.store, form.owner).shown()):
        warning = _("Some cards are still waiting for your answer. They will not be added.")
        return question([warning], [(_("Put these photos away"), True)])
    recording.put_away(scanner.store, form.owner, sorting=form.sorting)
    return done()


@router.get("/scan/{key}/preview")
def preview(scanner: ThisScanner, key: str) -> Response:
    return _jpeg(storage.read_part(scanner.store, key, "preview"))


@router.get("/scan/{key}/cards/{place}/{part}")
def cut_out(
    scanner: ThisScanner, key: str, place: int, part: Literal["picture", "close_up"]
) -> Response:
    return _jpeg(storage.read_part(scanner.store, key, f"{part}-{place}"))


def _jpeg(data: bytes | None) -> Response:
    if data is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "private, max-age=600"}
    return Response(data, headers=headers, media_type="image/jpeg")


@router.get("/webcam")
def webcam_page(request: Request, scanner: ThisScanner, owner: AlbumId | None = None) -> Response:
    return page(request, "scan/webcam", album=open_album(scanner.store, owner))


@router.post("/webcam/frames", max_body_size=MAX_PHOTO_BYTES)
async def webcam_frame(
    request: Request, scanner: ThisScanner, owner: AlbumId | None = None, sitting: Sitting = ""
) -> Response:
    jpeg = await request.body()

    def look() -> Response:
        frame = scanner.webcam.look(owner, sitting or scanner.sitting, jpeg)
        shown = {
            "outlines": fragment("scan/outlines", photo=frame.scanned, outline=outline),
            "offers": fragment("scan/offers", frame=frame, owner=owner).strip(),
        }
        if not (frame.report and frame.report.outcome):
            return done((), go=None, **shown)
        scanner.wake()
        remarks = [*words.news(frame.report), *map(words.unproven_in_words, frame.report.unproven)]
        return _counted(scanner.store, frame.report.outcome, remarks, **shown)

    return await scanner.run(look)


class WebcamCard(OwnerForm):
    card: Card


@router.post("/webcam/add")
async def webcam_add(scanner: ThisScanner, form: WebcamCard) -> Response:
    """Add a card that the page has offered: a double, or one that was not read for sure."""
    store = scanner.store
    return await scanner.run(lambda: _counted(store, scanner.webcam.add(form.owner, form.card)))


def _counted(store: Store, outcome: Outcome, remarks: Sequence[Line] = (), **more: str) -> Response:
    faces = faces_of(outcome.catalog, pictures=pictured_cards(store))
    added = fragment("scan/counted", outcome=outcome, faces=faces)
    lines = [*tap_lines(outcome), *remarks]
    return done(
        lines, go=None, added=added, cheer=outcome.worth_a_cheer, undo=outcome.change, **more
    )
