"""Games between bots, played as fast as they go."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from collection.cards.deck import HAND
from collection.game.bots import Bot
from collection.game.deal import shuffle_and_deal
from collection.game.rules import Game


@dataclass(frozen=True)
class Outcome:
    """One game. `shares` follows the players as given, not the seats; a tie splits the win."""

    shares: tuple[float, ...]
    questions: int


def play_out(game: Game, bots: Sequence[Bot], rng: Random) -> Game:
    while game.asker is not None:
        game.ask(*bots[game.asker].choose(game.view(game.asker), rng))
    return game


def simulate(
    players: Sequence[Callable[[], Bot]],
    families: Sequence[Sequence[int]],
    games: int,
    seed: int,
    hand: int = HAND,
) -> Iterator[Outcome]:
    """Seat 0 starts, and the players move round by one seat after each game."""
    count = len(players)
    for number in range(games):
        rng = Random(f"{seed}/{number}")
        game = Game(shuffle_and_deal(families, count, rng, hand, first=0))
        seated = [(seat + number) % count for seat in range(count)]
        play_out(game, [players[player]() for player in seated], rng)
        winners = [seated[seat] for seat in game.winners]
        shares = tuple((player in winners) / len(winners) for player in range(count))
        yield Outcome(shares, len(game.moves))


def runs_of_three(families: int) -> list[tuple[int, ...]]:
    """A deck for simulation, where only the number of families matters."""
    return [(first, first + 1, first + 2) for first in range(1, 3 * families, 3)]
