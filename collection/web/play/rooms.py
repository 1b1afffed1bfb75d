"""A game that is being watched: wakes its screens after each move, and moves its bots.

The store holds the truth. A room is only the latest copy, and goes when its last screen does.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from collection.album.catalog import read_catalog
from collection.album.pictures import pictured_cards
from collection.core.errors import FamillesError
from collection.game.errors import StaleMove
from collection.game.games import let_bot_move, load_game
from collection.game.length import Pace
from collection.game.seats import NextGame, Seating, next_game, seating_of
from collection.game.table import Player, Table
from collection.store.database import Store
from collection.web.faces import faces_of
from collection.web.play.gestures import Gesture, gesture_between

BOT_SECONDS = {Pace.SLOW: 7.0, Pace.NORMAL: 3.5, Pace.FAST: 1.2}
# A child needs longer to find a card than to hear a question.
_GESTURE_IN_BOT_WAITS = 1.5
# How soon a move made in a terminal shows.
RELOAD_SECONDS = 1.0


class Room:
    def __init__(self, store: Store, game: int) -> None:
        self._store = store
        self.table = load_game(store, game)
        self.seating, self.next_game = self._surroundings()
        self.faces = faces_of(read_catalog(store), self.table.deck, pictured_cards(store))
        self.gesture: Gesture | None = None
        self.changed = asyncio.Event()  # set once, then replaced
        self._screens: Counter[int | None] = Counter()  # by seat; the host's are under None
        self._come: set[int | None] = set()  # screens that have shown the game, if only once
        self._opening = not self.table.move_number
        self._line_ups = {0: self.table.players}  # by the first event that each played
        self._lock = asyncio.Lock()
        self._quiet_since = time.monotonic()
        self._keeper: asyncio.Task[None] | None = None

    @property
    def at_host(self) -> list[int]:
        """The people whose seat is on the host's screen, even while a bot holds it."""
        seats, phones = enumerate(self.table.players), self.seating.phones
        return [seat for seat, player in seats if player.is_person and seat not in phones]

    @property
    def alone_at_host(self) -> int | None:
        """The one seat whose hand the host's screen may show all the time, if there is one."""
        seats = [seat for seat in self.at_host if seat in self.table.people] or self.at_host
        return seats[0] if len(seats) == 1 else None

    @property
    def absent(self) -> list[int]:
        """The people whose phone is not showing the game."""
        phones = self.seating.phones
        return [seat for seat in self.table.people if seat in phones and not self._screens[seat]]

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to see a new game. It does not begin without them."""
        people = self.table.people if self._opening and not self.table.game.over else []
        return [seat for seat in people if self._screen_of(seat) not in self._come]

    def players_at(self, event: int) -> tuple[Player, ...]:
        """Who held the seats when that event happened, as far as this room has seen."""
        return self._line_ups[max(first for first in self._line_ups if first <= event)]

    async def act(self, action: Callable[..., Table], *arguments: object) -> None:
        """Run one of `actions.games` on this game, and show every screen what came of it."""
        async with self._lock:
            before = self.table
            self.table = await asyncio.to_thread(action, self._store, before.id, *arguments)
            if self.table.players != before.players:
                self._line_ups[len(self.table.game.events)] = self.table.players
            elif self.table.move_number == before.move_number:
                return
            self._show(gesture_between(before, self.table))

    async def reload(self) -> None:
        """Catch up with whatever was stored without this room."""
        await self.act(load_game)
        async with self._lock:
            found = await asyncio.to_thread(self._surroundings)
            if found != (self.seating, self.next_game):
                self.seating, self.next_game = found
                self._wake()

    def make_gesture(self, seat: int, move: int) -> None:
        """Tell the rest of that move, if it is waiting for that seat."""
        if self.gesture and (self.gesture.seat, self.gesture.before.move_number) == (seat, move):
            self._show(None)

    @contextmanager
    def watched_by(self, phone: int | None) -> Iterator[None]:
        if self._keeper is None or self._keeper.done():
            self._quiet_since = time.monotonic()
            self._keeper = asyncio.create_task(self._keep())
        if self.awaited:
            self._quiet_since = time.monotonic()
        self._screens[phone] += 1
        self._come.add(phone)
        self._wake()
        try:
            yield
        finally:
            self._screens[phone] -= 1
            self._wake()

    def _surroundings(self) -> tuple[Seating, NextGame | None]:
        return seating_of(self._store, self.table.id), next_game(self._store, self.table)

    def _screen_of(self, seat: int) -> int | None:
        return seat if seat in self.seating.phones else None

    def _can_make(self, gesture: Gesture) -> bool:
        """Whether its player is looking at their hand. On a shared screen, only the asker is."""
        seat, screen = gesture.seat, self._screen_of(gesture.seat)
        uncovered = screen is not None or gesture.kind == "draw" or seat == self.alone_at_host
        return seat in self.table.people and self._screens[screen] > 0 and uncovered

    def _show(self, gesture: Gesture | None) -> None:
        self.gesture = gesture if gesture and self._can_make(gesture) else None
        self._quiet_since = time.monotonic()
        self._wake()

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def _keep(self) -> None:
        while self._screens.total():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), min(RELOAD_SECONDS, self._wait()))
                continue
            try:
                await (self._go_on() if self._wait() <= 0 else self.reload())
            except FamillesError:
                await asyncio.sleep(RELOAD_SECONDS)  # the data file may come back within reach

    async def _go_on(self) -> None:
        if self.gesture:
            self._show(None)
            return
        try:
            await self.act(let_bot_move, self.table.move_number)
        except StaleMove:  # a terminal or the host was quicker
            await self.reload()

    def _wait(self) -> float:
        """The seconds until the game goes on by itself."""
        if not self.gesture and (not self.table.bot_to_play or self.awaited):
            return float("inf")
        pause = BOT_SECONDS[self.seating.pace] * (_GESTURE_IN_BOT_WAITS if self.gesture else 1)
        return self._quiet_since + pause - time.monotonic()


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: WeakValueDictionary[int, Room] = WeakValueDictionary()

    async def enter(self, game: int) -> Room:
        room = self._open.get(game) or await asyncio.to_thread(Room, self._store, game)
        return self._open.setdefault(game, room)
