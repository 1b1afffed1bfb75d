"""What one screen shows of a game.

Cards come from one `PlayerView` alone, and templates are given this and never the table, so a
screen cannot show a card that its player may not see.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from collection.game import messages as words
from collection.game.rules import Asked, Drew, Event, Gave, LaidDown, Missed, PlayerView, seen_by
from collection.game.table import Player
from collection.web.faces import Face, Faces
from collection.web.play.rooms import Room

_ONLOOKERS_QUESTIONS = 3
# At a larger table, a screen draws its own player's families only.
_SMALL_TABLE = 4

# From where to where, as the ids of elements, and which card; None is face down.
Flight = tuple[str, str, int | None]


class Chair(NamedTuple):
    """What everyone can see of a player."""

    seat: int
    name: str
    is_bot: bool
    cards: int
    laid: tuple[tuple[Face, ...], ...]
    asking: bool
    absent: bool


class Slot(NamedTuple):
    """A place in a hand, held or missing."""

    face: Face
    copies: int
    question: str | None  # where the card may be asked for now
    to_give: bool


@dataclass(frozen=True)
class Screen:
    view: PlayerView
    players: tuple[Player, ...]
    faces: Faces
    move: int
    questions: dict[int, str]  # for each card that may be asked for now
    gesture: str | None  # `draw` or `give`, where the last question is waiting for one
    active: int | None  # whom the table is waiting for
    asked: Asked | None  # the last question
    answer: bool | None  # whether the card asked for was handed over, once that is known
    latest: list[str]  # that question and what came of it, or how the game began
    aloud: str  # the same, for a voice that the whole room hears
    earlier: list[str]  # the rest of what happened since this player's last question
    flights: list[Flight]
    families: list[LaidDown]  # laid down by the last question
    winners: list[int]
    verdict: str
    absent: list[int]
    awaited: list[int]  # on other screens, before the game can begin
    shared: bool  # whether this screen is passed round
    pass_to: int | None  # who should be holding it, if not the one who is
    replaced: bool  # whether a robot or another screen has this viewer's seat

    @property
    def my_turn(self) -> bool:
        return bool(self.questions)

    @property
    def my_gesture(self) -> str | None:
        return self.gesture if self.active == self.view.seat and not self.replaced else None

    @property
    def must_hide(self) -> bool:
        """Whether the hand on a shared screen has had its turn, whoever plays next."""
        return self.shared and self.view.seat not in (None, self.view.asker)

    @property
    def awaited_names(self) -> list[str]:
        return [self.players[seat].name for seat in self.awaited]

    @property
    def ranking(self) -> list[Chair]:
        return sorted(self.chairs, key=lambda chair: -len(chair.laid))

    @property
    def spread(self) -> list[Chair]:
        """The players whose families are drawn on the table, this screen's own first."""
        mine, few = self.view.seat, len(self.players) <= _SMALL_TABLE
        shown = [chair for chair in self.chairs if chair.laid and (few or chair.seat == mine)]
        return sorted(shown, key=lambda chair: chair.seat != mine)

    @property
    def hand(self) -> list[tuple[Slot, ...]]:
        held = self.view.hand
        given = self.asked.card if self.asked and self.my_gesture == "give" else None
        return [
            tuple(Slot(self.faces[c], held.count(c), self.questions.get(c), c == given) for c in cs)
            for cs in self.view.hand_families
        ]

    @cached_property
    def chairs(self) -> list[Chair]:
        return [
            Chair(
                seat,
                words.name_at_table(player),
                player.is_bot,
                cards=self.view.hand_sizes[seat],
                laid=tuple(map(self.faces.of, self.view.laid[seat])),
                asking=seat == self.view.asker,
                absent=seat in self.absent,
            )
            for seat, player in enumerate(self.players)
        ]


def screen_of(room: Room, seat: int | None, *, host: bool) -> Screen:
    here = room.at_host if host else [seat]
    awaited = [other for other in room.awaited if other not in here]
    # Whoever comes to scan a seat's code is looking at the host's screen.
    seat = None if host and awaited else seat
    gesture = room.gesture
    table = gesture.before if gesture else room.table
    view = gesture.view(seat) if gesture else table.game.view(seat)
    start = view.start_of_last_questions(1)
    last, asker = view.events[start:], view.asker
    asked = next((event for event in last if isinstance(event, Asked)), None)

    shared = host and len(here) > 1 and room.alone_at_host is None
    moved = not host and seat in room.seating.moved
    replaced = moved or (seat is not None and room.table.players[seat].is_bot)
    may_ask = asker == seat and not (gesture or awaited or replaced)
    changes_hands = shared and not awaited and asker != seat and asker in table.people
    you = None if replaced else seat
    opening = [] if asked else [words.start_in_words(table, you), *words.deal_at_table(table)]
    latest, earlier = range(start, len(view.events)), range(_start_of_news(view), start)
    return Screen(
        view=view,
        players=room.table.players,
        faces=room.faces,
        move=table.move_number,
        questions={card: words.question_in_words(table, card) for card in view.wanted if may_ask},
        gesture=gesture.kind if gesture else None,
        active=gesture.seat if gesture else asker,
        asked=asked,
        answer=next((isinstance(e, Gave) for e in last if isinstance(e, Gave | Missed)), None),
        latest=opening + _told(room, view, latest),
        aloud=" ".join(opening + _told(room, view, latest, aloud=True)),
        earlier=_told(room, view, earlier),
        flights=[flight for event in last if (flight := _flight(event))],
        families=[event for event in last if isinstance(event, LaidDown)],
        winners=table.game.winners,
        verdict=words.winners_in_words(table, None if shared else you) if table.game.over else "",
        absent=room.absent,
        awaited=awaited,
        shared=shared,
        pass_to=asker if changes_hands and asker in here else None,
        replaced=replaced,
    )


def _told(room: Room, view: PlayerView, places: range, *, aloud: bool = False) -> list[str]:
    """Those events in words. What a robot did in someone's seat is told as the robot's."""
    lines = []
    for place in places:
        table, players, you = room.table, room.players_at(place), view.seat
        if any(player.is_person and player.is_bot for player in players):
            named = tuple(
                replace(player, given_name=words.name_at_table(player)) for player in players
            )
            table = replace(table, players=named)
            you = None if you is None or players[you].is_bot else you
        event = view.events[place]
        lines.append(words.event_in_words(table, seen_by(event, None) if aloud else event, you))
    return lines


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
