"""Taps that several browser tests make."""

from playwright.sync_api import expect


def start_game(page, *players):
    """Play the album's own deck. Each player is `bot`, or a name and a place."""
    page.locator("nav a[href^='/play']").click()
    page.wait_for_url("**/play*")
    while page.locator("[data-leave]").count():
        press(page, "[data-leave]")
    for player in players:
        press(page, f"[data-join={'bot' if player == 'bot' else 'person'}]")
        row = page.locator("#lineup li").last
        if player == "bot":
            press(row, "[data-level='bot:child']")
            continue
        row.locator("[type=text]").fill(player[0])
        if player[1] == "phone":
            press(row, "[data-phone]")
    if page.locator("#length-deck").count():
        page.locator("#length-deck input").check()
    press(page, "#start")
    page.wait_for_url("**/table/*")


def move_number(page):
    return int(page.locator("#game").get_attribute("data-move"))


def cards_shown(page):
    return [int(text) for text in page.locator("#hand .held b").all_text_contents()]


def press(page, selector):
    """By keyboard: two taps on one spot, at a test's speed, would be taken for a double tap."""
    page.locator(selector).first.press("Enter")


def hold(page, selector="#uncover"):
    """Keep a finger on the cover until the hand opens."""
    page.locator(selector).hover()
    page.mouse.down()
    expect(page.locator("#hand")).to_be_visible()
    page.mouse.up()


def follow_the_hint(page):
    """Ask one question. A card to draw or to hand over goes by itself."""
    move = move_number(page)
    press(page, "#hint button")
    page.wait_for_selector("#line.hint")
    press(page, "[data-want].pointed")
    if page.locator("dialog[open] .targets").count():
        press(page, ".targets .pointed")
    page.wait_for_selector(f"#game:not([data-move='{move}'])")
