"""Keeps a card from counting twice: the same photo again, or another shot of the same table."""

from collections import Counter
from dataclasses import replace

from collection.cards.scan.sightings import Doubt, PhotoStatus, ScannedPhoto, Verdict
from collection.scanner.photo.fingerprint import look_alike
from collection.store.photos import KnownPhoto

# Two unrelated photos of 24 cards share about 6, so a retake must share most of the smaller one.
RETAKE_CARDS, RETAKE_SHARE = 4, 0.75


def as_known(photo: ScannedPhoto) -> KnownPhoto:
    numbers = [card.number for card in (*photo.counted, *photo.retaken) if card.number]
    return KnownPhoto(photo.name, photo.fingerprint, numbers)


def mark_repeats(photos: list[ScannedPhoto], known: list[KnownPhoto]) -> list[ScannedPhoto]:
    """Each photo is compared with those already recorded, and with those before it."""
    marked, earlier = [], list(known)
    for photo in photos:
        marked.append(_mark_retake(mark_same(photo, earlier), earlier))
        if marked[-1].status is PhotoStatus.READ:
            earlier.append(as_known(photo))
    return marked


def mark_same(photo: ScannedPhoto, known: list[KnownPhoto]) -> ScannedPhoto:
    if photo.status is PhotoStatus.FAILED or not photo.fingerprint:
        return photo
    cards = as_known(photo).cards
    for other in known:
        # From a stand, two cards of one design give photos that differ only by their numbers.
        agree = 2 * _shared(cards, other).total() >= min(len(cards), len(other.cards))
        if agree and other.fingerprint and look_alike(photo.fingerprint, other.fingerprint):
            return replace(photo, status=PhotoStatus.ALREADY_SCANNED, earlier=other.name)
    return photo


def _shared(cards: list[int], other: KnownPhoto) -> Counter[int]:
    return Counter(cards) & Counter(other.cards)


def _mark_retake(photo: ScannedPhoto, known: list[KnownPhoto]) -> ScannedPhoto:
    """Only the cards of the earlier shots are in doubt: the others are new either way."""
    shots = [other for other in known if _is_retake(photo, other)]
    if not shots:
        return photo
    counted = Counter(card for other in shots for card in other.cards)
    cards = []
    for card in photo.cards:
        if card.verdict is Verdict.SURE and card.number and counted[card.number] > 0:
            counted[card.number] -= 1
            card = replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.RETAKE)
        cards.append(card)
    unmatched = tuple(counted.elements())
    return replace(photo, cards=tuple(cards), earlier=shots[-1].name, unmatched=unmatched)


def _is_retake(photo: ScannedPhoto, other: KnownPhoto) -> bool:
    """A card that this shot did not read for sure may be the fourth one shared."""
    cards = as_known(photo).cards
    shared = _shared(cards, other).total()
    unsure = any(card.verdict in (Verdict.DOUBTFUL, Verdict.UNREADABLE) for card in photo.cards)
    fourth = unsure and shared < len(other.cards)
    most = shared >= RETAKE_SHARE * min(len(cards), len(other.cards))
    return most and shared + fourth >= RETAKE_CARDS
