"""What counted cards leave behind: their pictures, and what they teach of the set."""

import math
from collections.abc import Container, Iterable
from dataclasses import replace

from collection.album import pictures
from collection.scan import storage
from collection.scan.review import Count, Review
from collection.store.database import Store
from collection.store.transaction import Editor

# A card's picture is replaced only by one with this much more detail.
BETTER_PICTURE = 1.25


def keep_pictures(editor: Editor, review: Review) -> None:
    best = pictures.picture_details(editor)
    for count in _best_first(review, review.counted):
        card, detail = count.card, _detail(review, count)
        if card.number and card.whole and detail > BETTER_PICTURE * best.get(card.number, 0):
            picture = card.picture or storage.part(editor, count.key, f"picture-{count.place}")
            if picture:
                pictures.keep_picture(editor, card.number, detail, picture)
                best[card.number] = detail


def keep_samples(editor: Editor, review: Review, counts: Iterable[Count]) -> list[Count]:
    """Keep each card's first sample, or its named one. Returns the cards that gave one."""
    known, taught = pictures.samples(editor), []
    for count in _best_first(review, counts):
        number, sample = count.card.number, count.card.sample
        if count.as_read and not sample:
            sample = storage.part(editor, count.key, f"sample-{count.place}")
        if number and sample and (number not in known or (count.named and sample != known[number])):
            pictures.keep_sample(editor, number, sample)
            known[number] = sample
            taught.append(count)
    return taught


def mark_due(
    store: Store, editor: Editor, review: Review, taught: list[Count], just_read: Container[str]
) -> tuple[str, ...]:
    """Have the waiting photos read again after a lesson. Returns their keys.

    A named card is a lesson for all of them. A close-up, or the first sight of the set, is one
    for those that are mostly unread.
    """
    named = any(count.named for count in taught)
    close_up = any(len(review.shots[count.key].photo.cards) == 1 for count in taught)
    if not (named or close_up or (taught and not review.set_is_known)):
        return ()
    due = []
    for shot in storage.shown_shots(editor):
        open_places = set(range(len(shot.photo.cards))) - {*shot.sure, *shot.skipped}
        waits = shot.wants_lesson or (named and shot.may_hold_more and open_places)
        dismissed = shot.skipped and not shot.photo.cards
        spared = shot.taken_back or dismissed or shot.key in just_read
        if waits and not spared and storage.original(store, shot.key).exists():
            storage.save_shot(editor, replace(shot, due=1))
            due.append(shot.key)
    return tuple(due)


def _best_first(review: Review, counts: Iterable[Count]) -> list[Count]:
    return sorted(counts, key=lambda count: -_detail(review, count))


def _detail(review: Review, count: Count) -> int:
    """The card's length in its photo. Any real card's picture beats an example's."""
    quad = count.card.quad
    length = max(math.dist(quad[1], corner) for corner in quad[::2])
    return 1 if review.shots[count.key].photo.example else round(length)
