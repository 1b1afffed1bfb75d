"""The game's errors that an interface treats in a way of its own."""

from dataclasses import dataclass

from collection.core.cards import cards_count, families_count
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.text import listed, quoted
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS, families_needed


class IllegalQuestion(FamillesError):
    """A question that the rules refuse. The player keeps the turn."""


class StaleMove(FamillesError):
    """The game has moved on: a double tap, or a move made on another screen."""

    message = N_("The game has moved on since, so that move was not played.")


@dataclass(eq=False)
class WrongPlayerCount(FamillesError):
    players: int

    def __str__(self) -> str:
        return _("A game takes {least} to {most} players, not {players}.").format(
            least=MIN_PLAYERS, most=MAX_PLAYERS, players=self.players
        )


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
class UnknownLevel(FamillesError):
    level: str
    levels: tuple[str, ...]

    def __str__(self) -> str:
        return _("There is no bot level {level}. The levels are {levels}.").format(
            level=quoted(self.level), levels=listed(self.levels)
        )
