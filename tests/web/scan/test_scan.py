import re
import time
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image

from benchmarks.scenes.simple import table_photo
from collection.scan import review, storage
from collection.scan.reading import receive
from collection.vision.results import Doubt
from tests.web.scan.doubts import doubt
from tests.web.serving import wait_until


def jpeg(cards, **options):
    data = BytesIO()
    Image.fromarray(table_photo(cards, **options)).save(data, "JPEG", quality=90)
    return data.getvalue()


def upload(web, data, name="table.jpg"):
    return web.post("/scan/photos", params={"name": name}, content=data).json()


def review_address(web):
    return re.search(r"/scan/[0-9a-f]{16}", web.page("/scan"))[0]


def test_sure_cards_are_added_outlined_and_pictured(web, owned):
    assert upload(web, jpeg([10, 11, 12]))["packet"].count('<li class="new"') == 3
    assert owned() == {10: 1, 11: 1, 12: 1}
    assert sorted(re.findall(r">(\d+)</text>", web.page("/scan"))) == ["10", "11", "12"]
    address = re.search(r"/pictures/12\?\d+", web.page("/album"))[0]
    picture = Image.open(BytesIO(web.get(address).content))
    assert picture.width / picture.height == pytest.approx(63 / 88, abs=0.1)


def test_a_doubtful_card_is_accepted_corrected_or_skipped_once(web, owned, familles):
    familles("catalog", "family", 20, 31, 45, "--yes")
    upload(web, jpeg([10, 20, 31, 45]))
    assert owned() == {10: 1}
    pattern = r'action="([^"]+)/cards/(\d)" class="stack">\s*<button[^>]+value="(\d+)"'
    asked = {int(card): place for _, place, card in re.findall(pattern, web.page("/scan"))}
    address = review_address(web)
    for _ in range(2):
        web.submit(f"{address}/cards/{asked[20]}", number=20)
    assert "no card" in web.submit(f"{address}/cards/{asked[31]}", number=99)["problem"]
    web.submit(f"{address}/cards/{asked[31]}", number=37)
    web.submit(f"{address}/skip", places=[asked[45]])
    assert owned() == {10: 1, 20: 1, 37: 1}
    # 31 was read clearly, so its correction puts in question the card that was added unasked.
    assert [card for _, _, card in re.findall(pattern, web.page("/scan"))] == ["10"]


def test_the_same_photo_counts_again_only_when_asked(web, owned):
    photo = jpeg([10, 20])
    upload(web, photo)
    assert "Already scanned" in upload(web, photo, "copy.jpg")["lines"][0]
    assert owned() == {10: 1, 20: 1}
    address = review_address(web)
    for _ in range(2):
        web.submit(f"{address}/copies")
    assert owned() == {10: 2, 20: 2}


def test_a_retake_is_asked_about(web, owned):
    cards = [10, 20, 31, 45]
    upload(web, jpeg(cards))
    upload(web, jpeg(cards, seed="another table"))
    assert owned() == dict.fromkeys(cards, 1)
    web.submit(f"{review_address(web)}/copies")
    assert owned() == dict.fromkeys(cards, 2)


def test_one_card_overturns_the_assumption_only_after_a_yes(web, familles):
    upload(web, jpeg([12], families=[(12, 36, 60)]))
    assert familles("catalog", "show", "--json").json["unknown"] == []
    assert "One card shows family 12-36-60" in web.page("/scan")
    web.submit(f"{review_address(web)}/family", cards=[12, 36, 60], printed=True)
    assert len(familles("catalog", "show", "--json").json["unknown"]) == 69


def test_a_bad_photo_is_explained(web, owned):
    small = BytesIO()
    Image.new("L", (8, 8)).save(small, "JPEG")
    size = b"\x08\x00\x08\x00\x08"
    giant = small.getvalue().replace(b"\x00\x0b" + size, b"\x00\x0b\x08\xc0\x00\xc0\x00")
    for data, reason in [(b"", "empty"), (b"hello", "not a photo"), (giant, "210 megapixels")]:
        assert reason in upload(web, data, "<i>.jpg")["lines"][0]
    assert "&lt;i&gt;.jpg" in web.page("/scan")
    assert owned() == {}


def test_a_batch_has_one_summary_with_its_failures(web):
    photos = {"a.jpg": jpeg([10]), "cut.jpg": jpeg([10])[:3000], "b.jpg": jpeg([20, 31])}
    sent = (web.post(f"/scan/photos?wait=false&name={n}", content=d) for n, d in photos.items())
    reply = web.submit("/scan/summary", keys=[each.json()["key"] for each in sent])
    (failure,) = reply["lines"]
    assert failure.startswith("cut.jpg: The photo is damaged")
    assert reply["packet"].count('<li class="new"') == 3


def test_photos_and_questions_survive_a_restart(serve, device, store, owned, familles):
    familles("catalog", "family", 20, 31, 45, "--yes")
    receive(store, None, "sent.jpg", jpeg([10, 20]))
    running = serve(lan=False)
    wait_until(lambda: owned() == {10: 1})
    running.stop()
    running.start()
    web = device(running)
    (place,) = re.findall(r"(/scan/\w+/cards/\d)/picture", web.page("/scan"))
    assert web.get(f"{place}/picture").status_code == 200
    web.submit(place, number=20)
    assert owned() == {10: 1, 20: 1}


def test_a_photo_shows_that_its_scan_was_taken_back(web, owned):
    web.submit("/history/revert", change=upload(web, jpeg([12]))["undo"])
    page = web.page("/scan")
    assert "taken back" in page and 'class="sure"' not in page
    web.submit(f"{review_address(web)}/accept", places=[0])
    assert owned() == {12: 1} and "taken back" not in web.page("/scan")


def test_a_typed_close_up_teaches_and_the_waiting_photo_is_offered(web, owned, bare_photo, home):
    upload(web, bare_photo("table.jpg", 57, 23, 35).read_bytes())
    waiting = review_address(web)
    assert "Photograph one card" in web.page("/scan")
    upload(web, bare_photo("one.jpg", 23).read_bytes())
    assert web.submit(f"{review_address(web)}/cards/0", number=23)["undo"]
    wait_until(lambda: "not added: 35 and 57." in web.page("/scan"))
    assert owned() == {23: 1}
    web.submit(f"{waiting}/accept", places=[0, 2])
    assert owned() == {23: 1, 35: 1, 57: 1}
    assert web.submit("/scan/clear")["question"]  # whether the 23 is the one of the close-up
    web.submit("/scan/clear", answer=True)
    assert list((home / "waiting-photos").iterdir()) == []


@pytest.mark.parametrize(("answer", "copies"), [("same", 1), ("double", 2)])
def test_an_unread_card_that_was_typed_and_is_then_named_is_asked_about(
    web, familles, owned, bare_photo, answer, copies
):
    upload(web, bare_photo("table.jpg", 57, 23, 35).read_bytes())
    familles("collection", "add", 57)
    card = f"{review_address(web)}/cards/0"
    asked = web.submit(card, number=57)
    assert ([value for _, value in asked["choices"]], owned()) == (["same", "double"], {57: 1})
    web.submit(card, number=57, answer=answer)
    assert owned() == {23: 1, 35: 1, 57: copies}


def test_cards_unlike_the_set_can_be_added_but_for_the_typed_ones(
    web, familles, owned, monkeypatch
):
    doubt(monkeypatch, [10, 31], Doubt.UNLIKE)
    upload(web, jpeg([10, 31]))
    familles("collection", "add", 10)
    assert 'name="but_typed"' in web.page("/scan")
    web.submit(f"{review_address(web)}/accept", places=[0, 1], but_typed=True)
    assert owned() == {10: 1, 31: 1}


def test_a_number_that_is_twice_on_the_card_is_tapped(web, owned, bare_photo):
    upload(web, bare_photo("one.jpg", 23, score=23).read_bytes())
    card = f"{review_address(web)}/cards/0"
    web.submit(card, number=23)
    assert (web.page("/scan").count('name="tapped"'), owned()) == (2, {})
    assert web.submit(card, number=23, tapped=0)["lines"] == []
    assert owned() == {23: 1}


def test_sorting_marks_each_card_and_adds_none(web, owned, familles):
    familles("collection", "add", "10-12", 31)
    web.post("/scan/photos?sorting=true", content=jpeg([10, 11, 12, 12, 31]))
    page = web.page("/sort")
    assert (page.count(">keep<"), page.count(">put aside<")) == (3, 2)
    assert owned() == {10: 1, 11: 1, 12: 1, 31: 1}
    assert "review-" not in web.page("/scan")


@pytest.mark.parametrize("later", ["another visit", "the next day"])
def test_each_sorting_starts_afresh(web, familles, monkeypatch, later):
    familles("collection", "add", "10-12")
    web.post("/scan/photos?sorting=first", content=jpeg([10, 11]))
    web.post("/scan/photos?sorting=first", content=jpeg([11, 12], seed="the rest"))
    page = web.page("/sort")
    assert (page.count(">keep<"), page.count(">put aside<")) == (3, 1)
    if later == "the next day":
        tomorrow = SimpleNamespace(time=lambda: time.time() + 24 * 3600)
        monkeypatch.setattr(storage, "time", tomorrow)
        assert "review-" not in web.page("/sort")
        monkeypatch.setattr(review, "time", tomorrow)
    sorting = "second" if later == "another visit" else "first"
    web.post(f"/scan/photos?sorting={sorting}", content=jpeg([10, 11, 12], seed="again"))
    page = web.page("/sort")
    assert (page.count(">keep<"), page.count(">put aside<")) == (3, 0)


def test_take_back_takes_the_answered_cards_too(web, owned, familles):
    familles("catalog", "family", 20, 31, 45, "--yes")
    upload(web, jpeg([10, 20]))
    (place,) = re.findall(r"(/scan/\w+/cards/\d)/picture", web.page("/scan"))
    web.submit(place, number=20)
    reply = web.submit(f"{review_address(web)}/take-back")
    assert owned() == {} and "take-back" not in web.page("/scan")
    web.submit("/history/revert", change=reply["redo"])
    assert owned() == {10: 1, 20: 1}


def test_taking_back_one_photo_of_a_command_names_the_others(web, owned, familles, photo_file):
    familles("catalog", "family", 20, 31, 45, "--yes")
    familles("scan", photo_file("a.jpg", 10, 20), photo_file("b.jpg", 58))
    assert "b.jpg" in web.submit(f"{review_address(web)}/take-back")["question"][0]
    assert owned() == {10: 1, 58: 1}


def test_the_other_end_of_a_card_is_a_double_or_the_same_card(web, owned, monkeypatch):
    doubt(monkeypatch, [12], Doubt.TWIN)
    upload(web, jpeg([10, 12]))
    page = web.page("/scan")
    assert "A double" in page and "The same card" in page and "Yes" not in page


def test_an_upload_keeps_no_location_even_before_it_is_read(store, home):
    exif, data = Image.Exif(), BytesIO()
    exif[0x8825] = {27: b"Paris"}
    Image.new("RGB", (400, 300), "grey").save(data, "JPEG", exif=exif)
    receive(store, None, "sent.jpg", data.getvalue())
    (kept,) = (home / "waiting-photos").iterdir()
    assert b"Paris" in data.getvalue() and b"Paris" not in kept.read_bytes()
    assert Image.open(kept).tobytes() == Image.open(data).tobytes()


def test_a_photo_of_no_card_can_be_skipped(web):
    blank = BytesIO()
    Image.new("RGB", (400, 300), "grey").save(blank, "JPEG")
    upload(web, blank.getvalue())
    skip = f"{review_address(web)}/skip"
    assert skip in web.page("/scan")
    web.submit(skip, places=[0])
    assert 'class="doubt"' not in web.page("/scan")
