"""A real server, and the devices that talk to it."""

import json
from contextlib import ExitStack

import httpx
import pytest

from collection.web import rooms
from tests.web.serving import Running


class Device(httpx.Client):
    """One browser, with its own cookies."""

    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=120)
        self.streams = ExitStack()

    def page(self, path, **query):
        response = self.get(path, params=query or None, headers={"Accept": "text/html"})
        assert response.status_code == 200, response.text
        return response.text

    def sign_in(self, key):
        assert self.get("/", params={"key": key}).status_code == 303
        return self

    def submit(self, path, **fields):
        return self.post(path, json=fields).json()

    def screens(self, path):
        """The HTML of each event of a stream."""
        response = self.streams.enter_context(self.stream("GET", path))
        assert response.status_code == 200
        events = (line.removeprefix("data:") for line in response.iter_lines() if line)
        return filter(None, map(json.loads, events))


@pytest.fixture(autouse=True)
def _leave_sleep_alone(monkeypatch):
    """No test asks the real system to stay awake."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")


@pytest.fixture
def serve(store, monkeypatch):
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 0))
    monkeypatch.setattr(rooms, "RELOAD_SECONDS", 0.2)
    with ExitStack() as stack:

        def start(*, lan):
            running = Running(store, lan=lan)
            stack.callback(running.stop)
            return running

        yield start


@pytest.fixture
def device():
    """Connects a new browser. It has the key only if the server began with no phone let in."""
    with ExitStack() as stack:

        def connect(running):
            client = stack.enter_context(Device(running.url))
            stack.callback(client.streams.close)
            return client if running.lan else client.sign_in(running.site.key)

        yield connect


@pytest.fixture
def web(serve, device):
    """The computer's own browser, with no phone let in."""
    return device(serve(lan=False))


@pytest.fixture
def lan(serve):
    return serve(lan=True)


@pytest.fixture
def host(lan, device):
    """A device that has scanned the family's code."""
    return device(lan).sign_in(lan.site.key)
