import re
from io import BytesIO
from itertools import count

import pytest
from PIL import Image, ImageChops, ImageFilter

from benchmarks.scenes.simple import table_photo
from collection.scan.waiting import receive
from collection.scan.webcam import Viewfinder, Webcam
from collection.vision.results import Sighting, Verdict
from tests.web.serving import wait_until

HERE = ((0, 0), (63, 0), (63, 88), (0, 88))
ELSEWHERE = tuple((x + 500, y) for x, y in HERE)


def jpeg(cards, **options):
    data = BytesIO()
    Image.fromarray(table_photo(cards, **options)).save(data, "JPEG", quality=90)
    return data.getvalue()


def upload(web, data, name="table.jpg"):
    return web.post("/scan/photos", params={"name": name}, content=data).json()


def review_address(web):
    return re.search(r"/scan/[0-9a-f]{16}", web.page("/scan"))[0]


def test_sure_cards_are_added_outlined_and_pictured(web, owned):
    assert upload(web, jpeg([10, 11, 12]))["cheer"]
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
    assert 'class="doubt"' not in web.page("/scan")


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
    assert reply["lines"][0] == "2 photos: 3 cards seen, 3 read."
    assert reply["lines"][1].startswith("cut.jpg: The photo is damaged")
    assert reply["lines"][2].startswith("Added 10, 20 and 31.")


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
    web.submit(f"{review_address(web)}/accept")
    assert owned() == {12: 1} and "taken back" not in web.page("/scan")


def test_a_typed_close_up_teaches_and_the_waiting_photo_is_offered(web, owned, bare_photo, home):
    upload(web, bare_photo("table.jpg", 57, 23, 35).read_bytes())
    waiting = review_address(web)
    assert "photograph a single card" in web.page("/scan")
    upload(web, bare_photo("one.jpg", 23).read_bytes())
    assert "has learnt" in web.submit(f"{review_address(web)}/cards/0", number=23)["lines"][0]
    wait_until(lambda: "not added: 35 and 57." in web.page("/scan"))
    assert owned() == {23: 1}
    web.submit(f"{waiting}/accept")
    assert owned() == {23: 1, 35: 1, 57: 1}
    web.submit("/scan/clear")
    assert list((home / "waiting-photos").iterdir()) == []


def test_a_number_that_is_twice_on_the_card_is_tapped(web, owned, bare_photo):
    upload(web, bare_photo("one.jpg", 23, score=23).read_bytes())
    card = f"{review_address(web)}/cards/0"
    web.submit(card, number=23)
    assert (web.page("/scan").count('name="tapped"'), owned()) == (2, {})
    assert "has learnt" in web.submit(card, number=23, tapped=0)["lines"][0]
    assert owned() == {23: 1}


def test_sorting_marks_each_card_and_adds_none(web, owned, familles):
    familles("collection", "add", "10-12", 31)
    web.post("/scan/photos?sorting=true", content=jpeg([10, 11, 12, 12, 31]))
    page = web.page("/sort")
    assert (page.count(">keep<"), page.count(">put aside<")) == (3, 2)
    assert owned() == {10: 1, 11: 1, 12: 1, 31: 1}
    assert "review-" not in web.page("/scan")


def test_a_card_in_front_of_the_webcam_counts_once(web, owned):
    frame = jpeg([12], size=(640, 480))
    replies = [web.post("/webcam/frames", content=frame).json() for _ in range(4)]
    assert ["added" in reply for reply in replies] == [False, True, False, False]
    assert owned() == {12: 1}


def counted(frames, seconds_apart=0.5):
    """A frame is a list of sure numbers, or of sightings."""
    viewfinder, cards = Viewfinder(), []
    for at, frame in enumerate(frames):
        seen = [Sighting(Verdict.SURE, HERE, c) if isinstance(c, int) else c for c in frame]
        viewfinder, new = viewfinder.after(tuple(seen), at * seconds_apart)
        cards += [card.number for card in new]
    return cards


@pytest.mark.parametrize(
    ("frames", "cards"),
    [
        pytest.param([[12], [], [13], []], [], id="a glimpse"),
        pytest.param([[12], [12], [13], [13]], [12, 13], id="one after another"),
        pytest.param([[12], [12], [], [], [12], [12]], [12], id="lost for a moment"),
        pytest.param([[12], [12], [], [], [], [12], [12]], [12, 12], id="a double"),
        pytest.param([[12], [12], [12, 12], [12, 12], [12]], [12, 12], id="two at once"),
        pytest.param([[Sighting(Verdict.DOUBTFUL, HERE, 12)]] * 4, [], id="in doubt"),
        pytest.param([[Sighting(Verdict.STAND_IN, HERE, 12)]] * 4, [], id="a stand-in"),
    ],
)
def test_what_the_webcam_counts(frames, cards):
    assert counted(frames) == cards


def test_a_card_that_blurs_has_not_left_but_a_shape_elsewhere_holds_nothing():
    for where, cards in [(HERE, [12]), (ELSEWHERE, [12, 12])]:
        blurred = [[Sighting(Verdict.UNREADABLE, where)]] * 9
        assert counted([[12], [12], *blurred, [12], [12]]) == cards


def test_neither_a_slow_nor_a_fast_computer_counts_a_flicker_twice():
    assert counted([[12], [12], [], [12], [12]], seconds_apart=5) == [12]
    assert counted([[12], [12], *[[]] * 6, [12], [12]], seconds_apart=0.1) == [12]


def at(x):
    return tuple((across + x, down) for across, down in HERE)


def test_a_card_that_slides_while_blurred_counts_once():
    sliding = [[Sighting(Verdict.UNREADABLE, at(x))] for x in range(70, 600, 70)]
    assert counted([[12], [12], *sliding, *[[Sighting(Verdict.SURE, at(600), 12)]] * 2]) == [12]


def test_a_shape_that_was_beside_the_card_is_not_taken_for_it():
    book = Sighting(Verdict.UNREADABLE, at(80))
    assert counted([[12, book]] * 3 + [[book]] * 4 + [[12, book]] * 2) == [12, 12]


def test_a_card_too_blurred_for_an_outline_has_not_left_until_the_table_is_bare(
    store, table, owned
):
    sharp, bare = table(12, size=(640, 480)), Image.new("RGB", (640, 480), "tan")
    smeared = [
        ImageChops.offset(sharp, x, 0).filter(ImageFilter.BoxBlur((50, 2))) for x in (40, 80, 120)
    ]
    webcam, clock = Webcam(store, None), count()

    def show(*pictures):
        for picture in pictures:
            picture.save(data := BytesIO(), "JPEG", quality=90)
            webcam.look(data.getvalue(), next(clock))

    show(sharp, sharp, *smeared, sharp, sharp)
    assert owned() == {12: 1}
    show(bare, bare, bare, sharp, sharp)
    assert owned() == {12: 2}


def test_a_photo_of_no_card_can_be_skipped(web):
    blank = BytesIO()
    Image.new("RGB", (400, 300), "grey").save(blank, "JPEG")
    upload(web, blank.getvalue())
    skip = f"{review_address(web)}/skip"
    assert skip in web.page("/scan")
    web.submit(skip, places=[0])
    assert 'class="doubt"' not in web.page("/scan")
