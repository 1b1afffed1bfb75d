"""A scan in the terminal: progress, questions, outlined photos, and the report."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from collection.actions.scan.outlined import outlined_paths, save_outlined
from collection.actions.scan.recording import (
    examples,
    photos_at,
    record_scan,
    rehearse_scan,
    start_scan,
)
from collection.actions.scan.review import Scan
from collection.cards.scan.errors import IncompleteRecount
from collection.cards.scan.sightings import PhotoStatus, ScannedPhoto, ScanReport
from collection.cli import terminal
from collection.cli.context import open_store
from collection.cli.scan.questions import ask_about
from collection.cli.scan.report import photo_lines, report_lines
from collection.store.database import Store
from collection.wording.language import _
from collection.wording.scan import photo_summary


@dataclass(frozen=True)
class ScanOptions:
    owner: str | None
    dry_run: bool
    again: bool
    recount: bool
    annotate: Path | None
    force: bool
    as_json: bool


def run_scan(paths: list[Path], options: ScanOptions) -> bool:
    """False if a photo failed, or no card was seen at all."""
    store, sources = open_store(), photos_at(paths)
    targets = outlined_paths(sources, options.annotate, force=options.force)
    with _progress(len(sources)) as advance:
        scan = start_scan(
            store,
            options.owner,
            sources,
            again=options.again,
            recount=options.recount,
            previews=bool(targets),
            after_each=advance,
        )
    if asked := terminal.interactive() and not options.as_json and not options.dry_run:
        ask_about(store, scan)
    saved = save_outlined(scan.photos, targets, force=options.force)
    report = _finish(store, scan, options)
    _show_photos(report.photos, as_json=options.as_json, asked=asked)
    if options.as_json:
        terminal.emit_json(_document(report.photos, report))
    (terminal.note if options.as_json else terminal.say)([*report_lines(report), *saved])
    statuses = {photo.status for photo in report.photos}
    return PhotoStatus.FAILED not in statuses and statuses != {PhotoStatus.NO_CARDS}


def scan_examples(store: Store) -> None:
    """The first step of `familles demo`."""
    sources = examples()
    with _progress(len(sources)) as advance:
        report = record_scan(store, start_scan(store, None, sources, after_each=advance))
    _show_photos(report.photos, as_json=False)
    terminal.say(report_lines(report))


def _finish(store: Store, scan: Scan, options: ScanOptions) -> ScanReport:
    try:
        return (rehearse_scan if options.dry_run else record_scan)(store, scan)
    except IncompleteRecount:
        _show_photos(tuple(scan.photos), as_json=options.as_json)
        if options.as_json:
            terminal.emit_json(_document(tuple(scan.photos), None))
        raise


def _show_photos(photos: tuple[ScannedPhoto, ...], *, as_json: bool, asked: bool = False) -> None:
    for photo in photos:
        (terminal.note if as_json or photo.error else terminal.say)(photo_lines(photo, asked=asked))


def _document(photos: tuple[ScannedPhoto, ...], report: ScanReport | None) -> dict[str, object]:
    outcome = report.outcome if report and not report.dry_run else None
    return {
        "photos": [
            photo.to_json() | ({"error": photo_summary(photo)} if photo.error else {})
            for photo in photos
        ],
        "added": outcome.added.copies() if outcome else [],
        "removed": outcome.removed.copies() if outcome else [],
    }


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
