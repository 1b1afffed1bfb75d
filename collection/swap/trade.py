"""The rules of swapping: what each album gives and gets, and the fair swap between two."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from hashlib import sha256

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog, Family
from collection.core.changes import Outcome, Owner, OwnerRef, album_label, is_default_name
from collection.lists.message import FriendsLists


@dataclass(frozen=True)
class Side:
    """What one album gives and gets."""

    give: Holdings = field(default_factory=Holdings)
    get: Holdings = field(default_factory=Holdings)

    def __bool__(self) -> bool:
        return bool(self.give or self.get)

    def __add__(self, other: "Side") -> "Side":
        return Side(self.give + other.give, self.get + other.get)

    def __sub__(self, other: "Side") -> "Side":
        return Side(self.give - other.give, self.get - other.get)

    @property
    def opposite(self) -> "Side":
        return Side(self.get, self.give)

    def to_json(self) -> dict[str, object]:
        return {"give": self.give.copies(), "get": self.get.copies()}


# A friend with no album here has no side. In a pair, the user's side comes first. In a group, a
# child who swaps nothing has an empty side.
Trade = Mapping[Owner, Side]


def active(trade: Trade) -> Trade:
    """Return the sides that give or get something."""
    return {owner: side for owner, side in trade.items() if side}


def cards_moved(trade: Trade) -> int:
    return sum(side.get.total for side in trade.values())


def balanced(trade: Trade) -> Trade:
    """Return what is left of a group's plan once some children have left it.

    A child who was to take one of their cards gives one card fewer, and so on down the shortest
    chain. Each card that is taken is then given, and each child gets as many as they give.
    """
    sides = dict(trade)
    while (total := sum(sides.values(), Side())).get != total.give:
        for owner, dropped in _broken_chain(sides, total):
            sides[owner] -= dropped
    return sides


def _broken_chain(trade: Trade, total: Side) -> list[tuple[Owner, Side]]:
    """Return the shortest chain from a card that nobody gives to one that nobody takes."""
    queue, unclaimed = list(total.get.beyond(total.give)), total.give.beyond(total.get)
    chains: dict[int, list[tuple[Owner, Side]]] = {card: [] for card in queue}
    for card in queue:
        if card in unclaimed:
            return chains[card]
        takers = ((owner, side) for owner, side in trade.items() if card in side.get)
        for owner, side in takers:
            for given in sorted(side.give.keys() - chains.keys()):
                chains[given] = [*chains[card], (owner, Side(Holdings([given]), Holdings([card])))]
                queue.append(given)
    return list(trade.items())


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
    """A swap that is agreed, and waits for the cards to change hands."""

    id: int
    at: datetime
    label: str
    trade: Trade
    of_group: bool
    reduced: bool = False  # a group's plan that has lost moves with a deleted album
    named: bool = True  # False for a plan that was only printed: its label lists the children

    def label_for(self, owner: Owner) -> str:
        """Return the label, unless it is this album's own name: then the partner's name."""
        partners = [] if self.of_group else [other for other in self.trade if other != owner]
        mine = owner.answers_to(self.label) or all(map(is_default_name, (owner.name, self.label)))
        return album_label(partners[0].name) if partners and mine else self.label

    def to_json(self) -> dict[str, object]:
        owners = [owner.name for owner in self.trade]
        about = {"id": self.id, "label": self.label, "when": self.at.isoformat(), "owners": owners}
        if self.of_group:
            return {**about, "moves": _moves(self.trade)}
        return {**about, **next(iter(self.trade.values())).to_json()}


@dataclass(frozen=True)
class Gain:
    """A family that a swap completes, once the `awaited` cards of other promises have come."""

    family: Family
    awaited: Sequence[int] = ()


def is_guess(gains: Iterable[Gain], catalog: Catalog) -> bool:
    return catalog.is_guess(*(gain.family for gain in gains))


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

    def gains(self, catalog: Catalog, side: Side) -> list[Gain]:
        """Return the families that this side completes, with every promise kept."""
        before = self.cards.beyond(self.promised.give) + self.promised.get
        outcome = Outcome(self.owner, before, before.beyond(side.give) + side.get, catalog)
        in_hand = self.cards + side.get
        return [Gain(family, in_hand.lacking(family.cards)) for family in outcome.completed]


def stamp_of(stocks: Iterable[Stock], plan: Trade | None = None) -> str:
    """Return a short text that differs when a count or a promise of these albums does.

    For a group's plan, only the cards that it moves count.
    """
    facts = []
    for each in stocks:
        side = plan and plan[each.owner]
        counts = (each.cards, each.promised.give, each.promised.get)
        cards = side.give + side.get if isinstance(side, Side) else CARDS
        facts.append((each.owner.id, [count[card] for card in cards for count in counts]))
    return _digest(facts)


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
    of_group: bool
    promise: Promise | None  # the one that it keeps
    change: int

    def to_json(self) -> dict[str, object]:
        counts = {outcome.owner.name: len(outcome.completed) for outcome in self.outcomes}
        if self.of_group:
            return {"moves": _moves(self.trade), "families_gained": counts}
        side, (mine, *theirs) = next(iter(self.trade.values())), counts.values()
        return {**side.to_json(), "families_gained": {"me": mine, "them": sum(theirs)}}


@dataclass(frozen=True)
class GroupPlan:
    """A swap for a whole group, newly found or kept as a promise."""

    catalog: Catalog
    stocks: Sequence[Stock]
    trade: Trade
    optimal: bool = False  # proved to be the best for the albums as they are now
    promise: Promise | None = None
    waiting: Sequence[Promise] = ()  # other plans, whose cards this one leaves alone

    def __bool__(self) -> bool:
        return any(self.trade.values())

    @cached_property
    def gains(self) -> dict[Owner, list[Gain]]:
        return {s.owner: s.gains(self.catalog, self.trade[s.owner]) for s in self.stocks}

    @property
    def rests_on_a_guess(self) -> bool:
        return any(is_guess(gains, self.catalog) for gains in self.gains.values())

    @property
    def terms(self) -> Terms:
        sides = [(owner.id, side) for owner, side in self.trade.items()]
        return Terms(sides, stamp_of(self.stocks, self.trade), of_group=True)

    @property
    def code(self) -> str:
        """A short name for these moves between these albums."""
        return _digest([(owner.id, side) for owner, side in active(self.trade).items()])[:6]

    @property
    def unknown(self) -> list[int]:
        """Spares that someone lacks, but whose family is not known."""
        albums = [stock.planned for stock in self.stocks]
        counts = {card: {album[card] for album in albums} for card in self.catalog.unknown}
        return [card for card, held in counts.items() if 0 in held and max(held) > 1]

    def to_json(self) -> dict[str, object]:
        counts = {owner.name: len(gains) for owner, gains in self.gains.items()}
        document = {"moves": _moves(self.trade), "families_gained": counts, "optimal": self.optimal}
        return document | ({"promise": self.promise.to_json()} if self.promise else {})


def _moves(trade: Trade) -> list[dict[str, object]]:
    """Pair each card that is given with one of the children who take that card."""
    takers: dict[int, list[Owner]] = {}
    for owner, side in trade.items():
        for card in side.get.copies():
            takers.setdefault(card, []).append(owner)
    return [
        {"card": card, "from": owner.name, "to": takers[card].pop(0).name}
        for owner, side in trade.items()
        for card in side.give.copies()
    ]


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Proposal:
    """A swap with an album kept here, or with a friend who has sent their `lists`."""

    catalog: Catalog
    mine: Stock
    theirs: Stock
    lists: FriendsLists | None = None
    most: int | None = None
    chosen: Side | None = None  # the user's own pick of what is on offer, instead of the best

    @cached_property
    def offer(self) -> Side:
        """Every spare that the other side lacks."""
        return on_offer(self.mine.planned, self.theirs.planned)

    @cached_property
    def swap(self) -> Side:
        if self.chosen is None:
            return best_swap(self.catalog, self.mine, self.theirs, self.most)
        give = (card for card in self.offer.give if card in self.chosen.give)
        get = (card for card in self.offer.get if card in self.chosen.get)
        return Side(Holdings(give), Holdings(get))

    @property
    def my_gains(self) -> list[Gain]:
        return self.mine.gains(self.catalog, self.swap)

    @property
    def their_gains(self) -> list[Gain]:
        return self.theirs.gains(self.catalog, self.swap.opposite)

    @property
    def rests_on_a_guess(self) -> bool:
        return is_guess([*self.my_gains, *self.their_gains], self.catalog)

    @property
    def owner(self) -> Owner:
        return self.mine.owner

    @property
    def partner(self) -> Owner | None:
        return None if self.lists else self.theirs.owner

    @property
    def has_one_list(self) -> bool:
        return self.lists is not None and not (self.lists.has_spares and self.lists.has_missing)

    @property
    def stocks(self) -> list[Stock]:
        """The albums that are kept here."""
        return [self.mine] if self.lists else [self.mine, self.theirs]

    @property
    def terms(self) -> Terms:
        partner = self.partner.id if self.partner else None
        return Terms.of_pair(self.owner.id, self.swap, partner, stamp_of(self.stocks))

    def to_json(self) -> dict[str, object]:
        gained = {"me": len(self.my_gains), "them": len(self.their_gains)}
        document = self.swap.to_json() | {"families_gained": gained}
        if self.lists:
            document["read"] = self.lists.to_json()
        if self.has_one_list:
            document |= {"could_give": [*self.offer.give], "could_get": [*self.offer.get]}
        return document


def on_offer(mine: Holdings, theirs: Holdings) -> Side:
    """Return the spares of each album that the other lacks."""
    return Side(Holdings(theirs.lacking(mine.spares)), Holdings(mine.lacking(theirs.spares)))


def best_swap(catalog: Catalog, mine: Stock, theirs: Stock, most: int | None = None) -> Side:
    """Return the largest fair swap, with the cards that complete the most families on each side."""
    offer = on_offer(mine.planned, theirs.planned)
    size = min(len(offer.give), len(offer.get), most or len(CARDS))
    give = _choose(catalog, theirs, {*offer.give}, size)
    return Side(give, _choose(catalog, mine, {*offer.get}, size))


def _choose(catalog: Catalog, receiver: Stock, offered: set[int], size: int) -> Holdings:
    """Pick the families that can be finished, cheapest first, then what brings one nearest."""
    # Of two families that cost as much, the one that rests on no promise comes first.
    unsure = {*receiver.cards.beyond(receiver.promised.give).lacking(receiver.planned)}
    families = sorted(catalog.families, key=lambda family: not unsure.isdisjoint(family.cards))
    holes = sorted(({*receiver.planned.lacking(family.cards)} for family in families), key=len)
    chosen: set[int] = set()
    for hole in holes:
        if hole <= offered and len(chosen) + len(hole) <= size:
            chosen |= hole
    while len(chosen) < size:
        # Of two families that lack as many cards, take the one with more on offer.
        rests = [hole - chosen for hole in holes]
        ranks = [(len(rest), len(rest - offered), c) for rest in rests for c in rest & offered]
        # Cards whose family is not known come last.
        chosen.add(min(ranks)[-1] if ranks else min(offered - chosen))
    return Holdings(chosen)
