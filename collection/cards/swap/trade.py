"""What each album gives and gets in one swap, be it a pair's, a group's or one that is promised."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256

from collection.cards.catalog import Catalog, Family
from collection.cards.change import Outcome, Owner, Whose
from collection.cards.holdings import Holdings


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

    sides: Sequence[tuple[Whose, Side]]
    stamp: str | None = None
    of_group: bool = False

    @classmethod
    def of_pair(cls, owner: Whose, side: Side, partner: Whose, stamp: str | None = None) -> "Terms":
        theirs = [] if partner is None else [(partner, side.opposite)]
        return cls([(owner, side), *theirs], stamp)


@dataclass(frozen=True)
class Promise:
    id: int
    at: datetime
    label: str
    trade: Trade
    of_group: bool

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
