"""Who sits at the table."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from collection.cards.names import clean_name, fold
from collection.game.bots.levels import DEFAULT_LEVEL, check_level
from collection.game.deal import check_player_count
from collection.game.errors import SamePlayerTwice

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
