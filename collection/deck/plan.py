"""A deck with what was asked for: whether it can be dealt, and the best way to a game if not."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog, Family, Status
from collection.core.changes import Owner
from collection.deck import building
from collection.deck.building import MIN_PLAYERS, Deck, DeckOptions, build_deck, families_needed

# From this many families, two players are dealt the published six cards each.
_GOOD_SIZE = 6


@dataclass(frozen=True)
class DeckPlan:
    deck: Deck
    options: DeckOptions
    owner: Owner
    lenders: tuple[Owner, ...]
    catalog: Catalog
    albums: Mapping[Owner, Holdings]  # everyone's, so that other options can be tried

    @cached_property
    def pool(self) -> Counter[int]:
        """The cards of the owner and the lenders."""
        return building.pooled(self.albums[owner] for owner in (self.owner, *self.lenders))

    @property
    def players(self) -> int:
        return self.options.players or MIN_PLAYERS

    @property
    def is_met(self) -> bool:
        """Whether there is a family, and as many players and families as were asked for."""
        enough_families = len(self.deck.families) >= (self.options.families or 1)
        return enough_families and self.deck.max_players >= (self.options.players or 0)

    @property
    def dealable(self) -> bool:
        """Whether a game can start. A table too large for a fair deal gets one card each."""
        return self.deck.max_players >= self.players

    @property
    def is_fair(self) -> bool:
        return building.is_fair(len(self.deck.families), self.players, self.deck.hand)

    @property
    def _is_good(self) -> bool:
        return self.is_met and self.is_fair

    @property
    def families_wanted(self) -> int:
        return max(self.options.families or 0, families_needed(self.players, self.options.hand))

    @property
    def loans(self) -> dict[str, Holdings]:
        """What each lender brings, by name."""
        brings = self.deck.brings.items()
        return {name: cards for name, cards in brings if cards and name != self.owner.name}

    @property
    def rests_on_the_assumption(self) -> bool:
        nearest = [family for family, lacking in self.nearest() if len(lacking) < 3]
        return self.catalog.is_guess(*self.deck.families, *nearest)

    @property
    def unknown_cards(self) -> int:
        """How many different cards stay out because their family is not known."""
        return 0 if self.deck.full else len(self.pool.keys() & self.catalog.unknown)

    def nearest(self) -> list[tuple[Family, list[int]]]:
        """Return the families that would make the deck big enough, each with the cards it lacks."""
        short_by = self.families_wanted - len(self.deck.families)
        if short_by <= 0 or self.deck.full or len(self.deck.families) == self.options.families:
            return []
        return self._other_families(self.catalog.families)[:short_by]

    def dealt_to(self, players: int, hand: int | None = None, *, fair: bool = False) -> "DeckPlan":
        """Return the same cards for so many players. `hand` or `fair` overrides a saved hand."""
        hand = None if fair else hand or self.options.hand
        options = replace(self.options, players=players, hand=hand)
        return replace(self, deck=self.deck.dealt_to(players, hand), options=options)

    def changed(self, *more_lenders: Owner, **options: Any) -> "DeckPlan":
        """Return the deck built again, with more lenders or with some `DeckOptions` replaced."""
        lenders, wanted = (*self.lenders, *more_lenders), replace(self.options, **options)
        return make_plan(self.catalog, self.albums, self.owner, lenders, wanted)

    def available(self, *more_lenders: Owner, **options: bool) -> int:
        """Return how many families the deck could have, with more lenders or other options."""
        wanted = replace(self.options, **options)
        others = set(self.albums if wanted.everyone else more_lenders) - {self.owner, *self.lenders}
        pool = self.pool + building.pooled(self.albums[other] for other in others)
        return building.count_families(self.catalog, pool, wanted)

    def filled(self, count: int) -> "DeckPlan":
        """Return the deck topped up to `count` families, for one game on screen."""
        every = self.catalog.with_made_up_families()
        others = [family for family, _lacking in self._other_families(every)]
        others.sort(key=lambda family: family.status is Status.MADE_UP)
        added = others[: max(0, count - len(self.deck.families))]
        deck = replace(self.deck, families=tuple(sorted((*self.deck.families, *added))))
        options = replace(self.options, families=None)
        return replace(self, deck=deck, options=options).dealt_to(self.players)

    def best_way(self) -> "DeckPlan | None":
        """Return the simplest other deck that makes a fair game; all 72 cards as a last resort."""
        if (fairly := self.dealt_to(self.players, fair=True))._is_good and not self.is_fair:
            return fairly
        base = self.changed(players=self.players, families=None, hand=None)
        if len(base.deck.families) > building.MAX_FAMILIES:
            base = base.changed(duplicates=False)
        if base._is_good and base.deck.families != self.deck.families:
            return base
        larger = [way for way in base._with_more_cards() if way._is_good]
        if larger:
            return max(larger, key=lambda way: min(len(way.deck.families), _GOOD_SIZE))
        return None if len(self.deck.cards) == len(CARDS) else base.changed(full=True)

    def _with_more_cards(self) -> Iterator["DeckPlan"]:
        """Yield the decks that borrowing and stand-ins give, the least trouble first."""
        friends = [owner for owner in self.albums if owner not in (self.owner, *self.lenders)]
        yield from map(self.changed, friends)
        yield self.changed(stand_ins=True)
        widest = self.changed(everyone=True) if len(friends) > 1 else self.changed(*friends)
        yield from (widest, widest.changed(stand_ins=True))

    def _other_families(self, families: tuple[Family, ...]) -> list[tuple[Family, list[int]]]:
        """Return those outside the deck with the cards they lack, the nearest to complete first."""
        pool, in_deck = self.pool, {family.cards for family in self.deck.families}
        others = (family for family in families if family.cards not in in_deck)
        holes = [(family, [card for card in family.cards if not pool[card]]) for family in others]
        return sorted(holes, key=lambda hole: len(hole[1]))


def make_plan(
    catalog: Catalog,
    albums: Mapping[Owner, Holdings],
    owner: Owner,
    lenders: tuple[Owner, ...],
    options: DeckOptions,
) -> DeckPlan:
    """Build `owner`'s deck from `albums`, which holds everyone's cards."""
    if options.everyone:
        lenders = tuple(other for other, cards in albums.items() if cards)
    lenders = tuple(other for other in dict.fromkeys(lenders) if other != owner)
    by_name = {each.name: albums[each] for each in (owner, *lenders)}
    return DeckPlan(build_deck(catalog, by_name, options), options, owner, lenders, catalog, albums)
