"""A game that is being watched: wakes its screens after each move, and moves its bots.

The store holds the truth. A room is only the latest copy, and goes when its last screen does.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from collection.actions.album.catalog import read_catalog
from collection.actions.play.games import let_bot_move, load_game
from collection.actions.play.seats import seating_of
from collection.cards.errors import FamillesError
from collection.game.errors import PersonToPlay, StaleMove
from collection.game.table import Table
from collection.store.database import Store
from collection.store.seats import Pace
from collection.web.faces import faces_of

BOT_SECONDS = {Pace.SLOW: 7.0, Pace.NORMAL: 3.5, Pace.FAST: 1.2}
# How soon a move made in a terminal shows.
RELOAD_SECONDS = 1.0


class Room:
    def __init__(self, store: Store, game: int) -> None:
        self._store = store
        self.table = load_game(store, game)
        self.seating = seating_of(store, game)
        self.faces = faces_of(read_catalog(store), self.table.deck)
        self.changed = asyncio.Event()  # set once, then replaced
        self._screens: Counter[int | None] = Counter()  # by seat; the host's are under None
        self._lock = asyncio.Lock()
        self._quiet_since = time.monotonic()
        self._keeper: asyncio.Task[None] | None = None

    @property
    def at_host(self) -> list[int]:
        """The people who play on the host's screen."""
        seats = enumerate(self.table.players)
        return [seat for seat, p in seats if p.is_person and seat not in self.seating.secrets]

    @property
    def absent(self) -> list[int]:
        """The people whose phone is not showing the game."""
        phones = self.seating.secrets
        return [seat for seat in self.table.people if seat in phones and not self._screens[seat]]

    @property
    def gathering(self) -> bool:
        """Bots do not open a game before everyone is there to see it."""
        return bool(self.absent) and not self.table.move_number

    async def act(self, action: Callable[..., Table], *arguments: object) -> None:
        """Run one of `actions.games` on this game, and show every screen what came of it."""
        async with self._lock:
            before = self.table
            self.table = await asyncio.to_thread(action, self._store, before.id, *arguments)
            if (self.table.move_number, self.table.players) != (before.move_number, before.players):
                self._quiet_since = time.monotonic()
                self._wake()

    @contextmanager
    def watched_by(self, phone: int | None) -> Iterator[None]:
        if self._keeper is None or self._keeper.done():
            self._quiet_since = time.monotonic()
            self._keeper = asyncio.create_task(self._keep())
        self._screens[phone] += 1
        self._wake()
        try:
            yield
        finally:
            self._screens[phone] -= 1
            self._wake()

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def _keep(self) -> None:
        while self._screens.total():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), min(RELOAD_SECONDS, self._bot_wait()))
                continue
            try:
                if self._bot_wait() <= 0:
                    with suppress(StaleMove, PersonToPlay):  # a terminal or the host was quicker
                        await self.act(let_bot_move, self.table.move_number)
                        continue
                await self.act(load_game)
            except FamillesError:
                await asyncio.sleep(RELOAD_SECONDS)  # the data file may come back within reach

    def _bot_wait(self) -> float:
        if not self.table.bot_to_play or self.gathering:
            return float("inf")
        return self._quiet_since + BOT_SECONDS[self.seating.pace] - time.monotonic()


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: WeakValueDictionary[int, Room] = WeakValueDictionary()

    async def enter(self, game: int) -> Room:
        room = self._open.get(game) or await asyncio.to_thread(Room, self._store, game)
        return self._open.setdefault(game, room)
