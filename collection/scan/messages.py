"""What a scan found, in words."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from collection.core.cards import Holdings, cards_in_words, families_in_words, family_label
from collection.core.catalog import Family, Triple
from collection.core.colours import colour_name
from collection.core.language import N_, _, ngettext
from collection.core.text import quoted
from collection.scan.review import Reviewed, ScanReport
from collection.scan.sorted import SortedPhoto, Sorting
from collection.vision.results import (
    Doubt,
    Hindrance,
    PhotoStatus,
    ScannedPhoto,
    Sighting,
    Taught,
    Teaching,
    Verdict,
)

_ADVICE = {
    Hindrance.SMALL: N_("Come closer, or put fewer cards in the photo."),
    Hindrance.GLARE: N_("There may be glare: turn off the flash, or move away from the lamp."),
    Hindrance.DARK: N_("The photo is dark: add some light."),
    Hindrance.BLUR: N_("The photo is blurred: hold still, and tap the screen to focus."),
    Hindrance.HIDDEN: N_(
        "The cause is not clear. Try again with every number in sight, or type those cards."
    ),
}
_LESSONS = {
    Taught.LEARNT: N_("The scanner has learnt what your cards look like from card {card}."),
    Taught.NOT_ON_CARD: N_(
        "The number {card} was not seen on this card, so it teaches the scanner nothing. "
        "Check the number, or try a close-up of another card."
    ),
    Taught.OTHER_NUMBER: N_(
        "{card} is on this card, but does not seem to be its own number, so it teaches the "
        "scanner nothing. Check the number."
    ),
    Taught.NO_OUTLINE: N_(
        "The edges of card {card} were not seen, so it teaches the scanner nothing. "
        "Try another card, whole, on a plain table."
    ),
    Taught.NOT_OF_THE_SET: N_("Example photos and stand-ins teach the scanner nothing."),
}


def photo_summary(photo: ScannedPhoto) -> str:
    """`14 cards seen, 12 read.`, or why the photo brings nothing."""
    if photo.error:
        return str(photo.error)
    if photo.status is PhotoStatus.ARRIVED:
        return _("Reading the photo…")
    if photo.status is PhotoStatus.NO_CARDS:
        return _("No card was seen.")
    if photo.status is PhotoStatus.ALREADY_SCANNED:
        return _("Already scanned, as {name}.").format(name=quoted(photo.earlier or ""))
    return _tally(photo.cards)


def _tally(cards: Sequence[Sighting]) -> str:
    count, read = len(cards), sum(card.is_read for card in cards)
    return _("{seen}, {read}.").format(
        seen=ngettext("{count} card seen", "{count} cards seen", count).format(count=count),
        read=ngettext("{count} read", "{count} read", read).format(count=read),
    )


def named_summary(photo: ScannedPhoto) -> str:
    return _("{name}: {summary}").format(name=photo.name, summary=photo_summary(photo))


def batch_summary(photos: Sequence[ScannedPhoto]) -> list[str]:
    """The cards of photos that were chosen together, then each photo that brought none."""
    read = [photo for photo in photos if photo.status is PhotoStatus.READ]
    count = ngettext("{count} photo", "{count} photos", len(read)).format(count=len(read))
    tally = _tally([card for photo in read for card in photo.cards])
    together = [_("{name}: {summary}").format(name=count, summary=tally)] if read else []
    return [*together, *(named_summary(p) for p in photos if p.status is not PhotoStatus.READ)]


def advice(seen: Reviewed) -> list[str]:
    """For the two commonest reasons why its cards were not read.

    Where nothing is read of a set that is not known, the photo may well be a good one.
    """
    cards = seen.photo.cards
    if not seen.set_is_known and not any(card.is_read for card in cards):
        return []
    reasons = Counter(cards[at].hindrance or Hindrance.HIDDEN for at in seen.unread)
    return [_(_ADVICE[reason]) for reason, _count in reasons.most_common(2)]


def mirror_note(photo: ScannedPhoto) -> list[str]:
    return [_("This photo is mirrored, and was read the other way round.")] * photo.mirrored


def close_up_request() -> str:
    return _(
        "The scanner may not know these cards yet. Show it one: photograph a single card, "
        "whole and from close up, and give its number."
    )


def teaching_in_words(lesson: Teaching) -> list[str]:
    cards = lesson.photo.cards
    lines = [_(_LESSONS[lesson.result]).format(card=card.number) for card in cards]
    if lesson.own_number:
        lines.append(_("This may be card {card}.").format(card=lesson.own_number))
    return lines


def offer_in_words(offered: Holdings, typed: Holdings) -> list[str]:
    lines = [
        ngettext(
            "This card is read, and not added: {cards}.",
            "These cards are read, and not added: {cards}.",
            offered.total,
        ).format(cards=cards_in_words(offered))
    ]
    return lines + typed_note(typed, offered)


def typed_note(typed: Holdings, among: Container[int | None]) -> list[str]:
    message = _("Already in the album, perhaps typed meanwhile: {cards}.")
    cards = {card: copies for card, copies in typed.items() if card in among}
    return [message.format(cards=cards_in_words(cards))] if cards else []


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


def retake_in_words(seen: Reviewed) -> str:
    return ngettext(
        "This card was also in {name}: {cards}.",
        "These cards were also in {name}: {cards}.",
        len(seen.retaken),
    ).format(
        name=quoted(seen.photo.earlier or ""), cards=cards_in_words(seen.cards_at(seen.retaken))
    )


def repeats_in_words(report: ScanReport) -> list[str]:
    message = _("Card {card} was counted in {name}, and is not added again.")
    return [
        message.format(card=each.count.card.number, name=quoted(each.counted_in))
        for each in report.repeats
    ]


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


def mark_in_words(family: Family | None) -> list[str]:
    """What is written on a sorted card, line by line."""
    return [_("keep"), family_label(family.cards)] if family else [_("put aside")]


def sorted_lines(photo: SortedPhoto) -> Iterator[str]:
    for family, cards in photo.kept.items():
        label = family_label(family.cards)
        if family.colour_confirmed:
            label += f" ({colour_name(family.colour, feminine=True)})"
        message = _("Keep, for family {family}: {cards}.")
        yield message.format(family=label, cards=cards_in_words(Counter(cards)))
    if photo.aside:
        yield _("Put aside: {cards}.").format(cards=cards_in_words(Counter(photo.aside)))
    if photo.unread:
        yield ngettext(
            "{count} card was not read: sort it by hand.",
            "{count} cards were not read: sort them by hand.",
            photo.unread,
        ).format(count=photo.unread)


def sorting_lines(sorting: Sorting) -> Iterator[str]:
    if not sorting.deck.families:
        yield _("No family is complete yet, so there is no card to keep.")
    elif sorting.to_find:
        yield _("Still to find for the deck: {cards}.").format(
            cards=cards_in_words(sorting.to_find)
        )
    else:
        yield _("Every card of the deck is in these photos.")
    if sorting.not_in_album:
        message = _("Not in the album, and so not in the deck: {cards}.")
        yield message.format(cards=cards_in_words(sorting.not_in_album))
