"""Before the webcam a number counts once in a sitting, and a double takes a tap.

`FAMILLES_PHOTOS` may name a folder whose `cards/` and `nocards/` hold real photos, to serve as
backgrounds beside the drawn one.
"""

import os
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from collection.vision.results import Doubt
from tests.vision import drawn
from tests.web.scan.doubts import doubt

SIZE = (1280, 720)
FOLDER = os.environ.get("FAMILLES_PHOTOS")
REAL = (
    sorted([*Path(FOLDER).glob("nocards/*"), *Path(FOLDER).glob("cards/*")][:8]) if FOLDER else []
)


def frame(*numbers, background=None, hand=False):
    if background:
        picture = Image.open(background).convert("RGB").resize(SIZE)
    else:
        picture = Image.new("RGB", SIZE, "tan")
    for at, number in enumerate(numbers):
        card = drawn.card(number, score="").resize((378, 528), Image.Resampling.LANCZOS)
        picture.paste(card, (200 + 480 * at, 90))
    if hand:
        ImageDraw.Draw(picture).rounded_rectangle((120, 40, 660, 720), 120, "#d9a183")
    picture.save(data := BytesIO(), "JPEG", quality=90)
    return data.getvalue()


@pytest.fixture
def show(web):
    def send(*frames, sitting="one"):
        address = f"/webcam/frames?sitting={sitting}"
        return [web.post(address, content=each).json() for each in frames]

    return send


@pytest.mark.parametrize("background", [None, *REAL], ids=lambda path: path and path.name)
def test_neither_a_hand_nor_an_empty_view_counts_a_card_twice(web, show, owned, background):
    card, empty = frame(12, background=background), frame(background=background)
    hand = frame(12, background=background, hand=True)
    replies = show(card, card, hand, hand, card, card, empty, empty, card, card)
    assert [at for at, reply in enumerate(replies) if "added" in reply] == [1]
    assert owned() == {12: 1}
    assert 'value="12"' in replies[-1]["offers"] and "double" in replies[-1]["offers"]
    assert 'class="double"' in web.submit("/webcam/add", card=12)["added"]
    assert owned() == {12: 2}


def test_a_glimpse_counts_nothing(show, owned):
    show(frame(12), frame(), frame(31), frame())
    assert owned() == {}


@pytest.mark.parametrize(("kind", "offered"), [(Doubt.UNCLEAR, True), (Doubt.NEW_DESIGN, False)])
def test_a_doubtful_card_waits_for_a_tap_and_a_guess_is_not_offered(
    show, owned, monkeypatch, kind, offered
):
    doubt(monkeypatch, [12], kind)
    offers = show(frame(12), frame(12))[-1]["offers"]
    assert (owned(), 'value="12"' in offers, "/scan" in offers) == ({}, offered, not offered)


@pytest.mark.parametrize("kind", [Doubt.UNCLEAR, Doubt.UNLIKE])
def test_a_doubtful_card_that_was_tapped_is_not_counted_again_once_sharp(
    web, show, owned, monkeypatch, kind
):
    with monkeypatch.context() as patch:
        doubt(patch, [12], kind)
        show(frame(12), frame(12))
        web.submit("/webcam/add", card=12)
    assert "double" in show(*[frame(12)] * 3)[-1]["offers"]
    assert owned() == {12: 1}
    web.submit("/webcam/add", card=12)
    assert owned() == {12: 2}


def test_two_cards_in_view_both_count_and_two_copies_are_offered(show, owned):
    replies = show(*[frame(12, 31)] * 2, *[frame(40, 40)] * 3)
    assert owned() == {12: 1, 31: 1, 40: 1}
    assert 'value="40"' in replies[-1]["offers"]


def test_a_sitting_outlives_a_restart_and_the_next_one_counts_afresh(serve, device, owned):
    running = serve(lan=False)
    for sitting, copies in [("one", 1), ("one", 1), ("two", 2)]:
        web = device(running)
        for _ in range(2):
            web.post(f"/webcam/frames?sitting={sitting}", content=frame(12))
        assert owned() == {12: copies}
        running.stop()
        running.start()
