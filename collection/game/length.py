"""How long a game lasts, and the decks that make a short, a medium or a long one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from collection.core.catalog import Family
from collection.deck.building import ALL_FAMILIES, Deck, families_needed
from collection.deck.plan import DeckPlan


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Length(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    DECK = "deck"  # the album's own deck, however long that takes


# How long the browser shows a move's result before a robot asks.
BOT_SECONDS = {Pace.SLOW: 5.0, Pace.NORMAL: 2.5, Pace.FAST: 1.0}
# The rest of a move: the question, the answer and the draw are each shown for a moment.
_SHOWING_SECONDS = 3.0
# The time that a child takes to choose a card. It is an assumption: no child was timed.
_PERSON_SECONDS = 10.0
_TARGET_MINUTES = {Length.SHORT: 5, Length.MEDIUM: 10, Length.LONG: 20}


def expected_questions(families: int, players: int) -> int:
    """Estimate the questions in a game with a fair deal.

    This is a fit to simulated games between `child` bots. `benchmarks/bots.py` measures its error.
    """
    questions = max(5 * players, (families - 3.3) * (4.6 + players**2 / 10))
    return round(questions)


def expected_minutes(families: int, players: int, people: int = 1, pace: Pace = Pace.NORMAL) -> int:
    """Estimate the minutes that a game takes, where `people` of the players are not robots."""
    choosing = (people * _PERSON_SECONDS + (players - people) * BOT_SECONDS[pace]) / players
    seconds = expected_questions(families, players) * (choosing + _SHOWING_SECONDS)
    return max(1, round(seconds / 60))


def _families_for(length: Length, players: int, people: int, pace: Pace) -> int:
    """Return the number of families whose game comes nearest to that length."""

    def distance(families: int) -> int:
        return abs(expected_minutes(families, players, people, pace) - _TARGET_MINUTES[length])

    # Room is left for the other lengths, so that the three differ even if none meets its target.
    shorter = list(_TARGET_MINUTES).index(length)
    longer = len(_TARGET_MINUTES) - 1 - shorter
    fewest, most = families_needed(players) + 2 * shorter, ALL_FAMILIES - 2 * longer
    return min(range(fewest, most + 1), key=distance)


@dataclass(frozen=True)
class Offer:
    """One length of game for the players at a table."""

    length: Length
    minutes: int
    count: int  # of the families in the game
    plan: DeckPlan  # its deck has at least that many
    own: tuple[Family, ...]  # those of the plan that the child has; the others fill the deck

    @property
    def added(self) -> list[Family]:
        return [family for family in self.plan.deck.families if family not in self.own]

    def deck(self, seed: int) -> Deck:
        """Return the deck to deal. From one that is too large, families are drawn by lot."""
        whole = self.plan.deck
        families = tuple(sorted(Random(f"{seed}/families").sample(whole.families, self.count)))
        cards = {card for family in families for card in family.cards}
        stand_ins = tuple(card for card in whole.stand_ins if card in cards)
        deck = replace(whole, families=families, stand_ins=stand_ins)
        return deck.dealt_to(self.plan.players, self.plan.options.hand)


def offers(plan: DeckPlan, players: int, people: int, pace: Pace) -> dict[Length, Offer]:
    """Return the three lengths, and the album's own deck if it can be dealt to these players."""
    own = plan.changed(full=False) if plan.deck.full else plan

    def offer(length: Length, count: int, source: DeckPlan) -> Offer:
        # A hand saved with the deck is kept, unless this game has too few cards for it.
        fits = families_needed(players, source.options.hand) <= count
        dealt = source.dealt_to(players, fair=not fits)
        minutes = expected_minutes(count, players, people, pace)
        return Offer(length, minutes, count, dealt, own.deck.families)

    counts = {length: _families_for(length, players, people, pace) for length in _TARGET_MINUTES}
    found = {length: offer(length, count, own.filled(count)) for length, count in counts.items()}
    if plan.dealt_to(players, fair=True).dealable:
        found[Length.DECK] = offer(Length.DECK, len(plan.deck.families), plan)
    return found


def choose_offer(plan: DeckPlan, offered: dict[Length, Offer], length: Length | None) -> Offer:
    """Return the offer of that length. The default is medium, unless the deck's size was chosen."""
    sized = plan.options.families or plan.options.full
    wanted = length or (Length.DECK if sized else Length.MEDIUM)
    return offered.get(wanted, offered[Length.MEDIUM])
