"""The deck page in a real browser."""

from playwright.sync_api import expect


def test_each_switch_changes_the_deck_at_once_and_the_terminal_agrees(
    familles, server, visit, audit
):
    familles("collection", "add", "1-5 7 8 10")
    familles("collection", "add", "11 12", "--owner", "Tom")
    page = visit()
    page.goto(server.site.link("/deck?owner=1"))
    families = page.locator(".in-deck")
    expect(families).to_have_count(1)
    audit.check(page)
    page.get_by_role("switch", name="Stand-ins").check()
    expect(families).to_have_count(3)
    page.get_by_role("switch", name="Tom").check()
    expect(families).to_have_count(4)
    page.locator("#sizes summary").click()
    page.locator("[name=families]").select_option("3")
    expect(families).to_have_count(3)
    audit.check(page)
    assert len(familles("deck", "show", "--json").json["families"]) == 3
    with page.expect_download() as download:
        page.locator("#stand-ins").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
