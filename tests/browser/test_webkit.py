"""The main journey in WebKitGTK, which shares its engine with Safari and with any iPhone's browser.

Playwright drives only its own build of WebKit, so this one goes through WebDriver.
"""

import os
import shutil
import sys

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from collection.core.files import shipped_path
from collection.desktop.network import LOOPBACK
from collection.game.games import load_game
from tests.screen import virtual_screen
from tests.web.scan.doubts import doubt

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux"),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call
]

PATIENCE = 120
REDRAWN = (ElementNotInteractableException, NoSuchElementException, StaleElementReferenceException)
# WebDriver gives no access to WebKit's console.
LISTEN = """
if (!window.faults) {
  window.faults = [];
  const note = (event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI));
  const kinds = ["error", "unhandledrejection", "securitypolicyviolation"];
  for (const kind of kinds) addEventListener(kind, note);
}
return faults;
"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, REDRAWN)
        result = wait.until(lambda _driver: condition())
        assert self.driver.execute_script(LISTEN) == []
        return result

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def type(self, selector, keys):
        self.until(lambda: not self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(keys))

    def press(self, selector):
        """By keyboard: at a test's speed, two clicks on one spot are taken for a double tap."""
        self.type(selector, Keys.ENTER)

    def arrive(self, path):
        ready = "return document.readyState === 'complete' && location.pathname"
        self.until(lambda: str(self.driver.execute_script(ready)).startswith(path))

    def go(self, path):
        self.press(f"nav a[href^='{path}']")
        self.arrive(path)


@pytest.fixture
def page(tmp_path):
    with virtual_screen() as display:
        # No graphics card, and nothing of the user's own.
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": str(tmp_path),
            "NO_AT_BRIDGE": "1",
            "PATH": os.environ["PATH"],
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Page(driver)


def test_from_a_photo_to_the_end_of_a_game(page, server, store, owned, monkeypatch):
    doubt(monkeypatch, {11})
    page.driver.get(server.site.entrance(LOOPBACK))

    page.go("/scan")
    page.type("#photos", str(shipped_path("scans") / "example-1-rows.jpg"))
    page.find(".doubt .good")
    assert 11 not in owned()
    page.press("#packet-close")
    while doubts := page.count(".doubt .good"):
        page.press(".doubt .good")
        page.until(lambda: page.count(".doubt .good") < doubts)
    assert owned()[11] == 1

    page.driver.get(server.site.link("/album?adding=1", LOOPBACK))
    lacking = min(set(range(1, 73)) - set(owned()))
    page.find(f"#card-{lacking}").click()
    page.until(lambda: not page.count(f"#card-{lacking} .missing"))
    assert owned()[lacking] == 1

    page.driver.get(server.site.link("/deck", LOOPBACK))
    families = page.count(".deck-families > li")
    assert families == 4

    page.go("/play")
    page.find("#lineup [type=text]").clear()
    page.type("#lineup [type=text]", "Léa")
    page.type("#length-deck input", Keys.SPACE)
    page.press("#start")
    page.arrive("/table/")
    while page.until(lambda: page.count(".my-turn, #ending")) and not page.count("#ending"):
        move = page.find("#game").get_attribute("data-move")
        page.press("#hint button")
        page.find("#line.hint")
        page.press("[data-want].pointed")
        page.find(f"#game:not([data-move='{move}'])")

    game = load_game(store, 1).game
    assert sum(game.scores) == families
    assert page.count(".podium > span") == len(game.winners)
