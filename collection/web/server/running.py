"""Running the application until it is told to stop, open to phones for as long as it has a key."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from collection.desktop.instance import Instance
from collection.web.pages import compile_templates
from collection.web.server.app import create_app
from collection.web.server.network import LOOPBACK, home_addresses, listen
from collection.web.server.site import Site

# uvicorn ticks ten times a second.
_TICKS_BETWEEN_LOOKS = 5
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
        # A move lets go of the interpreter at each query and each write to a socket. By default,
        # a scan in another thread may then keep it for 5 ms, dozens of times over.
        sys.setswitchinterval(0.0005)
        config = uvicorn.Config(
            create_app(site),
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
        self._for_phones: dict[str, asyncio.Server] = {}
        self._changing = asyncio.Lock()
        site.on_new_key = self._follow_key

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' default loop stops listening for good when a phone drops out while connecting.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        loop = asyncio.get_running_loop()
        loop.call_later(_SECONDS_BEFORE_COMPILING, loop.run_in_executor, None, compile_templates)
        await self._follow_key()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_LOOKS == 0 and self._instance and self._instance.must_quit():
            self._site.quitting = True
        if (counter + 1) % _TICKS_BETWEEN_ADDRESSES == 0 and self._site.on_network:
            await self._follow_addresses()
        return self._site.quitting or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._instance:
            self._instance.withdraw()
        for server in (*self.servers, *self._for_phones.values()):
            server.close()
        # uvicorn waits for every connection to end, which an event stream or a phone that fell
        # asleep in mid-upload never would. Work that has begun still runs to its end.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)

    async def _follow_key(self) -> None:
        if self._instance:
            with suppress(OSError):  # on a full disk, the app still works for whoever has it open
                self._instance.publish(self._site.entrance(LOOPBACK))
        await self._follow_addresses()
        if not self._site.on_network:
            for connection in list(self.server_state.connections):
                caller = connection.transport.get_extra_info("peername")
                if caller and caller[0] != LOOPBACK:
                    connection.transport.abort()

    async def _follow_addresses(self) -> None:
        """Listen at the addresses that this computer has now, or at none if phones are shut out."""
        async with self._changing:
            wanted = await asyncio.to_thread(self._find_addresses) if self._site.on_network else ()
            if not self._site.listens_everywhere:
                for address in self._for_phones.keys() - wanted:
                    self._for_phones.pop(address).close()
                for address in set(wanted) - self._for_phones.keys():
                    with suppress(OSError):  # it has just gone, or another program has the port
                        self._for_phones[address] = await self._listen_at(address)
                wanted = tuple(address for address in wanted if address in self._for_phones)
            self._site.addresses = wanted

    async def _listen_at(self, address: str) -> asyncio.Server:
        def connect() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state={}
            )

        listener = listen(self._site.port, address)
        return await asyncio.get_running_loop().create_server(connect, sock=listener)
