import html
import re

from collection.game import games

TWO = ["Léa", "bot"]


def ways(page):
    """The label of each other way to deal, with its key."""
    found = re.findall(r'name="answer" value="([^"]+)">(?:<svg.*?</svg>)?([^<]+)</button>', page)
    return {html.unescape(label): key for key, label in found}


def dealt(web, store, **fields):
    go = web.submit("/play", **{"players": TWO, **fields})["go"]
    return games.load_game(store, int(go.rpartition("/")[2]))


def test_the_deal_is_fair_by_default_and_six_is_one_tap_away(web, store, familles):
    web.submit("/album/list", text="1-12")
    page = web.page("/play")
    assert "A fair deal for 2 players: 3 cards each" in page
    assert dealt(web, store).deck.hand == 3
    assert "A fair deal: 3 cards each." in web.page("/table/1")
    assert dealt(web, store, answer=ways(page)["Deal 6 cards each, as published"]).deck.hand == 6
    assert "A fair deal for 3 players: 2 cards each" in web.page("/play/deal", players=3)
    assert dealt(web, store, players=[*TWO, "bot"]).deck.hand == 2
    script = familles("play", "--player", "bot", "--player", "bot", "--json")
    assert len(script.json["hands"][0]) == 6


def test_a_hand_chosen_on_the_deck_page_is_dealt(web, store):
    web.submit("/album/list", text="1-12")
    web.submit("/deck", hand=6)
    page = web.page("/play")
    assert "who starts is favoured" in page
    assert dealt(web, store).deck.hand == 6
    assert dealt(web, store, answer=ways(page)["Deal 3 cards each, which is fair"]).deck.hand == 3


def test_pooling_and_stand_ins_are_offered_with_what_they_give(web, store, familles):
    familles("collection", "add", "1-11 13")
    familles("collection", "add", "12 14 15", "--owner", "Tom")
    familles("catalog", "family", 1, 2, 3)
    offered = ways(web.page("/play"))
    printed = offered["Add stand-ins where one card is missing (4 families, 3 cards each)"]
    pooled = offered["Pool with Tom (5 families, 5 cards each)"]
    assert dealt(web, store, answer=printed).deck.stand_ins == (12,)
    assert len(dealt(web, store, answer=pooled).deck.families) == 5
    familles("collection", "remove", "12 14 15", "--owner", "Tom")
    assert "question" in web.submit("/play", players=TWO, answer=pooled)


def test_too_few_cards_offers_the_alternatives(web, store):
    web.submit("/album/list", text="1-5 7 8")
    reply = web.submit("/play", players=TWO)
    assert "6 would complete family 4-5-6" in reply["question"][1]
    stand_ins = next(value for label, value in reply["choices"] if "stand-ins" in label)
    assert dealt(web, store, answer=stand_ins).deck.stand_ins == (6, 9)


def test_too_few_families_are_said_before_the_players(web, store):
    empty = web.page("/play")
    assert empty.index("No family is complete yet") < empty.index("Who is playing?")
    web.submit("/album/list", text="1-3")
    short = web.page("/play")
    assert short.index("only 1 family, and two players need 3") < short.index("Who is playing?")
    assert dealt(web, store, answer=ways(short)["Play with all 72 cards"]).deck.cards.total == 72
    web.submit("/album/list", text="4-9")
    assert "all 72 cards" not in web.page("/play")


def test_a_child_called_robot_is_a_person(web, store):
    web.submit("/album/list", text="1-12")
    table = dealt(web, store, players=["Robot", "bot:child"], places=["here", "robot"])
    assert [player.is_person for player in table.players] == [True, False]
    assert table.players[0].name == "Robot"
