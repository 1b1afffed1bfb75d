"""Two children on two devices: no card is counted twice, or in the wrong album."""

import re
from collections import Counter
from random import Random

import pytest

from collection.album.albums import all_albums
from collection.store.database import data_origin
from collection.web.server import requests


def form_of(page, button):
    """The fields that this button of an album's page would send; None if it is disabled."""
    before, _, after = page.partition(f'id="{button}"')
    fields = dict(re.findall(r'name="(\w+)" value="([^"]+)"', before.rpartition("<form")[2]))
    return None if "disabled" in after.partition(">")[0] else fields


def press(web, button, owner):
    fields = form_of(web.page("/album", owner=owner), button)
    return fields and web.submit("/history/revert", **fields)


def send(web, key, path, origin="", **fields):
    return web.post(
        path, json=fields, headers={"Idempotency-Key": key, "Data-Origin": origin}
    ).json()


@pytest.fixture
def albums(store):
    return lambda: {album.owner.name: dict(album.holdings) for album in all_albums(store)}


@pytest.fixture
def tom(web):
    """An album with card 2 in it, beside the first, which has card 1."""
    web.submit("/album/tap", card=1, tool="add")
    web.submit("/album/owners", name="Tom")
    web.submit("/album/tap", card=2, tool="add", owner=2)


def test_a_page_follows_its_album_through_a_renaming(web, tom, albums):
    shown = web.page("/album", owner="Tom").partition('action="/album/tap"')[2]
    owner = re.search(r'name="owner" value="([^"]+)"', shown)[1]
    web.submit("/album/rename", owner=2, name="Max")
    web.submit("/album/tap", card=7, tool="add", owner=owner)
    assert albums() == {"me": {1: 1}, "Max": {2: 1, 7: 1}}
    assert [press(web, "undo", 2)["redo"] for _ in range(2)]
    assert albums() == {"me": {1: 1}, "Tom": {2: 1}}


def test_undo_stops_at_the_albums_start_and_redo_brings_every_step_back(web, tom, albums):
    web.submit("/album/list", text="3 4", owner=2)
    assert [bool(press(web, "undo", 2)) for _ in range(5)] == [True, True, False, False, False]
    assert albums() == {"me": {1: 1}, "Tom": {}}
    assert [bool(press(web, "redo", 2)) for _ in range(3)] == [True, True, False]
    assert albums()["Tom"] == {2: 1, 3: 1, 4: 1}


def test_each_album_redoes_its_own_change(web, tom, albums):
    for button, owner in (("undo", 1), ("undo", 2), ("redo", 1)):
        press(web, button, owner)
    assert albums() == {"me": {1: 1}, "Tom": {}}


def test_a_pages_undo_never_takes_back_another_change(web, tom, albums, familles):
    change = web.submit("/album/tap", card=5, tool="add")["undo"]
    familles("collection", "undo")
    familles("collection", "add", 6, "--owner", "Tom")
    assert web.submit("/history/revert", change=change)["problem"]
    assert (
        "not in the album of me"
        in web.submit("/history/revert", change=change + 2, owner=1)["problem"]
    )
    assert albums() == {"me": {1: 1}, "Tom": {2: 1, 6: 1}}


def test_a_double_tap_on_undo_takes_back_one_change(web, tom, albums):
    web.submit("/album/tap", card=3, tool="add", owner=2)
    fields = form_of(web.page("/album", owner=2), "undo")
    assert ["problem" in web.submit("/history/revert", **fields) for _ in range(2)] == [False, True]
    assert albums()["Tom"] == {2: 1}


def test_undo_asks_before_it_reaches_into_another_album(web, tom, albums, familles):
    familles("swap", "--give", 1, "--get", 2, "--with", "Tom")
    assert "more than one album" in press(web, "undo", 1)["question"][0]
    assert albums() == {"me": {2: 1}, "Tom": {1: 1}}


@pytest.mark.parametrize("name", ["Tom", " TÔM ", "me", "Mes cartes", "my cards"])
def test_a_name_that_is_taken_makes_no_album(web, tom, albums, name):
    assert "Choose another name" in web.submit("/album/owners", name=name)["problem"]
    assert list(albums()) == ["me", "Tom"]


def test_a_tap_on_an_album_that_is_gone_is_refused(web, tom, albums):
    assert web.submit("/album/merge", owner=2, into=1)["question"]
    merged = web.submit("/album/merge", owner=2, into=1, answer=True)
    assert "merged into another" in web.submit("/album/tap", card=7, tool="add", owner=2)["problem"]
    assert albums() == {"me": {1: 1, 2: 1}}
    web.submit("/history/revert", change=merged["undo"], answer=True)
    stamp = web.submit("/album/delete", owner=2)["choices"][0][1]
    web.submit("/album/delete", owner=2, answer=stamp)
    assert albums() == {"me": {1: 1}}


def test_a_repeat_changes_nothing_even_if_the_first_answer_was_never_stored(
    web, albums, monkeypatch
):
    first = send(web, "one", "/album/list", text="1-3")
    assert send(web, "one", "/album/list", text="1-3") == first
    monkeypatch.setattr(requests.database, "remember_answer", lambda *_: None)
    send(web, "two", "/album/list", text="9")
    assert send(web, "two", "/album/list", text="9")["lines"] == ["This was already done."]
    assert albums() == {"me": {1: 1, 2: 1, 3: 1, 9: 1}}


def test_a_data_file_that_disappears_is_a_warning_and_a_backup_mends_it(web, tom, store, albums):
    backup, origin = web.get("/backup/file").content, data_origin(store)
    store.path.unlink()
    page = web.get("/album", headers={"Accept": "text/html"})
    assert (page.status_code, "has disappeared" in page.text) == (503, True)
    assert "has disappeared" in send(web, "a", "/album/tap", card=7, tool="add")["problem"]
    assert 'id="restore"' in web.page("/backup")
    assert web.post("/backup/restore", content=backup).json()["go"] == "/"
    assert web.post("/backup/restore", content=backup).json()["question"]
    stale = send(web, "b", "/album/tap", origin, card=7, tool="add", owner=2)
    assert "restored since" in stale["problem"]
    assert albums() == {"me": {1: 1}, "Tom": {2: 1}}


class Model:
    """Each album's counts. A request counts the first time that it arrives, if it can."""

    def __init__(self):
        self.counts = {1: Counter(), 2: Counter()}
        self.changes = {}  # id → album, copies gained, the change that it reverts
        self.reverted = set()
        self.answers = {}

    def arrive(self, key, owner, gained, reverts, answer):
        if key in self.answers:
            assert answer == self.answers[key]
            return
        self.answers[key] = answer
        if reverts:
            album, done, original = self.changes[reverts]
            stands = album == owner and reverts not in self.reverted
            gained = {card: -count for card, count in done.items()} if stands else None
        possible = gained is not None and all(
            self.counts[owner][c] + n >= 0 for c, n in gained.items()
        )
        assert ("problem" not in answer) == possible, answer
        if possible:
            self.counts[owner].update(gained)
            if reverts:
                self.reverted = (self.reverted | {reverts}) - {original}
            if change := answer.get("undo") or answer.get("redo"):
                self.changes[change] = owner, gained, reverts


def any_request(rng, page, owner):
    """Its path and fields, the copies that it gains, and the change that it reverts."""
    card, kind = rng.randint(1, 4), rng.choice(["add", "remove", "list", "undo", "redo", "undo"])
    if kind in ("undo", "redo") and (fields := form_of(page, kind)):
        return "/history/revert", fields, {}, int(fields["change"])
    if kind == "list":
        return "/album/list", {"owner": owner, "text": f"{card}x2 9"}, {card: 2, 9: 1}, None
    tool, gain = ("remove", -1) if kind == "remove" else ("add", 1)
    return "/album/tap", {"owner": owner, "card": card, "tool": tool}, {card: gain}, None


@pytest.mark.parametrize("seed", range(3))
def test_counts_follow_a_model_through_repeats_delays_losses_and_restarts(
    serve, device, store, familles, seed
):
    rng, model, server = Random(seed), Model(), serve(lan=False)
    devices = [device(server), device(server)]
    familles("catalog", "family", 1, 2, 3)
    devices[0].submit("/album/owners", name="Tom")
    # What each device last saw of each album, which goes stale.
    pages = {
        (at, owner): devices[at].page("/album", owner=owner) for at in (0, 1) for owner in (1, 2)
    }
    on_the_way = []
    for step in range(70):
        at, owner = rng.randrange(2), rng.randint(1, 2)
        if rng.random() < 0.6:
            pages[at, owner] = devices[at].page("/album", owner=owner)
        request = (at, f"key-{step}", owner, *any_request(rng, pages[at, owner], owner))
        on_the_way += [request] * rng.choice([0, 1, 1, 2, 3])
        if rng.random() < 0.05:
            server.stop()
            server.start()
        while on_the_way and rng.random() < 0.65:
            at, key, owner, path, fields, gained, reverts = on_the_way.pop(
                rng.randrange(len(on_the_way))
            )
            answer = send(devices[at], key, path, **fields)
            model.arrive(key, owner, gained, reverts, answer)
            assert {a.owner.id: dict(a.holdings) for a in all_albums(store)} == {
                album: dict(+counts) for album, counts in model.counts.items()
            }
    assert len(model.answers) > 35
