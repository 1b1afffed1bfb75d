import re
from io import BytesIO

import pytest
from PIL import Image

from benchmarks.scenes.simple import table_photo
from collection.actions.scan.webcam import Viewfinder
from collection.cards.scan.sightings import Sighting, Verdict
from tests.web.scan.doubts import doubt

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


def test_a_doubtful_card_is_accepted_corrected_or_skipped_once(web, owned, monkeypatch):
    doubt(monkeypatch, {20, 31, 45})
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
        web.submit(f"{address}/again")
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
