"""The opponents, from the easiest to the hardest."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from collection.game.bots.expert import ExpertBot
from collection.game.bots.knowledge import Bookmark, Knowledge
from collection.game.errors import UnknownLevel
from collection.game.events import Question
from collection.game.view import PlayerView


class Bot(Protocol):
    def choose(self, view: PlayerView, rng: Random) -> Question:
        """A view holds one hand and the public events, so a bot cannot cheat."""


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
    def __init__(self) -> None:
        self._bookmark = Bookmark()

    def choose(self, view: PlayerView, rng: Random) -> Question:
        news = self._bookmark.advance(view)
        if news is None:
            self._knowledge, news = Knowledge(view), view.events
        self._knowledge.learn(news)
        return _sure_or_open(self._knowledge, view, rng)


def _sure_or_open(knowledge: Knowledge, view: PlayerView, rng: Random) -> Question:
    """A sure question, or else an open one.

    Drawing lots is what keeps a forgetful bot from repeating one miss for ever. Every question is a
    known miss only when all the wanted cards are in the pile.
    """
    return rng.choice(
        knowledge.sure_questions(view) or knowledge.open_questions(view) or view.questions
    )


LEVELS: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "child": ChildBot,
    "memory": MemoryBot,
    "expert": ExpertBot,
}
DEFAULT_LEVEL = "child"


def check_level(level: str) -> str:
    if level not in LEVELS:
        raise UnknownLevel(level)
    return level


def make_bot(level: str) -> Bot:
    return LEVELS[check_level(level)]()
