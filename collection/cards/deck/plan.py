"""A deck together with what was asked for, and how far it is from that."""

from collections import Counter
from dataclasses import dataclass

from collection.cards.catalog import Catalog, Family
from collection.cards.deck.building import MIN_PLAYERS, Deck, DeckOptions, families_needed


@dataclass(frozen=True)
class DeckPlan:
    deck: Deck
    options: DeckOptions
    owner: str
    lenders: tuple[str, ...]
    catalog: Catalog
    pool: Counter[int]
    several_owners: bool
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
