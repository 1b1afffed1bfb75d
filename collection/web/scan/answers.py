"""The answers to a photo's questions. Each is a change of its own."""

from collections.abc import Callable, Sequence
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from collection.album.messages import assumption_news, outcome_lines
from collection.core.catalog import triple
from collection.scan import messages as words
from collection.scan.opening import album_of_photo, check_scanner
from collection.scan.review import Review, ScanReport
from collection.store.database import Store
from collection.vision.results import Taught
from collection.web.pages import done
from collection.web.scan.worker import ThisWorker, Worker
from collection.web.server.site import ThisSite

router = APIRouter(prefix="/scan/{key}")


class GivenNumber(BaseModel):
    number: int
    tapped: int | None = None


class Skip(BaseModel):
    places: list[int]


class Offer(BaseModel):
    but_typed: bool = False


class FamilyAnswer(BaseModel):
    cards: list[int]
    printed: bool


def reported(
    report: ScanReport, first: Sequence[str] = (), last: Sequence[str] = (), trouble: bool = False
) -> Response:
    outcome, news = report.outcome, assumption_news(report.catalog_before, report.catalog_after)
    changed = outcome_lines(outcome) if outcome else words.repeats_in_words(report)
    return done(
        [*first, *changed, *words.learnt_in_words(report), *news, *last],
        cheer=bool(outcome and outcome.worth_a_cheer),
        undo=outcome and outcome.change,
        trouble=trouble,
        lasting=bool(news or last or trouble),
    )


@router.post("/cards/{place}")
async def give_number(
    request: Request, site: ThisSite, worker: ThisWorker, key: str, place: int, form: GivenNumber
) -> Response:
    async with request.app.state.scanning:
        return await run_in_threadpool(_name, site.store, worker, key, place, form)


def _name(store: Store, worker: Worker, key: str, place: int, form: GivenNumber) -> Response:
    check_scanner()
    from collection.scan.waiting import name_card

    owner = album_of_photo(store, key)
    report, lesson = name_card(store, owner, key, place, form.number, form.tapped)
    worker.wake()
    if lesson is None or lesson.places:
        return reported(report)
    told = words.teaching_in_words(lesson)
    return reported(report, told) if lesson.result is Taught.LEARNT else reported(report, (), told)


@router.post("/skip")
def skip(site: ThisSite, worker: ThisWorker, key: str, form: Skip) -> Response:
    return _settle(site.store, worker, key, partial(Review.skip, key=key, places=form.places))


@router.post("/copies")
def other_copies(site: ThisSite, worker: ThisWorker, key: str) -> Response:
    return _settle(site.store, worker, key, partial(Review.count_as_copies, key=key))


@router.post("/accept")
def accept(site: ThisSite, worker: ThisWorker, key: str, form: Offer) -> Response:
    answer = partial(Review.accept, keys=[key], but_typed=form.but_typed)
    return _settle(site.store, worker, key, answer)


@router.post("/family")
def answer_family(site: ThisSite, worker: ThisWorker, key: str, form: FamilyAnswer) -> Response:
    answer = partial(Review.answer_family, family=triple(form.cards), printed=form.printed)
    return _settle(site.store, worker, key, answer)


def _settle(store: Store, worker: Worker, key: str, answer: Callable[[Review], None]) -> Response:
    check_scanner()
    from collection.scan.recording import settle

    report = settle(store, album_of_photo(store, key), answer)
    worker.wake()
    return reported(report)
