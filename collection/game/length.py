"""How long a game lasts, and how many families make a short, a medium or a long one."""

from enum import StrEnum

from collection.deck.building import families_for_a_fair_deal


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Length(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


# How long the browser shows a move's result before a robot asks.
BOT_SECONDS = {Pace.SLOW: 5.0, Pace.NORMAL: 2.5, Pace.FAST: 1.0}
# The rest of a move: the question, the answer and the draw are each shown for a moment.
_SHOWING_SECONDS = 3.0
# The time that a child takes to choose a card. It is an assumption: no child was timed.
_PERSON_SECONDS = 10.0
_TARGET_MINUTES = {Length.SHORT: 5, Length.MEDIUM: 10, Length.LONG: 20}
_ALL_FAMILIES = 24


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


def families_for(length: Length, players: int, people: int, pace: Pace) -> int:
    """Return the number of families whose game comes nearest to that length."""

    def distance(families: int) -> int:
        return abs(expected_minutes(families, players, people, pace) - _TARGET_MINUTES[length])

    # Each length keeps a size of its own, even where all are too long or too short.
    rank = list(Length).index(length)
    fewest, most = families_for_a_fair_deal(players), _ALL_FAMILIES
    return min(range(fewest + 2 * rank, most + 1 - 2 * (len(Length) - 1 - rank)), key=distance)
