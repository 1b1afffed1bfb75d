"""The same job, done in the terminal and in the browser, leaves the same thing stored."""

import pytest

from collection.album.albums import all_albums
from collection.album.history import recent_changes
from collection.deck.decks import current_deck
from collection.store.database import Store

START = [("collection", "add", "1-11 31x2"), ("collection", "add", "12x2 13", "--owner", "Tom")]
JOBS = {
    "add": ("collection add 4x2 40", "/album/list", {"text": "4x2 40"}),
    "remove": ("collection remove 31", "/album/tap", {"card": 31, "tool": "remove"}),
    "rename": ("collection rename Tom Max", "/album/rename", {"owner": 2, "name": "Max"}),
    "family": (
        "catalog family 1 5 9 --colour red",
        "/card/1/family",
        {"others": [5, 9], "colour": "red", "answer": True},
    ),
    "swap": (
        "swap --give 31 --get 12 --with Tom",
        "/swap/record",
        {"give": [31], "get": [12], "partner": 2},
    ),
    "deck": ("deck build --with Tom --hand 4", "/deck", {"lenders": [2], "hand": 4}),
}
REFUSED = {
    "a deck that misses its options": ("deck build --families 5", "/deck", {"families": 5}),
    "a card that is not there": (
        "collection remove 50",
        "/album/tap",
        {"card": 50, "tool": "remove"},
    ),
    "a name that is taken": ("collection rename me tom", "/album/rename", {"name": "tom"}),
}


def stored(store):
    changes = [(each.kind, each.cards, each.renamed) for each in recent_changes(store, None, None)]
    return all_albums(store), current_deck(store, None), changes


@pytest.mark.parametrize("job", [*JOBS, *REFUSED])
def test_both_interfaces_store_the_same(familles, web, store, tmp_path, job):
    other = tmp_path / "terminal"
    for command in START:
        familles(*command)
        familles(*command, "--home", other)
    before = stored(store)
    command, path, fields = (JOBS | REFUSED)[job]
    assert familles(*command.split(), "--home", other).status == (job in REFUSED)
    web.submit(path, **fields)
    assert stored(store) == stored(Store(other))
    assert (stored(store) == before) == (job in REFUSED)


def test_a_deck_too_large_to_deal_is_called_playable_by_neither(familles, web):
    familles("collection", "add", " ".join(["1-72"] * 42))
    built = familles("deck", "build", "--duplicates")
    assert built.status == 0
    assert "To play" not in built.out
    assert "Take all 24 families: familles deck build\n" in built.out
    for said in (built.out, familles("play").err, web.page("/deck")):
        assert "a game takes 1,000 at most" in said


def test_a_next_step_keeps_the_data_folder_or_is_a_button(familles, web, tmp_path):
    result = familles("games", "show", 9, "--home", tmp_path)
    assert f"familles games list --home {tmp_path}" in result.err
    page = web.get("/table/9", headers={"Accept": "text/html"}).text
    assert '<a class="button" href="/play">' in page
    assert "games list" not in page
