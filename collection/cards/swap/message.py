"""What a friend's message says of their cards."""

from dataclasses import dataclass

from collection.cards.errors import FamillesError
from collection.cards.holdings import CARDS, Holdings

MAX_MESSAGE_CHARACTERS = 30_000


class NoLists(FamillesError):
    """The message gives neither spares nor missing cards."""


class MessageTooLong(FamillesError):
    pass


@dataclass(eq=False)
class HeldAndMissing(FamillesError):
    cards: list[int]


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
    from collection.cards.swap.reading.lists import lists_in

    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise MessageTooLong
    return lists_in(text)
