"""What one screen shows of a game.

Cards come from one `PlayerView` alone, and templates are given this and never the table, so a
screen cannot show a card that its player may not see.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from collection.game.events import Asked, Drew, Event, Gave, LaidDown, seen_by
from collection.game.players import Player
from collection.game.table import Table
from collection.game.view import PlayerView
from collection.web.faces import Face, Faces
from collection.web.play.rooms import Room
from collection.wording import play as words
from collection.wording.language import _

_ONLOOKERS_QUESTIONS = 3

# From where to where, as the ids of elements, and which card; None is face down.
Flight = tuple[str, str, int | None]


class Chair(NamedTuple):
    """What everyone can see of a player."""

    seat: int
    name: str
    is_bot: bool
    cards: int
    laid: tuple[Face, ...]  # one card of each family
    asking: bool
    absent: bool


class Slot(NamedTuple):
    """A place in a hand, held or missing."""

    face: Face
    copies: int
    question: str | None  # where the card may be asked for now


@dataclass(frozen=True)
class Screen:
    view: PlayerView
    players: tuple[Player, ...]
    faces: Faces
    move: int
    questions: dict[int, str]  # for each card that may be asked for now
    asked: Asked | None  # the last question
    given: bool  # whether the card asked for was handed over
    latest: list[str]  # that question and what came of it, or how the game began
    aloud: str  # the same, for a voice that the whole room hears
    earlier: list[str]  # the rest of what happened since this player's last question
    flights: list[Flight]
    families: list[LaidDown]  # laid down by the last question
    winners: list[int]
    verdict: str
    absent: list[int]
    gathering: bool
    pass_to: int | None  # who should be holding a shared screen, if not the one who is

    @property
    def my_turn(self) -> bool:
        return bool(self.questions)

    @property
    def absent_names(self) -> list[str]:
        return [self.players[seat].name for seat in self.absent]

    @property
    def ranking(self) -> list[Chair]:
        return sorted(self.chairs, key=lambda chair: -len(chair.laid))

    @property
    def hand(self) -> list[tuple[Slot, ...]]:
        held = self.view.hand
        return [
            tuple(Slot(self.faces[c], held.count(c), self.questions.get(c)) for c in family)
            for family in self.view.hand_families
        ]

    @cached_property
    def chairs(self) -> list[Chair]:
        return [
            Chair(
                seat,
                player.name,
                player.is_bot,
                cards=self.view.hand_sizes[seat],
                laid=tuple(self.faces[family[0]] for family in self.view.laid[seat]),
                asking=seat == self.view.asker,
                absent=seat in self.absent,
            )
            for seat, player in enumerate(self.players)
        ]


def screen_of(room: Room, seat: int | None, *, host: bool) -> Screen:
    # Whoever comes to scan a seat's code is looking at the host's screen.
    inviting = host and room.gathering
    seat = None if inviting else seat
    table, view = room.table, room.table.game.view(seat)
    start = view.start_of_last_questions(1)
    last = view.events[start:]

    def told(events: Sequence[Event]) -> list[str]:
        return [words.event_in_words(table, event, seat) for event in events]

    opening = [] if table.move_number else [words.start_in_words(table, seat)]
    opening += words.deal_at_table(table) if opening else []
    person = view.asker if view.asker in table.people else None
    wanted = view.wanted if person is not None and person == seat else []
    changes_hands = host and not inviting and person != seat and person in room.at_host
    return Screen(
        view=view,
        players=table.players,
        faces=room.faces,
        move=table.move_number,
        questions={card: words.question_in_words(table, card) for card in wanted},
        asked=next((event for event in last if isinstance(event, Asked)), None),
        given=any(isinstance(event, Gave) for event in last),
        latest=opening + told(last),
        aloud=" ".join(opening + [_aloud(table, event, seat) for event in last]),
        earlier=told(view.events[_start_of_news(view) : start]),
        flights=[flight for event in last if (flight := _flight(event))],
        families=[event for event in last if isinstance(event, LaidDown)],
        winners=table.game.winners,
        verdict=words.winners_in_words(table, seat) if table.game.over else "",
        absent=room.absent,
        gathering=room.gathering,
        pass_to=person if changes_hands else None,
    )


def _aloud(table: Table, event: Event, seat: int | None) -> str:
    if event != seen_by(event, None):
        return _("You draw a card.")
    return words.event_in_words(table, event, seat)


def _start_of_news(view: PlayerView) -> int:
    if view.seat is None:
        return view.start_of_last_questions(_ONLOOKERS_QUESTIONS)
    for at, event in reversed(list(enumerate(view.events))):
        if isinstance(event, Asked) and event.player == view.seat:
            return at
    return 0


def _flight(event: Event) -> Flight | None:
    match event:
        case Gave(giver, taker, card):
            return f"seat-{giver}", f"seat-{taker}", card
        case Drew(player, drawn):
            return "pile", f"seat-{player}", drawn
    return None
