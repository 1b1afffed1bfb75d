"""Several children: whose device it is, and pages left open while albums change."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_album import open_album


def add_child(page, name, animal):
    page.locator("#another button").press("Enter")
    page.get_by_label("First name").fill(name)
    page.get_by_label(animal).check()
    page.locator("#new-child .primary").press("Enter")
    expect(page.locator(".child[aria-current]")).to_contain_text(name)
    page.wait_for_load_state()


def test_two_children_on_one_device(visit, server, familles, owned):
    page = visit()
    add_child(page, "Zoé", "Owl")
    add_child(page, "Tom", "Lion")
    expect(page.locator("a.child bdi")).to_have_text(["Zoé", "Tom"])

    # The next day, from a bookmark that names nobody.
    page.goto(server.site.link("/scan"))
    expect(page.locator("#whose")).to_contain_text("Tom")
    expect(page.locator("#whose use")).to_have_attribute("href", "#avatar-lion")
    page.goto(server.site.link("/album"))
    page.locator("#by-taps").tap()
    page.locator("button#card-7").tap()
    expect(page.locator("#whose")).to_contain_text("1 / 72")

    # Zoé takes the phone while Tom's taps are still adding cards.
    page.locator("#whose").tap()
    expect(page.locator("#child-2")).to_contain_text("1 / 72")
    page.locator("#child-1 a").tap()
    page.wait_for_url("**/?owner=1")
    page.locator(".door-album").tap()
    page.locator("#card-8").tap()
    expect(page.locator("h1")).to_have_text("Card 8")
    assert (owned("--owner", "Zoé"), owned("--owner", "Tom")) == ({}, {7: 1})
    page.goto(server.site.link("/scan"))
    expect(page.locator("#whose")).to_contain_text("Zoé")


def test_a_new_device_asks_whose_it_is_until_it_is_told(visit, server, familles):
    familles("collection", "add", 1, "--owner", "Tom")
    page = visit()
    familles("collection", "add", 2, "--owner", "Tom")
    expect(page.locator("#child-2")).to_contain_text("2 / 72")
    page.reload()
    expect(page.get_by_text("Whose album?")).to_be_visible()
    expect(page.locator(".doors")).to_have_count(0)


@pytest.mark.parametrize("path", ["/scan", "/album?show=missing"])
def test_a_device_that_never_chose_is_asked_before_any_album_opens(visit, server, familles, path):
    familles("collection", "add", 1)
    familles("collection", "add", 2, "--owner", "Tom")
    page = open_album(visit, server, path)
    expect(page.get_by_text("Whose album?")).to_be_visible()
    page.locator("#child-2 a").tap()
    expect(page.locator("#whose")).to_contain_text("Tom")
    assert page.url.startswith(server.site.link(path))
    page.goto(server.site.link("/scan"))
    expect(page.locator("#whose")).to_contain_text("Tom")


def test_a_child_chooses_another_animal(visit, server):
    page = open_album(visit, server, "/child")
    page.get_by_role("button", name="Choose an animal").tap()
    page.get_by_label("Koala").check()
    page.locator("#avatars .primary").press("Enter")
    expect(page.locator("#whose use")).to_have_attribute("href", "#avatar-koala")


def test_a_page_follows_a_merged_album_and_stops_adding(visit, server, familles):
    familles("collection", "add", 1, "--owner", "Tom")
    familles("collection", "add", 2, "--owner", "Thomas")
    page = open_album(visit, server, "/album?owner=3&adding=1")
    assert familles("collection", "merge", "Thomas", "Tom").status == 0
    page.wait_for_url("**/album?owner=2")
    expect(page.locator("#whose")).to_contain_text("Tom")
    expect(page.locator(".slot .card:not(.missing)")).to_have_count(2)


def test_a_page_stays_on_its_album_when_that_is_renamed_or_deleted(
    visit, server, familles, owned, complaints
):
    familles("collection", "add", 1, "--owner", "Tom")
    page = open_album(visit, server, "/album?owner=1&adding=1")
    familles("collection", "rename", "me", "Léa")
    page.locator("#card-5").tap()
    expect(page.locator("#whose")).to_contain_text("1 / 72")
    expect(page.locator("#whose")).to_contain_text("Léa")
    assert owned("--owner", "Léa") == {5: 1}
    with page.expect_console_message(lambda message: "404" in message.text):
        familles("collection", "delete", "Léa", "--yes")
    expect(page.locator("main")).to_contain_text("This album has been deleted")
    page.close()
    complaints[:] = [complaint for complaint in complaints if "404" not in complaint]
