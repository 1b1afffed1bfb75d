"""The deck page, and what it prints."""

import re

import pypdfium2


def shown(web):
    """The cards of the deck on the page."""
    families = re.findall(
        r'<li class="trio in-deck">.*?</li>', web.page("/deck", owner=1), re.DOTALL
    )
    return re.findall(r'data-card="(\d+)"', "".join(families))


def printed(web, path):
    pages = pypdfium2.PdfDocument(web.get(path).content)
    return " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())


def test_choosing_more_families_than_there_are_prints_what_the_page_shows(familles, web):
    familles("collection", "add", "1-14")
    web.submit("/deck", families=3)
    assert len(shown(web)) == 9
    web.submit("/deck", families=7, stand_ins=True)
    assert shown(web) == [str(card) for card in range(1, 16)]
    assert " ".join(shown(web)) in printed(web, "/deck/sheet")
    assert printed(web, "/deck/print?whole=1").count("stand-in card") == 15
    assert printed(web, "/deck/print").startswith("15 13 14 15")


def test_a_switch_says_how_many_families_it_adds(familles, web):
    familles("collection", "add", "1-5 7 8 10")
    familles("collection", "add", "6", "--owner", "Tom")
    gains = re.findall(r'aria-label="(\d+) more famil', web.page("/deck", owner=1))
    assert gains == ["1", "2", "23"]  # Tom, stand-ins, all the cards
    web.submit("/deck", lenders=[2])
    assert re.findall(r'class="deck-tag[^>]*>([^<]*)', web.page("/deck", owner=1)) == ["Tom"]


def test_a_small_deck_shows_the_cards_to_find(familles, web):
    familles("collection", "add", "1-5 7 8")
    page = web.page("/deck", owner=1)
    assert (shown(web), page.count('class="trio to-find"')) == (["1", "2", "3"], 2)
    assert 'href="/check' in page


def test_cards_of_unknown_family_lead_to_the_check(familles, web):
    familles("collection", "add", "20 21 30-40")
    familles("catalog", "family", 1, 5, 9)
    page = web.page("/deck", owner=1)
    assert ('href="/check' in page, "Add cards" in page) == (True, False)
    web.submit("/deck", full=True)
    assert "23 families are made up" in web.page("/deck", owner=1)
    assert printed(web, "/deck/print?whole=1").count("stand-in card") == 3


def test_the_page_is_that_of_its_album_whoever_built_last(familles, web):
    familles("collection", "add", "1-3")
    familles("collection", "add", "4-12", "--owner", "Tom")
    familles("deck", "build", "--owner", "Tom")
    assert shown(web) == ["1", "2", "3"]


def test_a_deck_too_large_to_deal_says_so(familles, web):
    familles("collection", "add", " ".join(["1-72"] * 42))
    web.submit("/deck", duplicates=True)
    assert "1,000 at most" in web.page("/deck", owner=1)
