"""What a scan found, and what is left to do about it, as commands."""

from collections.abc import Iterable, Iterator

from collection.cards.scan.sightings import (
    Doubt,
    PhotoStatus,
    ScannedPhoto,
    ScanReport,
    Sighting,
    Verdict,
)
from collection.cards.steps import Line
from collection.cli.context import command_line
from collection.wording.album import outcome_lines
from collection.wording.catalog import assumption_news
from collection.wording.language import _, ngettext
from collection.wording.scan import (
    advice,
    doubt_in_words,
    examples_note,
    learnt_in_words,
    photo_summary,
    retake_in_words,
    stand_in_note,
    unproven_in_words,
)


def photo_lines(photo: ScannedPhoto, *, asked: bool = False) -> list[str]:
    """One photo's summary, then what is left to do about it."""
    summary = _("{name}: {summary}").format(name=photo.name, summary=photo_summary(photo))
    return [summary, *(f"  {line}" for line in _remarks(photo, asked))]


def report_lines(report: ScanReport) -> Iterator[Line]:
    """What changed, after the lines of each photo."""
    if any(photo.status is PhotoStatus.ALREADY_SCANNED for photo in report.photos):
        yield _("To count a photo a second time, add --again.")
    if report.outcome is None:
        yield _("Nothing was changed.")
        return
    yield from outcome_lines(report.outcome, dry_run=report.dry_run)
    if report.outcome.removed and not report.dry_run and any(map(_has_unread, report.photos)):
        message = _("Cards that were not read are missing from this recount. To go back: {command}")
        yield message.format(command=command_line("collection", "undo"))
    yield from learnt_in_words(report)
    if not report.dry_run:
        yield from assumption_news(report.catalog_before, report.catalog_after)
    for family in report.unproven[:1]:
        yield unproven_in_words(family)
        command = command_line("catalog", "family", *family)
        yield _("If that is what it says: {command}").format(command=command)
    if any(photo.example for photo in report.photos):
        yield examples_note()


def _remarks(photo: ScannedPhoto, asked: bool) -> Iterator[str]:
    if photo.status is not PhotoStatus.READ:
        return
    yield from stand_in_note(photo)
    if photo.retaken:
        yield retake_in_words(photo)
    if photo.retaken and not asked:
        message = _("Without --again they are not added. If they are other copies: {command}")
        yield message.format(command=_adding(photo.retaken))
    if doubtful := [card for card in photo.cards if card.doubt not in (None, Doubt.RETAKE)]:
        yield from map(doubt_in_words, doubtful)
        yield ngettext(
            "It was not added. If the number is right: {command}",
            "They were not added. If the numbers are right: {command}",
            len(doubtful),
        ).format(command=_adding(doubtful))
    yield from advice(photo)


def _has_unread(photo: ScannedPhoto) -> bool:
    unread = photo.having(Verdict.UNREADABLE) + photo.having(Verdict.DOUBTFUL)
    return photo.status is PhotoStatus.READ and len(unread) > len(photo.retaken)


def _adding(cards: Iterable[Sighting]) -> str:
    return command_line("collection", "add", *sorted(card.number or 0 for card in cards))
