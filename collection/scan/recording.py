"""The one way from photos and answers to the album, for the terminal and the browser.

A `Scan` is replayed on the album as it is when it is recorded, and makes one change. The terminal
gathers every answer first; the browser records a photo at once, and each answer as it comes.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from collection.core.cards import Holdings
from collection.core.changes import Kind, Outcome, OwnerRef
from collection.core.text import printable
from collection.scan import storage
from collection.scan.families import Lesson, Witness, learn
from collection.scan.keeping import keep_pictures, keep_samples, mark_due
from collection.scan.opening import review_of
from collection.scan.repeats import relate
from collection.scan.review import (
    Count,
    IncompleteRecount,
    NoSuchQuestion,
    Review,
    Reviewed,
    ScanReport,
)
from collection.scan.shots import Shot, new_key
from collection.store.database import Store
from collection.store.errors import StoreError
from collection.store.transaction import Editor, Transaction
from collection.vision.results import PhotoStatus, ScannedPhoto

Answer = Callable[[Review], object]


@dataclass(frozen=True)
class Arrival:
    """A photo that has been read."""

    photo: ScannedPhoto
    file: Path | None = None  # to copy, if it may have to be read again
    named: bool = False  # The user gave the number of its one card.
    key: str = field(default_factory=new_key)


@dataclass
class Scan:
    """Nothing is stored until `record_scan`. A question left unanswered adds nothing."""

    owner: OwnerRef
    arrivals: list[Arrival] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    again: bool = False
    recount: bool = False

    @property
    def keys(self) -> list[str]:
        return [arrival.key for arrival in self.arrivals]


def review_scan(store: Store, scan: Scan) -> Review:
    """The album's review once these photos and answers are in it. Nothing changes."""
    with store.reading() as transaction:
        return _replayed(review_of(transaction, transaction.owner_to_be(scan.owner)), scan)


def lesson_of(store: Store, review: Review) -> Lesson:
    """What its counted cards would teach, and the families that they leave to ask about."""
    with store.reading() as transaction:
        return _lesson(transaction, review)


def rehearse_scan(store: Store, scan: Scan) -> ScanReport:
    """What `record_scan` would do."""
    review = review_scan(store, scan)
    _check_recount(review, scan)
    owner, after, lesson = review.owner, _after(review, scan), lesson_of(store, review)
    outcome = Outcome(owner, review.holdings, after, lesson.catalog, not owner.id)
    return replace(_report(review, scan, lesson, outcome), dry_run=True)


def record_scan(store: Store, scan: Scan) -> ScanReport:
    """The cards and what they teach, as one change, and the photos with their open questions."""
    if not store.path.exists():  # A scan that leaves nothing makes no folder.
        report = _without_effect(store, scan)
        if report and not any(map(_waits, report.reviews)):
            return report
    try:
        return _record(store, scan)
    except StoreError:
        # On a disk that is full or read-only, only its questions are not kept.
        if report := _without_effect(store, scan):
            return report
        raise


def settle(store: Store, owner: OwnerRef, answer: Answer) -> ScanReport:
    """Record one answer about photos that are stored, as a change of its own."""
    return record_scan(store, Scan(owner, answers=[answer]))


def _without_effect(store: Store, scan: Scan) -> ScanReport | None:
    """The scan's report if its photos add and teach nothing, or else None."""
    report = rehearse_scan(store, scan)
    idle = scan.arrivals and not (report.outcome or _named(scan))
    return replace(report, dry_run=False) if idle else None


def _record(store: Store, scan: Scan) -> ScanReport:
    names = (a.photo.name for a in scan.arrivals if a.photo.status is PhotoStatus.READ)
    with store.changing(Kind.SCAN, ", ".join(PurePath(name).name for name in names)) as editor:
        review = review_of(editor, editor.owner_to_be(scan.owner))
        before = deepcopy(review.shots)
        _replayed(review, scan)
        _check_recount(review, scan)
        lesson, outcome = _lesson(editor, review), None
        if review.counted:
            review.owner = editor.owner_or_new(scan.owner)
        for count in review.counted:
            if (witness := _witness(review, count)) and witness[1] in lesson.unproven:
                review.shots[count.key].unproven[count.place] = witness[1]
        report = _report(review, scan, lesson, None)
        _keep_shots(store, editor, review, scan, before)
        _keep_counts(editor, review, before)
        keep_pictures(editor, review)
        retold = (each.count for each in review.repeats)
        taught = keep_samples(editor, review, [*review.counted, *retold, *_named(scan)])
        editor.set_catalog(lesson.catalog)
        if review.counted or taught or lesson.catalog != review.catalog:
            editor.touch(review.owner)
            outcome = editor.set_holdings(review.owner, _after(review, scan))
            outcome = replace(outcome, change=editor.change_id())
        due = mark_due(store, editor, review, taught, scan.keys)
        storage.tidy(store, editor)
        return replace(report, outcome=outcome, due=due)


def _replayed(review: Review, scan: Scan) -> Review:
    if scan.recount:
        review.shots = {}
    for arrival in scan.arrivals:
        _take_in(review, scan, arrival)
    for answer in scan.answers:
        try:
            answer(review)
        except NoSuchQuestion:
            # Another scan may have settled it while this one waited for its answers.
            if len(scan.answers) == 1 and not scan.arrivals:
                raise
    return review


def _take_in(review: Review, scan: Scan, arrival: Arrival) -> None:
    waiting = review.shots.get(arrival.key)
    if waiting and waiting.status is not PhotoStatus.ARRIVED:
        return  # Another program has read it meanwhile.
    shot = review.shots[arrival.key] = Shot(arrival.photo, arrival.key, recount=scan.recount)
    if not scan.again and shot.status is not PhotoStatus.FAILED:
        relate(shot, review, scan.keys, named=arrival.named)
    if shot.status is PhotoStatus.READ:
        review.count_sure(shot.key, named=arrival.named)


def _check_recount(review: Review, scan: Scan) -> None:
    def gave_cards(photo: ScannedPhoto) -> bool:
        repeated = photo.status is PhotoStatus.ALREADY_SCANNED
        return repeated or any(card.is_read for card in photo.cards)

    read = (gave_cards(seen.photo) for seen in review.looks(scan.keys))
    if scan.recount and not (review.counted and all(read)):
        raise IncompleteRecount


def _after(review: Review, scan: Scan) -> Holdings:
    return review.added if scan.recount else review.holdings + review.added


def _witness(review: Review, count: Count) -> Witness | None:
    card, example = count.card, review.shots[count.key].photo.example
    trusted = not example and card.family not in review.denied
    return (card.number, card.family) if trusted and card.number and card.family else None


def _lesson(transaction: Transaction, review: Review) -> Lesson:
    """The families that the counted cards prove, and the colours of their banners."""
    shown: dict[str, list[Witness]] = {}
    for count in review.counted:
        if witness := _witness(review, count):
            shown.setdefault(count.key, []).append(witness)
    earlier = [
        each for each in storage.unproven_families(transaction) if each[1] not in review.denied
    ]
    lesson = learn(review.catalog, list(shown.values()), earlier, vouched=review.vouched)
    cards = (count.card for count in review.counted)
    banners = {card.number: card.colour for card in cards if card.number and card.colour}
    return replace(lesson, catalog=lesson.catalog.with_banners(banners))


def _report(review: Review, scan: Scan, lesson: Lesson, outcome: Outcome | None) -> ScanReport:
    seen, counted = tuple(review.looks(scan.keys)), outcome if review.counted else None
    catalogs = review.catalog, lesson.catalog
    return ScanReport(seen, counted, *catalogs, lesson.unproven, repeats=tuple(review.repeats))


def _waits(seen: Reviewed) -> bool:
    return seen.asks or bool(seen.unread)


def _keep_shots(
    store: Store, editor: Editor, review: Review, scan: Scan, before: dict[str, Shot]
) -> None:
    """Store the photos: all those sent to a page, and any other that has a question."""
    files = {arrival.key: arrival.file for arrival in scan.arrivals}
    for seen in review.looks(review.shots):
        shot, old = seen.shot, before.get(seen.shot.key)
        if shot == old and (shot.album or not review.owner.id):
            continue
        sure_added = shot.counts and (shot.key in files or (old and old.taken_back))
        if sure_added and not shot.taken_back:
            shot = replace(shot, change=editor.change_id())
        if old is None:
            shot = replace(shot, shown=_waits(seen))
        name = printable(PurePath(shot.name).name)
        earlier = shot.photo.earlier and printable(PurePath(shot.photo.earlier).name)
        shot = replace(shot, photo=replace(shot.photo, name=name, earlier=earlier))
        storage.save_shot(editor, shot, review.owner)
        if shot.shown:
            storage.save_parts(editor, shot)
        if shot.shown and shot.may_hold_more and (file := files.get(shot.key)):
            with suppress(OSError):  # It is then not read again, and its cards still count.
                storage.originals(store).mkdir(exist_ok=True)
                shutil.copyfile(file, storage.original(store, shot.key))


def _keep_counts(editor: Editor, review: Review, before: dict[str, Shot]) -> None:
    for family in review.denied:
        storage.deny_family(editor, family)
    for key, shot in review.shots.items():
        if shot.apart and not (key in before and before[key].apart):
            storage.save_count(editor, key, None, None)
    for count in review.counted:
        unproven = review.shots[count.key].unproven.get(count.place)
        storage.save_count(editor, count.key, count.place, count.card.number, unproven)


def _named(scan: Scan) -> list[Count]:
    """The named cards, which teach the set even where an earlier photo has counted them."""
    named = (arrival for arrival in scan.arrivals if arrival.named)
    return [Count(each.key, 0, card, named=True) for each in named for card in each.photo.counted]
