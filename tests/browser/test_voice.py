"""The voice and the sound switch. Headless Chromium has no voice, so scripts stand in for one."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import follow_the_hint, press, start_game
from tests.web.play.deals import deal

# A phone with one remote voice and one of its own. It also counts the notes of the chimes.
PHONE = """
Object.assign(window, { spoken: [], notes: 0 });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "remote", lang: "fr-FR", localService: false, default: true },
    { name: "local", lang: "fr-FR", localService: true },
  ],
  speak: ({ text, voice }) => text && spoken.push(`${voice.name}: ${text}`),
  cancel() {},
} });
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
"""
# Safari on an iPhone, as WebKit's source describes it: every voice is the default one, and nothing
# is heard until the page has spoken inside a tap.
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


@pytest.fixture
def table(visit, server, store):
    deal(store, {"Léa": (1, 40), "bot": (2, 41, 70)}, families=24)
    page = visit(locale="fr-FR", script=PHONE)
    page.goto(server.site.link("/table/1"))
    return page


def ask_for(page, card):
    press(page, f"[data-want='{card}']")
    expect(page.locator(f"#held-{card}")).to_be_visible()


def test_one_large_button_turns_on_the_devices_own_voice_which_names_the_emblem(table):
    button, game = (table.locator(part).bounding_box() for part in ("#voice", "#game"))
    assert button["width"] > 120
    assert button["y"] + button["height"] <= game["y"]  # so it covers no card
    assert table.evaluate("spoken") == []
    table.locator("#voice").tap()
    expect(table.locator("#voice")).to_be_hidden()
    ask_for(table, 41)
    assert "local: Vega, as-tu le bateau, numéro 41 ?" in [
        " ".join(text.split()) for text in table.evaluate("spoken")
    ]


def test_one_switch_silences_the_voice_and_the_chimes_and_is_remembered(table):
    table.locator("#voice").tap()
    ask_for(table, 41)
    assert table.evaluate("notes && spoken.length")
    table.locator("#sound").tap()
    table.reload()
    expect(table.locator("#sound")).not_to_be_checked()
    table.locator("#line").tap()  # a page may make no sound before its first tap
    ask_for(table, 2)
    assert table.evaluate("[notes, spoken]") == [0, []]


@pytest.mark.parametrize("at_table", [True, False])
def test_the_voice_reads_every_step_of_the_rules(table, server, at_table):
    if at_table:
        press(table, "[data-open=rules]")
    else:
        table.goto(server.site.link("/rules"))
    press(table, "#read-rules")
    steps = table.locator(".rules p").all_text_contents()
    assert table.evaluate("spoken")[1:] == [f"local: {step}" for step in steps] != []
