"""The HTTP server. It listens for phones while they are let in, and keeps the computer awake."""

import asyncio
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
import uvicorn
from fastapi import Request

from collection.desktop.instance import Instance
from collection.desktop.network import LOOPBACK, home_addresses, listen
from collection.web.app import create_app
from collection.web.pages import compile_templates
from collection.web.site import Site

# uvicorn ticks ten times a second.
_TICKS_BETWEEN_CHECKS = 5
_TICKS_BETWEEN_ADDRESSES = 50
# After the first pages are on screen, and before anyone has started a game.
_SECONDS_BEFORE_COMPILING = 5


class Server(uvicorn.Server):
    def __init__(
        self,
        site: Site,
        instance: Instance | None = None,
        find_addresses: Callable[[], tuple[str, ...]] = home_addresses,
    ) -> None:
        # A move releases the GIL at each query and each write to a socket. By default, a scan in
        # another thread may then keep it for 5 ms, dozens of times over.
        sys.setswitchinterval(0.0005)
        config = uvicorn.Config(
            create_app(site),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # addresses hold secrets
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
        )
        super().__init__(config)
        self._site, self._instance, self._find_addresses = site, instance, find_addresses
        self._phone_listeners: dict[str, asyncio.Server] = {}
        self._updating_listeners = asyncio.Lock()
        self._awake = threading.Thread()
        site.refresh, site.disconnect = self.refresh, self.disconnect

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' default loop stops listening for good when a phone drops out while connecting.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        loop = asyncio.get_running_loop()
        loop.call_later(_SECONDS_BEFORE_COMPILING, loop.run_in_executor, None, compile_templates)
        await self.refresh()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_CHECKS == 0:
            if self._instance and self._instance.must_quit():
                self._site.quitting = True
            if self._site.phones_are_active and not self._awake.is_alive():
                self._awake = threading.Thread(target=self._stay_awake, daemon=True)
                self._awake.start()
        if (counter + 1) % _TICKS_BETWEEN_ADDRESSES == 0 and self._site.on_network:
            await self._update_listeners()
        return self._site.quitting or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.quitting = True
        if self._instance:
            self._instance.withdraw()
        for server in (*self.servers, *self._phone_listeners.values()):
            server.close()
        # uvicorn waits for every connection to end, which an event stream or a phone that fell
        # asleep in mid-upload never would. Work that has begun still runs to its end.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)

    async def refresh(self) -> None:
        """Bring the icon's link and the listening sockets into line with the site."""
        if self._instance:
            with suppress(OSError):  # on a full disk, the app still works for whoever has it open
                self._instance.publish(self._site.entrance(LOOPBACK))
        await self._update_listeners()

    def disconnect(self, which: Callable[[Request], bool]) -> None:
        """Cut the connections whose latest request is one of those, open streams included."""
        for connection in list(self.server_state.connections):
            scope = getattr(connection, "scope", None)
            if scope and which(Request(scope)):
                connection.transport.abort()

    def _stay_awake(self) -> None:
        """Keep the computer from going to sleep until the phones are idle. This blocks."""
        from wakepy import keep

        with keep.running(on_fail="pass"):
            while self._site.phones_are_active and not self._site.quitting:
                time.sleep(1)

    async def _update_listeners(self) -> None:
        """Listen at the addresses that this computer has now, or at none if phones are shut out."""
        async with self._updating_listeners:
            wanted = await self._addresses() if self._site.on_network else ()
            if not self._site.listens_everywhere:
                for address in self._phone_listeners.keys() - wanted:
                    self._phone_listeners.pop(address).close()
                for address in set(wanted) - self._phone_listeners.keys():
                    with suppress(OSError):  # it has just gone, or another program has the port
                        self._phone_listeners[address] = await self._listen_at(address)
                wanted = tuple(address for address in wanted if address in self._phone_listeners)
            self._site.addresses = wanted

    async def _addresses(self) -> tuple[str, ...]:
        try:
            return await asyncio.to_thread(self._find_addresses)
        except (OSError, RuntimeError, psutil.Error):  # an adapter came or went during the listing
            return self._site.addresses

    async def _listen_at(self, address: str) -> asyncio.Server:
        def connect() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state={}
            )

        listener = listen(self._site.port, address)
        return await asyncio.get_running_loop().create_server(connect, sock=listener)
