"""What a friend's message says of their collection."""

from dataclasses import dataclass

from collection.cards.errors import FamillesError
from collection.cards.holdings import CARDS, Holdings
from collection.cards.lists.headings import Section
from collection.cards.lists.typed import TypedList


@dataclass(eq=False)
class SectionsLacking(FamillesError):
    spares: bool
    missing: bool


@dataclass(eq=False)
class HeldAndMissing(FamillesError):
    cards: list[int]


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
