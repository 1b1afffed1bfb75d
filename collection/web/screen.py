"""What one screen shows of a game.

Cards come from one `PlayerView` alone, and templates are given this and never the table, so a
screen cannot show a card that its player may not see.
"""

from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from collection.game import messages as words
from collection.game.bots import hint_for
from collection.game.rules import Asked, Drew, Event, Gave, LaidDown, Missed, Question, seen_by
from collection.game.table import LEVEL_STARS, Player, Table, record_in, running_score
from collection.web.faces import Face
from collection.web.rooms import Room

Outcome = Literal["start", "ask", "given", "missed", "drew", "lucky"]
# The mood of the asker, and of the player who is asked.
_MOODS: dict[Outcome, tuple[str, str]] = {
    "start": ("happy", "calm"),
    "ask": ("asking", "thinking"),
    "given": ("happy", "sad"),
    "missed": ("sad", "happy"),
    "drew": ("thinking", "calm"),
    "lucky": ("happy", "amazed"),
}
_LOGGED_QUESTIONS = 3
# At a larger table, a screen draws its own player's families only.
_SMALL_TABLE = 4


class Chair(NamedTuple):
    """What everyone can see of a player."""

    seat: int
    name: str
    level: str | None  # of the robot in the seat
    twin: int  # how many earlier seats have a robot of that level, and so the same head
    avatar: str
    cards: int
    families: int
    has_turn: bool
    absent: bool


class Slot(NamedTuple):
    """A place in a hand, for a card that is held or missing."""

    face: Face
    copies: int
    question: str | None  # as the voice says it, if the card may be asked for now
    to_give: bool
    pointed: bool


class Scene(NamedTuple):
    """The picture of the last move, as far as it has been shown."""

    outcome: Outcome
    sides: tuple[tuple[Chair, str], ...]  # the two players and their moods, from left to right
    asker: int
    card: Face | None  # the one asked for
    drawn: Face | None  # if this screen may see it


class Screen:
    """The game as one seat sees it. With no seat, it is an onlooker's view."""

    def __init__(self, room: Room, seat: int | None, *, host: bool) -> None:
        here = room.at_host if host else [seat]
        self._room, step = room, room.step
        self._table = step.before if step else room.table
        self.players, self.faces = room.table.players, room.faces
        awaited = room.awaited or (room.not_back if host else [])
        self.awaited = [other for other in awaited if other not in here]
        # Whoever comes to scan a seat's code is looking at the host's screen.
        self.seat = seat = None if host and self.awaited else seat
        self.view = step.view(seat) if step else self._table.game.view(seat)
        self.move = self._table.move_number
        self.abandoned = room.table.abandoned
        self.ended = self.abandoned or self._table.game.over
        self.absent = room.absent
        self.shared = host and room.shared
        # Whether a robot or another screen has taken this viewer's seat.
        self.replaced = seat is not None and (
            self.players[seat].is_bot or (not host and seat in room.seating.moved)
        )
        plays = seat is not None and not (self.replaced or self.awaited or self.abandoned)
        self.my_turn = plays and self.view.asker == seat and not step
        self.gesture = step.gesture if plays and step and step.seat == seat else None
        self._last = self.view.events[self.view.start_of_last_questions(1) :]
        self._you = None if self.replaced else seat

    @cached_property
    def chairs(self) -> tuple[Chair, ...]:
        view, avatars = self.view, self._room.avatars
        levels = [player.level for player in self.players]
        return tuple(
            Chair(
                seat,
                words.name_at_table(player),
                player.level,
                levels[:seat].count(player.level),
                avatars[seat],
                cards=view.hand_sizes[seat],
                families=len(view.laid[seat]),
                has_turn=seat == view.asker,
                absent=seat in self.absent,
            )
            for seat, player in enumerate(self.players)
        )

    @property
    def awaited_names(self) -> list[str]:
        return [self.players[seat].name for seat in self.awaited]

    @cached_property
    def scene(self) -> Scene:
        outcome, event = self._outcome
        card = drawn = None
        if isinstance(asked := self._last[0] if self._last else None, Asked):
            asker, target, card = asked.player, asked.target, self.faces[asked.card]
        else:
            asker = self._table.game.deal.first
            target = (asker + 1) % len(self.players) if self.seat in (None, asker) else self.seat
        if isinstance(event, Drew) and event.card is not None:
            drawn = self.faces[event.card]
        moods = dict(zip((asker, target), _MOODS[outcome], strict=True))
        # Players keep their side from move to move, with the viewer on the left.
        seats = sorted(moods, key=lambda seat: (self.shared or seat != self.seat, seat))
        sides = tuple((self.chairs[seat], moods[seat]) for seat in seats)
        return Scene(outcome, sides, asker, card, drawn)

    @cached_property
    def _outcome(self) -> tuple[Outcome, Event | None]:
        """How far the last move has got, and the event that says so."""
        match self._last:
            case [Asked(), Gave() as event, *_]:
                return "given", event
            case [Asked(), Missed(), Drew(why="lucky") as event, *_]:
                return "lucky", event
            case [Asked(), Missed(), Drew() as event, *_]:
                return "drew", event
            case [Asked(), Missed() as event, *_]:
                return "missed", event
            case [Asked() as event]:
                return "ask", event
        return "start", None

    @property
    def line(self) -> str:
        """The one sentence that goes with the scene."""
        event = self._outcome[1]
        table, you = self._as_told_at(len(self.view.events) - len(self._last))
        return words.caption(table, event, you) if event else words.start_in_words(table, you)

    @property
    def aloud(self) -> str:
        """The scene for the voice. The whole room hears it, so it names no card drawn in secret."""
        event = self._outcome[1]
        if event is None:
            return self.line
        table, you = self._as_told_at(len(self.view.events) - len(self._last))
        spoken = self._spoken(self.scene.card) if self.scene.card else None
        return words.caption(table, seen_by(event, None), you, spoken)

    @cached_property
    def guided(self) -> bool:
        """Whether this player's first turn is still to come, or under way."""
        missed = (e for e in self.view.events if type(e) is Missed and e.player == self.seat)
        return self.seat is not None and not any(missed)

    @cached_property
    def suggestion(self) -> Question | None:
        """What the pointing hand shows during a first turn."""
        return hint_for(self.view).question if self.my_turn and self.guided else None

    @property
    def hand(self) -> list[tuple[Slot, ...]]:
        return [tuple(map(self._slot, family)) for family in self.view.hand_families]

    def _slot(self, card: int) -> Slot:
        face, copies = self.faces[card], self.view.hand.count(card)
        may_ask = self.my_turn and not copies
        question = words.short_question(self._spoken(face)) if may_ask else None
        to_give = self.gesture == "give" and face == self.scene.card
        pointed = self.suggestion is not None and self.suggestion.card == card
        return Slot(face, copies, question, to_give, pointed)

    def _spoken(self, face: Face) -> str:
        return words.spoken_card(self._table, face.number, face.emblem.key if face.emblem else None)

    @property
    def just_laid(self) -> list[LaidDown]:
        return [event for event in self._last if isinstance(event, LaidDown)]

    def laid_by(self, seat: int) -> tuple[tuple[Face, ...], ...]:
        return tuple(map(self.faces.of, self.view.laid[seat]))

    @property
    def with_families(self) -> list[Chair]:
        """The players whose families are drawn under the hand, this screen's own first."""
        few = len(self.players) <= _SMALL_TABLE
        shown = [c for c in self.chairs if c.families and (few or c.seat == self.seat)]
        return sorted(shown, key=lambda chair: chair.seat != self.seat)

    @property
    def next_holder(self) -> Chair | None:
        """The person who should take a shared screen next, if it is known."""
        room, asker = self._room, self.view.asker
        at_host = asker in room.at_host and asker in room.table.people
        seat = asker if at_host else room.alone_at_host
        return self.chairs[seat] if self.shared and seat is not None and not self.awaited else None

    @property
    def must_hide(self) -> bool:
        """Whether the hand on a shared screen has had its turn, whoever plays next."""
        holder = self.next_holder
        return self.shared and self.seat is not None and (not holder or holder.seat != self.seat)

    @property
    def winners(self) -> list[int]:
        return self._table.game.winners

    @property
    def has_lost(self) -> bool:
        alone = self._you is not None and not self.shared
        return alone and bool(self.winners) and self._you not in self.winners

    @property
    def verdict(self) -> str:
        return words.winners_in_words(self._table, None if self.shared else self._you)

    @property
    def ranking(self) -> list[Chair]:
        return sorted(self.chairs, key=lambda chair: -chair.families)

    @property
    def running_score(self) -> list[int]:
        return running_score(self._room.past_games, self.players)

    @cached_property
    def next_robot(self) -> Player | None:
        """The robot to try next, for a child who has just won alone against robots."""
        people = [seat for seat, player in enumerate(self.players) if player.is_person]
        if len(people) != 1 or self.winners != people:
            return None
        level = record_in(self._room.past_games, self.players[people[0]]).next_level
        if level is None or any(player.level == level for player in self.players):
            return None
        return Player(LEVEL_STARS[level], level, is_person=False)

    def log(self) -> list[str]:
        """Return the last three questions in full, and all since this player's last one."""
        events, start_of = self.view.events, self.view.start_of_last_questions
        start = min(start_of(_LOGGED_QUESTIONS), start_of(1, self.seat))
        lines = [] if start else [words.start_in_words(self._table, self._you)]
        for at in range(start, len(events)):
            table, you = self._as_told_at(at)
            lines.append(words.event_in_words(table, events[at], you))
        return lines

    def _as_told_at(self, event: int) -> tuple[Table, int | None]:
        """Return the table and the seat called "you", with "Robot Léa" for a replaced Léa."""
        players, you = self._room.players_at(event), self.seat
        if not any(player.is_replaced for player in players):
            return self._table, you
        named = tuple(replace(p, given_name=words.name_at_table(p)) for p in players)
        you = None if you is None or players[you].is_bot else you
        return replace(self._table, players=named), you
