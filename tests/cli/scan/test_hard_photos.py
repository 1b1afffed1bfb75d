"""Photos that were once counted wrongly. They are not in the repository.

`FAMILLES_PHOTOS` names the folder that holds them. Without it these tests are skipped.
"""

import os
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from collection.album.pictures import card_picture
from collection.scan.reading import name_card
from collection.scan.recording import open_review, record
from collection.vision.retakes import example_photos

FOLDER = Path(os.environ.get("FAMILLES_PHOTOS", ""))
pytestmark = pytest.mark.skipif(not (FOLDER / "counting").is_dir(), reason="no FAMILLES_PHOTOS")


def shown(store):
    return {each.photo.name: each for each in open_review(store, None).shown()}


def test_one_card_in_common_is_no_retake(familles, owned):
    familles("scan", FOLDER / "counting/black-cloth.jpg", FOLDER / "counting/gingham.jpg")
    assert owned()[51] == 2


def test_a_recount_does_not_lose_a_blurred_card_unasked(familles, owned):
    familles("scan", FOLDER / "counting/six.jpg")
    familles("scan", FOLDER / "counting/six-one-blurred.jpg", "--replace")
    assert sorted(owned()) == [1, 2, 3, 10, 11, 12]


def test_a_double_on_the_same_spot_is_still_offered(familles, store, owned):
    familles("scan", *(FOLDER / f"uno/{name}.jpg" for name in ("b1", "r1", "b7")))
    familles("scan", FOLDER / "uno/b7.jpg", "--is", 7)
    key = shown(store)["r1.jpg"].photo.key
    record(store, None, lambda review: name_card(store, review, review.photo(key), 0, 1))
    assert (owned(), shown(store)["b1.jpg"].unsettled) == ({1: 1, 7: 1}, [0])


def test_cards_of_another_set_wait_for_one_yes(familles, store, owned):
    familles("scan", FOLDER / "designed/squared-table.jpg")
    before = owned()
    familles("scan", FOLDER / "designed/footer-close-up.jpg")
    assert (owned(), shown(store)["footer-close-up.jpg"].unlike) == (before, [0])


@pytest.mark.parametrize(
    ("known", "other"),
    [
        ("triangle-table", "squared-table"),
        ("triangle-table", "both-ends-table"),
        ("covered-heap", "both-ends-table"),
        ("both-ends-table", "squared-table"),
        ("both-ends-table", "squared-close-up"),
        ("narrow-messenger", "squared-table"),
        ("narrow-close-up", "squared-table"),
    ],
)
def test_no_card_of_another_set_is_added(familles, owned, known, other):
    familles("scan", FOLDER / f"designed/{known}.jpg")
    before = owned()
    familles("scan", FOLDER / f"designed/{other}.jpg")
    assert owned() == before


def test_an_example_gives_its_own_pictures_to_an_album_of_another_set(familles, store, owned):
    familles("scan", FOLDER / "designed/squared-table.jpg")
    before = owned()
    familles("scan", example_photos()[0])
    asked = shown(store)["example-1-rows.jpg"]
    assert (owned(), len(asked.unlike)) == (before, 15)
    record(store, None, lambda review: review.accept(review.photo(asked.photo.key), asked.unlike))
    picture = Image.open(BytesIO(card_picture(store, 10)))
    assert picture.width / picture.height == pytest.approx(63 / 88, abs=0.1)


def test_take_back_takes_the_answered_cards_too(web, owned):
    web.post("/scan/photos", content=(FOLDER / "counting/partly-blurred.jpg").read_bytes())
    sure = sum(owned().values())
    photo, place = re.search(r'action="(/scan/\w+)/cards/(\d+)"', web.page("/scan")).groups()
    web.submit(f"{photo}/cards/{place}", number=72)
    assert sum(owned().values()) > sure
    web.submit(f"{photo}/take-back")
    assert owned() == {}
