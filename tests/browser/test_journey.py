import cv2
import numpy as np
from playwright.sync_api import expect

from collection.core.files import shipped_path
from collection.game.games import load_game
from tests.browser.playing import follow_the_hint, press, start_game
from tests.web.scan.doubts import doubt


def link_in(code):
    """Read as a phone's camera would."""
    code.scroll_into_view_if_needed()
    code.evaluate("image => image.decode()")
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] or "unreadable"


def test_from_photos_to_the_end_of_a_game_on_two_devices(visit, store, owned, monkeypatch):
    doubt(monkeypatch, {11})
    parent = visit(locale="fr-FR")
    assert not parent.evaluate("isSecureContext")

    parent.get_by_role("link", name="Scanner").click()
    parent.wait_for_url("**/scan")
    parent.locator("#photos").set_input_files(sorted(shipped_path("scans").glob("*.jpg")))
    expect(parent.locator(".review")).to_have_count(3)
    expect(parent.locator(".outlines .doubtful text", has_text="11?")).to_be_visible()
    assert 11 not in owned()
    press(parent, "#packet[open] #packet-close")
    while count := parent.locator(".doubt .good").count():
        press(parent, ".doubt .good")
        expect(parent.locator(".doubt .good")).to_have_count(count - 1)
    assert owned()[11] == 1

    parent.goto(parent.url.replace("/scan", "/deck"))
    expect(parent.locator(".deck-families > li")).to_have_count(8)
    press(parent, "#sizes summary")
    parent.locator("[name=families]").select_option("7")
    expect(parent.locator(".deck-families > li")).to_have_count(7)

    start_game(parent, ("Léa", "here"), ("Tom", "phone"), "bot")
    code = parent.locator(".invitation").get_by_alt_text("QR code pour Tom")
    child = visit(link_in(code), locale="fr-FR")
    expect(parent.locator(".invitation")).to_have_count(0)

    while not parent.locator("#ending").count():
        for page in (parent, child):
            if page.locator(".my-turn").count():
                follow_the_hint(page)
        parent.wait_for_timeout(30)

    table = load_game(store, 1)
    assert sum(table.game.scores) == 7
    for page in (parent, child):
        expect(page.locator(".podium > span")).to_have_count(len(table.game.winners))
        expect(page.locator(".ranking li").first).to_contain_text(f"{max(table.game.scores)} fam")
    for page in (child, parent):
        page.get_by_role("button", name="Revanche").click()
        expect(page.locator("main[data-game$='/2'] #hand")).to_be_visible()
