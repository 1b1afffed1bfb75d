"""A swap that is promised waits, with its cards, until it is done or cancelled."""

import pytest

from collection.swap.swaps import promises_holding

MINE = {4: 2, 31: 1, 32: 1}
AFTER = {4: 1, 31: 1, 32: 1, 33: 1}
LINA = "Doubles : 33\nManquantes : 4"


@pytest.fixture(autouse=True)
def collections(familles):
    familles("collection", "add", "4x2 31 32")
    familles("collection", "add", "5 6 33x2", "--owner", "Tom")


@pytest.fixture
def pending(familles):
    return lambda *options: familles("swap", "--pending", "--json", *options).json["promises"]


@pytest.fixture
def to_lina(familles):
    return familles("swap", "-", "--promise", "Lina", "--json", stdin=LINA).json["promise"]["id"]


@pytest.fixture
def to_tom(familles):
    return familles("swap", "--with", "Tom", "--promise", "Tom", "--json").json["promise"]["id"]


def test_promised_cards_stay_but_are_neither_offered_nor_sought(familles, owned, pending, to_lina):
    (promise,) = pending()
    assert (promise["label"], promise["give"], promise["get"]) == ("Lina", [4], [33])
    assert (owned(), pending("--owner", "Tom")) == (MINE, [])
    assert familles("swap", "-", "--json", stdin="Manquantes : 4").json["could_give"] == []
    assert familles("swap", "-", "--json", stdin="Doubles : 33").json["could_get"] == []
    assert "Already promised" in familles("swap", "--with", "Tom").out
    assert familles("swap", "--group", "--json").json["moves"] == []
    assert f"familles swap --done {to_lina}" in familles("swap", "--pending").out


def test_a_second_spare_is_still_offered(familles, to_lina):
    familles("collection", "add", 4)
    assert familles("swap", "-", "--json", stdin="Manquantes : 4").json["could_give"] == [4]


@pytest.mark.parametrize("side", [("--give", 4), ("--get", 33)])
def test_no_card_is_promised_twice(familles, pending, to_lina, side):
    assert "Already promised" in familles("swap", *side, "--promise", "Zoé").err
    assert len(pending()) == 1


def test_a_promise_is_done_once_and_waits_again_after_an_undo(familles, owned, pending, to_lina):
    assert familles("swap", "--done", to_lina, "--json").json["families_gained"]["me"] == 1
    assert familles("swap", "--done", to_lina).status == 1
    assert (owned(), pending()) == (AFTER, [])
    familles("collection", "undo")
    assert (owned(), len(pending())) == (MINE, 1)
    familles("collection", "redo")
    assert (owned(), pending()) == (AFTER, [])
    change = familles("collection", "history", "--json").json["changes"][0]["id"]
    familles("collection", "revert", change)
    assert (owned(), len(pending())) == (MINE, 1)


def test_cancelling_frees_the_cards_and_never_the_number(familles, owned, pending, to_lina):
    assert familles("swap", "--cancel", to_lina).status == 0
    assert (owned(), pending()) == (MINE, [])
    again = familles("swap", "--with", "Tom", "--promise", "Tom", "--json").json
    assert again["give"] == [4]
    assert again["promise"]["id"] != to_lina


def test_recording_the_same_cards_keeps_the_promise(familles, owned, pending, to_lina):
    assert familles("swap", "--give", 4, "--get", 33).status == 0
    assert "promise to Lina kept" in familles("collection", "history").out
    assert (owned(), pending()) == (AFTER, [])


def test_a_promised_card_that_goes_elsewhere_is_asked_about(familles, pending, to_lina):
    assert "Card 4 is promised to someone else" in familles("swap", "--give", 4).err
    familles("swap", "--give", 4, "--yes")
    familles("collection", "remove", 4)
    assert "Not there to give" in familles("swap", "--done", to_lina).err
    assert len(pending()) == 1


def test_a_promise_follows_an_album_that_is_renamed_or_merged(familles, owned, pending, to_tom):
    familles("collection", "rename", "Tom", "Thomas")
    assert pending()[0]["owners"] == ["me", "Thomas"]
    familles("collection", "add", 70, "--owner", "Léa")
    familles("collection", "merge", "Thomas", "Léa")
    familles("swap", "--done", to_tom)
    assert (owned(), owned("--owner", "Léa")) == (AFTER, {4: 1, 5: 1, 6: 1, 33: 1, 70: 1})


def test_a_promise_between_two_albums_sleeps_while_they_are_merged(familles, pending, to_tom):
    familles("collection", "merge", "Tom", "me")
    assert pending() == []
    familles("collection", "undo")
    assert pending()[0]["owners"] == ["me", "Tom"]


def test_a_deleted_album_becomes_a_friend_who_is_elsewhere(familles, owned, to_tom):
    familles("collection", "delete", "Tom", "--yes")
    familles("swap", "--done", to_tom)
    assert owned() == AFTER


def test_a_promise_needs_a_name(familles, pending):
    assert familles("swap", "--with", "Tom", "--promise", " ").status == 1
    assert pending() == []


def test_a_family_that_needs_a_promised_card_is_complete_only_once_it_has_come(familles):
    familles("collection", "add", 40, 50, 50)
    familles("swap", "--give", 4, "--get", 41, "--promise", "Lina")
    out = familles("swap", "-", stdin="Doubles : 42\nManquantes : 50").out
    assert "once 41 has come, 40-41-42 would be complete" in out
    assert "complete 40-41-42" not in out


def test_a_family_whose_last_copy_is_promised_away_is_not_gained(familles):
    familles("swap", "--give", 31, "--promise", "Zoé", "--yes")
    assert familles("swap", "-", "--json", stdin=LINA).json["families_gained"]["me"] == 0


def test_each_album_sees_which_promise_holds_a_card(store, to_tom):
    assert [promises_holding(store, who, card) for who in (None, "Tom") for card in (4, 5)] == [
        ["Promised: Tom"],
        [],
        ["On its way: My cards"],
        [],
    ]
