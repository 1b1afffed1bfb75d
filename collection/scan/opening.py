"""Opening an album's review, and putting its photos away. None of this loads OpenCV."""

from collection.album import pictures
from collection.core.changes import Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.scan import storage
from collection.scan.review import Review
from collection.scan.shots import Shot
from collection.store.database import Store
from collection.store.transaction import Transaction
from collection.vision.errors import ScannerMissing
from collection.vision.results import PhotoStatus


def check_scanner() -> None:
    """Refuse in words where OpenCV cannot load, as on Windows N. Call it before importing it."""
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        raise ScannerMissing(str(error)) from error


def open_review(store: Store, whose: OwnerRef) -> Review:
    with store.reading() as transaction:
        return review_of(transaction, transaction.owner_to_be(whose))


def review_of(transaction: Transaction, owner: Owner) -> Review:
    kept = {shot.key: shot for shot in storage.album_shots(transaction, owner)}
    known = bool(pictures.samples(transaction))
    return Review(
        owner, transaction.holdings(owner), transaction.catalog(), kept, set_is_known=known
    )


def shown_in(transaction: Transaction, owner: Owner, *, sorting: bool) -> list[Shot]:
    albums = transaction.ids_of(owner)
    return [
        s for s in storage.shown_shots(transaction) if s.album in albums and s.sorting == sorting
    ]


def album_of(transaction: Transaction, shot: Shot) -> Owner | None:
    """Its album, or the one that it has been merged into."""
    return next(
        (owner for owner in transaction.owners() if shot.album in transaction.ids_of(owner)), None
    )


def album_of_photo(store: Store, key: str) -> int:
    with store.reading() as transaction:
        shot = storage.shown_shot(transaction, key)
        if owner := shot and album_of(transaction, shot):
            return owner.id
    raise FamillesError(_("This photo has been put away. Its sure cards are in the album."))


def put_away(store: Store, whose: OwnerRef, *, sorting: bool = False) -> None:
    """Drop the album's photos and their open questions, but for those that are not read yet."""
    with store.writing() as transaction:
        for shot in shown_in(transaction, transaction.owner(whose), sorting=sorting):
            shot.shown = shot.status is PhotoStatus.ARRIVED
            storage.save_shot(transaction, shot)
        storage.tidy(store, transaction)


def due_photos(store: Store) -> list[str]:
    """The keys of those not read yet, then of those to read again."""
    with store.reading() as transaction:
        due = [shot for shot in storage.shown_shots(transaction) if shot.due]
    return [shot.key for shot in sorted(due, key=lambda s: s.status is not PhotoStatus.ARRIVED)]


def has_kept_photos(store: Store) -> bool:
    return any(storage.originals(store).glob("*"))


def tidy_photos(store: Store) -> None:
    """Put away those that have been kept long enough."""
    with store.writing() as transaction:
        storage.tidy(store, transaction)


def photo_part(store: Store, key: str, name: str) -> bytes | None:
    """A JPEG: the `preview`, or a card's `picture-3` or `close_up-3`."""
    with store.reading() as transaction:
        return storage.part(transaction, key, name)
