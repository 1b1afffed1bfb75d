"""A design that could be misread is not trusted: one card is named, and the rest are read."""

import re
from dataclasses import replace

import pexpect
import pytest

from collection.scan import reading
from collection.scan.identity import merge_reading
from collection.scan.recording import open_review
from collection.vision.results import Doubt, Verdict
from tests.vision import drawn


@pytest.fixture
def photo(tmp_path):
    """Cards whose family is a triangle, so that its top number passes for the card's own."""

    def card(number):
        picture, first = (
            drawn.card(number, family=False, score="", own=""),
            number - (number - 1) % 3,
        )
        drawn.write(picture, first, (125, 280), 28)
        drawn.write(picture, f"{first + 1}    {first + 2}", (125, 320), 24)
        drawn.write(picture, number, (60, 60), 24)
        return picture

    def save(*numbers):
        drawn.table(*map(card, numbers)).save(path := tmp_path / f"{numbers[0]}.jpg", quality=92)
        return path

    return save


def test_a_script_gets_doubtful_cards_and_no_guess_to_paste(familles, photo):
    answer = familles("scan", photo(48, 39, 26), "--json").json
    assert {card["doubt"] for card in answer["photos"][0]["cards"]} == {"new_design"}
    said = familles("scan", photo(48, 39, 26)).out
    assert (answer["added"], "--is" in said, "collection add" in said) == ([], True, False)


def test_a_terminal_asks_once_for_all_its_photos(terminal, owned, photo):
    child = terminal("scan", photo(48, 39, 26), photo(26, 48, 39))
    child.expect("Enter to skip:")
    child.sendline("48")
    assert child.expect(["the same cards:", "Enter to skip:"]) == 0
    child.sendline("d")
    child.expect(pexpect.EOF)
    assert owned() == {26: 2, 39: 2, 48: 2}


def test_the_browser_shows_one_card_and_asks_again_after_an_undo(web, owned, photo):
    def questions():
        return re.findall(r'action="(/scan/\w+/cards/\d)"', web.page("/scan"))

    web.post("/scan/photos", content=photo(48, 39, 26).read_bytes())
    asked = questions()
    reply = web.submit(asked[0], number=48)
    assert (len(asked), sorted(owned())) == (1, [26, 39, 48])
    web.submit("/history/revert", change=reply["undo"])
    assert (questions(), owned()) == (asked, {})


@pytest.fixture
def scored(tmp_path):
    """Cards with no family, and a large score that is 20 more than their number."""

    def card(number):
        picture = drawn.card(number, family=False, score=number + 20, own="")
        drawn.write(picture, number, drawn.NUMBER, 30)
        return picture

    def save(*numbers):
        drawn.table(*map(card, numbers)).save(path := tmp_path / f"{numbers[0]}.jpg", quality=92)
        return path

    return save


def test_a_close_up_that_contradicts_the_design_puts_its_cards_in_question(
    familles, terminal, web, owned, scored
):
    familles("scan", scored(46), "--is", 66)  # The score now passes for the number.
    familles("scan", scored(39, 26))
    assert owned() == {46: 1, 59: 1, 66: 1}
    child = terminal("scan", scored(12), "--is", 12)
    child.expect("perhaps wrongly")
    child.expect("Enter to skip:")
    child.sendline("")
    assert child.expect([pexpect.EOF, "Enter to skip:"]) == 0
    page = web.page("/scan")
    assert "/skip" not in page
    for wrong, right in ((59, 39), (46, 26)):
        action = re.search(rf'action="([^"]+)" class="stack">\s*<button[^>]*value="{wrong}"', page)
        web.submit(action[1], number=right)
    assert owned() == {12: 1, 26: 1, 39: 1, 66: 1}
    (later,) = familles("scan", scored(34, 23), "--json").json["photos"]
    assert sorted(card["number"] for card in later["cards"]) == [23, 34]


def test_correcting_a_misread_number_keeps_the_design(web, store, owned, monkeypatch, photo_file):
    read = reading.read_photos

    def misread(card):
        wrong = replace(card, number=38, verdict=Verdict.DOUBTFUL, doubt=Doubt.CONTRADICTS)
        return wrong if card.number == 58 else card

    def read_with_a_mistake(*arguments, **options):
        return [replace(p, cards=tuple(map(misread, p.cards))) for p in read(*arguments, **options)]

    monkeypatch.setattr(reading, "read_photos", read_with_a_mistake)
    web.post("/scan/photos", content=photo_file("table.jpg", 10, 32, 58).read_bytes())
    web.submit(re.search(r'action="(/scan/\w+/cards/\d)"', web.page("/scan"))[1], number=58)
    review = open_review(store, None)
    assert (sorted(owned()), review.dropped, any(review.shown())) == ([10, 32, 58], {}, False)


def test_a_second_reading_knows_a_card_by_its_number_wherever_its_outline_was(store, photo_file):
    def on_its_neighbour(card):
        width = card.quad[1][0] - card.quad[0][0]
        return replace(card, quad=tuple((x + 5 * width, y) for x, y in card.quad))

    def badly_framed(*arguments, **options):
        photos = reading.read_photos(*arguments, **options)
        return [replace(p, cards=tuple(map(on_its_neighbour, p.cards))) for p in photos]

    sources, review = (
        reading.photos_at([photo_file("table.jpg", 10, 32, 58)]),
        open_review(store, None),
    )
    reading.add_files(review, sources, badly_framed(sources, review.catalog, previews=False))
    (photo,), (again,) = review.new, reading.read_all(store, review, sources)
    merge_reading(review, photo, again, lesson=1)
    assert sorted(view.number for view in photo.views) == [10, 32, 58]
