"""A design that could be misread is not trusted: one card is named, and the rest are read."""

import re

import pexpect
import pytest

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
