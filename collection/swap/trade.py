"""What each album gives and gets in a swap, and the fair swap between two."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family
from collection.core.changes import Outcome, Owner, OwnerRef, album_label

if TYPE_CHECKING:
    from collection.lists.message import FriendsLists


@dataclass(frozen=True)
class Side:
    give: Holdings = field(default_factory=Holdings)
    get: Holdings = field(default_factory=Holdings)

    def __bool__(self) -> bool:
        return bool(self.give or self.get)

    def __add__(self, other: "Side") -> "Side":
        return Side(self.give + other.give, self.get + other.get)

    @property
    def opposite(self) -> "Side":
        return Side(self.get, self.give)


# A friend who is elsewhere has no side. In a pair, the user's side comes first.
Trade = Mapping[Owner, Side]


@dataclass(frozen=True)
class Terms:
    """A swap to record or to promise. With a stamp, only if the albums are as they were."""

    sides: Sequence[tuple[OwnerRef, Side]]
    stamp: str | None = None
    of_group: bool = False

    @classmethod
    def of_pair(
        cls, owner: OwnerRef, side: Side, partner: OwnerRef, stamp: str | None = None
    ) -> "Terms":
        theirs = [] if partner is None else [(partner, side.opposite)]
        return cls([(owner, side), *theirs], stamp)


@dataclass(frozen=True)
class Promise:
    id: int
    at: datetime
    label: str
    trade: Trade
    of_group: bool

    def label_for(self, owner: Owner) -> str:
        """Return the label, unless it is this album's own name: then the partner's name."""
        partners = [] if self.of_group else [other for other in self.trade if other != owner]
        mine = partners and owner.answers_to(self.label)
        return album_label(partners[0].name) if mine else self.label

    def to_json(self) -> dict[str, object]:
        owners = [owner.name for owner in self.trade]
        about = {"id": self.id, "label": self.label, "when": self.at.isoformat(), "owners": owners}
        if self.of_group:
            return {**about, "moves": _moves(self.trade)}
        mine = next(iter(self.trade.values()))
        return {**about, "give": mine.give.copies(), "get": mine.get.copies()}


@dataclass(frozen=True)
class Stock:
    """An album's cards, and what it has promised."""

    owner: Owner
    cards: Holdings
    promised: Side = field(default_factory=Side)

    @classmethod
    def of(cls, owner: Owner, cards: Holdings, promises: Iterable[Promise]) -> "Stock":
        sides = (promise.trade[owner] for promise in promises if owner in promise.trade)
        return cls(owner, cards, sum(sides, Side()))

    @cached_property
    def planned(self) -> Holdings:
        """The album as a proposal sees it: what is promised is neither spare nor missing."""
        free = self.cards.beyond(self.promised.give)
        return Holdings({card: free[card] or 1 for card in (*self.cards, *self.promised.get)})


def stamp_of(stocks: Iterable[Stock]) -> str:
    """A short text that differs when a card or a promise of these albums does."""
    return _digest([(each.owner.id, each.cards, each.promised) for each in stocks])


@dataclass(frozen=True)
class Sacrifice:
    """What an album would give, and cannot spare."""

    owner: Owner
    last_copies: list[int]
    promised: list[int]  # to someone else

    def __bool__(self) -> bool:
        return bool(self.last_copies or self.promised)

    @classmethod
    def of(cls, stock: Stock, side: Side) -> "Sacrifice":
        left, owed = stock.cards.beyond(side.give) + side.get, stock.promised.give
        promised = [card for card in side.give if card in owed and left[card] <= owed[card]]
        return cls(stock.owner, left.lacking(side.give), promised)


@dataclass(frozen=True)
class Settlement:
    """A swap that has been recorded."""

    trade: Trade
    outcomes: Sequence[Outcome]  # in the same order
    sacrifices: Sequence[Sacrifice]
    of_group: bool
    promise: Promise | None  # the one that it keeps

    @property
    def change(self) -> int | None:
        return self.outcomes[-1].change

    @property
    def gained(self) -> dict[Owner, list[Family]]:
        return {outcome.owner: outcome.completed for outcome in self.outcomes}

    def to_json(self) -> dict[str, object]:
        if self.of_group:
            return _group_json(self.trade, self.gained)
        side, (mine, *theirs) = next(iter(self.trade.values())), map(len, self.gained.values())
        gained = {"me": mine, "them": sum(theirs)}
        return {"give": side.give.copies(), "get": side.get.copies(), "families_gained": gained}


@dataclass(frozen=True)
class GroupPlan:
    """A swap for a whole group. A child who swaps nothing has an empty side."""

    catalog: Catalog
    stocks: Sequence[Stock]
    trade: Trade
    optimal: bool = True

    def __bool__(self) -> bool:
        return any(self.trade.values())

    @cached_property
    def gained(self) -> dict[Owner, list[Family]]:
        return {stock.owner: self._outcome(stock).completed for stock in self.stocks}

    @property
    def terms(self) -> Terms:
        sides = [(owner.id, side) for owner, side in self.trade.items()]
        return Terms(sides, stamp_of(self.stocks), of_group=True)

    @property
    def code(self) -> str:
        """A short name for these very moves between these very albums."""
        return _digest(self.terms)[:6]

    @property
    def unknown(self) -> list[int]:
        """Spares that someone lacks, but whose family is not known."""
        albums = [stock.planned for stock in self.stocks]
        counts = {card: {album[card] for album in albums} for card in self.catalog.unknown}
        return [card for card, held in counts.items() if 0 in held and max(held) > 1]

    def to_json(self) -> dict[str, object]:
        return _group_json(self.trade, self.gained) | {"optimal": self.optimal}

    def _outcome(self, stock: Stock) -> Outcome:
        side, before = self.trade[stock.owner], stock.planned
        return Outcome(stock.owner, before, before.beyond(side.give) + side.get, self.catalog)


def _group_json(trade: Trade, gained: Mapping[Owner, Sequence[Family]]) -> dict[str, object]:
    counts = {owner.name: len(families) for owner, families in gained.items()}
    return {"moves": _moves(trade), "families_gained": counts}


def _moves(trade: Trade) -> list[dict[str, object]]:
    """Each card that is given, with one of those who take that card."""
    takers: dict[int, list[Owner]] = {}
    for owner, side in trade.items():
        for card in side.get.copies():
            takers.setdefault(card, []).append(owner)
    return [
        {"card": card, "from": owner.name, "to": takers[card].pop(0).name}
        for owner, side in trade.items()
        for card in side.give.copies()
        if takers.get(card)  # A promise may have lost an album since.
    ]


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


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
