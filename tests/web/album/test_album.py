import re

import pypdfium2
import pytest

from collection.actions.album.cards import open_album

PAGES = ["/", "/album", "/card/12", "/deck", "/swap", "/scan", "/webcam", "/play", "/phones"]
HOSTILE = "<b>Léa</b>\"'&"


def test_a_tap_adds_or_takes_away_one_copy(web, owned):
    for tool in ("add", "add", "add", "remove"):
        web.submit("/album/tap", card=12, tool=tool)
    assert owned() == {12: 2}
    assert "Card 12, violet, planet, 2 copies" in web.page("/album")
    assert "not in the collection" in web.submit("/album/tap", card=5, tool="remove")["problem"]


def test_looking_makes_no_data_file(web, store):
    for path in PAGES:
        web.page(path)
    assert not store.path.exists()


def test_the_terminal_and_the_browser_share_the_cards(web, familles):
    before = web.get("/version").json()
    familles("collection", "add", 10, 11)
    assert web.get("/version").json() != before
    assert "Just card 12!" in web.page("/album")
    assert web.submit("/album/tap", card=12, tool="add")["cheer"]


def test_a_pasted_list_is_read_as_in_the_terminal(web, owned):
    assert "“douze”" in web.submit("/album/list", text="1, douze")["problem"]
    assert "1 MB" in web.submit("/album/list", text="1 " * 600_000)["problem"]
    assert web.submit("/album/list", text="1-3, 2x12")["question"]
    assert owned() == {}
    web.submit("/album/list", text="1-3, 2x12", answer=True)
    assert owned() == {1: 1, 2: 13, 3: 1}


def undo_in_album(web, **query):
    """Sends the form as that album's page holds it."""
    form = web.page("/album", **query).partition('action="/album/undo"')[2].partition("</form>")[0]
    return web.submit("/album/undo", **dict(re.findall(r'name="(\w+)" value="([^"]+)"', form)))


def test_undo_leaves_a_change_made_in_another_album(web, store):
    web.submit("/album/tap", card=1, tool="add")
    web.submit("/album/owners", name="Tom")
    web.submit("/album/tap", card=2, tool="add", owner="Tom")
    assert "not in the collection of me: added 2 (Tom)" in undo_in_album(web)["problem"]
    web.headers["Accept-Language"] = "fr"
    assert re.search(r"pas dans la collection.*\(Tom\)", undo_in_album(web)["problem"])
    assert open_album(store, "Tom").holdings[2] == 1
    assert undo_in_album(web, owner="Tom")["redo"]
    assert open_album(store, "Tom").holdings[2] == 0


def test_an_album_can_undo_its_own_renaming(web, store):
    web.submit("/album/owners", name="Tom")
    web.submit("/album/rename", owner="Tom", name="Max")
    assert undo_in_album(web, owner="Max")["redo"]
    assert open_album(store, "Tom").owner.name == "Tom"


def test_a_double_tap_on_undo_takes_back_one_change(web, owned):
    web.submit("/album/tap", card=1, tool="add")
    change = web.submit("/album/tap", card=2, tool="add")["undo"]
    web.submit("/album/undo", change=change)
    assert web.submit("/album/undo", change=change)["problem"]
    assert owned() == {1: 1}
    web.submit("/album/redo")
    assert owned() == {1: 1, 2: 1}


def test_each_owner_has_an_album(web, owned):
    assert web.submit("/album/owners", name="Tom")["go"] == "/album?owner=2"
    web.submit("/album/tap", owner="Tom", card=7, tool="add")
    web.submit("/album/rename", owner="Tom", name="Thomas")
    assert (owned(), owned("--owner", "Thomas")) == ({}, {7: 1})


def test_correcting_a_family_warns_and_asks_before_replacing(web, familles):
    reply = web.submit("/card/1/family", others=[25, 49], colour="green")
    assert "no known family" in reply["lines"][1]
    assert "Family not known yet" in web.page("/album")
    assert web.submit("/card/1/family", others=[2, 3])["question"]
    web.submit("/card/1/family", others=[2, 4], answer=True)
    families = familles("catalog", "show", "--json").json["families"]
    assert [family["cards"] for family in families] == [[1, 2, 4]]


def test_names_stay_text_on_every_page(web):
    web.submit("/album/rename", name=HOSTILE)
    web.submit("/album/owners", name=f"{HOSTILE} 2")
    web.submit("/card/12/name", name=HOSTILE)
    web.submit("/deck", full=True)
    web.submit("/play", players=[HOSTILE, "bot"])
    pages = "".join(web.page(path, owner=HOSTILE) for path in [*PAGES, "/table/1"])
    assert "&lt;b&gt;Léa&lt;/b&gt;&#34;&#39;&amp;" in pages
    assert "<b>Léa" not in pages


def test_no_page_names_a_command_or_a_flag(web):
    web.submit("/album/list", text="1-14")
    for language in ("en", "fr"):
        web.headers["Accept-Language"] = language
        for path in PAGES:
            assert not re.search(r"familles (serve|play|deck|catalog|coll)| --\w", web.page(path))


@pytest.mark.parametrize(
    ("accepted", "chosen", "expected"),
    [
        ("fr-FR,en;q=0.8", None, "fr"),
        ("de,en,fr", None, "en"),
        ("de", None, "en"),
        ("en", "fr", "fr"),
    ],
)
def test_each_device_has_its_language(web, accepted, chosen, expected):
    web.headers["Accept-Language"] = accepted
    web.cookies.set("familles_lang", chosen or "")
    assert f'<html lang="{expected}">' in web.page("/")
    problem = web.submit("/album/redo")["problem"]
    assert ("nothing to redo" in problem) == (expected == "en")


def test_a_pooled_deck_with_stand_ins_is_kept_and_printed(web, familles):
    web.submit("/album/list", text="1-5, 7, 10")
    web.submit("/album/list", owner="Tom", text="6, 8, 11, 12")
    web.submit("/deck", lenders=["Tom"], stand_ins=True)
    page = web.page("/deck")
    assert "Tom: 6, 8, 11 and 12." in page
    assert "9: stand-in" in page
    assert "4 families" in familles("deck", "show").out
    sheet = pypdfium2.PdfDocument(web.get("/deck/print").content)
    assert sheet[0].get_textpage().get_text_range().count("stand-in card") == 1


def test_a_friends_message_gives_a_swap_that_can_be_haggled(web, owned):
    web.submit("/album/list", text="1, 2, 12x2, 50x2")
    message = "Salut !\nDoubles : 3, 60\nManquantes : 12, 50"
    proposal = web.submit("/swap/propose", text=message)["result"]
    assert re.findall(r'name="(\w+)\[\]" value="(\d+)"', proposal) == [
        *[("give", "12"), ("give", "50")],
        *[("get", "3"), ("get", "60")],
    ]
    assert web.submit("/swap/record", give=[12], get=[3])["cheer"]
    assert owned() == {1: 1, 2: 1, 3: 1, 12: 1, 50: 2}
    assert "Doubles" in web.submit("/swap/propose", text="Salut !")["problem"]
