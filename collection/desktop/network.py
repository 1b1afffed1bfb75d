"""Sockets: taking a port, finding the home network, and knowing this account's own browser."""

import os
import socket
import sys
from collections.abc import Iterable
from hashlib import sha256
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import psutil

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
# Adapters of containers, virtual machines and tunnels: a phone cannot reach them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "bridge", "virtual", "vpn")


class Adapter(NamedTuple):
    name: str
    address: str
    connected: bool = True


def listen(port: int, address: str = LOOPBACK) -> socket.socket:
    """Return a socket that listens at an address. Port 0 takes any free one."""
    listener = socket.socket()
    if sys.platform != "win32":
        # A restart need not wait for the last run's connections to time out.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    elif address == EVERY_ADDRESS:
        # Windows would let another program take one of these addresses, on the same port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    # Inherited by each connection: without it, a reply in two parts waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind((address, port))
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener


def home_addresses() -> tuple[str, ...]:
    """Return this computer's addresses, the likeliest first. Nothing is sent to find them."""
    states = psutil.net_if_stats()
    return rank_addresses(
        Adapter(name, entry.address, connected=name not in states or states[name].isup)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
    )


def rank_addresses(adapters: Iterable[Adapter]) -> tuple[str, ...]:
    """Return the addresses that a phone might reach, the likeliest first."""

    def unlikeliness(adapter: Adapter) -> tuple[bool, ...]:
        return (
            any(word in adapter.name.lower() for word in _VIRTUAL),
            not IPv4Address(adapter.address).is_private,
            # At home that number is the router's: here, it is a network of this computer's own.
            adapter.address.endswith(".1"),
            not adapter.address.startswith("192.168."),
        )

    # An unplugged adapter keeps the address that it last had.
    usable = (a for a in adapters if a.connected and not a.address.startswith(("127.", "169.254.")))
    return tuple(dict.fromkeys(adapter.address for adapter in sorted(usable, key=unlikeliness)))


def link_for_browser(link: str) -> str:
    """Return the link to start a browser with, in place of one that ends with the key.

    On Linux the link becomes an argument, which every account can read. So it holds a ticket,
    which the server accepts from this account alone. Jupyter opens a private file instead, but
    Ubuntu's sandboxed browsers cannot read one. macOS passes the link in an Apple event, and
    Windows shows no account another's arguments.
    """
    address, _, key = link.partition("?key=")
    return f"{address}?ticket={ticket_for(key)}" if sys.platform == "linux" else link


def ticket_for(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:24]


def is_own_connection(client: tuple[str, int], server: tuple[str, int]) -> bool:
    """Return True if Linux says that this process's account opened that local TCP connection."""
    if sys.platform != "linux":
        return False
    ends = [
        f"{int.from_bytes(socket.inet_aton(address), sys.byteorder):08X}:{port:04X}"
        for address, port in (client, server)
    ]
    established, user = "01", str(os.geteuid())
    rows = map(str.split, Path("/proc/net/tcp").read_text(encoding="ascii").splitlines())
    return any(row[1:4] == [*ends, established] and row[7] == user for row in rows)
