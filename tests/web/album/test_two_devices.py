"""Two devices and a terminal: no card is counted twice, or in the wrong album."""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from collection.album import history
from collection.album.albums import all_albums
from collection.store import database
from collection.store.database import data_origin
from collection.swap.swaps import pending_promises


def form_of(page, button):
    """The fields that this button of an album's page would send; None if it is disabled."""
    before, _, after = page.partition(f'id="{button}"')
    fields = dict(re.findall(r'name="(\w+)" value="([^"]+)"', before.rpartition("<form")[2]))
    return None if "disabled" in after.partition(">")[0] else fields


def press(web, button, owner):
    fields = form_of(web.page("/album", owner=owner, adding=1), button)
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
    shown = web.page("/album", owner="Tom", adding=1).partition('action="/album/tap"')[2]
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
    fields = form_of(web.page("/album", owner=2, adding=1), "undo")
    assert ["problem" in web.submit("/history/revert", **fields) for _ in range(2)] == [False, True]
    assert albums()["Tom"] == {2: 1}


def test_undo_asks_before_it_reaches_into_another_album(web, tom, albums, familles):
    familles("swap", "--give", 1, "--get", 2, "--with", "Tom", "--yes")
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
    monkeypatch.setattr(database, "remember_answer", lambda *_: None)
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


@dataclass
class Step:
    """What one change does: to counts by (album, card), to promises, and to earlier changes."""

    cards: dict = field(default_factory=dict)
    promises: dict = field(default_factory=dict)  # whether each one now waits
    reverted: dict = field(default_factory=dict)


class Model:
    """Both albums, their promises and the history, with the terminal's undo and redo."""

    def __init__(self, first_number):
        self.counts, self.waiting, self.reverted = Counter(), set(), set()
        self.promised = {}  # promise → album, card to give, card to get
        self.steps, self.undoable, self.redoable = {}, [], []
        self.states = {first_number - 1: self.state()}  # after each change

    def state(self):
        return dict(+self.counts), {*self.waiting}

    def allows(self, step):
        return (
            all(self.counts[place] + gain >= 0 for place, gain in step.cards.items())
            and all((n in self.waiting) != waits for n, waits in step.promises.items())
            and all((n in self.reverted) != state for n, state in step.reverted.items())
        )

    def inverse(self, number):
        step = self.steps[number]
        return Step(
            {place: -gain for place, gain in step.cards.items()},
            {n: not waits for n, waits in step.promises.items()},
            {n: not state for n, state in step.reverted.items()} | {number: True},
        )

    def apply(self, step):
        self.counts.update(step.cards)
        for members, states in ((self.waiting, step.promises), (self.reverted, step.reverted)):
            members.difference_update(states)
            members.update(n for n, state in states.items() if state)
        number = max(self.states) + 1
        self.steps[number], self.states[number] = step, self.state()
        return number

    def attempt(self, step, accepted):
        """Check that the step was accepted just if it was possible, and follow it."""
        assert accepted == self.allows(step), step
        if accepted:
            self.undoable.append(self.apply(step))
            self.redoable.clear()

    def undo(self, accepted):
        assert accepted
        number = self.undoable.pop()
        self.redoable.append((number, self.apply(self.inverse(number))))

    def redo(self, accepted):
        assert accepted == bool(self.redoable)
        if accepted:
            number, revert = self.redoable.pop()
            self.apply(self.inverse(revert))
            self.undoable.append(number)


def any_request(rng, model, page, owner):
    """Return a form's path and fields, and what it does if it is accepted."""
    card, kind = rng.randint(1, 4), rng.choice(["add", "remove", "list", "undo", "redo", "promise"])
    if kind in ("undo", "redo") and (fields := form_of(page, kind)):
        return "/history/revert", fields, model.inverse(int(fields["change"]))
    if kind == "promise" and model.promised:
        number, done = rng.choice([*model.promised]), rng.random() < 0.5
        path = "/swap/done" if done else "/swap/cancel"
        return path, {"id": number, "answer": "agreed"}, closing(model, number, done)
    if kind == "list":
        step = Step({(owner, card): 2, (owner, 9): 1})
        return "/album/list", {"owner": owner, "text": f"{card}x2 9"}, step
    tool, gain = ("remove", -1) if kind == "remove" else ("add", 1)
    return "/album/tap", {"owner": owner, "card": card, "tool": tool}, Step({(owner, card): gain})


def closing(model, number, done):
    owner, give, get = model.promised[number]
    return Step({(owner, give): -1, (owner, get): 1} if done else {}, {number: False})


def any_command(rng, model, familles):
    def run(*words):
        return familles(*words).status == 0

    owner, card = rng.randint(1, 2), rng.randint(1, 4)
    album = ("--owner", ["me", "Tom"][owner - 1])
    kind = rng.choice(["add", "remove", "undo", "undo", "redo", "revert", "promise", "close"])
    if kind == "redo" or (kind == "undo" and model.undoable):
        getattr(model, kind)(run("collection", kind))
    elif kind == "revert" and model.steps:
        number = rng.choice([*model.steps])
        model.attempt(model.inverse(number), run("collection", "revert", number))
    elif kind == "promise":
        # Cards of its own, so that no two promises compete.
        number = len(model.promised) + 1
        give, get = 10 + number, 40 + number
        model.attempt(Step({(owner, give): 1}), run("collection", "add", give, *album))
        model.promised[number] = owner, give, get
        promise = ("--give", give, "--get", get, "--promise", "Lina", "--yes")
        model.attempt(Step(promises={number: True}), run("swap", *promise, *album))
    elif kind == "close" and model.promised:
        number, done = rng.choice([*model.promised]), rng.random() < 0.5
        flag = "--done" if done else "--cancel"
        model.attempt(closing(model, number, done), run("swap", flag, number, "--yes"))
    else:
        verb, gain = ("remove", -1) if kind == "remove" else ("add", 1)
        model.attempt(Step({(owner, card): gain}), run("collection", verb, card, *album))


def stored(store):
    counts = {(a.owner.id, c): n for a in all_albums(store) for c, n in a.holdings.items()}
    return counts, {promise.id for promise in pending_promises(store)}


@pytest.mark.parametrize("seed", range(3))
def test_pages_and_a_terminal_follow_a_model_and_every_state_can_be_reached_again(
    serve, device, store, familles, seed
):
    """Requests are repeated, delayed and lost, pages go stale, and the server restarts."""
    rng, server = Random(seed), serve(lan=False)
    devices = [device(server), device(server)]
    devices[0].submit("/album/owners", name="Tom")
    model = Model(first_number=2)

    def album_page(at, owner):
        return devices[at].page("/album", owner=owner, adding=1)

    pages = {(at, owner): album_page(at, owner) for at in (0, 1) for owner in (1, 2)}
    on_the_way, answers = [], {}
    for step in range(70):
        at, owner = rng.randrange(2), rng.randint(1, 2)
        if rng.random() < 0.6:
            pages[at, owner] = album_page(at, owner)
        request = (at, f"key-{step}", *any_request(rng, model, pages[at, owner], owner))
        on_the_way += [request] * rng.choice([0, 1, 1, 2, 3])
        if rng.random() < 0.05:
            server.stop()
            server.start()
        while on_the_way and rng.random() < 0.65:
            at, key, path, fields, effect = on_the_way.pop(rng.randrange(len(on_the_way)))
            answer = send(devices[at], key, path, **fields)
            if key not in answers:
                model.attempt(effect, "problem" not in answer)
            assert answers.setdefault(key, answer) == answer or answer["undone"]
        while rng.random() < 0.5:
            any_command(rng, model, familles)
        assert stored(store) == model.state()
    assert len(answers) > 35
    assert model.promised
    for number in reversed(model.steps):
        history.revert(store, number)
        assert stored(store) == model.states[number - 1]
