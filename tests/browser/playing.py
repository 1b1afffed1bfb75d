"""Taps that several browser tests make."""

from playwright.sync_api import expect


def start_game(page, *players):
    """Each is `bot`, or a name and a place. The form begins with one person and one robot."""
    page.locator("nav a[href^='/play']").click()
    expect(page.locator("#lineup li")).to_have_count(2)
    page.wait_for_load_state()
    for _ in range(2):
        page.locator("[data-leave]").first.click()
    for player in players:
        page.locator(f"[data-join={'bot' if player == 'bot' else 'person'}]").click()
        if player != "bot":
            row = page.locator("#lineup li").last
            row.locator("input[required]").fill(player[0])
            row.locator("select").select_option(player[1])
    page.locator("#start").click()
    page.wait_for_url("**/table/*")


def move_number(page):
    return int(page.locator("#game").get_attribute("data-move"))


def cards_shown(page):
    return [int(text) for text in page.locator("#hand .held b").all_inner_texts()]


def press(page, selector):
    """By keyboard: two taps on one spot, at a test's speed, would be taken for a double tap."""
    page.locator(selector).first.press("Enter")


def follow_the_hint(page):
    """One question. A card to draw or to hand over goes by itself."""
    move = move_number(page)
    press(page, "#hint button")
    press(page, "dialog[open] .targets .primary")
    page.wait_for_selector(f"#game:not([data-move='{move}'])")
