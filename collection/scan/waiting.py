"""Photos that wait in the data folder: to be read, to be read again, or for a card's number."""

from dataclasses import replace
from functools import partial

from collection.album import pictures
from collection.core.cards import Holdings, check_card
from collection.core.changes import Outcome, Owner, OwnerRef
from collection.core.text import printable
from collection.scan import storage
from collection.scan.opening import album_of, open_review, review_of
from collection.scan.reading import read_all, read_named
from collection.scan.recording import Arrival, Scan, record_scan, settle
from collection.scan.repeats import relate_again
from collection.scan.review import NoSuchQuestion, Review, ScanReport
from collection.scan.shots import Choice, Share, Shot
from collection.store import errors, history
from collection.store.database import Store
from collection.store.transaction import Transaction
from collection.vision.errors import PhotoLost, PhotoOutOfMemory
from collection.vision.results import PhotoStatus, ScannedPhoto, Sighting, Teaching, Verdict
from collection.vision.scan import Source

# A photo that has brought the program down this often is not tried again at the next start.
MOST_TRIES = 3


def receive(store: Store, whose: OwnerRef, name: str, data: bytes, *, sorting: bool = False) -> str:
    """Keep a photo until `read_due` reads it. Returns its key."""
    shot = Shot(ScannedPhoto(printable(name), PhotoStatus.ARRIVED), sorting=sorting, due=1)
    with store.writing() as transaction:
        storage.save_shot(transaction, shot, transaction.owner(whose))
        try:
            storage.originals(store).mkdir(exist_ok=True)
            storage.original(store, shot.key).write_bytes(data)
        except OSError as error:
            raise errors.unusable_folder(store.path, error) from error
    return shot.key


def read_due(store: Store, key: str) -> None:
    """Read a photo that is due. A new one's sure cards are added; an old one's are only offered."""
    with store.writing() as transaction:
        if not (shot := _due_shot(transaction, key)):
            return
        storage.save_shot(transaction, replace(shot, due=shot.due + 1))
        lesson = pictures.last_lesson(transaction)
    path, error = storage.original(store, key), None
    if shot.due > MOST_TRIES or not path.exists():
        error = PhotoOutOfMemory() if path.exists() else PhotoLost()
    (arrival,) = read_all(store, [Source(shot.name, error or path)])
    with store.writing() as transaction:
        shot = _due_shot(transaction, key)
        owner = album_of(transaction, shot) if shot else None
        if shot and not (owner and shot.status is PhotoStatus.ARRIVED and not shot.sorting):
            _keep_reading(transaction, shot, owner, arrival.photo, lesson)
            storage.tidy(store, transaction)
            return
    if owner:
        record_scan(store, Scan(owner.id, [Arrival(arrival.photo, key=key)]))


def report_on(store: Store, whose: OwnerRef, keys: list[str]) -> ScanReport:
    """What these photos, each recorded by itself, have brought together."""
    with store.reading() as transaction:
        review = review_of(transaction, transaction.owner(whose))
        seen = review.looks(key for key in keys if key in review.shots)
        numbers = [each.shot.change for each in seen if each.shot.change and each.shot.counts]
        changes = [change for n in numbers if (change := history.change_numbered(transaction, n))]
    added = Holdings(card for each in seen for card in each.shot.counts.values())
    catalog, after = review.catalog, review.holdings
    learnt = {family for change in changes for family in change.catalog[1].confirmed}
    known = {family: real for family, real in catalog.confirmed.items() if family not in learnt}
    only = numbers[0] if len(numbers) == 1 else None
    outcome = Outcome(review.owner, after.beyond(added), after, catalog, change=only)
    before = replace(catalog, confirmed=known)
    return ScanReport(tuple(seen), outcome if added else None, before, catalog)


def name_card(
    store: Store, whose: OwnerRef, key: str, place: int, number: int, tapped: int | None = None
) -> tuple[ScanReport, Teaching | None]:
    """Count a card of a stored photo as that number, and learn the set from it if it is needed.

    Where the number is on the card twice, nothing is counted until one of the two is `tapped`.
    """
    seen, path = open_review(store, whose).look(key), storage.original(store, key)
    card = dict(enumerate(seen.photo.cards)).get(place)
    if not (seen.wants_lesson and path.exists()) or (card and card.number == check_card(number)):
        return settle(store, whose, lambda review: review.answer(key, place, number)), None
    if place not in (*seen.doubtful, *seen.unread) and (place or seen.photo.cards):
        raise NoSuchQuestion
    (width, height), point = seen.photo.size, None
    middle: Share | None = (card.middle[0] / width, card.middle[1] / height) if card else None
    if tapped is not None and seen.choice and seen.choice[:2] == (place, number):
        point = dict(enumerate(seen.choice.points)).get(tapped)
    lesson = read_named(store, Source(seen.photo.name, path), number, middle, point)
    if lesson.photo.error:
        raise lesson.photo.error
    return settle(store, whose, partial(_apply_lesson, key, place, number, lesson)), lesson


def _apply_lesson(key: str, place: int, number: int, lesson: Teaching, review: Review) -> None:
    shot, (card,) = review.look(key).shot, lesson.photo.cards
    if not shot.photo.cards:
        unread = (Sighting(Verdict.UNREADABLE, card.quad),)
        shot.photo = replace(shot.photo, status=PhotoStatus.READ, cards=unread)
    if card.verdict is Verdict.STAND_IN:
        review.skip(key, [place])
    elif lesson.places:
        review.ask_where(key, Choice(place, number, lesson.places))
    else:
        review.answer(key, place, number, card)


def _due_shot(transaction: Transaction, key: str) -> Shot | None:
    shot = storage.shown_shot(transaction, key)
    return shot if shot and shot.due else None


def _keep_reading(
    transaction: Transaction, shot: Shot, owner: Owner | None, photo: ScannedPhoto, lesson: int
) -> None:
    """Store a reading that adds no card."""
    review = review_of(transaction, owner) if owner and not shot.sorting else None
    if shot.sorting or shot.status is PhotoStatus.ARRIVED:
        shot.photo, shot.shown = photo, bool(owner)
    elif review and shot.key in review.shots and photo.cards:
        shot = review.shots[shot.key]
        for place in _merge(shot, photo, lesson):
            storage.drop_parts(transaction, shot.key, place)
        relate_again(shot, review)
    # A lesson that came during this reading calls for another.
    shot.due = int(pictures.last_lesson(transaction) > lesson and shot.may_hold_more)
    storage.save_shot(transaction, shot)
    storage.save_parts(transaction, shot)


def _merge(shot: Shot, photo: ScannedPhoto, lesson: int) -> list[int]:
    """Take what a second reading adds to the first. Returns the places that it has changed."""
    cards, first = list(shot.photo.cards), len(shot.photo.cards)
    shot.scene_places, changed = [], []
    for new in photo.cards:
        same = [at for at in range(first) if cards[at].covers(new) or new.covers(cards[at])]
        free = [at for at in same if at not in shot.scene_places]
        # A card that lies on a settled one is a new card only if it bears another number.
        same = free or [at for at in same if new.number in (None, shot.numbers.get(at))]
        place = min(same, key=lambda at: _gap(cards[at], new), default=len(cards))
        shot.scene_places.append(place)
        old = cards[place] if same else None
        settled = old and (old.is_read or place in shot.counts)
        if not old or (not settled and (new.is_read or (new.number and not old.number))):
            cards[place : place + 1] = [new]
            shot.read_late[place] = lesson
            changed.append(place)
    shot.photo = replace(shot.photo, status=PhotoStatus.READ, cards=tuple(cards), scene=photo.scene)
    return changed


def _gap(one: Sighting, other: Sighting) -> float:
    return abs(complex(*one.middle) - complex(*other.middle))
