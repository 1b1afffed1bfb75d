"""What the cards of a scan say about families, and how far the catalog believes them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from collection.core.catalog import Catalog, Triple
from collection.vision.results import Doubt, ScannedPhoto, Sighting, Verdict

Witness = tuple[int, Triple]  # a card, and the family printed on it


@dataclass(frozen=True)
class Lesson:
    catalog: Catalog
    unproven: tuple[Triple, ...]  # shown by this scan against the assumption, by one card each


def witnesses(photo: ScannedPhoto) -> list[Witness]:
    cards = [] if photo.example else photo.counted
    return [(card.number, card.family) for card in cards if card.number and card.family]


def mark_contradictions(photos: list[ScannedPhoto], catalog: Catalog) -> list[ScannedPhoto]:
    """Put in doubt each card whose family overlaps a confirmed one, or one shown as often."""
    votes = Counter(family for photo in photos for _card, family in witnesses(photo))

    def marked(card: Sighting) -> Sighting:
        if card.verdict is Verdict.STAND_IN or not card.family or card.family in catalog.confirmed:
            return card
        if catalog.overlapping(card.family) or _outvoted(card.family, votes):
            return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.CONTRADICTS)
        return card

    return [replace(photo, cards=tuple(map(marked, photo.cards))) for photo in photos]


def learn(
    catalog: Catalog,
    shown: list[list[Witness]],
    earlier: list[Witness],
    *,
    vouched: Collection[Triple],
) -> Lesson:
    """What each photo's cards prove. The user has checked the `vouched` families on the card."""
    now = {family for photo in shown for _card, family in photo} | set(vouched)
    votes = _votes(shown, earlier)
    credible = [f for f in sorted(votes) if not catalog.overlapping(f) and not _outvoted(f, votes)]
    against = [family for family in credible if family in now and family not in catalog.assumed]
    overturned = not catalog.assumption_stands or any(
        votes[family] >= 2 or family in vouched for family in against
    )
    for family in credible:
        if (overturned and now) or (family in now and family in catalog.assumed):
            catalog = catalog.confirm(family)
    return Lesson(catalog, () if overturned else tuple(against))


def _votes(shown: list[list[Witness]], earlier: list[Witness]) -> Counter[Triple]:
    """How many cards show each family. One number in two photos may be one card, seen twice."""
    copies = Counter(set(earlier))
    for photo in shown:
        copies |= Counter(photo)
    return Counter(family for _card, family in copies.elements())


def _outvoted(family: Triple, votes: Counter[Triple]) -> bool:
    rivals = (other for other in votes if other != family and set(other) & set(family))
    return any(votes[other] >= votes[family] for other in rivals)
