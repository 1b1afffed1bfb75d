"""Opening an album's review and saving it as one change, for the terminal and the browser.

Photos are read and compared before the data file is locked. Importing this loads no OpenCV.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from collection.album import pictures
from collection.album.history import Blocked, revert_together
from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Triple
from collection.core.changes import Change, Kind, Outcome, Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.scan import storage
from collection.scan.review import THIS_CHANGE, Counted, Photo, Questions, Review
from collection.store import history
from collection.store.database import Store, StoreError
from collection.store.transaction import Editor, Transaction
from collection.vision.errors import ScannerMissing
from collection.vision.results import PhotoStatus

# A card's picture is replaced only by one with this much more detail.
BETTER_PICTURE = 1.25


@dataclass(frozen=True)
class Report:
    """What a scan or an answer did."""

    review: Review
    outcome: Outcome | None  # None where no card was counted
    catalogs: tuple[Catalog, Catalog]  # before and after
    unproven: Sequence[Triple] = ()
    due: Sequence[str] = ()  # the waiting photos to read again, with what was learnt


class _ChangedMeanwhile(Exception):
    """Another program has changed the album's photos since the review was opened."""


def check_scanner() -> None:
    """Refuse in words where OpenCV cannot load, as on Windows N. Call it before importing it."""
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        raise ScannerMissing(str(error)) from error


def open_review(store: Store, whose: OwnerRef, *, sorting: bool = False) -> Review:
    """Return the album's review or, with `sorting`, that of the photos of its sorting."""
    with store.reading() as transaction:
        return _review(transaction, transaction.owner_to_be(whose), sorting=sorting)


def _review(transaction: Transaction, owner: Owner, *, sorting: bool = False) -> Review:
    photos = (storage.sorting_photos if sorting else storage.album_photos)(transaction, owner)
    return Review(
        owner,
        transaction.holdings(owner),
        transaction.catalog(),
        {photo.key: photo for photo in photos},
        storage.witnesses(transaction),
        storage.dropped_designs(transaction),
        storage.version(transaction, owner),
    )


def record(
    store: Store,
    whose: OwnerRef,
    action: Callable[[Review], object],
    *,
    sorting: bool = False,
    dry_run: bool = False,
) -> Report:
    """Apply the action to the album's review, and save the result as one change.

    If another scan is saved in between, the action runs again on the new state.
    """
    while True:
        review = open_review(store, whose, sorting=sorting)
        action(review)
        evidence, outcome = review.evidence, review.outcome if review.counted else None
        report = Report(review, outcome, (review.catalog, evidence.catalog), evidence.unproven)
        adds_nothing = review.new and not review.counted and not review.taught
        if dry_run or (adds_nothing and not any(photo.shown for photo in review.photos.values())):
            return report
        try:
            with suppress(_ChangedMeanwhile):
                return _save(store, report)
        except StoreError:
            if adds_nothing and not any(photo.due for photo in review.new):
                return report  # On a full or read-only disk, only its questions are not kept.
            raise


def _save(store: Store, report: Report) -> Report:
    review = report.review
    names = (PurePath(p.name).name for p in review.new if p.info.status is PhotoStatus.READ)
    with store.changing(Kind.SCAN, ", ".join(names)) as editor:
        owner = editor.owner_or_new(review.owner.id or review.owner.name)
        holdings = editor.holdings(owner)
        recounts_other_cards = review.recount and holdings != review.holdings
        if storage.version(editor, owner) != review.version or recounts_other_cards:
            raise _ChangedMeanwhile
        review.owner, review.holdings, review.catalog = owner, holdings, editor.catalog()
        evidence = review.evidence
        _save_photos(store, editor, review)
        _save_pictures(editor, review)
        lessons = _save_samples(editor, review)
        for family in review.denied:
            storage.deny_family(editor, family)
        for design in (d for d, change in review.dropped.items() if change == THIS_CHANGE):
            storage.drop_design(editor, design)
        editor.set_catalog(evidence.catalog)
        outcome = None
        if review.counted or lessons or evidence.catalog != review.catalog:
            editor.touch(owner)
            outcome = replace(editor.set_holdings(owner, review.after), change=editor.change_id())
        _tidy(store, editor)
        due = _mark_due(store, editor, review, lessons)
    catalogs = review.catalog, evidence.catalog
    return Report(review, outcome if review.counted else None, catalogs, evidence.unproven, due)


def _save_photos(store: Store, editor: Editor, review: Review) -> None:
    for photo in review.photos.values():
        for view in photo.views:
            if view.lesson == THIS_CHANGE:
                view.lesson = editor.change_id()
    recount = editor.change_id() if review.recount else None
    storage.save_photos(editor, review.photos.values(), review.owner, recount)
    storage.save_counts(editor, review.photos.values())
    for photo in review.photos.values():
        if photo.original:
            with suppress(OSError):  # It is then not read again, and its cards still count.
                storage.write_waiting_file(store, photo.key, photo.original)


def _save_pictures(editor: Editor, review: Review) -> None:
    for misread in review.removed:
        pictures.drop_picture(editor, misread)  # It may show the card that was taken for it.
    best = pictures.picture_details(editor)
    for each in _best_first(review.counted):
        number, detail = each.card.number or 0, _detail(each)
        if each.card.whole and detail > BETTER_PICTURE * best.get(number, 0):
            stored = f"picture-{each.place}"
            if picture := each.card.picture or storage.part(editor, each.photo.key, stored):
                pictures.keep_picture(editor, number, detail, picture)
                best[number] = detail


def known_samples(transaction: Transaction, review: Review) -> dict[bytes, int | None]:
    """Map each sample of the set to its card, the oldest first, but for dropped designs."""
    from collection.vision.scan import samples_of_design

    rows = storage.samples(transaction)
    for design, change in review.dropped.items():
        wrong = set(samples_of_design(design, [row.data for row in rows]))
        rows = [row for row in rows if row.change_id >= change or row.data not in wrong]
    return {row.data: row.card for row in rows}


def _save_samples(editor: Editor, review: Review) -> list[Counted]:
    """Keep the first sample of each card in each design, and any named one.

    Return the cards that teach much: named ones, close-ups, and the first of a design.
    """
    if not (cards := _best_first([*review.counted, *review.taught])):
        return []
    from collection.vision.scan import samples_of_design

    known, lessons = known_samples(editor, review), []
    alike = {
        design: {known[s] for s in (samples_of_design(design, [*known]) if design else known)}
        for design in {each.card.design for each in cards}
    }
    for each in cards:
        card, sample, numbers = each.card, each.card.sample, alike[each.card.design]
        if each.as_read and not sample:
            sample = storage.part(editor, each.photo.key, f"sample-{each.place}")
        if not sample or sample in known or (card.number in numbers and not each.named):
            continue
        storage.save_sample(editor, card.number or 0, sample)
        if each.named or len(each.photo.views) == 1 or not numbers:
            lessons.append(each)
        numbers.add(card.number)
    return lessons


def _best_first(cards: Sequence[Counted]) -> list[Counted]:
    return sorted(cards, key=_detail, reverse=True)


def _detail(counted: Counted) -> int:
    """Return the card's length in its photo. Any real card's picture beats an example's."""
    quad = counted.card.quad
    length = max(math.dist(quad[1], corner) for corner in quad[::2])
    return 1 if counted.photo.info.example else round(length)


def _mark_due(store: Store, editor: Editor, review: Review, lessons: list[Counted]) -> list[str]:
    """Have the waiting photos read again with what was just learnt, and return their keys."""
    if not lessons:
        return []
    named = any(each.named for each in lessons)
    due = [
        photo.key
        for photo in storage.shown_photos(editor)
        if (photo.needs_lesson or photo.due or (named and photo.may_hold_more))
        and not (photo.taken_back or photo.key in review.just_read)
        and storage.waiting_file(store, photo.key).exists()
    ]
    storage.set_due(editor, due, 1)
    return due


def _tidy(store: Store, transaction: Transaction) -> None:
    """Put away the photos that are old or too many, unless they still ask something."""
    for album, keys in storage.stale_keys(transaction).items():
        if owner := transaction.owners_by_id().get(album):
            review = _review(transaction, owner)
            stale = (review.photos[key] for key in keys if key in review.photos)
            keys -= {photo.key for photo in stale if review.questions(photo)}
        storage.put_away(transaction, keys)
    storage.delete_unneeded(store, transaction)


def tidy(store: Store) -> None:
    with store.writing() as transaction:
        _tidy(store, transaction)


def put_away(store: Store, whose: OwnerRef, *, sorting: bool = False) -> None:
    """Drop the album's photos and their questions, but for those that are not read yet."""
    with store.writing() as transaction:
        review = _review(transaction, transaction.owner(whose), sorting=sorting)
        storage.put_away(transaction, review.photos)
        _tidy(store, transaction)


def album_of_photo(store: Store, key: str) -> int:
    with store.reading() as transaction:
        row = storage.find_row(transaction, key)
        if row and row.shown and (owner := transaction.owners_by_id().get(row.owner_id)):
            return owner.id
    raise FamillesError(_("This photo has been put away. Its sure cards are in the album."))


def take_back(store: Store, photo: Photo) -> int | None:
    """Revert every change that counted a card of this photo, as one. Return the new change."""
    if not photo.standing_changes:
        raise FamillesError(_("This scan was taken back."))
    return revert_together(store, photo.standing_changes).by


def check_revert(transaction: Transaction, change: Change) -> None:
    """Refuse a revert that would bring back scanned cards which have been counted again since."""
    undone = dict(history.effects_of(transaction, change).reverted)
    counted = storage.counted_cards(transaction) if undone else {}
    coming_back = {card for scan in undone if undone[scan] for card in counted.get(scan, ())}
    if not coming_back:
        return
    for number, effects in history.standing_after(transaction, change):
        scans = [number, *(scan for scan, reverted in effects.reverted if not reverted)]
        again = any(coming_back.intersection(counted.get(scan, ())) for scan in scans)
        if again and (later := history.change_numbered(transaction, number)):
            raise Blocked(later)


def report_on(store: Store, whose: OwnerRef, keys: Sequence[str]) -> tuple[Report, list[Questions]]:
    """Return what these photos, each recorded by itself, have brought together."""
    with store.reading() as transaction:
        review = _review(transaction, transaction.owner(whose))
        photos = [review.photos[key] for key in keys if key in review.photos]
        numbers = [number for photo in photos for number in photo.standing_changes]
        changes = [change for n in numbers if (change := history.change_numbered(transaction, n))]
    added = sum((photo.counted for photo in photos), Holdings())
    catalog, after = review.catalog, review.holdings
    learnt = {family for change in changes for family in change.catalog[1].confirmed}
    known = {family: real for family, real in catalog.confirmed.items() if family not in learnt}
    only = numbers[0] if len(numbers) == 1 else None
    outcome = Outcome(review.owner, after.beyond(added), after, catalog, change=only)
    report = Report(
        review, outcome if added else None, (replace(catalog, confirmed=known), catalog)
    )
    return report, list(map(review.questions, photos))
