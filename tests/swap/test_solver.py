"""The group's plan, against a search of every way to swap."""

from itertools import combinations
from random import Random

import pytest

from collection.core.cards import Holdings
from collection.core.catalog import shipped_catalog
from collection.core.changes import Owner
from collection.swap.solver import best_trade
from collection.swap.trade import Side, Stock

CATALOG = shipped_catalog()
FAMILIES = [{1, 2, 3}, {4, 5, 6}, {7, 8, 9}]
IN_PLAY = range(1, 10)


def complete(cards):
    return [family for family in FAMILIES if family <= {*cards}]


def allowed_sides(cards, singles):
    """Every (give, get) that the rules leave one child, with the families that it gains."""
    lacking, copies = cards.lacking(IN_PLAY), (cards if singles else cards.spares).copies()
    for size in range(len(lacking) + 1):
        for give in {*combinations(copies, size)}:
            for get in combinations(lacking, size):
                after = complete(cards - Holdings(give) + Holdings(get))
                if all(family in after for family in complete(cards)):
                    yield (give, get), len(after) - len(complete(cards))


def add(score, gained, moved):
    """Children who gain, families gained, and cards moved, so that the greatest is the best."""
    return score[0] + bool(gained), score[1] + gained, score[2] - moved


def best_score(choices):
    """Tries each child's every side, keeping the best score for each state of the table."""
    best = {(0,) * len(IN_PLAY): (0, 0, 0)}
    for place, sides in enumerate(choices, start=1):
        following = {}
        for (give, get), gained in sides.items():
            change = [give.count(card) - get.count(card) for card in IN_PLAY]
            # The last child has to clear the table.
            last = place == len(choices)
            for table in {tuple(-n for n in change)} & best.keys() if last else best:
                after = tuple(map(int.__add__, table, change))
                score = add(best[table], gained, len(get))
                following[after] = max(score, following.get(after, score))
        best = following
    return best[(0,) * len(IN_PLAY)]


@pytest.mark.parametrize("singles", [False, True])
def test_the_plan_equals_an_exhaustive_search(singles):
    winners = set()
    for seed in range(40):
        random = Random(seed)
        children = random.randint(2, 3 if singles else 5)
        albums = [
            Holdings(random.choices(IN_PLAY, k=random.randint(3, 9))) for _ in range(children)
        ]
        stocks = [Stock(Owner(n, str(n)), cards) for n, cards in enumerate(albums)]
        trade, optimal = best_trade(CATALOG, stocks, singles=singles, seconds=60)

        choices, score = [dict(allowed_sides(cards, singles)) for cards in albums], (0, 0, 0)
        for sides, side in zip(choices, trade.values(), strict=True):
            score = add(score, sides[(*side.give.copies(),), (*side.get,)], side.get.total)
        table = sum(trade.values(), Side())
        assert table.give == table.get, seed
        assert (score, optimal) == (best_score(choices), True), seed
        winners.add(score[0])
    assert winners >= {0, 1, 2, 3}


def test_a_promised_single_is_not_given_again():
    stocks = [
        Stock(Owner(1, "A"), Holdings([1, 2, 40])),
        Stock(Owner(2, "B"), Holdings([3]), promised=Side(give=Holdings([3]))),
    ]
    trade, _ = best_trade(CATALOG, stocks, singles=True, seconds=60)
    assert not any(trade.values())
