"""Sorting a heap: which cards of these photos go in the deck. Nothing is added."""

from collection.actions.deck.decks import current_deck
from collection.actions.scan.review import shown_in
from collection.cards.change import Whose
from collection.cards.deck.building import build_deck
from collection.cards.holdings import Holdings
from collection.cards.scan.review import Review
from collection.cards.scan.shots import Shot
from collection.cards.scan.sightings import PhotoStatus
from collection.cards.scan.sorting import Sorting, sort_cards
from collection.store.database import Store


def sort_photos(store: Store, whose: Whose, shots: list[Shot]) -> Sorting:
    """Mark the cards by the album's deck or, while it is empty, by the one that they would make."""
    plan = current_deck(store, whose)
    review = Review(plan.owner, Holdings(), plan.catalog, {})
    for shot in shots:
        review.shots[shot.key] = shot
        if shot.status is PhotoStatus.READ:
            _take_in(review, shot)
    deck = plan.deck
    if shots and not plan.pool and not deck.full:
        from collection.actions.scan.recording import lesson_of

        review.catalog = lesson_of(store, review).catalog
        deck = build_deck(review.catalog, {plan.owner.name: review.added}, plan.options)
    return sort_cards(review, list(review.shots), deck, plan.pool)


def sort_sent_photos(store: Store, whose: Whose) -> Sorting:
    with store.reading() as reader:
        owner = reader.owner(whose)
        shots = shown_in(reader, owner, sorting=True)
    return sort_photos(store, owner.id, shots)


def _take_in(review: Review, shot: Shot) -> None:
    from collection.actions.scan.repeats import relate  # A page with no photo loads no OpenCV.

    photo = shot.photo
    relate(shot, review, ())
    shot.photo = photo  # The same photo again is sorted again.
    review.count_sure(shot.key)
