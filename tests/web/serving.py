"""A real server on loopback, in a thread, for the HTTP tests and the browser tests."""

import threading
import time

from collection.desktop.network import listen
from collection.store.folder import new_secret
from collection.web.server import Server
from collection.web.site import Site

# The browser tests map it to loopback. Unlike loopback, and like a phone, it is no secure context.
HOME_NETWORK = "familles.test"


class Running:
    def __init__(self, store, *, lan, addresses=(HOME_NETWORK,)):
        self.addresses = addresses
        self.lan, self.port = lan, 0
        self._store, self._key = store, new_secret()
        self.start()

    def start(self):
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        everywhere = HOME_NETWORK in self.addresses
        self.site = Site(self._store, self.port, self._key, self.lan, listens_everywhere=everywhere)
        self.server = Server(self.site, find_addresses=lambda: self.addresses)
        self._thread = threading.Thread(target=self.server.run, args=[[listener]], daemon=True)
        self._thread.start()
        wait_until(lambda: self.server.started and (self.site.addresses or not self.lan))

    def stop(self):
        self._key = self.site.key
        self.server.should_exit = True
        self._thread.join(60)
        assert not self._thread.is_alive()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
