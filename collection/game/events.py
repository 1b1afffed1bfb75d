"""What happens in a game. A player is a seat number, from 0, clockwise."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Triple = tuple[int, ...]
"""A family's three cards, sorted."""


class Question(NamedTuple):
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Asked:
    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Gave:
    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Missed:
    """`target` did not have the card that `player` asked for."""

    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Drew:
    """A lucky card, the very one asked for, is shown. Others are None in other players' views."""

    player: int
    card: int | None
    why: Literal["miss", "lucky", "refill"]


@dataclass(frozen=True, slots=True)
class LaidDown:
    player: int
    cards: Triple


@dataclass(frozen=True, slots=True)
class WentOut:
    """An empty hand and no pile: the player is skipped from now on."""

    player: int


Event = Asked | Gave | Missed | Drew | LaidDown | WentOut


def seen_by(event: Event, seat: int | None) -> Event:
    """The event as a seat sees it, or an onlooker (None)."""
    if isinstance(event, Drew) and event.why != "lucky" and event.player != seat:
        return Drew(event.player, None, event.why)
    return event
