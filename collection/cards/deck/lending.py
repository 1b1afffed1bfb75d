"""Who brings each card of a pooled deck."""

from collections import Counter
from collections.abc import Mapping

from collection.cards.holdings import Holdings


def share_out(cards: Counter[int], albums: Mapping[str, Holdings]) -> dict[str, Holdings]:
    """The first album brings all that it can, and the others share the rest as evenly as can be.

    The albums must hold the cards between them.
    """
    (owner, own), *lenders = albums.items()
    brought = cards & Counter(dict(own))
    wanted = cards - brought
    left = {name: Counter(dict(album)) & wanted for name, album in lenders}
    lent: dict[str, Counter[int]] = {name: Counter() for name in left}
    for card in sorted(wanted.elements()):
        _borrow(card, left, lent)
    return {owner: Holdings(brought)} | {name: Holdings(lent[name]) for name in lent}


def _borrow(card: int, left: dict[str, Counter[int]], lent: dict[str, Counter[int]]) -> None:
    """Borrow one more card, so that it adds to the smallest loan that can take the load.

    A child who has it may lend it in place of another card, which a second child then lends, and
    so on. `takes` holds, for each child within reach, the card to lend and whom that relieves.
    """
    takes: dict[str, tuple[int, str | None]] = {}
    offers: list[tuple[int, str | None]] = [(card, None)]
    offered = {card}
    for offer in offers:
        for name in left:
            if name not in takes and left[name][offer[0]]:
                takes[name] = offer
                offers += [(other, name) for other in +lent[name] if other not in offered]
                offered.update(+lent[name])
    lender: str | None = min(takes, key=lambda name: lent[name].total())
    while lender is not None:
        taken, relieved = takes[lender]
        left[lender][taken] -= 1
        lent[lender][taken] += 1
        if relieved is not None:
            left[relieved][taken] += 1
            lent[relieved][taken] -= 1
        lender = relieved
