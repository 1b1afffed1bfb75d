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


def test_a_new_code_takes_the_hosts_hand_off_a_phone(visit, server, device, complaints):
    host = device(server)
    host.submit("/phones", phones=True)
    host.submit("/deck", full=True)
    host.submit("/play", players=["Léa", "bot"])
    computer, phone = visit(server.site.entrance(site.LOOPBACK), size="computer"), visit()
    with phone.expect_response(lambda response: "/events" in response.url):
        phone.goto(server.site.link("/table/1"))
    computer.goto(f"{server.url}/phones")
    old_link = computer.locator(".link").inner_text()
    computer.get_by_role("button", name="Change the code").press("Enter")
    expect(phone.get_by_text("scan the QR code")).to_be_visible()
    expect(computer.locator(".link")).not_to_have_text(old_link)
    expect(computer.locator(".link")).to_have_text(server.site.entrance())
    complaints[:] = [line for line in complaints if "Failed to load resource" not in line]


def test_a_backup_is_saved_and_restored_by_its_buttons(visit, server, familles, owned):
    familles("collection", "add", 12)
    page = visit(size="computer")
    page.goto(f"{server.url}/backup")
    with page.expect_download() as download:
        page.locator("#backup").click()
    familles("collection", "add", 13)
    page.locator("#restore").set_input_files(download.value.path())
    page.get_by_role("button", name="Restore the backup").press("Enter")
    expect(page.locator("#notice")).to_contain_text("The backup is restored")
    assert owned() == {12: 1}
    for back in ({12: 1, 13: 1}, {12: 1}):  # going back can be taken back too
        assert page.locator("#notice .lines").evaluate("e => e.scrollHeight <= e.clientHeight + 1")
        page.goto(f"{server.url}/backup")
        page.locator("#go-back").press("Enter")
        page.get_by_role("button", name="Bring back the earlier").press("Enter")
        expect(page.locator("#notice")).to_contain_text("are back")
        assert owned() == back
