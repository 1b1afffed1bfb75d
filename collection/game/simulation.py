"""Games between bots, shared among the processor's cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from multiprocessing.pool import Pool
from random import Random

from collection.deck.building import HAND
from collection.game.bots import Bot
from collection.game.rules import Asked, Game, check_deal, shuffle_and_deal

_Z_95 = 1.96
_GAMES_PER_PART = 20
_PARTS_PER_WORKER = 8  # fewer would not pay for starting it


@dataclass(frozen=True)
class Tally:
    """A match's totals. `wins` is in the players' given order, and a tie splits the win."""

    wins: tuple[float, ...]
    games: int = 0
    questions: int = 0
    starter_wins: float = 0
    silent_games: int = 0  # in which some player never got to ask

    def __add__(self, other: "Tally") -> "Tally":
        wins = tuple(a + b for a, b in zip(self.wins, other.wins, strict=True))
        return Tally(
            wins,
            self.games + other.games,
            self.questions + other.questions,
            self.starter_wins + other.starter_wins,
            self.silent_games + other.silent_games,
        )

    @property
    def starter_share(self) -> float:
        return self.starter_wins / self.games

    @property
    def silent_share(self) -> float:
        return self.silent_games / self.games

    def share(self, player: int) -> float:
        return self.wins[player] / self.games

    def interval(self, player: int) -> tuple[float, float]:
        """Return Wilson's 95% interval. It is a little wide, since split wins vary less."""
        pad = _Z_95**2 / self.games
        share = self.share(player)
        reach = sqrt(pad * max(0.0, share * (1 - share)) + pad**2 / 4)
        return (share + pad / 2 - reach) / (1 + pad), (share + pad / 2 + reach) / (1 + pad)


@dataclass(frozen=True)
class Match:
    players: Sequence[Callable[[], Bot]]
    families: Sequence[Sequence[int]]
    seed: int
    hand: int = HAND

    def play(self, numbers: range) -> Tally:
        """Play the games with these numbers. Each depends on its number alone."""
        return sum(map(self._game, numbers), Tally((0.0,) * len(self.players)))

    def _game(self, number: int) -> Tally:
        """Play one game. Seat 0 starts, and the players move round by a seat for each game."""
        count, rng = len(self.players), Random(f"{self.seed}/{number}")
        game = Game(shuffle_and_deal(self.families, count, rng, self.hand, first=0))
        seated = [(seat + number) % count for seat in range(count)]
        bots = [self.players[player]() for player in seated]
        while game.asker is not None:
            game.ask(*bots[game.asker].choose(game.view(game.asker), rng))
        winners = [seated[seat] for seat in game.winners]
        wins = tuple((player in winners) / len(winners) for player in range(count))
        askers = {event.player for event in game.events if isinstance(event, Asked)}
        return Tally(wins, 1, len(game.moves), wins[seated[0]], len(askers) < count)


def runs_of_three(families: int) -> list[tuple[int, ...]]:
    """Return a deck for simulation, where only the number of families matters."""
    return [(first, first + 1, first + 2) for first in range(1, 3 * families, 3)]


def play_match(match: Match, games: int) -> Iterator[Tally]:
    """Yield the running total. The result does not depend on the number of cores."""
    check_deal(len(match.families), len(match.players), match.hand)
    starts = range(0, games, _GAMES_PER_PART)
    parts = [range(first, min(first + _GAMES_PER_PART, games)) for first in starts]
    workers = min(os.cpu_count() or 1, len(parts) // _PARTS_PER_WORKER)
    if workers < 2:
        yield from accumulate(map(match.play, parts))
    else:
        with _start_workers(workers) as pool:
            yield from accumulate(pool.imap(match.play, parts))


def _start_workers(count: int) -> Pool:
    """Return a pool whose workers ignore Ctrl-C, even as they start: the parent stops them."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        context = multiprocessing.get_context("spawn")
        return context.Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    finally:
        signal.signal(signal.SIGINT, usual)
