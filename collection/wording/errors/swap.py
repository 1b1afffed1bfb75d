"""Why a friend's message is not enough for a swap."""

from collection.cards.swap.message import (
    MAX_MESSAGE_CHARACTERS,
    HeldAndMissing,
    MessageTooLong,
    NoLists,
)
from collection.wording.errors.refusal import explain
from collection.wording.language import _, ngettext
from collection.wording.phrases import cards_in_words, number


@explain.register
def no_lists(error: NoLists) -> str:
    return _(
        "The message has no list of doubles and no list of missing cards. Write them like this:\n"
        "Doubles: 4, 12, 50\nMissing: 7, 33, 61"
    )


@explain.register
def message_too_long(error: MessageTooLong) -> str:
    return _(
        "The message is too long: the limit is {limit} characters. Keep only your friend's lists."
    ).format(limit=number(MAX_MESSAGE_CHARACTERS))


@explain.register
def held_and_missing(error: HeldAndMissing) -> str:
    return ngettext(
        "The message gives card {cards} both as held and as missing. Ask your friend, "
        "then take it out of one list.",
        "The message gives cards {cards} both as held and as missing. Ask your friend, "
        "then take them out of one list.",
        len(error.cards),
    ).format(cards=cards_in_words(error.cards))
