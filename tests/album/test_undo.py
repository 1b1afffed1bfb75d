import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.album import albums, catalog, history
from collection.core.cards import Holdings
from collection.core.changes import Kind
from collection.core.errors import FamillesError
from collection.core.text import fold
from collection.store.database import Store
from collection.swap import swaps
from collection.swap.trade import Side, Terms

CARD = st.integers(1, 7)
HEAP = st.lists(CARD, max_size=4).map(Holdings)
OWNER = st.sampled_from([None, "Léa", "LEA", "Tom"])
NAME = st.sampled_from(["me", "Léa", "Tom", "Zoé"])


def confirm(store, family, colour):
    catalog.confirm_family(store, family, colour, replacing=True)


def promise(store, owner, card):
    terms = Terms.of_pair(owner, Side(get=Holdings([card])), None)
    swaps.promise_swap(store, terms, "Lina", agreed=True)


def keep(store, number):
    swaps.keep_promise(store, number, agreed=True)


CHANGE = st.one_of(
    st.tuples(
        st.sampled_from([albums.add_cards, albums.remove_cards, albums.recount]), OWNER, HEAP
    ),
    st.tuples(st.just(albums.set_copies), OWNER, CARD, st.integers(0, 3)),
    st.tuples(st.just(albums.rename_album), NAME, NAME),
    st.tuples(
        st.just(confirm), st.sets(CARD, min_size=3, max_size=3), st.sampled_from([None, "red"])
    ),
    st.tuples(st.just(catalog.name_card), CARD, st.sampled_from(["", "a", "b"])),
    st.tuples(st.just(catalog.reset_catalog)),
    st.tuples(st.just(albums.merge_albums), NAME, NAME),
    st.tuples(st.sampled_from([albums.create_album, albums.delete_album]), NAME),
    st.tuples(st.just(promise), OWNER, CARD),
    st.tuples(st.sampled_from([swaps.cancel_promise, keep]), st.integers(1, 2)),
    st.tuples(st.just(history.revert), st.integers(1, 8)),
)
ANY_COMMAND = st.one_of(
    CHANGE,
    st.tuples(st.just(history.revert), st.integers(1, 12)),
    st.tuples(st.sampled_from([history.undo, history.redo])),
)


def state_of(store):
    return albums.all_albums(store), swaps.pending_promises(store)


def states_through(store, commands):
    """Run the commands, and return the state after each change, by its number."""
    states = {0: state_of(store)}
    for action, *arguments in commands:
        with suppress(FamillesError):
            action(store, *arguments)
        latest = [change.number for change in history.recent_changes(store, None, 1)] or [0]
        state = state_of(store)
        assert states.setdefault(latest[0], state) == state
        names = [fold(album.owner.name) for album in state[0]]
        assert len(set(names)) == len(names) > 0
    return states


@settings(max_examples=20)
@given(st.lists(ANY_COMMAND, min_size=10, max_size=20))
def test_reverting_the_latest_changes_in_turn_reaches_every_earlier_state(commands):
    with tempfile.TemporaryDirectory() as folder:
        states = states_through(store := Store(Path(folder)), commands)
        for number in range(max(states), 0, -1):
            history.revert(store, number)
            assert state_of(store) == states[number - 1]


@settings(max_examples=20)
@given(st.lists(CHANGE, min_size=3, max_size=8))
def test_undo_walks_back_through_every_state_and_redo_walks_forward(changes):
    with tempfile.TemporaryDirectory() as folder:
        states = [*states_through(store := Store(Path(folder)), changes).values()]
        for state in reversed(states[:-1]):
            history.undo(store)
            assert state_of(store) == state
        for state in states[1:]:
            history.redo(store)
            assert state_of(store) == state


def test_a_new_change_ends_redo(familles, owned):
    familles("collection", "add", 1)
    assert familles("collection", "undo").out == "Undone: added 1.\n"
    assert "(undone) added 1" in familles("collection", "history").out
    familles("collection", "add", 2)
    assert familles("collection", "redo").err == "There is nothing to redo.\n"
    assert owned() == {2: 1}


def test_undo_with_an_owner_refuses_someone_elses_change(familles, owned):
    familles("collection", "add", 1, "--owner", "Léa")
    familles("collection", "add", 2, "--owner", "Tom")
    refused = familles("collection", "undo", "--owner", "lea")
    assert refused.status == 1
    assert "added 2 (Tom)" in refused.err
    assert familles("collection", "undo", "--owner", "tom").status == 0
    assert familles("collection", "redo", "--owner", "tom").status == 0
    assert owned("--owner", "Tom") == {2: 1}


def test_history_can_be_one_owners(familles):
    familles("collection", "add", 1, "--owner", "Léa")
    familles("collection", "add", 2)
    lines = familles("collection", "history", "--owner", "Léa").out.splitlines()
    assert [line.split("  ")[1] for line in lines] == ["new album Léa; added 1 (Léa)"]


def test_several_changes_go_back_and_come_again_as_one(store, owned):
    heaps = ([1, 2], [9], [2, 3])
    first, _other, last = (
        albums.add_cards(store, "Tom", Holdings(cards)).change for cards in heaps
    )
    reversal = history.revert_together(store, [first, last])
    assert owned("--owner", "Tom") == {9: 1}
    assert history.reversal_lines(reversal) == ["Undone: added 1, 2 ×2 and 3 (Tom)."]
    history.undo(store)
    assert owned("--owner", "Tom") == {1: 1, 2: 2, 3: 1, 9: 1}
    albums.remove_cards(store, "Tom", Holdings([1]))
    with pytest.raises(FamillesError, match="removed 1"):
        history.revert_together(store, [first, last])
    assert owned("--owner", "Tom") == {2: 2, 3: 1, 9: 1}


def test_a_banner_colour_that_was_measured_again_does_not_stop_a_scans_revert(store, owned):
    for colour in ("red", "orange"):
        with store.changing(Kind.SCAN, "table.jpg") as editor:
            editor.set_catalog(editor.catalog().with_banners({1: colour}))
            owner = editor.owner(None)
            editor.set_holdings(owner, editor.holdings(owner) + Holdings([1]))
    history.revert(store, 1)
    assert (owned(), catalog.read_catalog(store).banners) == ({1: 1}, {1: "orange"})


def test_a_name_or_a_family_that_was_changed_again_stays_and_the_rest_goes_back(
    familles, store, owned
):
    with store.changing(Kind.SCAN, "table.jpg") as editor:
        known = replace(editor.catalog(), confirmed={(1, 2, 3): None}, names={1: "a", 2: "b"})
        editor.set_catalog(known)
        editor.set_holdings(editor.owner(None), Holdings([1]))
    familles("catalog", "name", 1, "c")
    familles("catalog", "family", 1, 5, 9, "--yes")
    before = state_of(store)
    assert "stays as it is" in familles("collection", "revert", 1).out
    left = catalog.read_catalog(store)
    assert (owned(), left.names, list(left.confirmed)) == ({}, {1: "c"}, [(1, 5, 9)])
    familles("collection", "undo")
    assert state_of(store) == before
