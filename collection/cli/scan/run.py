"""A scan in the terminal: progress, questions, outlined photos, and the report."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from collection.album.messages import assumption_note
from collection.cli import terminal
from collection.cli.context import open_store
from collection.cli.parsing.usage import WrongUsage
from collection.cli.scan.questions import ask_about
from collection.cli.scan.report import lesson_request, offer_lines, photo_lines, report_lines
from collection.core.changes import Owner
from collection.core.language import _
from collection.core.steps import UNDO, Line
from collection.scan import messages as words
from collection.scan.opening import open_review
from collection.scan.outlined import outlined_paths, save_outlined, save_sorted
from collection.scan.reading import examples, photos_at, read_all, read_named
from collection.scan.recording import Arrival, Scan, record_scan, rehearse_scan, review_scan
from collection.scan.review import IncompleteRecount, Reviewed, ScanReport
from collection.scan.shots import Shot
from collection.scan.sorted import SortedPhoto
from collection.scan.sorting import sort_photos
from collection.scan.waiting import read_due
from collection.store.database import Store
from collection.vision.results import PhotoStatus, ScannedPhoto, Taught, Teaching


@dataclass(frozen=True)
class ScanOptions:
    owner: str | None
    card: int | None
    dry_run: bool
    again: bool
    recount: bool
    annotate: Path | None
    force: bool
    as_json: bool

    @property
    def asks(self) -> bool:
        return terminal.interactive() and not self.as_json and not self.dry_run

    def tell(self, lines: Sequence[Line], *, trouble: bool = False) -> None:
        (terminal.note if self.as_json or trouble else terminal.say)(lines)


def run_scan(paths: list[Path], options: ScanOptions) -> bool:
    """Scan, ask, record and report. False if a photo failed, or no card was seen at all."""
    store, sources = open_store(), photos_at(paths)
    if options.card is not None and len(sources) > 1:
        raise WrongUsage(_("--is takes one photo, of one card."))
    targets = outlined_paths(sources, options.annotate, force=options.force)
    owner = open_review(store, options.owner).owner  # A bad name is refused before the wait.
    scan, lesson = Scan(options.owner, again=options.again, recount=options.recount), None
    if options.card is None:
        with _progress(len(sources)) as advance:
            scan.arrivals = read_all(store, sources, advance)
    else:
        lesson = read_named(store, sources[0], options.card)
        scan.arrivals = [Arrival(lesson.photo, named=True)]
    if options.asks:
        ask_about(store, scan, scan.keys)
    review = review_scan(store, scan)
    reviews = review.looks(scan.keys)
    saved = save_outlined([seen.photo for seen in reviews], targets, force=options.force)
    try:
        report = (rehearse_scan if options.dry_run else record_scan)(store, scan)
    except IncompleteRecount:
        _show_photos(reviews, owner, options)
        if options.as_json:
            terminal.emit_json(_document([seen.photo for seen in reviews], None))
        raise
    _show_photos(report.reviews, owner, options)
    options.tell([*offer_lines(review, scan.keys), *report_lines(report), *saved])
    if lesson and not options.dry_run:
        mistaken = report.outcome and lesson.result in (Taught.NOT_ON_CARD, Taught.OTHER_NUMBER)
        options.tell([*words.teaching_in_words(lesson), *([UNDO] if mistaken else [])])
    if not lesson and _needs_a_lesson(report.reviews):
        options.tell(lesson_request(owner))
    waiting = _read_again(store, report.due, options)
    if options.as_json:
        terminal.emit_json(_document(report.photos, report) | _lesson_keys(lesson, waiting))
    return _went_well(report.photos)


def run_sort(paths: list[Path], options: ScanOptions) -> bool:
    """Say which cards go in the deck. False if a photo failed, or no card was seen at all."""
    store, sources = open_store(), photos_at(paths)
    targets = outlined_paths(sources, options.annotate, force=options.force)
    owner = sort_photos(store, options.owner, []).owner  # An unknown album is refused at once.
    with _progress(len(sources)) as advance:
        photos = [arrival.photo for arrival in read_all(store, sources, advance)]
    sorting = sort_photos(store, options.owner, [Shot(photo) for photo in photos])
    saved = save_sorted(sorting.photos, targets, force=options.force)
    for photo, each in zip(photos, sorting.photos, strict=True):
        lines = [words.named_summary(photo), *(f"  {line}" for line in words.sorted_lines(each))]
        options.tell(lines, trouble=bool(photo.error))
    hint = _("To see it on the photos, add --annotate and a folder.")
    options.tell(
        [*words.sorting_lines(sorting), *assumption_note(sorting.catalog), *(saved or [hint])]
    )
    if _needs_a_lesson([each.shot for each in sorting.photos]):
        options.tell(lesson_request(owner))
    if options.as_json:
        sorted_photos = list(map(_sorted_json, sorting.photos))
        more = {"photos": sorted_photos, "to_find": sorting.to_find.copies()}
        terminal.emit_json(_document([], None) | more)
    return _went_well(photos)


def scan_examples(store: Store) -> None:
    """The first step of `familles demo`."""
    sources = examples()
    with _progress(len(sources)) as advance:
        report = record_scan(store, Scan(None, read_all(store, sources, advance)))
    terminal.say([*map(words.named_summary, report.photos), *report_lines(report)])


def _read_again(store: Store, due: Sequence[str], options: ScanOptions) -> list[int]:
    """Read the waiting photos with what was just learnt. Returns the cards that wait for a yes."""
    if not due:
        return []
    with _progress(len(due)) as advance:
        for key in due:
            read_due(store, key)
            advance()
    review = open_review(store, options.owner)
    own = [key for key in due if key in review.shots]
    for seen in review.looks(own):
        line = _("{name}, read again: {summary}")
        options.tell([line.format(name=seen.photo.name, summary=words.photo_summary(seen.photo))])
    if not options.asks:
        options.tell(offer_lines(review, own))
        return review.offer(own)[0].copies()
    scan = Scan(options.owner)
    ask_about(store, scan, own)
    if scan.answers:
        terminal.say(report_lines(record_scan(store, scan)))
    return []


def _needs_a_lesson(batch: Sequence[Reviewed | Shot]) -> bool:
    """Whether to ask for a close-up. A stray picture of no card says nothing of the set."""
    with_cards = [each for each in batch if each.photo.cards]
    return any(each.wants_lesson for each in with_cards or batch)


def _went_well(photos: Sequence[ScannedPhoto]) -> bool:
    statuses = {photo.status for photo in photos}
    return PhotoStatus.FAILED not in statuses and statuses != {PhotoStatus.NO_CARDS}


def _show_photos(reviews: Sequence[Reviewed], owner: Owner, options: ScanOptions) -> None:
    for seen in reviews:
        options.tell(photo_lines(seen, owner), trouble=bool(seen.photo.error))


def _document(photos: Sequence[ScannedPhoto], report: ScanReport | None) -> dict[str, object]:
    outcome = report.outcome if report and not report.dry_run else None
    return {
        "photos": list(map(_photo_json, photos)),
        "added": outcome.added.copies() if outcome else [],
        "removed": outcome.removed.copies() if outcome else [],
    }


def _photo_json(photo: ScannedPhoto) -> dict[str, object]:
    return photo.to_json() | ({"error": words.photo_summary(photo)} if photo.error else {})


def _lesson_keys(lesson: Teaching | None, waiting: list[int]) -> dict[str, object]:
    taught = {"taught": lesson.result.value} if lesson and lesson.photo.cards else {}
    return {**taught, **({"waiting": waiting} if waiting else {})}


def _sorted_json(each: SortedPhoto) -> dict[str, object]:
    keep = {place: family is not None for place, family in each.marks.items()}
    cards = [
        card.to_json() | {"keep": keep.get(at)} for at, card in enumerate(each.shot.photo.cards)
    ]
    return _photo_json(each.shot.photo) | {"cards": cards}


@contextmanager
def _progress(photos: int) -> Iterator[Callable[[], object]]:
    if photos < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = (_("Reading the photos"), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=terminal.console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=photos)
        yield lambda: bar.advance(task)
