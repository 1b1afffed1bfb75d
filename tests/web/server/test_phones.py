"""The switch that lets phones in, and Quit. Other loopback addresses stand for the home network."""

import socket
import sys
from itertools import islice

import httpx
import pytest
import wakepy

from collection.web import server, site
from tests.web.server.test_guard import every_family_route
from tests.web.serving import Running, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")

WIFI, OTHER_WIFI, PHONE = "127.0.0.2", "127.0.0.3", "127.0.0.9"
NO_PHONE = "No phone has got through"


@pytest.fixture
def app(store):
    started = Running(store, lan=False, addresses=(WIFI,))
    yield started
    started.stop()


@pytest.fixture
def computer(app, device):
    return device(app)


@pytest.fixture
def phone(app):
    transport = httpx.HTTPTransport(local_address=PHONE)
    url = f"http://{WIFI}:{app.port}"
    with httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=120) as client:
        yield client


def listens(app, address):
    with socket.socket() as probe:
        return probe.connect_ex((address, app.port)) == 0


def let_in(app, computer, phone):
    computer.submit("/phones", phones=True)
    assert phone.get("/", params={"key": app.site.key}).status_code == 303


def test_the_home_network_is_listened_to_only_while_the_switch_is_on(app, computer):
    assert not listens(app, WIFI)
    assert "firewall" in computer.page("/phones")
    for _ in range(2):
        computer.submit("/phones", phones=True)
        assert listens(app, WIFI)
        assert f"http://{WIFI}:{app.port}/?key={app.site.key}" in computer.page("/phones")
        computer.submit("/phones")
        assert not listens(app, WIFI)


def test_every_route_needs_the_key_from_a_phone_and_from_this_computer(
    app, computer, phone, device
):
    computer.submit("/phones", phones=True)
    another_account = device(app)
    another_account.cookies.clear()
    for stranger in (phone, another_account):
        for method, path in every_family_route():
            assert stranger.request(method, path).status_code == 403, path
    assert computer.get("/album").status_code == 200


def test_a_phone_keeps_its_key_from_one_time_to_the_next(app, computer, phone):
    let_in(app, computer, phone)
    computer.submit("/phones")
    computer.submit("/phones", phones=True)
    assert phone.get("/album").status_code == 200


def test_a_phone_with_the_key_cannot_switch_change_the_code_or_quit(app, computer, phone):
    let_in(app, computer, phone)
    for headers in ({}, {"Host": "localhost"}):
        assert phone.post("/phones", json={}, headers=headers).status_code == 403
        assert phone.post("/phones/renew", headers=headers).status_code == 403
        assert phone.post("/quit", json={"answer": True}, headers=headers).status_code == 403
    assert app.site.on_network and not app.site.quitting
    page = phone.get("/phones").text
    assert 'role="switch"' not in page and "/quit" not in page and "/renew" not in page


@pytest.mark.parametrize("path", ["/phones", "/phones/renew"])
def test_switching_off_or_a_new_code_cuts_a_phone_that_watches_a_game(app, computer, phone, path):
    let_in(app, computer, phone)
    computer.submit("/deck", full=True)
    computer.submit("/play", players=["Léa", "Tom"])
    with phone.stream("GET", "/table/1/events") as stream:
        events = stream.iter_lines()
        assert next(events).startswith("data:")
        computer.submit(path)
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            list(islice(events, 20))


def test_a_server_that_listens_everywhere_refuses_phones_once_switched_off(lan, host):
    host.submit("/phones")
    assert host.get("/album").status_code == 200
    assert host.get("/album", headers={"Host": "127.0.0.1"}).status_code == 200
    transport = httpx.HTTPTransport(local_address=PHONE)
    with httpx.Client(transport=transport, trust_env=False) as phone:
        assert "not let in" in phone.get(f"{lan.url}/album").json()["problem"]


def test_the_page_notices_when_no_phone_gets_through(computer, phone, monkeypatch):
    computer.submit("/phones", phones=True)
    assert NO_PHONE not in computer.page("/phones")
    monkeypatch.setattr(site, "PHONE_PATIENCE_SECONDS", -1)
    assert NO_PHONE in computer.page("/phones")
    phone.get("/")
    page = computer.page("/phones")
    assert NO_PHONE not in page and "A phone has got through" in page


def test_the_code_follows_the_computer_onto_a_network_and_to_another(app, computer, monkeypatch):
    monkeypatch.setattr(server, "_TICKS_BETWEEN_ADDRESSES", 1)
    app.addresses = ()
    computer.submit("/phones", phones=True)
    assert "on no network" in computer.page("/phones")
    for address in (WIFI, OTHER_WIFI):
        app.addresses = (address,)
        wait_until(lambda: app.site.addresses == app.addresses)
        assert listens(app, address)
    assert not listens(app, WIFI)


@pytest.mark.parametrize("error", [OSError, RuntimeError])
def test_the_last_addresses_are_kept_when_the_adapters_cannot_be_listed(
    app, computer, phone, monkeypatch, error
):
    let_in(app, computer, phone)
    failures = []

    def fail():
        failures.append(error)
        raise error

    monkeypatch.setattr(server, "_TICKS_BETWEEN_ADDRESSES", 1)
    monkeypatch.setattr(app.server, "_find_addresses", fail)
    wait_until(lambda: len(failures) > 1)
    assert app.site.addresses == (WIFI,)
    assert phone.get("/album").status_code == 200


def test_the_computer_stays_awake_only_while_phones_are_active(app, computer, phone, monkeypatch):
    def held():
        return [mode.name for mode in wakepy.global_modes()] == ["keep.running"]

    wait_until(lambda: not wakepy.modecount())  # an earlier test's server lets go within a second
    computer.submit("/phones", phones=True)
    assert phone.get("/album").status_code == 403
    assert not app.site.phones_are_active
    let_in(app, computer, phone)
    phone.get("/album")
    wait_until(held)
    with monkeypatch.context() as later:
        later.setattr(site, "PHONE_IDLE_SECONDS", 0)
        wait_until(lambda: not held())
    phone.get("/album")
    wait_until(held)
    computer.submit("/phones")
    wait_until(lambda: not held())


def test_quit_asks_first_then_answers_and_stops(app, computer):
    assert computer.submit("/quit")["question"]
    assert not app.site.quitting
    assert "problem" not in computer.submit("/quit", answer=True)
    wait_until(lambda: not listens(app, site.LOOPBACK))
