"""What can go wrong in a game. Errors carry the facts; the terminal and the browser word them."""

from dataclasses import dataclass

from collection.cards.errors import FamillesError
from collection.cards.steps import Do, Step


class IllegalQuestion(FamillesError):
    """A question that the rules refuse. It costs nothing."""


class GameOver(IllegalQuestion):
    pass


@dataclass(eq=False)
class NotYourTurn(IllegalQuestion):
    asker: int


@dataclass(eq=False)
class PersonToPlay(IllegalQuestion):
    """A bot was told to move on a person's turn."""

    asker: int


class AskedSelf(IllegalQuestion):
    pass


class NoSuchSeat(IllegalQuestion):
    pass


@dataclass(eq=False)
class TargetIsOut(IllegalQuestion):
    target: int


@dataclass(eq=False)
class NotInGame(IllegalQuestion):
    card: int


@dataclass(eq=False)
class AlreadyLaidDown(IllegalQuestion):
    card: int


@dataclass(eq=False)
class AlreadyHeld(IllegalQuestion):
    card: int


@dataclass(eq=False)
class NotInFamily(IllegalQuestion):
    card: int
    family: tuple[int, ...]


@dataclass(eq=False)
class UnreadableMove(FamillesError):
    text: str


@dataclass(eq=False)
class SeveralCards(FamillesError):
    cards: tuple[int, ...]


@dataclass(eq=False)
class SeveralTargets(FamillesError):
    seats: tuple[int, ...]


@dataclass(eq=False)
class UnknownWord(FamillesError):
    """A word in a typed move that may be a misspelt name: guessing could ask the wrong player."""

    word: str


@dataclass(eq=False)
class WrongPlayerCount(FamillesError):
    players: int


@dataclass(eq=False)
class WrongHandSize(FamillesError):
    hand: int


@dataclass(eq=False)
class TooFewCards(FamillesError):
    families: int
    players: int
    hand: int


@dataclass(eq=False)
class TooManyFamilies(FamillesError):
    families: int


@dataclass(eq=False)
class UnknownLevel(FamillesError):
    level: str


@dataclass(eq=False)
class SamePlayerTwice(FamillesError):
    name: str


@dataclass(eq=False)
class StaleMove(FamillesError):
    """The game has moved on: a double tap, or a move made on another screen."""

    game_id: int


@dataclass(eq=False)
class NoSuchGame(FamillesError):
    game_id: int
    steps = (Step(Do.LIST_GAMES),)


class NothingToResume(FamillesError):
    steps = (Step(Do.PLAY),)


class NoFinishedGame(FamillesError):
    steps = (Step(Do.PLAY),)


@dataclass(eq=False)
class GameNotFinished(FamillesError):
    game_id: int

    def __post_init__(self) -> None:
        self.steps = (Step(Do.RESUME, (self.game_id,)),)


@dataclass(eq=False)
class DamagedGame(FamillesError):
    game_id: int
    steps = (Step(Do.PLAY),)
