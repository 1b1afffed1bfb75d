"""The legal deck: which families go in, who brings each card, and how many cards are dealt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog, Family, Status
from collection.core.language import _
from collection.core.text import number

HAND = 6  # as published
MAX_HAND = 36
MIN_PLAYERS = 2
MAX_PLAYERS = 12
ALL_FAMILIES = len(CARDS) // 3
# Only duplicates reach this. The time that bots take grows with the square of the deck.
MAX_FAMILIES = 1000
# (families, players) → the measured limit, in the three cases where the formula is one card out.
_MEASURED_LIMITS = {(4, 4): 2, (5, 6): 2, (6, 6): 2}


def _hand_limit(families: int, players: int) -> int:
    """Return the largest hand with which every player gets a turn in about 97 games of 100.

    The starter plays on while her questions succeed, which they do more often with larger hands.
    The formula is fitted to games between `child` bots: see `benchmarks/fair_deal.py`.
    """
    return _MEASURED_LIMITS.get((families, players), 2 * families - players - 3)


def fair_hand(families: int, players: int) -> int:
    """Return the largest fair hand, up to six. If none is fair, one card is the least unfair."""
    return max(1, min(HAND, _hand_limit(families, players), 3 * families // players))


def is_fair(families: int, players: int, hand: int) -> bool:
    """Return True if that hand can be dealt and gives everyone a turn."""
    pile = 3 * families - players * hand
    # With two players and no pile, no question can miss.
    if pile < 0 or (players == 2 and not pile):
        return False
    # One card each is still fair just past the limit, unless there are only three families.
    return hand <= _hand_limit(families, players) + (hand == 1 and families > 3)


def families_needed(players: int, hand: int | None = None) -> int:
    """Return how many families it takes to deal that hand or, without one, a fair hand."""
    if hand:
        return -(-players * hand // 3)
    return next(count for count in range(1, ALL_FAMILIES + 1) if is_fair(count, players, 1))


def too_many_families(count: int) -> str:
    return _(
        "This deck has {families} families, and a game takes {limit} at most. Leave out duplicates."
    ).format(families=number(count), limit=number(MAX_FAMILIES))


class Reason(StrEnum):
    DUPLICATE = "duplicate"
    INCOMPLETE = "incomplete"
    UNKNOWN_FAMILY = "unknown_family"
    NOT_CHOSEN = "not_chosen"


@dataclass(frozen=True)
class LeftOut:
    number: int
    count: int
    reason: Reason


@dataclass(frozen=True)
class DeckOptions:
    """What the user asks for."""

    players: int | None = None
    families: int | None = None
    stand_ins: bool = False
    duplicates: bool = False
    full: bool = False
    hand: int | None = None  # None for a fair hand
    everyone: bool = False  # borrow from every other album


@dataclass(frozen=True)
class Deck:
    """A family is listed once for each whole copy that goes in."""

    families: tuple[Family, ...]
    hand: int = HAND
    stand_ins: tuple[int, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    brings: Mapping[str, Holdings] = field(default_factory=dict)  # the deck's owner comes first
    full: bool = False
    fair: bool = False  # the hand follows the number of players

    def dealt_to(self, players: int | None, hand: int | None = None) -> "Deck":
        """Return the same cards with that hand, or else a fair one. Every deal is decided here."""
        fair = fair_hand(len(self.families), players or MIN_PLAYERS)
        return replace(self, hand=hand or fair, fair=not hand)

    def as_known_to(self, catalog: Catalog) -> "Deck":
        """Return the same deck, with the colours that the catalog has learnt since it was made."""
        known = {family.cards: family for family in catalog.families}
        return replace(self, families=tuple(known.get(f.cards, f) for f in self.families))

    @property
    def cards(self) -> Holdings:
        return Holdings(card for family in self.families for card in family.cards)

    @property
    def max_players(self) -> int:
        """How many players can be dealt this hand, or 0 if two cannot play."""
        fewest = families_needed(MIN_PLAYERS, None if self.fair else self.hand)
        if not fewest <= len(self.families) <= MAX_FAMILIES:
            return 0
        return min(MAX_PLAYERS, 3 * len(self.families) // self.hand)

    @property
    def largest_table(self) -> int:
        """The most players to recommend: a fair hand shrinks as the table grows."""
        if not (self.fair and self.max_players):
            return self.max_players
        tables = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        return max(players for players in tables if is_fair(len(self.families), players, 1))

    @property
    def on_paper(self) -> list[Family]:
        """The families that may be printed: all but the made-up ones."""
        return [family for family in self.families if family.status is not Status.MADE_UP]

    @property
    def made_up(self) -> int:
        return len(self.families) - len(self.on_paper)


def build_deck(catalog: Catalog, albums: Mapping[str, Holdings], options: DeckOptions) -> Deck:
    """Build the deck of the first album. The others lend only what it lacks."""
    if options.full:
        trust = (Status.CONFIRMED, Status.ASSUMED, Status.MADE_UP)
        every = sorted(catalog.with_made_up_families(), key=lambda f: trust.index(f.status))
        deck = Deck(tuple(sorted(every[: options.families])), full=True)
        return deck.dealt_to(options.players, options.hand)
    own, pool = next(iter(albums.values())), pooled(albums.values())
    ranked = sorted(_candidates(catalog, own, pool, options))
    chosen = sorted(family for _rank, family in ranked[: options.families])
    cards = Counter(card for family in chosen for card in family.cards)
    stand_ins = tuple(card for card in sorted(cards) if not pool[card])
    real = cards - Counter(stand_ins)
    left_out = _left_out(catalog, pool - real, set(cards), {family for _rank, family in ranked})
    deck = Deck(tuple(chosen), HAND, stand_ins, tuple(left_out), share_out(real, albums))
    return deck.dealt_to(options.players, options.hand)


def count_families(catalog: Catalog, pool: Counter[int], options: DeckOptions) -> int:
    """Return how many families could go in, without working out who brings them."""
    if options.full:
        return len(catalog.with_made_up_families())
    return len(list(_candidates(catalog, Holdings(), pool, options)))


def pooled(albums: Iterable[Holdings]) -> Counter[int]:
    """Add albums up, in a Counter: together they may pass one album's limit on copies."""
    return sum((Counter(dict(album)) for album in albums), Counter())


def _candidates(
    catalog: Catalog, own: Holdings, pool: Counter[int], options: DeckOptions
) -> Iterator[tuple[tuple[int, ...], Family]]:
    """Yield a sort key and the family for each copy that could go in. The lowest goes in first."""
    for family in catalog.families:
        counts = sorted(pool[card] for card in family.cards)
        printed = options.stand_ins and counts[0] == 0 < counts[1]
        copies = counts[0] if options.duplicates else min(counts[0], 1)
        for copy in range(1, (1 if printed else copies) + 1):
            borrowed = sum(own[card] < copy <= pool[card] for card in family.cards)
            yield (printed, borrowed, copy, family.status is not Status.CONFIRMED), family


def _left_out(
    catalog: Catalog, rest: Counter[int], in_deck: set[int], playable: set[Family]
) -> Iterator[LeftOut]:
    for card, count in sorted(rest.items()):
        family = catalog.family_of(card)
        if family is None:
            reason = Reason.UNKNOWN_FAMILY
        elif card in in_deck:
            reason = Reason.DUPLICATE
        else:
            reason = Reason.NOT_CHOSEN if family in playable else Reason.INCOMPLETE
        yield LeftOut(card, count, reason)


def share_out(cards: Counter[int], albums: Mapping[str, Holdings]) -> dict[str, Holdings]:
    """Return the cards that each album brings. Between them, the albums must hold every card.

    The first album brings all that it can, and the others share the rest as evenly as possible.
    """
    (owner, own), *lenders = albums.items()
    brought = cards & Counter(dict(own))
    wanted = cards - brought
    left = {name: Counter(dict(album)) & wanted for name, album in lenders}
    lent: dict[str, Counter[int]] = {name: Counter() for name in left}
    for card in sorted(wanted.elements()):
        _borrow(card, left, lent)
    return {owner: Holdings(brought)} | {name: Holdings(lent[name]) for name in lent}


def _borrow(card: int, left: dict[str, Counter[int]], lent: dict[str, Counter[int]]) -> None:
    """Assign one more card to a lender, along an augmenting path to the least loaded one.

    A child who has it may lend it in place of another card, which a second child then lends, and
    so on. `takes` maps each reachable child to the card to lend and the child whom that relieves.
    """
    takes: dict[str, tuple[int, str | None]] = {}
    offers: list[tuple[int, str | None]] = [(card, None)]
    offered = {card}
    for offer in offers:
        for name in left:
            if name not in takes and left[name][offer[0]]:
                takes[name] = offer
                offers += [(other, name) for other in +lent[name] if other not in offered]
                offered.update(+lent[name])
    lender: str | None = min(takes, key=lambda name: lent[name].total())
    while lender is not None:
        taken, relieved = takes[lender]
        left[lender][taken] -= 1
        lent[lender][taken] += 1
        if relieved is not None:
            left[relieved][taken] += 1
            lent[relieved][taken] -= 1
        lender = relieved
