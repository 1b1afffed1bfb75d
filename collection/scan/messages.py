"""What a scan found, in words."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from collection.album.messages import assumption_news
from collection.core.cards import Holdings, cards_in_words, families_in_words, family_label
from collection.core.catalog import Family, Triple
from collection.core.colours import colour_name
from collection.core.errors import Line
from collection.core.language import N_, _, ngettext
from collection.core.text import quoted
from collection.scan.recording import Report
from collection.scan.review import Questions, View
from collection.scan.sorting import SortedPhoto, Sorting
from collection.vision.results import (
    Doubt,
    Hindrance,
    PhotoStatus,
    ScannedPhoto,
    Taught,
    Teaching,
    Verdict,
)

_ADVICE = {
    Hindrance.SMALL: N_("Come closer, or put fewer cards in the photo."),
    Hindrance.GLARE: N_("There may be glare: turn off the flash, or move away from the lamp."),
    Hindrance.DARK: N_("The photo is dark: add some light."),
    Hindrance.BLUR: N_("The photo is blurred: hold still, and tap the screen to focus."),
    Hindrance.HIDDEN: N_("Try again with every number in sight, or type those cards."),
    Hindrance.UNKNOWN_DESIGN: N_("The scanner does not know these cards yet."),
}
_LESSONS = {
    Taught.LEARNT: N_("The scanner has learnt your cards from card {card}."),
    Taught.NOT_ON_CARD: N_("{card} was not seen on this card. Check the number."),
    Taught.OTHER_NUMBER: N_("{card} does not seem to be this card's own number. Check it."),
    Taught.NO_OUTLINE: N_("The card's edges were not seen. Try another, on a plain table."),
    Taught.NOT_OF_THE_SET: N_("Example photos and stand-ins teach the scanner nothing."),
}


def photo_summary(photo: ScannedPhoto) -> str:
    """Return `14 cards seen, 12 read.`, or why the photo brings nothing."""
    if photo.error:
        return str(photo.error)
    if photo.status is PhotoStatus.ARRIVED:
        return _("Reading the photo…")
    if photo.status is PhotoStatus.NO_CARDS:
        return _("No card was seen.")
    if photo.status is PhotoStatus.ALREADY_SCANNED:
        return _("Already scanned, as {name}.").format(name=_file_name(photo.earlier))
    count, read = len(photo.cards), sum(card.is_read for card in photo.cards)
    if read == count:
        return ngettext("{count} card read.", "{count} cards read.", count).format(count=count)
    seen = ngettext("{count} card seen", "{count} cards seen", count).format(count=count)
    if not read and any(card.number for card in photo.cards):  # The numbers follow, as questions.
        return f"{seen}."
    so_many = ngettext("{count} read", "{count} read", read).format(count=read)
    return _("{seen}, {read}.").format(seen=seen, read=so_many)


def _file_name(path: str | None) -> str:
    return quoted(PurePath(path or "").name)


def about(name: str, text: str) -> str:
    return _("{name}: {summary}").format(name=name, summary=text)


def named_summary(photo: ScannedPhoto) -> str:
    return about(photo.name, photo_summary(photo))


def open_questions(questions: Questions) -> Iterator[str]:
    """Yield a line for each kind of card that waits for an answer."""
    if questions.guessed:
        yield unknown_cards()
    if questions.retaken:
        yield retake_in_words(questions)
    if questions.unlike:
        yield unlike_in_words(questions)
    not_added = (at for at in questions.doubtful if not questions.photo.views[at].count)
    if doubtful := questions.cards_at(not_added):
        yield _("Not sure, and not added: {cards}.").format(cards=cards_in_words(doubtful))
    if offered := questions.cards_at(questions.offered):
        yield offer_in_words(offered)
    yield from map(unproven_in_words, questions.families[:1])


def unknown_cards() -> str:
    return _(_ADVICE[Hindrance.UNKNOWN_DESIGN])


def number_request() -> str:
    return _("What is this card's number? The scanner will learn from it.")


def removal_warning(removed: Holdings, unread: int) -> str:
    said = ngettext(
        "This recount would remove card {cards}.",
        "This recount would remove cards {cards}.",
        removed.total,
    ).format(cards=cards_in_words(removed))
    caveat = ngettext("{count} card was not read.", "{count} cards were not read.", unread)
    return f"{said} {caveat.format(count=unread)}" if unread else said


def remarks(questions: Questions) -> Iterator[str]:
    """Yield what else there is to know about a photo, and the likeliest reason for unread cards."""
    photo = questions.scanned
    if photo.mirrored:
        yield _("This photo is mirrored, and was read the other way round.")
    if count := len(photo.having(Verdict.STAND_IN)):
        yield ngettext(
            "{count} printed stand-in was left out.",
            "{count} printed stand-ins were left out.",
            count,
        ).format(count=count)
    reasons = Counter(photo.cards[at].hindrance or Hindrance.HIDDEN for at in questions.unread)
    for reason, _count in reasons.most_common(1) if not questions.guessed else ():
        yield _(_ADVICE[reason])


def teaching_in_words(lesson: Teaching) -> list[str]:
    lines = [_(_LESSONS[lesson.result]).format(card=card.number) for card in lesson.photo.cards]
    if lesson.own_number:
        lines.append(_("This may be card {card}.").format(card=lesson.own_number))
    return [" ".join(lines)] if lines else []


def offer_in_words(offered: Holdings) -> str:
    return _("Read, and not added: {cards}.").format(cards=cards_in_words(offered))


def typed_note(typed: Holdings) -> list[str]:
    message = _("Already in the album, perhaps typed meanwhile: {cards}.")
    return [message.format(cards=cards_in_words(typed))] if typed else []


def doubt_in_words(view: View) -> str:
    card = view.seen
    if view.count:
        said = _("This was added as card {card}, perhaps wrongly.").format(card=view.count.number)
        read_again = _("This may be card {card}.").format(card=card.number)
        return said if card.number == view.count.number else f"{said} {read_again}"
    if card.doubt is Doubt.CONTRADICTS:
        message = _("Card {card} seems to show family {family}, but other cards say otherwise.")
    elif card.doubt is Doubt.TWIN:
        message = _("This {card} may be the other end of a card that is already counted.")
    else:
        message = _("This may be card {card}.")
    return message.format(card=card.number, family=family_label(card.family or ()))


def unlike_in_words(questions: Questions) -> str:
    return ngettext(
        "This card does not look like your others: {cards}.",
        "These cards do not look like your others: {cards}.",
        len(questions.unlike),
    ).format(cards=cards_in_words(questions.cards_at(questions.unlike)))


def retake_in_words(questions: Questions) -> str:
    cards = cards_in_words(questions.cards_at(questions.retaken))
    return ngettext(
        "This card was also in {name}: {cards}.",
        "These cards were also in {name}: {cards}.",
        len(questions.retaken),
    ).format(name=_file_name(questions.scanned.earlier), cards=cards)


def unproven_in_words(family: Triple) -> str:
    message = _("One card shows family {family}, which is not a run like 1-2-3.")
    return message.format(family=family_label(family))


def news(report: Report) -> Iterator[Line]:
    """Yield what a scan or an answer did, beside adding cards."""
    for card, name in report.review.repeats:
        message = _("Card {card} was counted in {name}, and is not added again.")
        yield message.format(card=card, name=_file_name(name))
    if report.review.to_check_again:
        yield _("Earlier cards may have been misread. Check them on the Scan page.")
    before, after = report.catalogs
    if learnt := sorted(after.confirmed.keys() - before.confirmed.keys() - after.assumed.keys()):
        yield ngettext(
            "The cards confirm family {list}.", "The cards confirm families {list}.", len(learnt)
        ).format(list=families_in_words(learnt))
    yield from assumption_news(before, after)


def examples_note() -> str:
    return _("The example photos are synthetic: they teach nothing about the real families.")


def mark_in_words(family: Family | None) -> list[str]:
    """Return what is written on a sorted card, line by line."""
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
