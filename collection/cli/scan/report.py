"""What a scan found, and what is left to do about it, as commands."""

from collections.abc import Iterator, Sequence

from collection.album.messages import assumption_news, outcome_lines
from collection.cli.context import command_line
from collection.core.cards import Holdings
from collection.core.changes import Owner
from collection.core.language import _, ngettext
from collection.core.steps import Line
from collection.scan.messages import (
    advice,
    close_up_request,
    doubt_in_words,
    examples_note,
    learnt_in_words,
    mirror_note,
    named_summary,
    offer_in_words,
    repeats_in_words,
    retake_in_words,
    stand_in_note,
    unproven_in_words,
)
from collection.scan.review import Review, Reviewed, ScanReport
from collection.vision.results import PhotoStatus


def photo_lines(seen: Reviewed, owner: Owner) -> list[str]:
    """One photo's summary, then what is left to do about it."""
    return [named_summary(seen.photo), *(f"  {line}" for line in _remarks(seen, owner))]


def offer_lines(review: Review, keys: Sequence[str]) -> list[str]:
    """The cards that wait for a yes, for whoever was not asked."""
    offered, typed = review.offer(keys)
    lines = offer_in_words(offered, typed) if offered else []
    if missing := offered - typed:
        message = _("To add the missing ones: {command}")
        lines.append(message.format(command=_adding(missing, review.owner)))
    return lines


def lesson_request(owner: Owner) -> list[str]:
    command = command_line("scan", _("PHOTO"), "--is", _("NUMBER"), owner=owner)
    return [close_up_request(), _("Then: {command}").format(command=command)]


def report_lines(report: ScanReport) -> Iterator[Line]:
    """What changed, after the lines of each photo."""
    if any(photo.status is PhotoStatus.ALREADY_SCANNED for photo in report.photos):
        yield _("To count a photo a second time, add --again.")
    yield from repeats_in_words(report)
    if report.outcome is None:
        yield _("Nothing was changed.")
        return
    yield from outcome_lines(report.outcome, dry_run=report.dry_run)
    unread = any(seen.unread or seen.doubtful for seen in report.reviews)
    if report.outcome.removed and unread and not report.dry_run:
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


def _remarks(seen: Reviewed, owner: Owner) -> Iterator[str]:
    if seen.photo.status is not PhotoStatus.READ:
        return
    yield from mirror_note(seen.photo)
    yield from stand_in_note(seen.photo)
    if seen.retaken:
        yield retake_in_words(seen)
        message = _("Without --again they are not added. If they are other copies: {command}")
        yield message.format(command=_adding(seen.cards_at(seen.retaken), owner))
    if seen.doubtful:
        yield from (doubt_in_words(seen.photo.cards[place]) for place in seen.doubtful)
        yield ngettext(
            "It was not added. If the number is right: {command}",
            "They were not added. If the numbers are right: {command}",
            len(seen.doubtful),
        ).format(command=_adding(seen.cards_at(seen.doubtful), owner))
    yield from advice(seen)


def _adding(cards: Holdings, owner: Owner) -> str:
    return command_line("collection", "add", *cards.copies(), owner=owner)
