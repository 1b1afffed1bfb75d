"""A game that is being watched: it shows each move step by step, and moves the bots.

The store holds the game. A room is only the latest copy, and goes when its last screen does.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Literal
from weakref import WeakValueDictionary

from collection.album.albums import AVATARS, album_sizes, avatar_of
from collection.album.catalog import read_catalog
from collection.album.pictures import pictured_cards
from collection.core.errors import FamillesError
from collection.game import games
from collection.game.length import BOT_SECONDS
from collection.game.rules import (
    Asked,
    Drew,
    Event,
    Gave,
    LaidDown,
    Missed,
    PlayerView,
    Question,
    StaleMove,
)
from collection.game.seats import NextGame, Seating, next_game, seating_of
from collection.game.table import Player, Summary, Table
from collection.store.database import Store
from collection.web.faces import faces_of

# How soon a move made in a terminal shows.
RELOAD_SECONDS = 1.0
# The longest that a question stays unanswered, unless a child is to make a gesture.
LONGEST_STEP_SECONDS = 2.5
# The other waits, as multiples of `BOT_SECONDS`.
_STEP_WAIT = 0.5
_GESTURE_WAIT = 2.5
_FAMILY_WAIT = 1.8


@dataclass(frozen=True)
class Step:
    """A move that is shown only in part: its question, or its question and a miss.

    The move is already saved whole. The rest is shown a moment later, or after a `gesture`: a
    child taps the pile to draw, or taps the card to hand it over.
    """

    before: Table
    events: tuple[Event, ...]
    gesture: Literal["draw", "give"] | None = None
    seat: int | None = None  # who makes the gesture

    def view(self, seat: int | None) -> PlayerView:
        """Return the cards as they were before the move, with the events shown so far."""
        view = self.before.game.view(seat)
        return replace(view, events=view.events + self.events)


def _steps_between(before: Table, after: Table) -> list[Step]:
    """Return the steps of the move that leads from one table to the next, if there is just one."""
    if after.move_number != before.move_number + 1:
        return []
    match after.game.events[len(before.game.events) :]:
        case [Asked() as asked, Gave(giver), *_]:
            return [Step(before, (asked,), "give", giver)]
        case [Asked() as asked, Missed() as missed, Drew(drawer), *_]:
            return [Step(before, (asked,)), Step(before, (asked, missed), "draw", drawer)]
        case events:
            return [Step(before, (events[0],))]


def _avatars(store: Store, players: tuple[Player, ...]) -> list[str]:
    """Return each seat's avatar. Players with no album take animals that nobody here has."""
    of_album = {owner.id: avatar_of(owner) for owner in album_sizes(store)}
    chosen = [of_album.get(player.album or 0) for player in players]
    free = [animal for animal in AVATARS if animal not in chosen]
    return [animal or free.pop() for animal in chosen]


class Room:
    def __init__(self, store: Store, game: int) -> None:
        self._store = store
        self.table = games.load_game(store, game)
        self.seating, self.next_game = self._read_seating()
        self.past_games = self._read_past_games(self.table)
        self.faces = faces_of(read_catalog(store), self.table.deck, pictured_cards(store))
        self.avatars = _avatars(store, self.table.players)
        self.changed = asyncio.Event()  # set once, then replaced
        self._steps: list[Step] = []  # of the last move, those still to be shown
        self._screens: Counter[int | None] = Counter()  # by seat; the host's are under None
        self._joined: set[int | None] = set()  # screens that have shown the game at least once
        self._is_new = not self.table.move_number
        self._ever_at_host = set(self.at_host)
        self._players_from = {0: self.table.players}  # by the index of their first event
        self._lock = asyncio.Lock()
        self._shown_at = time.monotonic()
        self._clock: asyncio.Task[None] | None = None

    @property
    def step(self) -> Step | None:
        return self._steps[0] if self._steps else None

    @property
    def at_host(self) -> list[int]:
        """The people whose seat is on the host's screen, even while a bot plays it."""
        seats, phones = enumerate(self.table.players), self.seating.phones
        return [seat for seat, player in seats if player.is_person and seat not in phones]

    @property
    def shared(self) -> bool:
        """Whether hands are covered on the host's screen.

        It stays true when a child leaves that screen, since they may still be holding it.
        """
        return len(self._ever_at_host) > 1

    @property
    def alone_at_host(self) -> int | None:
        """The only person who still plays on the host's screen, if there is exactly one."""
        seats = [seat for seat in self.at_host if seat in self.table.people]
        return seats[0] if len(seats) == 1 else None

    @property
    def absent(self) -> list[int]:
        """The people whose phone is not showing the game."""
        phones = self.seating.phones
        return [seat for seat in self.table.people if seat in phones and not self._screens[seat]]

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to see a new game. It does not begin without them."""
        people = self.table.people if self._is_new and not self.table.ended else []
        return [seat for seat in people if self._screen_of(seat) not in self._joined]

    @property
    def not_back(self) -> list[int]:
        """The people whose phone has not shown the game since it was reopened."""
        return [] if self.table.ended else [s for s in self.absent if s not in self._joined]

    def players_at(self, event: int) -> tuple[Player, ...]:
        """Return who held the seats when that event happened, as far as this room has seen."""
        return self._players_from[max(first for first in self._players_from if first <= event)]

    async def ask(self, seat: int, move: int, question: Question) -> None:
        """Play a person's question. One for an earlier move, as after a double tap, is ignored."""

        def play(table: Table) -> Table:
            if table.move_number != move:
                raise StaleMove
            return games.ask(self._store, table, seat, question)

        await self._play(play)

    async def give_seat(self, seat: int, *, to_bot: bool) -> None:
        """Give a person's seat to a bot, or back to the person."""
        await self._update(
            lambda table: games.give_seat(self._store, table.id, seat, to_bot=to_bot)
        )

    async def reload(self) -> None:
        """Catch up with whatever was stored without this room."""
        await self._update(lambda table: games.load_game(self._store, table.id))
        found = await asyncio.to_thread(self._read_seating)
        if found != (self.seating, self.next_game):
            self.seating, self.next_game = found
            self._ever_at_host.update(self.at_host)
            self._wake()

    def make_gesture(self, seat: int, move: int) -> None:
        """Show the rest of that move, if it is waiting for that seat's gesture."""
        step = self.step
        if step and step.gesture and (step.seat, step.before.move_number) == (seat, move):
            self._show(self._steps[1:])

    @contextmanager
    def watched_by(self, phone: int | None) -> Iterator[None]:
        """Count a screen as showing the game: a seat's phone, or with None the host's."""
        if self.awaited or self._clock is None or self._clock.done():
            self._shown_at = time.monotonic()
        if self._clock is None or self._clock.done():
            self._clock = asyncio.create_task(self._run_clock())
        self._screens[phone] += 1
        self._joined.add(phone)
        self._wake()
        try:
            yield
        finally:
            self._screens[phone] -= 1
            self._wake()

    async def _play(self, move: Callable[[Table], Table]) -> None:
        try:
            await self._update(move)
        except StaleMove:  # another screen or a terminal was quicker
            await self.reload()

    async def _update(self, action: Callable[[Table], Table]) -> None:
        """Replace the table by what the action makes of it, and show that on every screen."""
        async with self._lock:
            before = self.table
            after = await asyncio.to_thread(action, before)
            if after.game.over and not before.game.over:
                self.past_games = await asyncio.to_thread(self._read_past_games, after)
            self.table = after
            if after.players != before.players:
                self._players_from[len(after.game.events)] = after.players
            elif (after.move_number, after.abandoned) == (before.move_number, before.abandoned):
                return
            self._show(_steps_between(before, after) if self._screens.total() else [])

    def _read_seating(self) -> tuple[Seating, NextGame | None]:
        return seating_of(self._store, self.table.id), next_game(self._store, self.table)

    def _read_past_games(self, table: Table) -> list[Summary]:
        """Return every game once this one is over: only the end screen needs them."""
        return games.list_games(self._store) if table.game.over else []

    def _screen_of(self, seat: int) -> int | None:
        return seat if seat in self.seating.phones else None

    def _can_make_gesture(self, step: Step) -> bool:
        """Return True if its player can see their hand. On a shared screen, only the asker can."""
        if step.seat is None or step.seat not in self.table.people:
            return False
        screen = self._screen_of(step.seat)
        uncovered = screen is not None or step.gesture == "draw" or step.seat == self.alone_at_host
        return uncovered and self._screens[screen] > 0

    def _show(self, steps: list[Step]) -> None:
        self._steps = [s if self._can_make_gesture(s) else replace(s, gesture=None) for s in steps]
        self._shown_at = time.monotonic()
        self._wake()

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def _run_clock(self) -> None:
        """While anyone watches, go on to the next step or bot's move when its time has come."""
        while self._screens.total():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), min(RELOAD_SECONDS, self._wait()))
                continue
            try:
                if self._wait() > 0:
                    await self.reload()
                elif self._steps:
                    self._show(self._steps[1:])
                else:
                    await self._play(lambda table: games.let_bot_move(self._store, table))
            except FamillesError:  # it was abandoned, or the data file is out of reach for now
                await asyncio.sleep(RELOAD_SECONDS)
                with suppress(FamillesError):
                    await self.reload()

    def _wait(self) -> float:
        """Return the seconds until the game goes on by itself."""
        pause = BOT_SECONDS[self.seating.pace]
        if self.step and self.step.gesture:
            pause *= _GESTURE_WAIT
        elif self.step:
            pause = min(pause * _STEP_WAIT, LONGEST_STEP_SECONDS)
        elif self.table.abandoned or self.awaited or not self.table.bot_to_play:
            return float("inf")
        elif any(isinstance(event, LaidDown) for event in self.table.game.events[-3:]):
            pause *= _FAMILY_WAIT
        return self._shown_at + pause - time.monotonic()


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: WeakValueDictionary[int, Room] = WeakValueDictionary()

    async def enter(self, game: int) -> Room:
        room = self._open.get(game) or await asyncio.to_thread(Room, self._store, game)
        return self._open.setdefault(game, room)
