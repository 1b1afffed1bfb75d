"""Sorting a heap: which cards of some photos go in the deck. Nothing is added to the album."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family
from collection.core.changes import Owner, OwnerRef
from collection.deck.building import Deck, build_deck
from collection.deck.decks import current_deck
from collection.scan.families import weigh
from collection.scan.review import Photo
from collection.store.database import Store
from collection.vision.results import Verdict


@dataclass(frozen=True)
class SortedPhoto:
    photo: Photo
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
        return len(self.photo.views) - len(self.marks)

    def _cards(self, mark: Family | None) -> list[int]:
        views = self.photo.views
        return sorted(views[at].seen.number or 0 for at in self.marks if self.marks[at] == mark)


@dataclass(frozen=True)
class Sorting:
    owner: Owner
    photos: list[SortedPhoto]
    deck: Deck
    catalog: Catalog
    to_find: Holdings  # the deck's cards that no photo shows
    not_in_album: list[int]


def sort_photos(store: Store, whose: OwnerRef, photos: Sequence[Photo]) -> Sorting:
    """Keep as many copies of each card as the album's deck takes.

    While the album is empty, follow the deck that the photos' own cards would make.
    """
    plan = current_deck(store, whose)
    deck, catalog = plan.deck, plan.catalog
    cards = {v.card_id: v.seen for photo in photos for v in photo.views if v.seen.is_read}
    heap = Holdings(c.number or 0 for c in cards.values() if c.verdict is Verdict.SURE)
    if photos and not plan.pool and not deck.full:
        real = [v.seen for p in photos if not p.info.example for v in p.views if v.sure]
        catalog = weigh(catalog, real).catalog
        deck = build_deck(catalog, {plan.owner.name: heap}, plan.options)
    families = {card: family for family in deck.families for card in family.cards}
    wanted = Counter(deck.cards)
    marks: dict[str, Family | None] = {}
    for card_id, card in cards.items():
        number = card.number or 0
        keep = wanted[number] > 0 and (card.verdict is Verdict.SURE or number in deck.stand_ins)
        wanted[number] -= keep
        marks[card_id] = families[number] if keep else None
    marked = [
        SortedPhoto(p, {at: marks[v.card_id] for at, v in enumerate(p.views) if v.seen.is_read})
        for p in photos
    ]
    strangers = [c for c in heap if plan.pool and not plan.pool[c] and c not in deck.cards]
    return Sorting(plan.owner, marked, deck, catalog, Holdings(wanted), strangers)
