"""A computer and a phone on a network of their own. `test_home_network.py` runs this script.

It starts in a new, empty network namespace, which is the computer's. The phone is a thread with a
second one, and a virtual cable joins the two. Neither has any route to the outside.
"""

import ctypes
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

COMPUTER, PHONE = "192.168.77.2", "192.168.77.9"
CLONE_NEWNET = 0x40000000
SERVE = [sys.executable, "-m", "collection", "serve", "--no-open", "--port", "0"]


def ip(*commands):
    for command in commands:
        subprocess.run(["ip", *command.split()], check=True)


class PhoneTransport(httpx.HTTPTransport):
    """Opens its connections in the phone's namespace."""

    def __init__(self, thread):
        super().__init__()
        self._thread = thread

    def handle_request(self, request):
        return self._thread.submit(super().handle_request, request).result()


def connect_phone():
    """Make the phone's namespace and the cable. Return a function that opens a browser there."""
    assert [name for _, name in socket.if_nameindex() if re.match("e[nt]|wl", name)] == []
    thread = ThreadPoolExecutor(1)
    assert thread.submit(ctypes.CDLL(None).unshare, CLONE_NEWNET).result() == 0
    phone = thread.submit(threading.get_native_id).result()
    ip("link set lo up", f"link add name wlan0 type veth peer name wlan1 netns {phone}")
    ip(f"address add {COMPUTER}/24 dev wlan0", "link set wlan0 up")
    thread.submit(ip, f"address add {PHONE}/24 dev wlan1", "link set wlan1 up").result()
    return lambda url: browser(url, transport=PhoneTransport(thread))


def browser(url, **options):
    return httpx.Client(
        base_url=url, trust_env=False, follow_redirects=True, timeout=120, **options
    )


def watch(client, path):
    """Open a stream of screens, and return the lines that follow the first."""
    stream = client.send(client.build_request("GET", path), stream=True)
    assert stream.status_code == 200
    lines = stream.iter_lines()
    assert next(lines).startswith("data:")
    return lines


def assert_cut(lines):
    with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
        for number, _line in enumerate(lines):
            assert number < 20, "the stream goes on"


def assert_unreachable(client):
    with pytest.raises(httpx.ConnectError):
        client.get("/")


def play_out(link, phone_browser):
    computer = browser(httpx.URL(link).copy_with(query=None))
    assert computer.get(link).status_code == 200
    on_wifi = f"http://{COMPUTER}:{computer.base_url.port}"
    parent, child = phone_browser(on_wifi), phone_browser(on_wifi)

    def code():
        return re.search(rf"{on_wifi}/\?key=[\w-]+", computer.get("/phones").text)[0]

    # The switch.
    assert_unreachable(parent)
    computer.post("/phones", json={"phones": True})
    assert parent.get("/backup/file").status_code == 403
    old_code = code()
    assert parent.get(old_code).status_code == 200
    for path in ("/phones", "/phones/renew", "/quit"):
        assert parent.post(path, json={}, headers={"Host": "localhost"}).status_code == 403

    # A seat's link.
    computer.post("/deck", json={"full": True})
    computer.post("/play", json={"players": ["Léa", "Tom"], "places": ["here", "phone"]})
    seat = re.search(rf"{on_wifi}/seat/[\w-]+", computer.get("/table/1").text)[0]
    assert child.get(seat).status_code == 200
    assert child.get("/table/1").status_code == 403

    # A changed code.
    hosts_table = watch(parent, "/table/1/events")
    computer.post("/phones/renew")
    assert_cut(hosts_table)
    assert [parent.get(path).status_code for path in ("/table/1/events", old_code)] == [403, 403]
    assert parent.get(code()).status_code == 200

    # The switch again. The child's link has outlived the code.
    own_hand = watch(child, f"{seat}/1/events")
    computer.post("/phones", json={})
    assert_cut(own_hand)
    assert_unreachable(child)
    computer.post("/quit", json={"answer": True})


def main():
    phone_browser = connect_phone()
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            play_out(next(line for line in server.stdout if "http" in line).strip(), phone_browser)
            assert server.wait(60) == 0
        finally:
            server.kill()


if __name__ == "__main__":
    main()
