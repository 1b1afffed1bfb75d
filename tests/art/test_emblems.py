"""Emblems, and which family bears which."""

from itertools import combinations

import numpy as np
import pypdfium2
from hypothesis import given
from hypothesis import strategies as st

from collection.art.emblems import EMBLEMS, emblems_of
from collection.art.pen import Pen
from collection.core.cards import CARDS
from collection.store.transaction import catalog_of


@given(st.permutations(CARDS), st.integers(0, 24))
def test_no_two_families_share_an_emblem_even_in_one_colour(order, known):
    catalog = catalog_of({})
    for at in range(known):
        catalog = catalog.confirm(order[3 * at : 3 * at + 3], "red")
    in_deck = emblems_of(catalog, catalog.with_made_up_families())
    assert len(set(in_deck.values())) == 24
    assert emblems_of(catalog).items() <= in_deck.items()


def test_a_run_of_three_keeps_its_emblem_when_the_assumption_falls():
    assumed = catalog_of({})
    learnt = assumed.confirm((1, 5, 9)).confirm((2, 3, 13)).confirm((10, 11, 12))
    assert emblems_of(learnt)[10, 11, 12] == emblems_of(assumed)[10, 11, 12]


def test_emblems_differ_in_black_and_white():
    pen = Pen("")
    for emblem in EMBLEMS:
        with pen.page():
            pen.emblem(emblem, 105, 105, 200, "#000000")
    pages = pypdfium2.PdfDocument(pen.pdf())
    inks = [np.array(page.render(0.1).to_pil().convert("L")) < 128 for page in pages]
    assert all(ink.mean() > 0.1 for ink in inks)
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(inks, 2)) < 0.85
