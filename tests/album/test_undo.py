import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.album import albums, catalog, history
from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.store.database import Store

CARD = st.integers(1, 7)
HEAP = st.lists(CARD, max_size=4).map(Holdings)
OWNER = st.sampled_from([None, "Léa", "LEA", "Tom"])
NAME = st.sampled_from(["me", "Léa", "Tom", "Zoé"])


def confirm(store, family, colour):
    catalog.confirm_family(store, family, colour, replacing=True)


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
)


@settings(max_examples=30)
@given(st.lists(CHANGE, min_size=3, max_size=8))
def test_undo_walks_back_through_every_state_and_redo_walks_forward(changes):
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        states = [albums.all_albums(store)]
        for action, *arguments in changes:
            with suppress(FamillesError):
                action(store, *arguments)
            if (state := albums.all_albums(store)) != states[-1]:
                states.append(state)
        for state in reversed(states[:-1]):
            history.undo(store)
            assert albums.all_albums(store) == state
        for state in states[1:]:
            history.redo(store)
            assert albums.all_albums(store) == state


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
