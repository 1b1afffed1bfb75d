"""Taking a port, and finding this computer's address on the home network."""

import socket
import sys
from ipaddress import IPv4Address

import ifaddr

from collection.web.server.site import LOOPBACK

# Adapters of containers, virtual machines and tunnels: a phone cannot reach them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "bridge", "virtual", "vpn")


def listen(port: int, *, on_network: bool) -> socket.socket:
    """Port 0 takes any free one."""
    listener = socket.socket()
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        # A restart need not wait for the last run's connections to time out.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Inherited by each connection: without it, a reply in two parts waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind(("0.0.0.0" if on_network else LOOPBACK, port))
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener


def home_addresses() -> tuple[str, ...]:
    """The likeliest first. Read from the system's list of adapters: nothing is sent."""
    return rank_addresses(
        [
            (adapter.nice_name, ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
    )


def rank_addresses(found: list[tuple[str, str]]) -> tuple[str, ...]:
    """Each is an adapter's name and its IPv4 address."""

    def unlikeliness(entry: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = entry
        virtual = any(word in adapter.lower() for word in _VIRTUAL)
        return virtual, not IPv4Address(address).is_private, not address.startswith("192.168.")

    usable = (e for e in found if not e[1].startswith(("127.", "169.254.")))
    return tuple(dict.fromkeys(address for _adapter, address in sorted(usable, key=unlikeliness)))
