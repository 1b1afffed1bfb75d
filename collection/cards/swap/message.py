"""What a friend's message says of their cards."""

from dataclasses import dataclass

from collection.cards.errors import FamillesError
from collection.cards.holdings import CARDS, Holdings
from collection.cards.lists.headings import Section
from collection.cards.lists.typed import TypedList, refuse_long_list


class NoLists(FamillesError):
    """The message gives neither spares nor missing cards."""


@dataclass(eq=False)
class SectionsLacking(FamillesError):
    spares: bool
    missing: bool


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
        """As much as a swap needs: a card that is not said to be missing is taken to be held."""
        held = (card for card in CARDS if card not in self.missing)
        return Holdings({card: 2 if card in self.spares else 1 for card in held})

    def to_json(self) -> dict[str, object]:
        return {"spares": [*self.spares], "missing": [*self.missing], "ignored": [*self.ignored]}


def read_message(text: str) -> FriendsLists:
    """The lists in a message. What could be read in two ways is refused."""
    # Its patterns take a while to compile, and every error message loads this module.
    from collection.cards.swap.reading.lists import lists_in

    refuse_long_list(text)
    return lists_in(text)


def friends_cards(message: TypedList) -> Holdings:
    """As much as a swap needs: a card that is not said to be missing is taken to be held."""
    if both := [card for card in message.missing if card in message.cards]:
        raise HeldAndMissing(both)
    # Numbers under no heading are a whole collection only if they show its doubles.
    whole = bool(message.owned.spares) or (
        Section.OWNED in message.sections and (bool(message.owned) or len(message.sections) == 1)
    )
    no_spares = Section.SPARE not in message.sections and not whole
    no_missing = Section.MISSING not in message.sections and not whole
    if no_spares or no_missing:
        raise SectionsLacking(no_spares, no_missing)
    if Section.MISSING in message.sections:
        held = [card for card in CARDS if card not in message.missing]
    else:
        held = list(message.cards)
    spare = {*message.spare, *message.owned.spares}
    return Holdings({card: 2 if card in spare else 1 for card in held})
