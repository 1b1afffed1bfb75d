"""The opponents, from the easiest to the hardest, and hints for a child."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Protocol

from collection.core.catalog import Triple
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import listed, quoted
from collection.game.knowledge import PILE, Knowledge, Odds
from collection.game.rules import Asked, Gave, PlayerView, Question


class Bot(Protocol):
    """Plays one seat of one game, which it may join at any move."""

    def choose(self, view: PlayerView, rng: Random) -> Question:
        """Return a question. A view has one hand and the public events, so no bot can cheat."""


class RandomBot:
    def choose(self, view: PlayerView, rng: Random) -> Question:
        return Question(rng.choice(view.targets), rng.choice(view.wanted))


class ChildBot:
    """Recalls the last two questions, and now and then a third."""

    THIRD_QUESTION = 1 / 8

    def choose(self, view: PlayerView, rng: Random) -> Question:
        start = view.start_of_last_questions(3 if rng.random() < self.THIRD_QUESTION else 2)
        knowledge = Knowledge(view, start)
        knowledge.learn(view.events[start:])
        return _sure_or_open(knowledge, view, rng)


class MemoryBot:
    """Recalls the whole game."""

    def __init__(self) -> None:
        self._knowledge: Knowledge | None = None
        self._events_read = 0

    def choose(self, view: PlayerView, rng: Random) -> Question:
        self._knowledge = self._knowledge or Knowledge(view)
        self._knowledge.learn(view.events[self._events_read :])
        self._events_read = len(view.events)
        return _sure_or_open(self._knowledge, view, rng)


def _sure_or_open(knowledge: Knowledge, view: PlayerView, rng: Random) -> Question:
    """Return a question that is sure to succeed, or else one that may.

    Drawing lots is what keeps a forgetful bot from repeating one miss for ever. Every question is a
    known miss only when all the wanted cards are in the pile.
    """
    return rng.choice(
        knowledge.sure_questions(view) or knowledge.open_questions(view) or view.questions
    )


class LastCard(NamedTuple):
    """What each outcome is worth, roughly in families, when one card is lacking."""

    hit: float
    miss_in_a_hand: float
    miss_in_pile: float


class TwoCards(NamedTuple):
    """What each outcome is worth when two cards are lacking: the one asked for, and the other."""

    hit_twice: float
    hit_then_miss: float
    hit_other_in_pile: float
    miss_other_in_a_hand: float
    miss_asked_in_a_hand: float
    miss_both_in_pile: float


class Worths(NamedTuple):
    """The worths for each state of what the other players know of the bot's cards in a family."""

    secret_pair: LastCard
    known_pair: LastCard
    secret_card: TwoCards
    hinted_card: TwoCards  # and the question would say which card it is
    known_card: TwoCards  # or the question is one that I have asked before


# Fitted by an evolution strategy against a mix of bots, then rounded. That program was not kept.
_AGAINST_ONE = Worths(
    LastCard(1.2, -0.15, -0.05),
    LastCard(1.0, -0.05, 0.05),
    TwoCards(1.8, -0.35, -0.25, -0.1, -0.1, -0.15),
    TwoCards(0.8, -0.3, 0.1, 0.05, 0.1, -0.05),
    TwoCards(1.0, -0.1, 0.0, -0.1, 0.0, 0.0),
)
_AGAINST_SEVERAL = Worths(
    LastCard(1.1, -0.15, -0.05),
    LastCard(1.0, 0.0, 0.03),
    TwoCards(0.8, -0.4, -0.2, -0.5, -0.3, -0.1),
    TwoCards(0.75, -0.25, -0.1, -0.1, 0.0, -0.05),
    TwoCards(1.3, 0.0, 0.15, 0.0, 0.0, 0.0),
)
# A completed family also earns another question, worth nearly as much as this one.
_NEXT_QUESTION = 0.75


class ExpertBot:
    """Weighs each outcome of a question by its chance (`Odds`) and by its worth (`Worths`).

    A worth depends on what the others already know of the family, so a new one is kept secret.
    Likely completions come first. With duplicate families, the odds are rougher.
    """

    def __init__(self) -> None:
        self._odds: Odds | None = None
        self._events_read = 0

    def choose(self, view: PlayerView, rng: Random) -> Question:
        ratings = self.rate(view)
        if not ratings:
            return rng.choice(view.questions)
        best = max(ratings.values()) - 1e-9
        return Question(*rng.choice([asked for asked, rating in ratings.items() if rating >= best]))

    def rate(self, view: PlayerView) -> dict[tuple[int, int], float]:
        """Return the worth of each (target, card). Once the pile is gone, a known miss has none."""
        self._odds = self._odds or Odds(view)
        self._odds.learn(view.events[self._events_read :])
        self._events_read = len(view.events)
        rater = _Rater(view, self._odds)
        return {
            (target, card): worth / (1 - _NEXT_QUESTION * completes)
            for family in view.hand_families
            for target, card, worth, completes in rater.questions(family)
        }


_Rated = tuple[int, int, float, float]
"""A target, a card, the mean worth of asking, and the chance that it wins the family."""


class _Rater:
    """Works out the mean worth of each question that one view allows."""

    def __init__(self, view: PlayerView, odds: Odds) -> None:
        assert view.seat is not None
        self.view, self.odds, self.targets = view, odds, view.targets
        self.shown, self.clues = odds.public.placed[view.seat], odds.public.clues[view.seat]
        self.worths = _AGAINST_ONE if len(view.hand_sizes) == 2 else _AGAINST_SEVERAL

    def questions(self, family: Triple) -> Iterator[_Rated]:
        lacking = [card for card in family if card not in self.view.hand]
        if len(lacking) == 1:
            yield from self._for_last_card(family, lacking[0])
            return
        places = self.odds.of_two_cards(*lacking)
        yield from self._for_one_of_two(family, lacking[0], places)
        yield from self._for_one_of_two(family, lacking[1], [(b, a, p) for a, b, p in places])

    def _for_last_card(self, family: Triple, card: int) -> Iterator[_Rated]:
        secret = family not in self.clues and self.shown.keys().isdisjoint(family)
        worth = self.worths.secret_pair if secret else self.worths.known_pair
        places = self.odds.of_last_card(card)
        in_pile = places.get(PILE, 0.0)
        for target in self.targets if self.view.pile_size else places:
            hit = places.get(target, 0.0)
            misses = (1 - hit - in_pile) * worth.miss_in_a_hand + in_pile * worth.miss_in_pile
            yield target, card, hit * worth.hit + misses, hit

    def _for_one_of_two(
        self, family: Triple, card: int, places: list[tuple[int, int, float]]
    ) -> Iterator[_Rated]:
        """Rate asking each target for one of two missing cards.

        Starts from a miss wherever the cards lie, then corrects that for each target's hits.
        """
        worth = self._worth_of_asking(family, card)
        missing = 0.0
        gains = dict.fromkeys(self.targets, 0.0) if self.view.pile_size else {}
        twice: dict[int, float] = {}
        for asked, other, chance in places:
            if other != PILE:
                miss, hit = worth.miss_other_in_a_hand, worth.hit_then_miss
                twice[asked] = max(chance, twice.get(asked, 0.0))
            elif asked != PILE:
                miss, hit = worth.miss_asked_in_a_hand, worth.hit_other_in_pile
            else:
                miss = hit = worth.miss_both_in_pile
            missing += chance * miss
            if asked != PILE:
                gains[asked] = gains.get(asked, 0.0) + chance * (hit - miss)
        for target, gain in gains.items():
            wins = twice.get(target, 0.0)
            mean = missing + gain + wins * (worth.hit_twice - worth.hit_then_miss)
            yield target, card, mean, wins

    def _worth_of_asking(self, family: Triple, card: int) -> TwoCards:
        if not self.shown.keys().isdisjoint(family):
            return self.worths.known_card
        if family not in self.clues:
            return self.worths.secret_card
        says_more = card in self.clues[family].cards
        return self.worths.hinted_card if says_more else self.worths.known_card


LEVELS: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "child": ChildBot,
    "memory": MemoryBot,
    "expert": ExpertBot,
}
DEFAULT_LEVEL = "child"


class UnknownLevel(FamillesError):
    """A name that is not in `LEVELS`."""


def check_level(level: str) -> str:
    if level not in LEVELS:
        message = _("There is no bot level {level}. The levels are {levels}.")
        raise UnknownLevel(message.format(level=quoted(level), levels=listed(LEVELS)))
    return level


def make_bot(level: str) -> Bot:
    return LEVELS[check_level(level)]()


class Why(Enum):
    ASKED = auto()  # the target asked for another card of the family
    WAS_GIVEN = auto()
    DREW = auto()  # a lucky draw, shown to all
    NOBODY_ELSE = auto()
    LAST_CARD = auto()  # a guess that would complete a family
    GUESS = auto()


@dataclass(frozen=True)
class Hint:
    question: Question
    why: Why
    they_asked: int | None = None


def hint_for(view: PlayerView) -> Hint:
    """Suggest a question. A sure card comes first, because a child can check the reason."""
    knowledge = Knowledge(view)
    knowledge.learn(view.events)
    ratings = ExpertBot().rate(view)
    sure = knowledge.sure_questions(view)
    choices = sure or knowledge.open_questions(view) or view.questions
    question = max(choices, key=lambda choice: ratings.get(choice, float("-inf")))
    if sure:
        return _with_proof(question, knowledge)
    lacking = set(view.family_of[question.card]).difference(view.hand)
    return Hint(question, Why.LAST_CARD if len(lacking) == 1 else Why.GUESS)


def _with_proof(question: Question, knowledge: Knowledge) -> Hint:
    if question.card not in knowledge.placed[question.target]:
        return Hint(question, Why.NOBODY_ELSE)
    evidence = knowledge.evidence[question]
    if isinstance(evidence, Asked):
        return Hint(question, Why.ASKED, evidence.card)
    return Hint(question, Why.WAS_GIVEN if isinstance(evidence, Gave) else Why.DREW)
