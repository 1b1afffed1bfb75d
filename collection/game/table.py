"""A game with its players and its deck, the results of past games, and their JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from random import Random
from typing import ClassVar

from collection.core.catalog import Family
from collection.core.errors import FamillesError
from collection.core.language import _, pgettext
from collection.core.text import clean_name, fold, quoted
from collection.deck.building import Deck
from collection.game.bots import DEFAULT_LEVEL, LEVELS, Bot, check_level, make_bot
from collection.game.rules import (
    Asked,
    Drew,
    Event,
    Game,
    Gave,
    LaidDown,
    Missed,
    Question,
    StaleMove,
    WentOut,
    check_player_count,
    leaders,
)

# Bots are named after stars. Each has its own initial, so that one letter is enough to ask it.
LEVEL_STARS = {"random": "Mira", "child": "Vega", "memory": "Orion", "expert": "Sirius"}
_OTHER_STARS = ("Pollux", "Rigel", "Castor", "Deneb", "Electra", "Hadar", "Izar", "Kuma")
BOT_WORDS = ("bot", "robot")


@dataclass(frozen=True)
class Player:
    given_name: str  # empty for the child whose album has no name
    level: str | None = None  # of the bot that plays the seat: its own, or an absent person's
    is_person: bool = True
    album: int | None = None  # the id of the person's album, if they have one

    @property
    def name(self) -> str:
        return self.given_name or pgettext("a player with no name", "You")

    @property
    def is_bot(self) -> bool:
        return self.level is not None

    @property
    def is_replaced(self) -> bool:
        """Whether this is a person whose seat a bot plays."""
        return self.is_person and self.is_bot

    @property
    def label(self) -> str:
        """The player as `--player` and JSON spell it."""
        return self.name if self.is_person else f"bot:{self.level}"

    @property
    def identity(self) -> str:
        """What stays the same from game to game: the album, else the name, or a bot's level."""
        if not self.is_person:
            return f"bot {self.level}"
        return f"album {self.album}" if self.album else f"guest {fold(self.given_name)}"


def seat_players(entries: Sequence[str | Player]) -> tuple[Player, ...]:
    """Return the players, each with a name. A text is a person's name, `bot` or `bot:LEVEL`."""
    check_player_count(len(entries))
    players = [entry if isinstance(entry, Player) else _read_player(entry) for entry in entries]
    people = [player for player in players if player.is_person]
    taken = [fold(person.given_name) for person in people if person.given_name]
    identities = [person.identity for person in people]
    for person in people:
        if taken.count(fold(person.given_name)) > 1 or identities.count(person.identity) > 1:
            message = _("Two players are called {name}. Add a letter to tell them apart.")
            raise FamillesError(message.format(name=quoted(person.name)))
    # Nobody asks themselves, so a person's initial can only be confusing to a second person.
    initials = {name[0] for name in taken} if len(people) > 1 else set()
    for seat, player in enumerate(players):
        if player.level:
            stars = (LEVEL_STARS[player.level], *_OTHER_STARS, *LEVEL_STARS.values())
            names = sorted(stars, key=lambda star: fold(star)[0] in initials)
        elif not player.given_name and len(people) > 1:
            numbers = range(seat + 1, seat + 1 + len(players))
            names = [_("Player {number}").format(number=number) for number in numbers]
        else:
            continue
        name = next(name for name in names if fold(name) not in taken)
        players[seat] = replace(player, given_name=name)
        taken.append(fold(name))
    return tuple(players)


def _read_player(label: str) -> Player:
    word, colon, level = fold(label).partition(":")
    if word.strip() not in BOT_WORDS:
        return Player(clean_name(label))
    return Player("", check_level(level.strip()) if colon else DEFAULT_LEVEL, is_person=False)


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
    abandoned: bool = False
    _bots: dict[int, Bot] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def move_number(self) -> int:
        """How many questions have been asked, which is the number of the next one."""
        return len(self.game.moves)

    @property
    def ended(self) -> bool:
        return self.game.over or self.abandoned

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
        """Return the question of the bot whose turn it is.

        It depends only on the seed and the moves, so a resumed game goes on as it would have.
        """
        seat = self.game.check_turn()
        level = self.players[seat].level
        if level is None:  # the person has just taken the seat back
            raise StaleMove
        rng = Random(f"{self.seed}/{self.move_number}")
        return self._bots.setdefault(seat, make_bot(level)).choose(self.game.view(seat), rng)


@dataclass(frozen=True)
class Summary:
    id: int
    started: datetime
    players: tuple[Player, ...]
    scores: tuple[int, ...] | None  # None until the game is over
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
    """Return each person's wins, most first.

    A shared win counts. A game that a bot finished in someone's place does not count for them.
    """
    people: dict[str, Wins] = {}
    for game in games:
        for seat, player in enumerate(game.players):
            if game.scores and not player.is_bot:
                person = people.setdefault(player.identity, Wins(player.name))
                person.games += 1
                person.wins += seat in game.winners
    return sorted(people.values(), key=lambda person: (-person.wins, person.games, person.name))


def running_score(games: Iterable[Summary], players: Sequence[Player]) -> list[int]:
    """Return each of these players' wins, in the games that had them all and nobody else."""
    wins: Counter[tuple[str, int]] = Counter()
    wanted = _distinct(players)
    for game in games:
        seated = _distinct(game.players)
        if set(seated) == set(wanted):
            wins.update(seated[seat] for seat in game.winners if not game.players[seat].is_replaced)
    return [wins[player] for player in wanted]


def _distinct(players: Sequence[Player]) -> list[tuple[str, int]]:
    """Return the players' identities, numbered to tell two bots of one level apart."""
    identities = [player.identity for player in players]
    return [(each, identities[:seat].count(each)) for seat, each in enumerate(identities)]


@dataclass(frozen=True)
class Record:
    """One person's finished games, and the levels of the robots that they have beaten."""

    games: int
    wins: int
    beaten: frozenset[str]
    robots: ClassVar = LEVEL_STARS  # each level's name, the easiest first

    @property
    def next_level(self) -> str | None:
        """The easiest robot that is still to be beaten."""
        return next((level for level in LEVELS if level not in self.beaten), None)


def record_in(games: Iterable[Summary], person: Player) -> Record:
    """Return the person's record. To beat a robot is to win a game that it does not win."""
    played = [
        (game, seat)
        for game in games
        for seat, player in enumerate(game.players)
        if game.scores and player.identity == person.identity and not player.is_bot
    ]
    won = [game for game, seat in played if seat in game.winners]
    beaten = (
        player.level
        for game in won
        for seat, player in enumerate(game.players)
        if player.level and not player.is_person and seat not in game.winners
    )
    return Record(len(played), len(won), frozenset(beaten))


def usual_players(
    games: Sequence[Summary], child: Player, robot: str | None = None
) -> tuple[list[Player], int | None]:
    """Return the players to propose to a child, and the game that they come from, if any.

    They are those of the child's last game, if it had other people. Otherwise the child plays
    `robot`, or the next robot to beat.
    """
    theirs = (game for game in games if any(p.identity == child.identity for p in game.players))
    last = next(theirs, None)
    if last and robot not in LEVELS and sum(player.is_person for player in last.players) > 1:
        return list(last.players), last.id
    level = robot if robot in LEVELS else record_in(games, child).next_level
    return [child, Player("", level or list(LEVELS)[-1], is_person=False)], None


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
