"""What a scan found, in words. Only `photo_lines` and `report_lines` name commands."""

from collections import Counter
from collections.abc import Iterable, Iterator

from collection.cards.catalog import Triple
from collection.cards.scan.sightings import (
    Doubt,
    Hindrance,
    PhotoStatus,
    ScannedPhoto,
    ScanReport,
    Sighting,
    Verdict,
)
from collection.wording.album import outcome_lines
from collection.wording.catalog import assumption_lines
from collection.wording.errors.scan import photo_error
from collection.wording.language import N_, _, ngettext
from collection.wording.phrases import cards_in_words, families_in_words, family_label, quoted

_ADVICE = {
    Hindrance.SMALL: N_("Come closer, or put fewer cards in the photo."),
    Hindrance.GLARE: N_("There may be glare: turn off the flash, or move away from the lamp."),
    Hindrance.DARK: N_("The photo is dark: add some light."),
    Hindrance.BLUR: N_("The photo is blurred: hold still, and tap the screen to focus."),
    Hindrance.HIDDEN: N_(
        "The cause is not clear. Try again with every number in sight, or type those cards."
    ),
}


def photo_summary(photo: ScannedPhoto) -> str:
    """`14 cards seen, 12 read.`, or why the photo brings nothing."""
    if photo.error:
        return photo_error(photo.error)
    if photo.status is PhotoStatus.NO_CARDS:
        return _("No card was seen. Lay the cards face up, and photograph them from above.")
    if photo.status is PhotoStatus.ALREADY_SCANNED:
        return _("Already scanned, as {name}.").format(name=quoted(photo.earlier or ""))
    count = len(photo.cards)
    read = len(photo.having(Verdict.SURE) + photo.having(Verdict.STAND_IN) + photo.retaken)
    return _("{seen}, {read}.").format(
        seen=ngettext("{count} card seen", "{count} cards seen", count).format(count=count),
        read=ngettext("{count} read", "{count} read", read).format(count=read),
    )


def advice(photo: ScannedPhoto) -> list[str]:
    """For the two commonest reasons why its cards were not read."""
    reasons = Counter(card.hindrance for card in photo.cards if card.hindrance)
    return [_(_ADVICE[reason]) for reason, _count in reasons.most_common(2)]


def stand_in_note(photo: ScannedPhoto) -> list[str]:
    count = len(photo.having(Verdict.STAND_IN))
    message = ngettext(
        "{count} printed stand-in was left out.", "{count} printed stand-ins were left out.", count
    )
    return [message.format(count=count)] if count else []


def doubt_in_words(card: Sighting) -> str:
    if card.doubt is Doubt.CONTRADICTS:
        message = _("Card {card} seems to show family {family}, but other cards say otherwise.")
    elif card.doubt is Doubt.TWIN:
        message = _("This {card} may be a second copy, or the other end of a card already counted.")
    elif card.family:
        message = _("This may be card {card}, of family {family}.")
    else:
        message = _("This may be card {card}.")
    return message.format(card=card.number, family=family_label(card.family or ()))


def retake_in_words(photo: ScannedPhoto) -> str:
    return _("These cards were also in {name}: {cards}.").format(
        name=quoted(photo.earlier or ""), cards=cards_in_words(_numbers(photo.retaken))
    )


def unproven_in_words(family: Triple) -> str:
    return _(
        "One card shows family {family}, but families are assumed to be 1-2-3, 4-5-6 and so on."
    ).format(family=family_label(family))


def learnt_in_words(report: ScanReport) -> list[str]:
    learnt = sorted(set(report.catalog_after.confirmed) - set(report.catalog_before.confirmed))
    count = len(learnt)
    if report.dry_run:
        message = ngettext("Would confirm family {list}.", "Would confirm families {list}.", count)
    else:
        message = ngettext(
            "The cards confirm family {list}.", "The cards confirm families {list}.", count
        )
    return [message.format(list=families_in_words(learnt))] if learnt else []


def examples_note() -> str:
    return _("The example photos are synthetic: they teach nothing about the real families.")


def photo_lines(photo: ScannedPhoto, *, asked: bool = False) -> list[str]:
    """For the terminal: one photo's summary, then what is left to do about it."""
    summary = _("{name}: {summary}").format(name=photo.name, summary=photo_summary(photo))
    return [summary, *(f"  {line}" for line in _remarks(photo, asked))]


def report_lines(report: ScanReport) -> Iterator[str]:
    """For the terminal: what changed, after the lines of each photo."""
    if any(photo.status is PhotoStatus.ALREADY_SCANNED for photo in report.photos):
        yield _("To count a photo a second time, add --again.")
    if report.outcome is None:
        yield _("Nothing was changed.")
        return
    yield from outcome_lines(report.outcome, dry_run=report.dry_run)
    if report.outcome.removed and not report.dry_run and any(map(_has_unread, report.photos)):
        message = _("Cards that were not read are missing from this recount. To go back: {command}")
        yield message.format(command="familles collection undo")
    yield from learnt_in_words(report)
    if not report.dry_run:
        yield from assumption_lines(report.catalog_before, report.catalog_after)
    for family in report.unproven[:1]:
        yield unproven_in_words(family)
        command = "familles catalog family " + " ".join(map(str, family))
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
    return "familles collection add " + " ".join(map(str, _numbers(cards).elements()))


def _numbers(cards: Iterable[Sighting]) -> Counter[int]:
    return Counter(sorted(card.number for card in cards if card.number))
