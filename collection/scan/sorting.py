"""Sorting a heap: which cards of these photos go in the deck. Nothing is added."""

from collection.core.cards import Holdings
from collection.core.changes import OwnerRef
from collection.deck.building import build_deck
from collection.deck.decks import current_deck
from collection.scan.opening import shown_in
from collection.scan.review import Review
from collection.scan.shots import Shot
from collection.scan.sorted import Sorting, sort_cards
from collection.store.database import Store
from collection.vision.results import PhotoStatus


def sort_photos(store: Store, whose: OwnerRef, shots: list[Shot]) -> Sorting:
    """Mark the cards by the album's deck or, while it is empty, by the one that they would make."""
    plan = current_deck(store, whose)
    review = Review(plan.owner, Holdings(), plan.catalog, {})
    for shot in shots:
        review.shots[shot.key] = shot
        if shot.status is PhotoStatus.READ:
            _take_in(review, shot)
    deck = plan.deck
    if shots and not plan.pool and not deck.full:
        from collection.scan.recording import lesson_of

        review.catalog = lesson_of(store, review).catalog
        deck = build_deck(review.catalog, {plan.owner.name: review.added}, plan.options)
    return sort_cards(review, list(review.shots), deck, plan.pool)


def sort_sent_photos(store: Store, whose: OwnerRef) -> Sorting:
    with store.reading() as transaction:
        owner = transaction.owner(whose)
        shots = shown_in(transaction, owner, sorting=True)
    return sort_photos(store, owner.id, shots)


def _take_in(review: Review, shot: Shot) -> None:
    from collection.scan.repeats import relate

    photo = shot.photo
    relate(shot, review, ())
    shot.photo = photo  # The same photo again is sorted again.
    review.count_sure(shot.key)
