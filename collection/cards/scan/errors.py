"""Why a photo cannot be read, or a scan recorded."""

from collection.cards.errors import FamillesError

MAX_PHOTO_BYTES = 100 * 1024 * 1024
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


class PhotoLost(PhotoError):
    """It was sent, and is gone unread: a backup does not hold it."""


class ScannerMissing(FamillesError):
    """OpenCV does not load. The argument is the system's reason."""


class IncompleteRecount(FamillesError):
    """Replacing the collection would drop the cards of a photo that could not be read."""


class NoSuchQuestion(FamillesError):
    """An answer about a card that is not in doubt, or no longer."""
