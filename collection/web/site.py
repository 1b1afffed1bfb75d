"""The state of one running server: its data, its key, and whether phones are let in."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from collection.desktop.network import LOOPBACK
from collection.store.database import Store
from collection.store.folder import new_secret

OWN_NAMES = ("localhost", LOOPBACK)
# Time to answer the firewall, find a phone and scan the code.
PHONE_PATIENCE_SECONDS = 40
# A phone whose screen has locked sends nothing, though its player may only have left for a snack.
PHONE_IDLE_SECONDS = 15 * 60


@dataclass
class Site:
    store: Store
    port: int
    key: str = field(default_factory=new_secret, repr=False)  # opens every page but the seats'
    on_network: bool = False  # whether phones are let in
    addresses: tuple[str, ...] = ()  # where phones reach this computer, the likeliest first
    listens_everywhere: bool = False  # otherwise each of those addresses needs its own socket
    language: str = "en"
    language_forced: bool = False  # otherwise a browser's own preference comes first
    phone_seen: bool = False  # since phones were let in, with or without a valid link
    phone_served_at: float = -math.inf  # on the monotonic clock
    opened_at: float = field(default_factory=time.monotonic)  # when phones were let in
    quitting: bool = False
    # The server replaces these two with its methods of the same names.
    refresh: Callable[[], Awaitable[None]] = field(default=lambda: asyncio.sleep(0))
    disconnect: Callable[[Callable[[Request], bool]], None] = field(default=lambda _which: None)

    @property
    def no_phone_gets_through(self) -> bool:
        waited = time.monotonic() - self.opened_at
        return bool(self.addresses) and not self.phone_seen and waited > PHONE_PATIENCE_SECONDS

    @property
    def phones_are_active(self) -> bool:
        return self.on_network and time.monotonic() - self.phone_served_at < PHONE_IDLE_SECONDS

    @property
    def key_cookie(self) -> str:
        """The cookie's name. It includes the port, which cookies otherwise ignore."""
        return f"familles_key_{self.port}"

    async def let_phones_in(self, allowed: bool) -> None:
        """Start or stop listening on the home network."""
        if not self.on_network:
            self.phone_seen, self.opened_at = False, time.monotonic()
        self.on_network = allowed
        await self.refresh()
        if not allowed:
            self.disconnect(lambda request: not at_computer(request))

    def link(self, path: str, address: str | None = None) -> str:
        """Return the full link to a page, by default at the address that phones use."""
        return f"http://{address or (*self.addresses, LOOPBACK)[0]}:{self.port}{path}"

    def entrance(self, address: str | None = None) -> str:
        """Return the link that carries the key."""
        return self.link(f"/?key={self.key}", address)


def at_computer(request: Request) -> bool:
    """Return True if the request comes from the computer itself, and not from a phone."""
    caller = request.client.host if request.client else None
    name = request.headers.get("host", "").partition(":")[0]
    return caller == LOOPBACK and name.lower() in OWN_NAMES


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
