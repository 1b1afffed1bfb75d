"""The fair swap: as many cards each way, spares only, each a card that its receiver lacks.

A spare is never the last copy, so giving one breaks no family. What each side receives can
therefore be chosen by itself, and both sides get their best at once.
"""

from dataclasses import dataclass

from collection.cards.catalog import Catalog, Family
from collection.cards.change import Outcome, Owner
from collection.cards.holdings import Holdings


@dataclass(frozen=True)
class Swap:
    give: tuple[int, ...]
    get: tuple[int, ...]
    my_families: tuple[Family, ...]  # those that the swap completes
    their_families: tuple[Family, ...]

    def __bool__(self) -> bool:
        return bool(self.give or self.get)

    def to_json(self) -> dict[str, object]:
        gained = {"me": len(self.my_families), "them": len(self.their_families)}
        return {"give": list(self.give), "get": list(self.get), "families_gained": gained}


@dataclass(frozen=True)
class Proposal:
    """A swap, with what explains it."""

    swap: Swap
    owner: Owner
    partner: Owner | None  # None for a friend whose collection is not kept here
    mine: Holdings
    theirs: Holdings
    catalog: Catalog

    @property
    def unknown(self) -> list[int]:
        """Spares that the other side lacks, but whose family is not known."""
        wanted = {*_wanted(self.mine, self.theirs), *_wanted(self.theirs, self.mine)}
        return [card for card in self.catalog.unknown if card in wanted]


@dataclass(frozen=True)
class Settlement:
    """A swap that has been recorded."""

    swap: Swap
    mine: Outcome
    theirs: Outcome | None


def best_swap(catalog: Catalog, mine: Holdings, theirs: Holdings, most: int | None = None) -> Swap:
    to_give, to_get = useful_spares(catalog, mine, theirs), useful_spares(catalog, theirs, mine)
    size = min(len(to_give), len(to_get), len(to_get) if most is None else most)
    give, get = _choose(catalog, theirs, to_give, size), _choose(catalog, mine, to_get, size)
    return Swap(give, get, _completed(catalog, mine, get), _completed(catalog, theirs, give))


def useful_spares(catalog: Catalog, giver: Holdings, receiver: Holdings) -> list[int]:
    return [card for card in _wanted(giver, receiver) if catalog.family_of(card)]


def _wanted(giver: Holdings, receiver: Holdings) -> list[int]:
    return receiver.lacking(giver.spares)


def _choose(catalog: Catalog, receiver: Holdings, offered: list[int], size: int) -> tuple[int, ...]:
    """The families that can be finished, cheapest first; then whatever brings one nearest."""
    holes = sorted((receiver.lacking(family.cards) for family in catalog.families), key=len)
    chosen: list[int] = []
    for hole in holes:
        if set(hole).issubset(offered) and len(chosen) + len(hole) <= size:
            chosen += hole
    while len(chosen) < size:
        chosen.append(_nearest(holes, set(offered), set(chosen)))
    return tuple(sorted(chosen))


def _nearest(holes: list[list[int]], offered: set[int], chosen: set[int]) -> int:
    """A card of the family that lacks fewest; of two such, the one with more on offer."""
    rests = [set(hole) - chosen for hole in holes]
    ranks = ((len(rest), len(rest - offered), card) for rest in rests for card in rest & offered)
    return min(ranks)[-1]


def _completed(catalog: Catalog, before: Holdings, got: tuple[int, ...]) -> tuple[Family, ...]:
    holes = ((family, before.lacking(family.cards)) for family in catalog.families)
    return tuple(family for family, hole in holes if hole and set(hole).issubset(got))
