"""The set-up page: who is seated, and how long the game is."""

import re

import pytest

from collection.deck.building import is_fair
from collection.game import games
from tests.web.play.deals import deal, finish

TWO = ["Léa", "bot"]


def dealt(web, store, **fields):
    go = web.submit("/play", **{"players": TWO, **fields})["go"]
    return games.load_game(store, int(re.search(r"/table/(\d+)", go)[1]))


def minutes(page):
    found = re.findall(r'name="length" value="(\w+)".*?(\d+) min<', page, re.DOTALL)
    return {length: int(count) for length, count in found}


def families(page, kind):
    part = page.partition(f'id="{kind}-families"')[2].partition("</ul>")[0]
    return [tuple(map(int, cards)) for cards in re.findall(r"(\d+)-(\d+)-(\d+)", part)]


def cards_of(table):
    return [family.cards for family in table.deck.families]


def seated(page):
    lineup = page.partition('id="lineup"')[2].partition("</ol>")[0]
    return re.findall(r'name="players\[\]" value="(.*?)"', lineup)


@pytest.mark.parametrize("cards", [None, "1-12", "1-72"])
def test_the_default_game_is_about_ten_minutes_whatever_the_album(web, store, familles, cards):
    if cards:
        familles("collection", "add", cards)
    page = web.page("/play")
    assert 'value="medium" checked' in page
    assert minutes(page)["short"] < minutes(page)["medium"] == 10 < minutes(page)["long"]
    assert len(dealt(web, store).deck.families) == 16


def test_a_small_deck_is_filled_for_one_game_and_the_page_says_with_what(web, store, familles):
    familles("collection", "add", "1-12 70 71")
    page = web.page("/play")
    own, added = families(page, "own"), families(page, "added")
    assert own == [(1, 2, 3), (4, 5, 6), (7, 8, 9), (10, 11, 12)]
    assert (70, 71, 72) in added
    assert cards_of(dealt(web, store)) == own + added
    assert cards_of(dealt(web, store, length="deck")) == own
    assert len(familles("deck", "build", "--json").json["families"]) == 4


def test_a_large_deck_lends_nothing_and_changes_from_game_to_game(web, store, familles):
    familles("collection", "add", "1-60")
    assert families(web.page("/play"), "added") == []
    decks = [tuple(cards_of(dealt(web, store, length="short"))) for _ in range(3)]
    assert len(set(decks)) > 1
    assert max(card for deck in decks for family in deck for card in family) <= 60


@pytest.mark.parametrize("players", [2, 3, 6, 12])
def test_every_length_is_a_fair_deal_of_its_own_size(web, store, players):
    lengths = ("short", "medium", "long")
    decks = [dealt(web, store, players=["bot"] * players, length=each).deck for each in lengths]
    assert len(decks[0].families) < len(decks[1].families) < len(decks[2].families)
    assert all(is_fair(len(deck.families), players, deck.hand) for deck in decks)


def test_a_deck_too_small_for_the_players_is_not_offered(web, familles):
    familles("collection", "add", "1-9")
    assert "deck" in minutes(web.page("/play/lengths", players=2, people=1))
    assert "deck" not in minutes(web.page("/play/lengths", players=12, people=1))


def test_the_size_and_the_hand_chosen_for_the_deck_are_dealt(web, store, familles):
    familles("collection", "add", "1-24")
    familles("deck", "build", "--families", 4, "--hand", 6)
    assert "who starts is favoured" in web.page("/play")
    deck = dealt(web, store).deck
    assert (len(deck.families), deck.hand) == (4, 6)
    crowd = dealt(web, store, players=["bot"] * 12, length="short").deck
    assert is_fair(len(crowd.families), 12, crowd.hand)


def test_the_child_whose_album_is_open_is_seated_against_the_next_robot(web, store, familles):
    for name in ("Léa", "Tom"):
        familles("collection", "add", "1-12", "--owner", name)
    deal(store, {"Léa": range(1, 12), "bot:random": (12,)})
    finish(store, 1)
    assert seated(web.page("/play", owner="Léa")) == ["Léa", "bot:child"]
    assert seated(web.page("/play", owner="Tom")) == ["Tom", "bot:random"]
    assert seated(web.page("/play", owner="Tom", robot="expert")) == ["Tom", "bot:expert"]
    deal(store, {"Léa": (1, 4), "Zoé": (2, 5)})
    assert seated(web.page("/play", owner="Léa")) == ["Léa", "Zoé"]
    assert seated(web.page("/play", owner="Tom")) == ["Tom", "bot:random"]


def test_the_page_links_to_the_sheet_for_paper_cards(web, familles):
    familles("collection", "add", "1-12")
    link = re.search(r'id="paper" href="(.*?)"', web.page("/play"))[1]
    assert web.get(link).headers["content-type"] == "application/pdf"


def test_a_child_called_robot_is_a_person(web, store):
    table = dealt(web, store, players=["Robot", "bot:child"], places=["here", "robot"])
    assert [player.is_person for player in table.players] == [True, False]
    assert table.players[0].name == "Robot"


@pytest.mark.parametrize(
    "fields",
    [
        {"players": ["Léa"]},
        {"players": ["Léa", "léa"]},
        {"players": [" ", "bot"], "places": ["here", "robot"]},
        {"players": ["Léa", "bot:genius"]},
        {"players": TWO, "albums": [99, 0]},
        {"players": ["", "", "bot"], "albums": [1, 1, 0]},
    ],
)
def test_a_bad_line_up_is_refused_in_words(web, store, fields):
    assert web.submit("/play", **fields)["problem"]
    assert games.list_games(store) == []
