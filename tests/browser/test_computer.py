"""What only the computer itself offers: the switch for phones, and Quit."""

import pytest
from playwright.sync_api import expect

from collection.web import site
from tests.web.serving import Running, wait_until


@pytest.fixture
def server(store):
    """As the icon starts it."""
    running = Running(store, lan=False)
    yield running
    running.stop()


def test_the_switch_shows_a_code_then_advice_until_a_phone_comes(visit, server, monkeypatch):
    computer = visit(size="computer")
    computer.goto(f"{server.url}/phones")
    expect(computer.get_by_alt_text("QR code")).to_have_count(0)
    computer.get_by_role("switch").check()
    expect(computer.get_by_alt_text("QR code")).to_be_visible()

    monkeypatch.setattr(site, "PHONE_PATIENCE_SECONDS", 0)
    expect(computer.get_by_text("No phone has got through yet")).to_be_visible()
    phone = visit(computer.locator(".link").inner_text())
    expect(phone.get_by_role("link", name="Scan")).to_be_visible()
    expect(phone.get_by_role("button", name="Quit")).to_have_count(0)
    expect(computer.get_by_text("A phone has got through")).to_be_visible()

    phone.close()
    computer.get_by_role("switch").press("Space")
    expect(computer.get_by_alt_text("QR code")).to_have_count(0)
    assert not server.site.on_network


def test_quit_asks_then_says_goodbye(visit, server, complaints):
    page = visit(size="computer")
    page.get_by_role("button", name="Quit").press("Enter")
    page.locator("#question .primary").press("Enter")
    expect(page.get_by_role("heading", name="See you soon!")).to_be_focused()
    expect(page.get_by_role("link")).to_have_count(0)
    wait_until(lambda: server.site.quitting)
    page.close()
    complaints[:] = [line for line in complaints if "net::ERR_" not in line]  # the server has gone
