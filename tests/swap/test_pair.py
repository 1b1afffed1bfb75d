"""The proposed swap, against every swap that there is."""

from itertools import combinations
from random import Random

import pytest

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import complete_families
from collection.core.changes import Owner
from collection.store.transaction import catalog_of
from collection.swap.trade import Side, Stock, balanced, best_swap

ASSUMED = catalog_of({})


def shuffled_catalog(rng, cards):
    """Some of the cards are in no known family."""
    catalog, order = ASSUMED, rng.sample(cards, len(cards))
    for at in range(0, len(order) - 3, 3):
        catalog = catalog.confirm(order[at : at + 3])
    return catalog


def stock(cards, **promised):
    return Stock(Owner(1, "Léa"), Holdings(cards), Side(**promised))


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
    swap = best_swap(catalog, stock(mine), stock(theirs), most)

    to_give = [card for card in cards if mine[card] > 1 and not theirs[card]]
    to_get = [card for card in cards if theirs[card] > 1 and not mine[card]]
    size = min(len(to_give), len(to_get), most or 72)
    for chosen, offered, receiver in ((swap.give, to_give, theirs), (swap.get, to_get, mine)):
        assert len(chosen) == chosen.total == size
        assert set(chosen) <= set(offered)
        best = max(gained(catalog, receiver, each) for each in combinations(offered, size))
        gains = stock(receiver).gains(catalog, Side(get=chosen))
        assert gained(catalog, receiver, chosen) == len(gains) == best


def test_the_rest_goes_to_the_families_that_it_brings_nearest():
    mine = stock({4: 1, 70: 2, 71: 2, 72: 2})
    theirs = stock(dict.fromkeys([1, 5, 7, 8, 10], 2))
    assert [*best_swap(ASSUMED, mine, theirs, 1).get] == [5]
    assert [*best_swap(ASSUMED, mine, theirs).get] == [5, 7, 8]


def test_a_family_that_is_complete_at_once_comes_before_one_that_needs_a_promise():
    mine = stock([1, 61, 62, 70, 70], get=Holdings([2]))
    assert [*best_swap(ASSUMED, mine, stock({3: 2, 63: 2})).get] == [63]


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_that_loses_children_stays_fair_and_keeps_the_circles_without_them(seed):
    rng, children = Random(seed), [Owner(number, "") for number in range(8)]

    def circles(among, cards):
        trade = dict.fromkeys(among, Side())
        for _ in range(4):
            circle = rng.sample(among, rng.randint(2, len(among)))
            for giver, taker in zip(circle, [*circle[1:], circle[0]], strict=True):
                card = Holdings([rng.choice(cards)])
                trade[giver] += Side(give=card)
                trade[taker] += Side(get=card)
        return trade

    touched, apart = circles(children[:5], CARDS[:9]), circles(children[5:], CARDS[9:])
    plan = {child: side for child, side in touched.items() if child.id > seed % 2} | apart
    left = balanced(plan)
    total = sum(left.values(), Side())
    assert total.give == total.get
    for child, side in left.items():
        assert side.give.total == side.get.total
        assert not side.give.beyond(plan[child].give) + side.get.beyond(plan[child].get)
    assert {child: left[child] for child in apart} == apart
