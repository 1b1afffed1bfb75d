"""What one running server knows about itself."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from collection.store.database import Store

LOOPBACK = "127.0.0.1"


@dataclass
class Site:
    store: Store
    port: int
    key: str | None = None  # the family's secret; None while only this computer can connect
    addresses: tuple[str, ...] = ()  # this computer on the home network, the likeliest first
    language: str = "en"
    language_forced: bool = False  # otherwise a browser's own preference comes first

    @property
    def on_network(self) -> bool:
        return self.key is not None

    @property
    def key_cookie(self) -> str:
        """Cookies ignore ports, and two servers on one computer have two keys."""
        return f"familles_key_{self.port}"

    def link(self, path: str, address: str | None = None) -> str:
        """For another device."""
        return f"http://{address or (*self.addresses, LOOPBACK)[0]}:{self.port}{path}"

    def entrance(self, address: str | None = None) -> str:
        """The link that opens everything."""
        return self.link(f"/?key={self.key}" if self.key else "/", address)


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
