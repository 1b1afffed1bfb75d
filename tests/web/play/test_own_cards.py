"""The child's own pictures, names and colours, at the table."""

from html import unescape

from collection.core.files import shipped_path
from tests.web.play.deals import deal

HANDS = {"Léa": (1, 4, 7), "Tom": (2, 5, 10)}


def test_a_scanned_card_has_its_picture_even_on_a_phone(familles, lan, device, store, owned):
    familles("scan", sorted(shipped_path("scans").glob("*.jpg"))[0])
    mine, outside = min(owned()), max(owned())
    link = deal(store, {"Léa": (mine,), "bot": (mine + 1,)}, phones=[0], families=3)[0]
    phone = device(lan)
    assert f'src="{link}/1/pictures/{mine}?' in phone.page(link).partition('id="hand"')[2]
    assert phone.get(f"{link}/1/pictures/{mine}").headers["content-type"] == "image/jpeg"
    assert phone.get(f"{link}/1/pictures/{outside}").status_code == 404


def test_a_colour_is_named_only_once_it_is_known_even_in_a_saved_game(familles, web, store):
    deal(store, {"Léa": (1, 4, 7), "bot": (2, 5, 10)})
    assert 'data-question="Do you have card number 2?"' in web.page("/table/1")
    familles("catalog", "family", 1, 2, 3, "--colour", "green")
    page = unescape(web.page("/table/1"))
    assert 'data-question="Do you have the green card number 2?"' in page
    assert 'data-question="Do you have card number 5?"' in page
    assert 'class="trio tint-green" id="family-1"' in page


def test_names_are_shown_and_can_be_typed_in_the_terminal(familles, web, store):
    familles("catalog", "name", 1, "Grand chef")
    familles("catalog", "name", 2, "{Petit} <chef>")
    deal(store, HANDS)
    assert "{Petit} &lt;chef&gt;" in web.page("/table/1", hand=0)
    out = familles("play", "--resume", stdin="{petit} <chef>\n").out
    assert "1 Grand chef  2 {Petit} <chef>  3" in out
    assert "Tom gives you card 2 ({Petit} <chef>)." in out


def test_a_shared_keyboard_names_the_winner(familles, store):
    deal(store, {"Léa": tuple(range(1, 12)), "Tom": (12,)})
    assert "Léa wins, with 4 families" in familles("play", "--resume", stdin="12\n").out


def test_the_rules_are_a_page_with_pictures(web):
    assert 'href="/rules"' in web.page("/")
    page = web.page("/rules")
    assert (page.count('class="picture"'), 'data-card="12"' in page) == (6, True)
