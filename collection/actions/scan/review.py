"""Opening an album's review, and putting its photos away. None of this loads OpenCV."""

from collection.cards.change import Owner, Whose
from collection.cards.scan.errors import ScannerMissing
from collection.cards.scan.review import Review
from collection.cards.scan.shots import Shot
from collection.cards.scan.sightings import PhotoStatus
from collection.store import photos, shots
from collection.store.database import Store
from collection.store.reader import Reader
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _


def check_scanner() -> None:
    """Refuse in words where OpenCV cannot load, as on Windows N. Call it before importing it."""
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        raise ScannerMissing(str(error)) from error


def open_review(store: Store, whose: Whose) -> Review:
    with store.reading() as reader:
        return review_of(reader, reader.owner_to_be(whose))


def review_of(reader: Reader, owner: Owner) -> Review:
    kept = {shot.key: shot for shot in shots.album_shots(reader, owner)}
    known = bool(photos.samples(reader))
    return Review(owner, reader.holdings(owner), reader.catalog(), kept, set_is_known=known)


def shown_in(reader: Reader, owner: Owner, *, sorting: bool) -> list[Shot]:
    albums = reader.ids_of(owner)
    return [s for s in shots.shown_shots(reader) if s.album in albums and s.sorting == sorting]


def album_of(reader: Reader, shot: Shot) -> Owner | None:
    """Its album, or the one that it has been merged into."""
    return next((owner for owner in reader.owners() if shot.album in reader.ids_of(owner)), None)


def album_of_photo(store: Store, key: str) -> int:
    with store.reading() as reader:
        shot = shots.shown_shot(reader, key)
        if owner := shot and album_of(reader, shot):
            return owner.id
    raise Refusal(_("This photo has been put away. Its sure cards are in the album."))


def put_away(store: Store, whose: Whose, *, sorting: bool = False) -> None:
    """Drop the album's photos and their open questions, but for those that are not read yet."""
    with store.writing() as reader:
        for shot in shown_in(reader, reader.owner(whose), sorting=sorting):
            shot.shown = shot.status is PhotoStatus.ARRIVED
            shots.save_shot(reader, shot)
        shots.tidy(store, reader)


def due_photos(store: Store) -> list[str]:
    """The keys of those not read yet, then of those to read again."""
    with store.reading() as reader:
        due = [shot for shot in shots.shown_shots(reader) if shot.due]
    return [shot.key for shot in sorted(due, key=lambda s: s.status is not PhotoStatus.ARRIVED)]


def has_kept_photos(store: Store) -> bool:
    return any(shots.originals(store).glob("*"))


def tidy_photos(store: Store) -> None:
    """Put away those that have been kept long enough."""
    with store.writing() as reader:
        shots.tidy(store, reader)


def photo_part(store: Store, key: str, name: str) -> bytes | None:
    """A JPEG: the `preview`, or a card's `picture-3` or `close_up-3`."""
    with store.reading() as reader:
        return shots.part(reader, key, name)
