"""What one running server knows about itself."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from collection.store.database import Store
from collection.web.server.network import LOOPBACK

OWN_NAMES = ("localhost", LOOPBACK)
# Time to answer the firewall, find a phone and scan the code.
PHONE_PATIENCE_SECONDS = 40


@dataclass
class Site:
    store: Store
    port: int
    key: str | None = None  # the family's secret; None while only this computer can connect
    addresses: tuple[str, ...] = ()  # this computer on the home network, the likeliest first
    listens_everywhere: bool = False  # otherwise each of those addresses needs its own socket
    language: str = "en"
    language_forced: bool = False  # otherwise a browser's own preference comes first
    phone_seen: bool = False  # since phones were let in
    quitting: bool = False
    # The server's own: it has its sockets follow the key.
    on_new_key: Callable[[], Awaitable[None]] = field(default=lambda: asyncio.sleep(0))
    _keyed_at: float = field(default_factory=time.monotonic)

    @property
    def on_network(self) -> bool:
        return self.key is not None

    @property
    def no_phone_gets_through(self) -> bool:
        waited = time.monotonic() - self._keyed_at
        return bool(self.addresses) and not self.phone_seen and waited > PHONE_PATIENCE_SECONDS

    @property
    def key_cookie(self) -> str:
        """The cookie's name. Cookies ignore ports, and two servers have two keys."""
        return f"familles_key_{self.port}"

    async def set_key(self, key: str | None) -> None:
        """Let in the phones that hold this key or, with None, shut out all of them."""
        if not self.on_network:
            self.phone_seen, self._keyed_at = False, time.monotonic()
        self.key = key
        await self.on_new_key()

    def link(self, path: str, address: str | None = None) -> str:
        """The link to a page, for another device."""
        return f"http://{address or (*self.addresses, LOOPBACK)[0]}:{self.port}{path}"

    def entrance(self, address: str | None = None) -> str:
        """The link that opens everything."""
        return self.link(f"/?key={self.key}" if self.key else "/", address)


def at_computer(request: Request) -> bool:
    """Whether the request comes from the computer itself, and not from a phone."""
    caller = request.client.host if request.client else None
    name = request.headers.get("host", "").partition(":")[0]
    return caller == LOOPBACK and name.lower() in OWN_NAMES


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
