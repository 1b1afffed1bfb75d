"""A game with its players and its deck, past results, and games as JSON."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from random import Random

from collection.core.catalog import Family
from collection.core.text import clean_name, fold
from collection.deck.building import Deck
from collection.game.bots import DEFAULT_LEVEL, Bot, check_level, make_bot
from collection.game.errors import PersonToPlay, SamePlayerTwice
from collection.game.rules import (
    Asked,
    Drew,
    Event,
    Game,
    Gave,
    LaidDown,
    Missed,
    Question,
    WentOut,
    check_player_count,
    leaders,
)

# Stars, each with its own initial, so that one letter is enough to ask a bot.
BOT_NAMES = (
    *("Vega", "Sirius", "Orion", "Mira", "Pollux", "Rigel"),
    *("Castor", "Deneb", "Electra", "Hadar", "Izar", "Kuma"),
)
BOT_WORDS = ("bot", "robot")


@dataclass(frozen=True)
class Player:
    """`level` is that of the bot that plays the seat: its own, or an absent person's."""

    name: str
    level: str | None = None
    is_person: bool = True

    @property
    def is_bot(self) -> bool:
        return self.level is not None

    @property
    def label(self) -> str:
        """The player as `--player` and JSON spell it."""
        return self.name if self.is_person else f"bot:{self.level}"


def seat_players(labels: Sequence[str], names_at: Container[int] = ()) -> tuple[Player, ...]:
    """Each label is a person's name, `bot`, or `bot:LEVEL`; at `names_at`, always a name."""
    check_player_count(len(labels))
    levels = [
        _level(label) if means_a_bot(label) and seat not in names_at else None
        for seat, label in enumerate(labels)
    ]
    people = [clean_name(label) for label, level in zip(labels, levels, strict=True) if not level]
    folded = [fold(name) for name in people]
    for name in people:
        if folded.count(fold(name)) > 1:
            raise SamePlayerTwice(name)
    names, stars = iter(people), _free_names(folded)
    return tuple(
        Player(next(stars), level, is_person=False) if level else Player(next(names))
        for level in levels
    )


def means_a_bot(label: str) -> bool:
    return fold(label).partition(":")[0].strip() in BOT_WORDS


def _level(label: str) -> str:
    _, colon, level = fold(label).partition(":")
    return check_level(level.strip()) if colon else DEFAULT_LEVEL


def _free_names(people: Sequence[str]) -> Iterator[str]:
    """Those that share no initial with a person come first."""
    initials = {name[0] for name in people}
    free = (star for star in BOT_NAMES if fold(star) not in people)
    return iter(sorted(free, key=lambda star: fold(star)[0] in initials))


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


def game_to_json(table: Table) -> dict[str, object]:
    game, deal = table.game, table.game.deal
    return {
        "id": table.id,
        "players": [player.label for player in table.players],
        "families": [list(family) for family in deal.families],
        "hands": [list(hand) for hand in deal.hands],
        "pile": list(deal.pile),
        "first": deal.first,
        "events": [event_to_json(event) for event in game.events],
        "scores": game.scores,
        "winners": game.winners,
    }


def event_to_json(event: Event) -> dict[str, object]:
    match event:
        case Asked(player, target, card):
            return {"event": "ask", "player": player, "target": target, "card": card}
        case Gave(player, target, card):
            return {"event": "give", "player": player, "target": target, "card": card}
        case Missed(player, target, card):
            return {"event": "miss", "player": player, "target": target, "card": card}
        case Drew(player, drawn, why):
            return {"event": "draw", "player": player, "card": drawn, "why": why}
        case LaidDown(player, cards):
            return {"event": "family", "player": player, "cards": list(cards)}
        case WentOut(player):
            return {"event": "out", "player": player}


def summary_to_json(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "started": game.started.isoformat(),
        "players": [player.label for player in game.players],
        "finished": game.scores is not None,
        "scores": game.scores,
        "winners": game.winners,
    } | ({"abandoned": True} if game.abandoned else {})
