import re

import pytest

PAGES = ["/", "/album", "/card/12", "/deck", "/swap", "/scan", "/webcam", "/play", "/phones"]
PAGES += ["/history", "/check", "/album/files", "/backup", "/child"]
HOSTILE = "<b>Léa</b>\"'&"


def test_a_tap_adds_or_takes_away_one_copy(web, owned):
    for tool in ("add", "add", "add", "remove"):
        web.submit("/album/tap", card=12, tool=tool)
    assert owned() == {12: 2}
    assert "Card 12, violet, planet, 2 copies" in web.page("/album")
    assert "Card 5 is not in" in web.submit("/album/tap", card=5, tool="remove")["problem"]


def test_looking_makes_no_data_file(web, store):
    for path in PAGES:
        web.page(path)
    assert not store.path.exists()


def test_the_terminal_and_the_browser_share_the_cards(web, familles):
    before = web.get("/version").json()
    familles("collection", "add", 10, 11)
    familles("catalog", "family", 1, 2, 3)
    familles("catalog", "family", 70, 71, 72)
    assert web.get("/version").json() != before
    assert "One more!" in web.page("/album")
    assert web.submit("/album/tap", card=12, tool="add")["cheer"]


def test_a_pasted_list_is_read_as_in_the_terminal(web, owned):
    assert "“douze”" in web.submit("/album/list", text="1, douze")["problem"]
    assert "1 MB" in web.submit("/album/list", text="1 " * 600_000)["problem"]
    assert web.submit("/album/list", text="1-3, 2x12")["question"]
    assert owned() == {}
    web.submit("/album/list", text="1-3, 2x12", answer=True)
    assert owned() == {1: 1, 2: 13, 3: 1}


def test_each_owner_has_an_album(web, owned):
    assert web.submit("/album/owners", name="Tom")["go"] == "/?owner=2"
    web.submit("/album/tap", owner="Tom", card=7, tool="add")
    web.submit("/album/rename", owner="Tom", name="Thomas")
    assert (owned(), owned("--owner", "Thomas")) == ({}, {7: 1})


def test_correcting_a_family_warns_and_asks_before_replacing(web, familles):
    assert "really 1-25-49" in web.submit("/card/1/family", others=[25, 49])["question"][0]
    reply = web.submit("/card/1/family", others=[25, 49], colour="green", answer=True)
    assert reply["steps"] == [["Check", "/check"]]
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
    problem = web.submit("/history/revert", change=9)["problem"]
    assert ("not in the history" in problem) == (expected == "en")


def test_a_name_is_shown_and_can_be_typed_for_its_number(web, owned):
    web.submit("/card/12/name", name="Pilote")
    assert "Pilote" in web.submit("/album/list", text="pilote, 3")["packet"]
    assert owned() == {3: 1, 12: 1}
    assert "Card 12, Pilote" in web.page("/album")


def cards_of(html):
    return [int(card) for card in re.findall(r'id="card-(\d+)"', html)]


def test_a_filter_shows_its_cards_and_the_arrows_keep_to_them(web):
    web.submit("/album/list", text="1-69 5 40 40")
    assert cards_of(web.page("/album")) == list(range(1, 73))
    assert cards_of(web.page("/album", show="missing")) == [70, 71, 72]
    assert cards_of(web.page("/album", show="doubles")) == [5, 40]
    assert 'id="following" href="/card/40?show=doubles"' in web.page("/card/5", show="doubles")
    assert 'id="following" href="/card/1"' in web.page("/card/72")


def test_only_a_confirmed_family_is_said_to_be_complete(web, familles):
    guessed = web.submit("/album/list", text="4-6")["packet"]
    assert "would be complete" in guessed
    assert 'href="/check' in guessed
    familles("catalog", "family", 1, 2, 3)
    confirmed = web.submit("/album/list", text="1-3")["packet"]
    assert "is complete!" in confirmed
    assert 'href="/check' not in confirmed
    album = web.page("/album")
    assert (album.count("Complete!"), album.count("Would be complete")) == (1, 1)


def test_a_promised_card_says_so_and_so_does_deleting_its_album(web, familles):
    familles("collection", "add", "10x2")
    assert familles("swap", "--give", 10, "--get", 3, "--promise", "Lina").status == 0
    assert "Lina" in web.page("/card/10")
    assert "Lina" not in web.page("/card/11")
    assert "Lina" in web.submit("/album/delete")["question"][-1]


def test_an_avatar_is_chosen_and_survives_a_new_name(web):
    assert web.submit("/album/owners", name="Tom", avatar="dragon")["problem"]
    assert web.submit("/album/owners", name="Tom", avatar="owl")["go"] == "/?owner=2"
    assert web.submit("/album/avatar", owner=2, avatar="dragon")["problem"]
    web.submit("/album/rename", owner=2, name="Thomas")
    assert 'href="#avatar-owl"' in web.page("/album", owner=2)


def test_a_device_forgets_an_album_that_was_deleted(web, familles):
    familles("collection", "add", 5, "--owner", "Tom")
    familles("collection", "add", 6, "--owner", "Zoé")
    web.page("/", owner=2)
    assert web.get("/album?adding=1").headers["location"] == "/album?owner=2"
    familles("collection", "delete", "Tom", "--yes")
    assert "Whose album?" in web.page("/")


def test_every_page_about_cards_with_no_family_leads_to_the_check(web, familles):
    familles("catalog", "family", 1, 5, 9)
    familles("collection", "add", "20-30", "--owner", "Tom")
    for path in ("/album", "/deck", "/play", "/swap", "/scan", "/history"):
        assert 'href="/check?owner=2"' in web.page(path, owner=2), path


def test_a_deletion_is_taken_back_from_another_albums_history(web, familles, owned):
    familles("collection", "add", 5, "--owner", "Tom")
    familles("collection", "delete", "Tom", "--yes")
    assert 'name="change" value="2"' in web.page("/history")
    assert web.submit("/history/revert", owner=1, change=2)["go"] is None
    assert owned("--owner", "Tom") == {5: 1}


def test_taking_back_an_albums_start_leaves_its_page(web, familles):
    familles("collection", "add", 5, "--owner", "Tom")
    assert web.submit("/history/revert", owner=2, change=1)["go"] == "/album"


def test_a_merge_names_the_album_that_will_go(web, familles):
    familles("collection", "add", 5, "--owner", "Tom")
    (warning,) = web.submit("/album/merge", owner=2, into=1)["question"]
    assert "the album “Tom” will disappear" in warning


def test_a_recount_shows_the_difference_and_holds_for_that_album_only(web, owned):
    web.submit("/album/list", text="1-3")
    asked = web.submit("/album/recount", text="2-4")
    assert asked["question"] == ["Would add 4. Would remove 1."]
    web.submit("/album/tap", card=9, tool="add")
    assert web.submit("/album/recount", text="2-4", answer=asked["choices"][0][1])["problem"]
    web.submit(
        "/album/recount",
        text="2-4",
        answer=web.submit("/album/recount", text="2-4")["choices"][0][1],
    )
    assert list(owned()) == [2, 3, 4]


@pytest.mark.parametrize("then", ["//other.test", "/\\other.test", "http://other.test"])
def test_choosing_a_child_leads_to_no_other_site(web, then):
    response = web.get("/", params={"owner": 1, "then": then}, follow_redirects=False)
    assert response.status_code == 400


def test_naming_the_first_child_speaks_of_no_earlier_name(web):
    assert web.submit("/album/rename", owner=1, name="Zoé")["lines"] == []
    assert "Zoé" in web.submit("/album/rename", owner=1, name="Léa")["lines"][0]
