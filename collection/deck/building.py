"""How many cards to deal so that every player gets a turn, in about 97 games of 100.

The starter goes on for as long as her questions succeed. They succeed more often with larger
hands, and each further player is one more who must be reached before the families run out. The
limit below is a fit to games between `child` bots: `benchmarks/fair_deal.py` measures it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family, Status

HAND = 6  # as published
# (families, players) → the measured limit, in the three cases where the fit is one card out.
_MEASURED = {(4, 4): 2, (5, 6): 2, (6, 6): 2}
MIN_PLAYERS = 2
MAX_PLAYERS = 12
# Only duplicates reach this. The time that bots take grows with the square of the deck.
MAX_FAMILIES = 1000


def _limit(families: int, players: int) -> int:
    return _MEASURED.get((families, players), 2 * families - players - 3)


def fair_hand(families: int, players: int) -> int:
    """The largest fair hand, up to six; one card, which is the fairest, where none is fair."""
    return max(1, min(HAND, _limit(families, players), 3 * families // players))


def is_fair(families: int, players: int, hand: int) -> bool:
    """Whether that hand can be dealt, and gives everyone a turn."""
    pile = 3 * families - players * hand
    # Two players and no pile: no question can miss.
    if pile < 0 or (players == 2 and not pile):
        return False
    # A single card each still does at the very edge, unless there are only three families.
    return hand <= _limit(families, players) + (hand == 1 and families > 3)


def families_for_a_fair_deal(players: int) -> int:
    return next(families for families in range(1, 25) if is_fair(families, players, 1))


def share_out(cards: Counter[int], albums: Mapping[str, Holdings]) -> dict[str, Holdings]:
    """The first album brings all that it can, and the others share the rest as evenly as can be.

    The albums must hold the cards between them.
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
    """Borrow one more card, so that it adds to the smallest loan that can take the load.

    A child who has it may lend it in place of another card, which a second child then lends, and
    so on. `takes` holds, for each child within reach, the card to lend and whom that relieves.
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
    """What the user asks for. With neither `hand` nor `fair`, the hand is still open."""

    players: int | None = None
    families: int | None = None
    stand_ins: bool = False
    duplicates: bool = False
    full: bool = False
    hand: int | None = None
    fair: bool = False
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

    def dealt_as(self, options: DeckOptions) -> "Deck":
        """The same cards, with the hand that these options ask for."""
        fair = options.fair and options.hand is None
        usual = fair_hand(len(self.families), options.players or MIN_PLAYERS) if fair else HAND
        return replace(self, hand=options.hand or usual, fair=fair)

    def as_known_to(self, catalog: Catalog) -> "Deck":
        """The same deck, with what the catalog has since learnt of its families' colours."""
        known = {family.cards: family for family in catalog.families}
        return replace(self, families=tuple(known.get(f.cards, f) for f in self.families))

    @property
    def cards(self) -> Holdings:
        return Holdings(card for family in self.families for card in family.cards)

    @property
    def max_players(self) -> int:
        seats = min(MAX_PLAYERS, 3 * len(self.families) // self.hand)
        fewest = 2 if self.fair else 1  # with one family, the deal decides the game
        return seats if seats >= MIN_PLAYERS and fewest <= len(self.families) <= MAX_FAMILIES else 0

    @property
    def on_paper(self) -> list[Family]:
        """The families that may be printed: all but the made-up ones."""
        return [family for family in self.families if family.status is not Status.MADE_UP]

    @property
    def made_up(self) -> int:
        return len(self.families) - len(self.on_paper)

    @property
    def has_duplicates(self) -> bool:
        return len(set(self.families)) < len(self.families)


def families_needed(players: int, hand: int) -> int:
    return -(-players * hand // 3)


def build_deck(catalog: Catalog, albums: Mapping[str, Holdings], options: DeckOptions) -> Deck:
    """The first album is the deck's owner's; the others lend only what it lacks."""
    if options.full:
        return _full_deck(catalog, options).dealt_as(options)
    own, pool = next(iter(albums.values())), pooled(albums)
    ranked = sorted(_candidates(catalog, own, pool, options))
    chosen = sorted(family for _, family in ranked[: options.families])
    cards = Counter(card for family in chosen for card in family.cards)
    stand_ins = tuple(card for card in sorted(cards) if not pool[card])
    real = cards - Counter(stand_ins)
    left_out = _left_out(catalog, pool - real, set(cards), {family for _, family in ranked})
    deck = Deck(tuple(chosen), HAND, stand_ins, tuple(left_out), share_out(real, albums))
    return deck.dealt_as(options)


def pooled(albums: Mapping[str, Holdings]) -> Counter[int]:
    """A Counter, since several albums together may pass one album's limit on copies."""
    return sum((Counter(dict(album)) for album in albums.values()), Counter())


def _full_deck(catalog: Catalog, options: DeckOptions) -> Deck:
    trust = (Status.CONFIRMED, Status.ASSUMED, Status.MADE_UP)
    ranked = sorted(catalog.with_made_up_families(), key=lambda family: trust.index(family.status))
    return Deck(tuple(sorted(ranked[: options.families])), full=True)


def _candidates(
    catalog: Catalog, own: Holdings, pool: Counter[int], options: DeckOptions
) -> Iterator[tuple[tuple[int, ...], Family]]:
    """Each copy of a family that could go in, after its rank: the lowest is taken first."""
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
