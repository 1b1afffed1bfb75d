"""`familles scan --is`, on cards that print no family."""

import pexpect
import pytest
from PIL import Image

from collection.scan import storage
from collection.scan.recording import open_review
from collection.vision.retakes import example_photos
from tests.vision import drawn


def knows_the_set(store):
    with store.reading() as transaction:
        return bool(storage.samples(transaction))


def test_a_script_adds_only_the_named_card_and_later_photos_are_read(familles, bare_photo, store):
    first = familles("scan", bare_photo("table.jpg", 57, 23, 35))
    assert "--is NUMBER" in first.out
    assert not any(blame in first.out for blame in ("blurred", "closer", "glare", "dark"))
    answer = familles("scan", bare_photo("one.jpg", 23), "--is", 23, "--json").json
    assert (answer["added"], answer["taught"], answer["waiting"]) == ([23], "learnt", [35, 57])
    later = ("scan", bare_photo("later.jpg", 40, 62), "--dry-run", "--json")
    cards = familles(*later).json["photos"][0]["cards"]
    assert [(card["verdict"], card["number"]) for card in cards] == [("sure", 40), ("sure", 62)]
    familles("collection", "undo")
    assert all(card["verdict"] != "sure" for card in familles(*later).json["photos"][0]["cards"])
    (waiting,) = open_review(store, None).shown()
    assert (waiting.offered, len(waiting.unread)) == ([], 3)


def test_a_terminal_asks_before_adding_cards_typed_meanwhile(familles, terminal, owned, bare_photo):
    familles("scan", bare_photo("table.jpg", 57, 23, 35))
    familles("collection", "add", 57)
    child = terminal("scan", bare_photo("one.jpg", 23), "--is", 23)
    child.expect("the same card:")
    child.sendline("s")
    child.expect(r"meanwhile:\s+57")
    child.expect("missing ones only")
    child.sendline("m")
    child.expect(pexpect.EOF)
    assert owned() == {23: 1, 35: 1, 57: 1}


def test_the_waiting_photo_scanned_again_adds_all_but_the_named_card(familles, bare_photo, store):
    waiting = bare_photo("table.jpg", 57, 23, 35)
    familles("scan", waiting)
    familles("scan", bare_photo("one.jpg", 23), "--is", 23)
    answer = familles("scan", waiting, "--json").json
    assert (answer["added"], answer["photos"][0]["earlier"]) == ([35, 57], "one.jpg")
    (shown,) = open_review(store, None).shown()
    assert (shown.offered, shown.retaken) == ([], [1])


def test_a_number_that_is_not_on_the_card_adds_it_and_teaches_nothing(
    familles, bare_photo, store, owned
):
    command = ("scan", bare_photo("one.jpg", 23), "--is", 45)
    result = familles(*command)
    assert (result.status, owned()) == (0, {45: 1})
    assert "45 was not seen on this card" in result.out and "collection undo" in result.out
    assert not knows_the_set(store)
    assert familles(*command, "--json").json["added"] == []


@pytest.mark.parametrize("slip", [22, 24, 32, 2])
def test_a_mistyped_number_keeps_the_design(familles, photo_file, store, slip):
    familles("scan", photo_file("table.jpg", 10, 41, 57))
    answer = familles("scan", photo_file("one.jpg", 23), "--is", slip, "--json").json
    review = open_review(store, None)
    assert (answer["taught"] == "learnt", review.dropped, review.shown()) == (False, {}, [])


@pytest.mark.parametrize(("reply", "copies"), [("s", 1), ("d", 2)])
def test_a_named_card_that_a_table_has_counted_is_asked_about(
    familles, terminal, photo_file, owned, reply, copies
):
    familles("scan", photo_file("table.jpg", 10, 23, 57))
    child = terminal("scan", photo_file("one.jpg", 23), "--is", 23)
    child.expect("the same card")
    child.sendline(reply)
    child.expect(pexpect.EOF)
    assert owned() == {10: 1, 23: copies, 57: 1}


def test_a_script_adds_such_a_card_only_with_again(familles, photo_file):
    familles("scan", photo_file("table.jpg", 10, 23, 57))
    command = ("scan", photo_file("one.jpg", 23), "--is", 23, "--json")
    answer = familles(*command).json
    assert (answer["added"], answer["taught"]) == ([], "learnt")
    assert familles(*command, "--again").json["added"] == [23]


def test_a_card_that_is_counted_already_can_still_teach(familles, owned, bare_photo, store):
    command = ("scan", bare_photo("one.jpg", 23), "--is", 23)
    familles(*command)
    familles("catalog", "reset", "--yes")
    assert "has learnt" in familles(*command).out
    assert (knows_the_set(store), owned()) == (True, {23: 1})


def test_what_one_photo_teaches_serves_those_that_come_with_it(familles, bare_photo, tmp_path):
    drawn.table(drawn.card(23, score="")).save(tmp_path / "family.jpg", quality=90)
    photos = bare_photo("bare.jpg", 57, 35), tmp_path / "family.jpg"
    assert familles("scan", *photos, "--json").json["added"] == [23, 35, 57]


@pytest.mark.parametrize("pages", [[(57,), (35,)], [(57, 40), (35, 62)]])
def test_other_cards_on_the_same_spots_are_not_lost(familles, bare_photo, pages):
    familles("scan", *(bare_photo(f"{page[0]}.jpg", *page) for page in pages))
    answer = familles("scan", bare_photo("one.jpg", 23), "--is", 23, "--json").json
    assert (answer["added"], answer["waiting"]) == ([23], sorted(sum(pages, ())))


def test_a_stray_picture_among_cards_asks_for_no_close_up(familles, photo_file, tmp_path):
    Image.new("RGB", (60000, 2)).save(tmp_path / "thin.png")
    assert "--is NUMBER" in familles("scan", tmp_path / "thin.png").out
    assert "--is" not in familles("scan", tmp_path / "thin.png", photo_file("a.jpg", 10, 11)).out


def test_a_named_example_teaches_nothing(familles, store):
    assert familles("scan", example_photos()[2], "--is", 38, "--json").json["added"] == [38]
    review = open_review(store, None)
    assert not (knows_the_set(store) or review.catalog.confirmed or review.catalog.banners)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("a.jpg --is 73", 1),
        ("a.jpg --is 12", 1),
        ("a.jpg b.jpg --is 12", 2),
        ("a.jpg --is 12 --sort", 2),
        ("a.jpg --sort --replace", 2),
    ],
)
def test_what_cannot_be_done_changes_nothing(familles, home, words, status):
    assert (familles("scan", *words.split()).status, home.exists()) == (status, False)
