"""The child's own pictures, names and colours, at the table."""

import re

from collection.art.emblems import EMBLEMS
from collection.core.files import shipped_path
from collection.game.games import load_game
from collection.game.messages import spoken_card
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


def test_the_voice_names_the_emblem_until_the_colour_is_known_and_unshared(familles, web, store):
    def questions():
        return re.findall(r'data-question="Do you have (.*?)\?"', web.page("/table/1"))

    deal(store, {"Léa": (1, 4), "bot": (2, 5, 10)})
    assert questions()[::2] == ["the heart, number 2", "the raindrop, number 5"]
    familles("catalog", "family", 1, 2, 3, "--colour", "pink")
    assert questions()[::2] == ["the pink card, number 2", "the raindrop, number 5"]
    familles("catalog", "family", 7, 8, 9, "--colour", "pink")
    assert questions()[0] == "the heart, number 2"


def test_every_emblem_has_its_article(store):
    deal(store, HANDS)
    table = load_game(store, 1)
    for emblem in EMBLEMS:
        assert spoken_card(table, 1, emblem.key) == f"the {emblem.key}, number 1"


def test_a_cards_name_stays_text(familles, web, store):
    familles("catalog", "name", 2, "{Petit} <chef>")
    deal(store, HANDS)
    assert "{Petit} &lt;chef&gt;" in web.page("/table/1", hand=0)
    web.submit("/table/1/ask?hand=0", move=0, target=1, card=2)
    assert "({Petit} <chef>)" in web.submit("/table/1/log?hand=0")["log"][-1]


def test_the_rules_are_a_page_with_pictures(web):
    assert 'href="/rules"' in web.page("/play")
    page = web.page("/rules")
    assert (page.count('class="picture"'), 'data-card="12"' in page) == (6, True)
