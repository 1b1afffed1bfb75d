"""A good question and the reason for it, from one player's view alone."""

from dataclasses import dataclass
from enum import Enum, auto

from collection.game.bots.expert import ExpertBot
from collection.game.bots.knowledge import Knowledge
from collection.game.events import Asked, Gave, Question
from collection.game.view import PlayerView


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
    """A sure card comes first, even where `expert` would wait: a child can check the reason."""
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
