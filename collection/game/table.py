"""A game with the people round it and the colours of its cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from random import Random

from collection.cards.catalog import Family
from collection.cards.deck.building import Deck
from collection.game.bots.levels import Bot, make_bot
from collection.game.errors import PersonToPlay
from collection.game.events import Question
from collection.game.players import Player
from collection.game.rules import Game


@dataclass(frozen=True)
class Table:
    """`game` and `seed` give every card away: show a player `game.view(seat)` and nothing else."""

    id: int
    players: tuple[Player, ...]
    deck: Deck
    seed: int
    started: datetime
    game: Game
    names: Mapping[int, str] = field(default_factory=dict)  # of the cards
    rematch_of: int | None = None
    _bots: dict[int, Bot] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def move_number(self) -> int:
        """How many questions have been asked, which is the number of the next one."""
        return len(self.game.moves)

    @property
    def bot_to_play(self) -> bool:
        return self.game.asker is not None and self.players[self.game.asker].is_bot

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, player in enumerate(self.players) if not player.is_bot]

    @cached_property
    def family_of(self) -> dict[int, Family]:
        return {card: family for family in self.deck.families for card in family.cards}

    def bot_question(self) -> Question:
        """The question of the bot whose turn it is.

        Depends on the seed and the moves alone, so a resumed game goes on as it would have.
        """
        seat = self.game.check_turn()
        level = self.players[seat].level
        if level is None:
            raise PersonToPlay(seat)
        rng = Random(f"{self.seed}/{self.move_number}")
        return self._bots.setdefault(seat, make_bot(level)).choose(self.game.view(seat), rng)
