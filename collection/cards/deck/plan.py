"""A deck together with what was asked for, and how far it is from that."""

from collections import Counter
from dataclasses import dataclass

from collection.cards.catalog import Catalog, Family, Status
from collection.cards.change import Owner
from collection.cards.deck.building import (
    MIN_PLAYERS,
    Deck,
    DeckOptions,
    families_needed,
    hand_leaving_a_pile,
)


@dataclass(frozen=True)
class DeckPlan:
    deck: Deck
    options: DeckOptions
    owner: Owner
    lenders: tuple[Owner, ...]
    catalog: Catalog
    pool: Counter[int]
    never_built: bool = False
    rebuilt: bool = False  # the cards or the catalog have changed since it was built

    @property
    def is_met(self) -> bool:
        """Whether there is a family, and as many players and families as were asked for."""
        enough_families = len(self.deck.families) >= (self.options.families or 1)
        return enough_families and self.deck.max_players >= (self.options.players or 0)

    @property
    def players(self) -> int:
        return self.options.players or MIN_PLAYERS

    @property
    def dealable(self) -> bool:
        return self.is_met and self.deck.max_players >= self.players

    @property
    def fairer_hand(self) -> int | None:
        """A hand that leaves cards to draw, where this one takes them all."""
        families, hand = len(self.deck.families), self.deck.hand
        fairer = hand_leaving_a_pile(families, self.players)
        return fairer if self.players * hand == 3 * families and fairer < hand else None

    @property
    def rests_on_the_assumption(self) -> bool:
        assumed = any(family.status is Status.ASSUMED for family in self.deck.families)
        return assumed or bool(self.pool and self.nearest())

    @property
    def leaves_out_unknown_cards(self) -> bool:
        return not self.deck.full and any(card in self.pool for card in self.catalog.unknown)

    @property
    def families_wanted(self) -> int:
        return max(self.options.families or 0, families_needed(self.players, self.deck.hand))

    def nearest(self) -> list[tuple[Family, list[int]]]:
        """The families that make up the number wanted for the fewest cards, with those cards."""
        if self.deck.full or len(self.deck.families) == self.options.families:
            return []
        holes = [
            (family, [card for card in family.cards if not self.pool[card]])
            for family in self.catalog.families
            if family not in self.deck.families
        ]
        short_by = max(0, self.families_wanted - len(self.deck.families))
        return sorted(holes, key=lambda hole: len(hole[1]))[:short_by]
