"""Why a photo cannot be read, or a scan recorded."""

from dataclasses import dataclass

from collection.cards.errors import FamillesError

MAX_PHOTO_BYTES = 100_000_000
MAX_PHOTO_PIXELS = 210_000_000


class PhotoError(FamillesError):
    """One photo is unusable; the others of its scan still count."""


class PhotoMissing(PhotoError):
    pass


class NoPhotoInFolder(PhotoError):
    pass


class PhotoNotAllowed(PhotoError):
    pass


class PhotoEmpty(PhotoError):
    pass


class NotAPhoto(PhotoError):
    pass


class PhotoDamaged(PhotoError):
    pass


class PhotoTooHeavy(PhotoError):
    pass


class PhotoTooLarge(PhotoError):
    pass


class PhotoOutOfMemory(PhotoError):
    pass


class IncompleteRecount(FamillesError):
    """Replacing the collection would drop the cards of a photo that could not be read."""


class ScanOutdated(FamillesError):
    """Another scan recorded one of these photos while this one waited for answers."""


@dataclass(eq=False)
class NoSuchSighting(FamillesError):
    photo: int
    card: int | None
