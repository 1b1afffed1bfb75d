"""How many cards to deal so that every player gets a turn, in about 97 games of 100.

The starter goes on for as long as her questions succeed. They succeed more often with larger
hands, and each further player is one more who must be reached before the families run out. The
limit below is a fit to games between `child` bots: `benchmarks/fair_deal.py` measures it.
"""

HAND = 6  # as published
# (families, players) → the measured limit, in the three cases where the fit is one card out.
_MEASURED = {(4, 4): 2, (5, 6): 2, (6, 6): 2}


def _limit(families: int, players: int) -> int:
    return _MEASURED.get((families, players), 2 * families - players - 3)


def fair_hand(families: int, players: int) -> int:
    """The largest fair hand, up to six; one card, which is the fairest, where none is fair."""
    return max(1, min(HAND, _limit(families, players), 3 * families // players))


def is_fair(families: int, players: int, hand: int) -> bool:
    """Whether that hand can be dealt, and gives everyone a turn."""
    pile = 3 * families - players * hand
    # Two players and no pile: no question can miss.
    if pile < 0 or (players == 2 and not pile):
        return False
    # A single card each still does at the very edge, unless there are only three families.
    return hand <= _limit(families, players) + (hand == 1 and families > 3)


def families_for_a_fair_deal(players: int) -> int:
    return next(families for families in range(1, 25) if is_fair(families, players, 1))
