"""The fair swap: as many cards each way, spares only, each a card that its receiver lacks.

A spare is never the last copy, so giving one breaks no family. What each side receives can
therefore be chosen by itself, and both sides get their best at once.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from collection.cards.catalog import Catalog, Family
from collection.cards.change import Owner
from collection.cards.holdings import Holdings
from collection.cards.swap.trade import Side, Stock, Terms, stamp_of

if TYPE_CHECKING:
    from collection.cards.swap.message import FriendsLists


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
    """A swap with an album kept here or with a friend's lists, and what explains it."""

    catalog: Catalog
    stock: Stock
    other: "Stock | FriendsLists"
    most: int | None = None
    chosen: Side | None = None  # the user's own pick of what is on offer, instead of the best

    @cached_property
    def swap(self) -> Swap:
        if self.chosen is None:
            return best_swap(self.catalog, self.mine, self.theirs, self.most)
        give = tuple(card for card in self.could_give if card in self.chosen.give)
        get = tuple(card for card in self.could_get if card in self.chosen.get)
        return _swap(self.catalog, self.mine, self.theirs, give, get)

    @cached_property
    def utmost(self) -> Swap:
        """Every spare that is of use to the other side, fair or not."""
        give, get = tuple(self.could_give), tuple(self.could_get)
        return _swap(self.catalog, self.mine, self.theirs, give, get)

    @property
    def owner(self) -> Owner:
        return self.stock.owner

    @property
    def partner(self) -> Owner | None:
        return self.other.owner if isinstance(self.other, Stock) else None

    @property
    def lists(self) -> "FriendsLists | None":
        return None if isinstance(self.other, Stock) else self.other

    @property
    def has_one_list(self) -> bool:
        return self.lists is not None and not (self.lists.has_spares and self.lists.has_missing)

    @property
    def stocks(self) -> list[Stock]:
        return [each for each in (self.stock, self.other) if isinstance(each, Stock)]

    @property
    def mine(self) -> Holdings:
        return self.stock.planned

    @property
    def theirs(self) -> Holdings:
        return self.other.planned if isinstance(self.other, Stock) else self.other.holdings

    @property
    def could_give(self) -> list[int]:
        return useful_spares(self.catalog, self.mine, self.theirs)

    @property
    def could_get(self) -> list[int]:
        return useful_spares(self.catalog, self.theirs, self.mine)

    @property
    def unknown(self) -> list[int]:
        """Spares that the other side lacks, but whose family is not known."""
        wanted = {*_wanted(self.mine, self.theirs), *_wanted(self.theirs, self.mine)}
        return [card for card in self.catalog.unknown if card in wanted]

    @property
    def terms(self) -> Terms:
        side = Side(Holdings(self.swap.give), Holdings(self.swap.get))
        partner = self.partner.id if self.partner else None
        return Terms.of_pair(self.owner.id, side, partner, stamp_of(self.stocks))

    def to_json(self) -> dict[str, object]:
        document = self.swap.to_json()
        if self.lists:
            document["read"] = self.lists.to_json()
        if self.has_one_list:
            document |= {"could_give": self.could_give, "could_get": self.could_get}
        return document


def best_swap(catalog: Catalog, mine: Holdings, theirs: Holdings, most: int | None = None) -> Swap:
    to_give, to_get = useful_spares(catalog, mine, theirs), useful_spares(catalog, theirs, mine)
    size = min(len(to_give), len(to_get), len(to_get) if most is None else most)
    give, get = _choose(catalog, theirs, to_give, size), _choose(catalog, mine, to_get, size)
    return _swap(catalog, mine, theirs, give, get)


def _swap(
    catalog: Catalog, mine: Holdings, theirs: Holdings, give: tuple[int, ...], get: tuple[int, ...]
) -> Swap:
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
