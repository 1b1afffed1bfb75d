"""The legal deck: which families go in, who brings them, and what stays out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from collection.cards.catalog import Catalog, Family, Status
from collection.cards.deck.fairness import HAND as HAND
from collection.cards.deck.fairness import fair_hand
from collection.cards.deck.lending import share_out
from collection.cards.holdings import Holdings

MIN_PLAYERS = 2
MAX_PLAYERS = 12
# Only duplicates reach this. The time that bots take grows with the square of the deck.
MAX_FAMILIES = 1000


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
