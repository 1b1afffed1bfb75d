"""A deck together with what was asked for, and how far it is from that."""

from collections import Counter
from dataclasses import dataclass, replace

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family, Status
from collection.core.changes import Owner
from collection.deck import building
from collection.deck.building import MIN_PLAYERS, Deck, DeckOptions, families_needed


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

    def dealt_to(self, players: int, hand: int | None = None, *, fair: bool = False) -> "DeckPlan":
        """The same cards for so many players. A hand, or `fair`, overrides the plan's own."""
        chosen = min(self.options.families or 0, len(self.deck.families)) or None
        options = replace(self.options, players=players, families=chosen)
        if hand or fair:
            options = replace(options, hand=hand, fair=not hand)
        return replace(self, deck=self.deck.dealt_as(options), options=options)

    def fair_by_default(self) -> "DeckPlan":
        """The same plan, with a fair deal if its hand is still open."""
        options = replace(self.options, fair=self.options.hand is None)
        return replace(self, deck=self.deck.dealt_as(options), options=options)

    @property
    def hand_is_open(self) -> bool:
        return self.options.hand is None and not self.options.fair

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
    def is_fair(self) -> bool:
        return building.is_fair(len(self.deck.families), self.players, self.deck.hand)

    @property
    def fair_hand(self) -> int:
        return building.fair_hand(len(self.deck.families), self.players)

    @property
    def is_small(self) -> bool:
        """Whether it has too few families for the published deal to be fair."""
        return not building.is_fair(len(self.deck.families), self.players, building.HAND)

    @property
    def made_up(self) -> int:
        return self.deck.made_up

    @property
    def loans(self) -> dict[str, Holdings]:
        """What each lender brings, by name."""
        brings = self.deck.brings.items()
        return {name: cards for name, cards in brings if cards and name != self.owner.name}

    @property
    def deal_is_troubled(self) -> bool:
        """Whether even a script is told of the deal: it leaves no pile, or cannot be fair."""
        no_pile = self.players * self.deck.hand == 3 * len(self.deck.families)
        return not self.is_fair and (self.deck.fair or no_pile)

    @property
    def rests_on_the_assumption(self) -> bool:
        assumed = any(family.status is Status.ASSUMED for family in self.deck.families)
        return assumed or bool(self.pool and self.nearest())

    @property
    def leaves_out_unknown_cards(self) -> bool:
        return not self.deck.full and any(card in self.pool for card in self.catalog.unknown)

    @property
    def families_wanted(self) -> int:
        if self.deck.fair:
            needed = building.families_for_a_fair_deal(self.players)
        else:
            needed = families_needed(self.players, self.deck.hand)
        return max(self.options.families or 0, needed)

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
