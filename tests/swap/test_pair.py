"""The proposed swap, against every swap that there is."""

from itertools import combinations
from random import Random

import pytest

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import complete_families
from collection.store.transaction import catalog_of
from collection.swap.trade import best_swap

ASSUMED = catalog_of({})


def shuffled_catalog(rng, cards):
    """Some of the cards are in no known family."""
    catalog, order = ASSUMED, rng.sample(cards, len(cards))
    for at in range(0, len(order) - 3, 3):
        catalog = catalog.confirm(order[at : at + 3])
    return catalog


def gained(catalog, held, cards):
    return len(complete_families(catalog, held + Holdings(cards))) - len(
        complete_families(catalog, held)
    )


@pytest.mark.parametrize("seed", range(150))
def test_no_fair_swap_is_larger_or_completes_more_for_either_side(seed):
    rng, cards = Random(seed), list(CARDS[:27])
    catalog = shuffled_catalog(rng, cards) if seed % 2 else ASSUMED
    mine = Holdings({card: rng.choice([0, 0, 1, 2, 3]) for card in cards})
    theirs = Holdings(
        {card: rng.choice([0, 0, 1, 2] if mine[card] else [0, 2, 2]) for card in cards}
    )
    most = rng.choice([None, 1, 2, 3, 5])
    swap = best_swap(catalog, mine, theirs, most)

    known = [card for card in cards if catalog.family_of(card)]
    to_give = [card for card in known if mine[card] > 1 and not theirs[card]]
    to_get = [card for card in known if theirs[card] > 1 and not mine[card]]
    size = min(len(to_give), len(to_get), most or 72)
    for chosen, offered, receiver, families in (
        (swap.give, to_give, theirs, swap.their_families),
        (swap.get, to_get, mine, swap.my_families),
    ):
        assert len(set(chosen)) == len(chosen) == size
        assert set(chosen) <= set(offered)
        best = max(gained(catalog, receiver, each) for each in combinations(offered, size))
        assert gained(catalog, receiver, chosen) == len(families) == best


def test_the_rest_goes_to_the_families_that_it_brings_nearest():
    mine = Holdings({4: 1, 70: 2, 71: 2, 72: 2})
    theirs = Holdings(dict.fromkeys([1, 5, 7, 8, 10], 2))
    assert best_swap(ASSUMED, mine, theirs, 1).get == (5,)
    assert best_swap(ASSUMED, mine, theirs).get == (5, 7, 8)
