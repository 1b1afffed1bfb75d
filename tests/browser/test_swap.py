"""A swap on a phone, from the message to the promise that is kept, and a group's plan."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import press


def test_the_proposal_follows_each_tick_and_waits_as_a_promise(visit, server, familles, owned):
    familles("collection", "add", "1, 2, 12x2, 50x2, 70x2")
    page = visit()
    page.goto(server.site.link("/swap"))
    page.locator("[name=text]").fill("Doubles : 3, 60\nManquantes : 12, 50\nRDV à 16h30")
    page.get_by_role("button", name="Find the best swap").press("Enter")
    answer, missing = page.locator("#swap-answer"), page.locator("fieldset[name=missing]")
    expect(page.locator("#reading")).to_contain_text("RDV à 16h30")

    missing.locator("[value='12']").uncheck()
    expect(page.locator("#totals")).to_contain_text("1 card each way")
    missing.get_by_text("Add a card").tap()
    missing.locator("[value='70']").check()
    expect(answer).to_have_value(re.compile("I give you: 50, 70\nYou give me: 3, 60"))
    page.locator("#sides [value='70']").uncheck()
    expect(page.locator("#totals")).to_contain_text("you give 1, and get 2")
    expect(answer).to_have_value(re.compile("I give you: 50\nYou give me: 3, 60"))
    page.locator("[data-copy=swap-answer]").tap()
    expect(page.locator("#notice")).to_contain_text("Copied")

    page.locator("#terms [name=label]").fill("Lina")
    page.locator("#terms [name=label]").press("Enter")
    expect(page.locator("#promises")).to_contain_text("Lina")
    assert 3 not in owned()
    page.get_by_role("button", name="It is done").press("Enter")
    expect(page.locator("#promises")).to_have_count(0)
    assert owned() == {1: 1, 2: 1, 3: 1, 12: 2, 50: 1, 60: 1, 70: 2}


def test_a_tick_just_before_recording_counts(visit, server, familles, owned):
    familles("collection", "add", "1, 2, 12x2, 50x2")
    page = visit()
    page.goto(server.site.link("/swap"))
    page.locator("[name=text]").fill("Doubles : 3, 60\nManquantes : 12, 50")
    page.get_by_role("button", name="Find the best swap").press("Enter")
    for card in (50, 60):
        page.locator(f"#sides [value='{card}']").uncheck()
    page.get_by_role("button", name="We have swapped").tap()
    expect(page.locator("#packet .pulled .new [data-card='3']")).to_be_visible()
    assert owned() == {1: 1, 2: 1, 3: 1, 12: 1, 50: 2}


@pytest.fixture
def planned(visit, server, familles):
    """The group's page, which shows a plan for two of three children."""
    for name, cards in (("me", "1 2 12x2"), ("Tom", "3x2 10 11"), ("Zoé", "70")):
        familles("collection", "add", cards, "--owner", name)
    page = visit(size="computer")
    page.goto(server.site.link("/swap/group?owner=1"))
    page.get_by_role("checkbox", name="Zoé").uncheck()
    page.get_by_role("button", name="Find the best plan").click()
    expect(page.locator("#totals")).to_contain_text("2 families, for 2 of the 2 children")
    return page


def test_a_stale_plan_is_refused_and_no_other_takes_its_place(planned, familles, owned):
    familles("collection", "remove", 12)
    planned.get_by_role("button", name="We have swapped").press("Enter")
    expect(planned.locator("#notice")).to_contain_text("have changed since")
    expect(planned.locator("#plan")).to_have_count(0)
    assert owned() == {1: 1, 2: 1, 12: 1}


def test_printing_downloads_the_slips_and_keeps_the_plan(planned, familles, owned, audit):
    with planned.expect_download() as slips:
        planned.get_by_role("button", name="Print the slips").click()
    assert slips.value.path().read_bytes().startswith(b"%PDF")
    expect(planned.get_by_role("button", name="It is done")).to_be_visible()
    familles("collection", "add", 3)
    planned.reload()
    audit.look(planned)
    planned.get_by_role("button", name="It is done").press("Enter")
    expect(planned.locator("#notice")).to_contain_text("The swap is recorded")
    assert owned() == {1: 1, 2: 1, 3: 2, 12: 1}


def test_axe_on_a_proposed_swap_and_a_group_plan(go, audit, familles):
    familles("collection", "add", "40-41", "15x2", "--owner", "Tom")
    for path, button in (("/swap", "button[name=partner]"), ("/swap/group", "#members .primary")):
        page = go(path)
        press(page, button)
        expect(page.locator("#result form").first).to_be_visible()
        audit.look(page)
    familles("swap", "--give", 15, "--get", 70, "--owner", "Tom", "--promise", "Lina")
    for path in ("/swap?owner=2", "/history"):
        audit.look(go(path))


def test_a_refused_undo_leads_to_the_change_in_its_way(visit, server, familles):
    familles("collection", "add", 1, 2)
    familles("swap", "--give", 1, "--get", 3, "--yes")
    page = visit()
    page.goto(server.site.link("/history"))
    page.locator("#change-1 button").tap()
    expect(page.locator("#notice")).to_contain_text("change 2")
    page.locator("#notice").get_by_text("See it").tap()
    expect(page.locator("li:target")).to_contain_text("added 3, removed 1")
