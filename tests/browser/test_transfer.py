"""The Files page asks what a column means, and shows the album before anything changes."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

TABLES = Path(__file__).parents[1] / "data" / "tables"


@pytest.fixture
def page(visit, server):
    opened = visit()
    opened.goto(server.site.link("/album/files"))
    return opened


def test_the_album_follows_the_roles_and_is_imported_as_shown(page, owned, audit):
    page.locator("#import").set_input_files(TABLES / "checklist-by-colour.xlsx")
    album = page.locator("#preview .outcome")
    expect(album).to_contain_text("4 / 72")
    audit.check(page)
    page.locator("#role-2").select_option("missing")
    expect(album).to_contain_text("68 / 72")
    assert owned() == {}
    page.locator("#import-add").tap()
    expect(page.locator("#packet")).to_be_visible()
    assert len(owned()) == 68


def test_another_file_starts_afresh_and_a_class_is_noticed(page, owned):
    page.locator("#import").set_input_files(TABLES / "pairs.csv")
    expect(page.locator("#preview .question")).to_be_visible()
    page.locator("#import").set_input_files(TABLES / "spares-and-missing.csv")
    expect(page.locator("#preview .outcome")).to_have_count(2)
    expect(page.locator("[name=kind][value=group]")).to_be_checked()
    page.locator("#import-add").tap()
    page.wait_for_url("**/swap/group*")
    assert (owned("--owner", "Tom")[5], 4 in owned("--owner", "Tom")) == (2, False)
