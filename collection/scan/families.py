"""What scanned cards say about the families, and how far the catalog believes them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from collection.core.catalog import Catalog, Triple
from collection.vision.results import Doubt, ScannedPhoto, Sighting, Verdict

Witness = tuple[int, Triple]  # a card's number, and the family printed on it


@dataclass(frozen=True)
class Evidence:
    catalog: Catalog  # with the families that are proven, and the banners' colours
    unproven: tuple[Triple, ...]  # each shown by one card, against the assumed runs


def weigh(
    catalog: Catalog,
    cards: Sequence[Sighting],
    earlier: Iterable[Witness] = (),
    vouched: Collection[Triple] = (),
    denied: Collection[Triple] = (),
) -> Evidence:
    """Return what the cards prove. The user has checked the `vouched` and `denied` families.

    A family that is not an assumed run needs two different cards, or the user's word.
    """
    shown = [each for each in _witnesses(cards) if each[1] not in denied]
    now = {family for _card, family in shown} | set(vouched)
    votes = _votes([*shown, *(each for each in earlier if each[1] not in denied)])
    credible = [f for f in sorted(votes) if not catalog.overlapping(f) and not _outvoted(f, votes)]
    against = [family for family in credible if family in now and family not in catalog.assumed]
    overturned = not catalog.assumption_stands or any(
        votes[family] >= 2 or family in vouched for family in against
    )
    for family in credible:
        if (overturned and now) or (family in now and family in catalog.assumed):
            catalog = catalog.confirm(family)
    banners = {card.number: card.colour for card in cards if card.number and card.colour}
    return Evidence(catalog.with_banners(banners), () if overturned else tuple(against))


def mark_contradictions(photos: Sequence[ScannedPhoto], catalog: Catalog) -> list[ScannedPhoto]:
    """Put in doubt each card whose family overlaps a confirmed one, or one shown as often."""
    votes = _votes(_witnesses(card for p in photos if not p.example for card in p.counted))

    def marked(card: Sighting) -> Sighting:
        if card.verdict is not Verdict.SURE or not card.family or card.family in catalog.confirmed:
            return card
        if catalog.overlapping(card.family) or _outvoted(card.family, votes):
            return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.CONTRADICTS)
        return card

    return [replace(photo, cards=tuple(map(marked, photo.cards))) for photo in photos]


def _witnesses(cards: Iterable[Sighting]) -> list[Witness]:
    return [(card.number, card.family) for card in cards if card.number and card.family]


def _votes(witnesses: Iterable[Witness]) -> Counter[Triple]:
    """Count the different cards that show each family: copies would be misread alike."""
    return Counter(family for _card, family in set(witnesses))


def _outvoted(family: Triple, votes: Counter[Triple]) -> bool:
    rivals = (other for other in votes if other != family and set(other) & set(family))
    return any(votes[other] >= votes[family] for other in rivals)
