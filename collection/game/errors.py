"""What can go wrong in a game. A refused move is explained to a child."""

from dataclasses import dataclass

from collection.core.cards import cards_count, families_count, family_label
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.steps import LIST_GAMES, PLAY, RESUME
from collection.core.text import listed, number, quoted
from collection.deck.building import MAX_FAMILIES, MAX_PLAYERS, MIN_PLAYERS, families_needed


class IllegalQuestion(FamillesError):
    """A question that the rules refuse. It costs nothing."""


class GameOver(IllegalQuestion):
    message = N_("This game is over.")


@dataclass(eq=False)
class NotYourTurn(IllegalQuestion):
    asker: int
    message = N_("It is not your turn yet.")


@dataclass(eq=False)
class PersonToPlay(IllegalQuestion):
    """A bot was told to move on a person's turn."""

    asker: int
    message = N_("It is a person's turn, not a bot's.")


class AskedSelf(IllegalQuestion):
    message = N_("That is you! Ask another player.")


class NoSuchSeat(IllegalQuestion):
    message = N_("That player is not at this table.")


@dataclass(eq=False)
class TargetIsOut(IllegalQuestion):
    target: int
    message = N_("That player has no card left. Ask someone else.")


@dataclass(eq=False)
class NotInGame(IllegalQuestion):
    card: int
    message = N_("Card {card} is not in this game. Choose a card that you are missing.")


@dataclass(eq=False)
class AlreadyLaidDown(IllegalQuestion):
    card: int
    message = N_("Card {card} is already on the table, with its family. Choose another.")


@dataclass(eq=False)
class AlreadyHeld(IllegalQuestion):
    card: int
    message = N_("You already have card {card}! Ask for one that you are missing.")


@dataclass(eq=False)
class NotInFamily(IllegalQuestion):
    card: int
    family: tuple[int, ...]

    def __str__(self) -> str:
        return _(
            "To ask for card {card}, you need a card of its family, {family}, in your hand."
        ).format(card=self.card, family=family_label(self.family))


@dataclass(eq=False)
class UnreadableMove(FamillesError):
    text: str

    def __str__(self) -> str:
        return _("I did not understand {text}. Type the number of the card you want.").format(
            text=quoted(self.text)
        )


@dataclass(eq=False)
class SeveralCards(FamillesError):
    cards: tuple[int, ...]

    def __str__(self) -> str:
        return _("You wrote {cards}. Ask for one card at a time.").format(cards=listed(self.cards))


@dataclass(eq=False)
class SeveralTargets(FamillesError):
    seats: tuple[int, ...]
    message = N_("That could be more than one player. Type one whole name.")


@dataclass(eq=False)
class UnknownWord(FamillesError):
    """A word in a typed move that may be a misspelt name: guessing could ask the wrong player."""

    word: str

    def __str__(self) -> str:
        return _("Nobody here is called {word}. Type just a name and a number.").format(
            word=quoted(self.word)
        )


@dataclass(eq=False)
class WrongPlayerCount(FamillesError):
    players: int

    def __str__(self) -> str:
        return _("A game takes {least} to {most} players, not {players}.").format(
            least=MIN_PLAYERS, most=MAX_PLAYERS, players=self.players
        )


@dataclass(eq=False)
class WrongHandSize(FamillesError):
    hand: int
    message = N_("Each player needs at least one card.")


@dataclass(eq=False)
class TooFewCards(FamillesError):
    families: int
    players: int
    hand: int

    def __str__(self) -> str:
        return _(
            "{players} players with {cards} each need {needed}, and the deck has {families}."
        ).format(
            players=self.players,
            cards=cards_count(self.hand),
            needed=families_count(families_needed(self.players, self.hand)),
            families=self.families,
        )


@dataclass(eq=False)
class TooManyFamilies(FamillesError):
    families: int

    def __str__(self) -> str:
        return _(
            "This deck has {families} families, and a game takes {limit} at most. "
            "Leave out duplicates."
        ).format(families=number(self.families), limit=number(MAX_FAMILIES))


@dataclass(eq=False)
class UnknownLevel(FamillesError):
    level: str
    levels: tuple[str, ...]

    def __str__(self) -> str:
        return _("There is no bot level {level}. The levels are {levels}.").format(
            level=quoted(self.level), levels=listed(self.levels)
        )


@dataclass(eq=False)
class SamePlayerTwice(FamillesError):
    name: str

    def __str__(self) -> str:
        return _("Two players are called {name}. Add a letter to tell them apart.").format(
            name=quoted(self.name)
        )


@dataclass(eq=False)
class StaleMove(FamillesError):
    """The game has moved on: a double tap, or a move made on another screen."""

    game_id: int
    message = N_("The game has moved on since, so that move was not played.")


@dataclass(eq=False)
class NoSuchGame(FamillesError):
    game_id: int
    steps = (LIST_GAMES,)

    def __str__(self) -> str:
        return _("There is no game {id}.").format(id=self.game_id)


class NothingToResume(FamillesError):
    steps = (PLAY,)
    message = N_("There is no unfinished game.")


class NoFinishedGame(FamillesError):
    steps = (PLAY,)
    message = N_("No game has been finished yet.")


@dataclass(eq=False)
class GameNotFinished(FamillesError):
    game_id: int

    def __post_init__(self) -> None:
        self.steps = (RESUME.about(self.game_id),)

    def __str__(self) -> str:
        return _("Game {id} is not over, and its hands are still secret.").format(id=self.game_id)


@dataclass(eq=False)
class DamagedGame(FamillesError):
    game_id: int
    steps = (PLAY,)

    def __str__(self) -> str:
        return _("Saved game {id} is damaged and cannot be replayed.").format(id=self.game_id)
