"""Past games at a glance, and each person's wins."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from collection.cards.names import fold
from collection.game.players import Player
from collection.game.rules import leaders


@dataclass(frozen=True)
class Summary:
    """`scores` is None until the game is over."""

    id: int
    started: datetime
    players: tuple[Player, ...]
    scores: tuple[int, ...] | None
    abandoned: bool = False

    @property
    def can_go_on(self) -> bool:
        return self.scores is None and not self.abandoned

    @property
    def winners(self) -> list[int]:
        return leaders(self.scores) if self.scores else []


@dataclass
class Wins:
    name: str
    wins: int = 0
    games: int = 0


def count_wins(games: Iterable[Summary]) -> list[Wins]:
    """Each person's wins, most first. A shared win counts; a game that a bot finished does not."""
    people: dict[str, Wins] = {}
    for game in games:
        for seat, player in enumerate(game.players):
            if game.scores and not player.is_bot:
                person = people.setdefault(fold(player.name), Wins(player.name))
                person.games += 1
                person.wins += seat in game.winners
    return sorted(people.values(), key=lambda person: (-person.wins, person.games, person.name))
