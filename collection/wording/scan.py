"""What a scan found, in words."""

from collections import Counter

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
        name=quoted(photo.earlier or ""),
        cards=cards_in_words(Counter(card.number or 0 for card in photo.retaken)),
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
