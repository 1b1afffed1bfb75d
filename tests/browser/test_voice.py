"""The voice, against a stand-in for Safari's on an iPhone, as WebKit's source describes it."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import follow_the_hint, start_game

# Every voice is the default one, and nothing is heard until the page has spoken inside a tap.
IPHONE = """
window.heard = [];
let unlocked = false;
if (location.host) localStorage.voice = "true";
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => ["fr-CA", "fr-FR"].map((lang) => ({ lang, localService: true, default: true })),
  speak({ text, voice }) {
    unlocked ||= window.event?.type === "click";
    if (unlocked && text) heard.push(voice.lang);
  },
  cancel() {},
} });
"""


@pytest.mark.parametrize(
    ("locale", "accent"), [("fr-FR", "fr-FR"), ("fr-BE", "fr-FR"), ("fr-CA", "fr-CA")]
)
def test_a_voice_that_was_left_on_is_heard_in_the_nearest_accent(visit, familles, locale, accent):
    familles("collection", "add", "1-24")
    page = visit(locale=locale, script=IPHONE)
    start_game(page, ("Léa", "here"), "bot")
    expect(page.locator(".my-turn")).to_be_visible()
    follow_the_hint(page)  # whose words come with the server's answer, outside any tap
    assert set(page.evaluate("heard")) == {accent}
