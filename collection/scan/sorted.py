"""Which cards of some photos go in the deck, and which are put aside."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family
from collection.core.changes import Owner
from collection.deck.building import Deck
from collection.scan.links import Spot
from collection.scan.review import Review
from collection.scan.shots import Shot
from collection.vision.results import Verdict


@dataclass(frozen=True)
class SortedPhoto:
    shot: Shot
    # Place → the card's family if it is kept, or None. A card that is not read has no entry.
    marks: Mapping[int, Family | None]

    @property
    def kept(self) -> dict[Family, list[int]]:
        families = sorted({family for family in self.marks.values() if family})
        return {family: self._cards(family) for family in families}

    @property
    def aside(self) -> list[int]:
        return self._cards(None)

    @property
    def unread(self) -> int:
        return len(self.shot.photo.cards) - len(self.marks)

    def _cards(self, mark: Family | None) -> list[int]:
        cards = self.shot.photo.cards
        return sorted(cards[at].number or 0 for at in self.marks if self.marks[at] == mark)


@dataclass(frozen=True)
class Sorting:
    owner: Owner
    photos: list[SortedPhoto]
    deck: Deck
    catalog: Catalog
    to_find: Holdings  # the deck's cards that no photo shows
    not_in_album: list[int]


def sort_cards(review: Review, keys: Sequence[str], deck: Deck, pool: Counter[int]) -> Sorting:
    """Keep as many copies of each card as the deck takes. A card in two photos has one mark."""
    families = {card: family for family in deck.families for card in family.cards}
    wanted, groups = Counter(deck.cards), review.same_cards()
    marks: dict[Spot, Family | None] = {}
    for key in keys:
        for place, card in enumerate(review.shots[key].photo.cards):
            if card.number and card.is_read and (key, place) not in marks:
                belongs = card.verdict is Verdict.SURE or card.number in deck.stand_ins
                keep = belongs and wanted[card.number] > 0
                wanted[card.number] -= keep
                spots = groups.get((key, place), {(key, place)})
                marks |= dict.fromkeys(spots, families[card.number] if keep else None)
    photos = []
    for shot in map(review.shots.__getitem__, keys):
        read = (at for at, card in enumerate(shot.photo.cards) if card.is_read)
        photos.append(SortedPhoto(shot, {at: marks[shot.key, at] for at in read}))
    strangers = [card for card in review.added if not pool[card] and card not in deck.cards]
    return Sorting(
        review.owner, photos, deck, review.catalog, Holdings(wanted), strangers if pool else []
    )
