"""Running the application until it is told to stop."""

import socket
import sys

import uvicorn

from collection.web.server.app import create_app
from collection.web.server.site import Site


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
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

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every connection to end, which an event stream or a phone that fell
        # asleep in mid-upload never would. Work that has begun still runs to its end.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
