"""What a friend's message says of their cards."""

from dataclasses import dataclass

from collection.core.cards import CARDS, Holdings, cards_in_words
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.text import number

MAX_MESSAGE_CHARACTERS = 30_000


class NoLists(FamillesError):
    """The message gives neither spares nor missing cards."""

    message = N_(
        "The message has no list of doubles and no list of missing cards. Write them like this:\n"
        "Doubles: 4, 12, 50\nMissing: 7, 33, 61"
    )


class MessageTooLong(FamillesError):
    def __str__(self) -> str:
        return _(
            "The message is too long: the limit is {limit} characters. "
            "Keep only your friend's lists."
        ).format(limit=number(MAX_MESSAGE_CHARACTERS))


@dataclass(eq=False)
class HeldAndMissing(FamillesError):
    cards: list[int]

    def __str__(self) -> str:
        return ngettext(
            "The message gives card {cards} both as held and as missing. Ask your friend, "
            "then take it out of one list.",
            "The message gives cards {cards} both as held and as missing. Ask your friend, "
            "then take them out of one list.",
            len(self.cards),
        ).format(cards=cards_in_words(self.cards))


@dataclass(frozen=True)
class FriendsLists:
    spares: tuple[int, ...] = ()
    missing: tuple[int, ...] = ()
    has_spares: bool = True  # the list was given, be it empty
    has_missing: bool = True
    ignored: tuple[str, ...] = ()  # the text with numbers that was passed over

    def __post_init__(self) -> None:
        if both := sorted({*self.spares} & {*self.missing}):
            raise HeldAndMissing(both)

    @classmethod
    def of(cls, album: Holdings, ignored: tuple[str, ...] = ()) -> "FriendsLists":
        return cls(tuple(album.spares), tuple(album.missing), ignored=ignored)

    @property
    def holdings(self) -> Holdings:
        """Their album, as far as a swap needs it: a card not said to be missing is held."""
        held = (card for card in CARDS if card not in self.missing)
        return Holdings({card: 2 if card in self.spares else 1 for card in held})

    def to_json(self) -> dict[str, object]:
        return {"spares": [*self.spares], "missing": [*self.missing], "ignored": [*self.ignored]}


def read_message(text: str) -> FriendsLists:
    """The lists in a message. What could be read in two ways is refused."""
    # Its patterns take a while to compile, and every error message loads this module.
    from collection.lists.reading.lists import lists_in

    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise MessageTooLong
    return lists_in(text)
