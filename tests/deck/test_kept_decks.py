"""The kept deck: what a swap would take from it, and what older data files held."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from collection.core.cards import Holdings
from collection.core.changes import Kind
from collection.deck.decks import album_deck, current_deck, families_lost
from collection.game.games import load_game


def lost(store, *, give=(), get=()):
    with store.reading() as transaction:
        owner = transaction.owner(None)
        after = transaction.holdings(owner) - Holdings(give) + Holdings(get)
        return [family.cards for family in families_lost(transaction, {owner: after})]


def test_a_double_is_a_loss_only_to_a_deck_that_uses_it(familles, store):
    familles("collection", "add", "1-6 1-3")
    assert (lost(store, give=[1]), lost(store, give=[4])) == ([], [(4, 5, 6)])
    familles("deck", "build", "--duplicates")
    assert lost(store, give=[1]) == [(1, 2, 3)]


def test_a_family_that_a_new_one_displaces_is_not_lost(familles, store):
    familles("collection", "add", "2-12")
    familles("deck", "build", "--families", 3)
    assert lost(store, get=[1]) == []


def test_a_lender_who_is_merged_into_another_album_still_lends(familles, store):
    for owner, cards in (("me", "1-6"), ("Tom", "7-9"), ("Thomas", "40")):
        familles("collection", "add", cards, "--owner", owner)
    familles("deck", "build", "--with", "Tom")
    with store.changing(Kind.MERGE) as editor:
        editor.merge(editor.owner("Tom"), editor.owner("Thomas"))
    assert album_deck(store, None).loans == {"Thomas": Holdings([7, 8, 9])}


def test_filling_a_deck_keeps_its_families_and_adds_the_nearest(familles, store):
    familles("collection", "add", "10-12 40 41 70")
    deck = album_deck(store, None).filled(4).deck
    assert ([family.cards[0] for family in deck.families], deck.hand) == ([1, 10, 40, 70], 3)


def old_file(store, version, *statements):
    store.path.parent.mkdir()
    script = (Path(__file__).parents[1] / "data" / f"format-{version}.sql").read_text("utf-8")
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(";".join([script, *statements]))


@pytest.mark.parametrize(("version", "chosen"), [(1, None), (2, 6)])
def test_a_hand_of_six_was_a_choice_only_from_format_2(store, version, chosen):
    old_file(store, version, "UPDATE deck SET recipe = json_set(recipe, '$.options.hand', 6)")
    plan = current_deck(store, None)
    assert (plan.options.hand, len(plan.deck.families)) == (chosen, 5)


def test_an_old_game_with_no_hand_was_dealt_six(store):
    old_file(store, 2, "UPDATE game SET deck = json_remove(deck, '$.hand', '$.fair')")
    deck = load_game(store, 1).deck
    assert (deck.hand, deck.fair) == (6, False)
