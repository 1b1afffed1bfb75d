"""Why a photo cannot be read, or a scan recorded."""

from collection.core.errors import FamillesError
from collection.core.language import N_, _

MAX_PHOTO_BYTES = 100 * 1024 * 1024
MAX_PHOTO_PIXELS = 210_000_000


class PhotoError(FamillesError):
    """One photo is unusable; the others of its scan still count."""

    def __str__(self) -> str:
        return _(self.message).format(
            megabytes=MAX_PHOTO_BYTES // 2**20, megapixels=MAX_PHOTO_PIXELS // 10**6
        )


class PhotoMissing(PhotoError):
    message = N_("There is no such file or folder. Check its name.")


class NoPhotoInFolder(PhotoError):
    message = N_("This folder holds no photo. If they are in a folder inside it, name that one.")


class PhotoNotAllowed(PhotoError):
    message = N_("Permission to read it is denied. Copy it to a folder of your own.")


class PhotoEmpty(PhotoError):
    message = N_("The file is empty. Copy it from the phone again.")


class NotAPhoto(PhotoError):
    message = N_("This is not a photo. JPEG, PNG, WebP, TIFF and HEIC can be read.")


class PhotoDamaged(PhotoError):
    message = N_("The photo is damaged or cut short. Copy it from the phone again.")


class PhotoTooHeavy(PhotoError):
    message = N_("The file is too large: the limit is {megabytes} MB. Save it as a JPEG.")


class PhotoTooLarge(PhotoError):
    message = N_("The photo is too large: the limit is {megapixels} megapixels. 12 are enough.")


class PhotoOutOfMemory(PhotoError):
    message = N_("There is not enough memory to open this photo. Save it as a JPEG, or smaller.")


class PhotoLost(PhotoError):
    """It was sent, and is gone unread: a backup does not hold it."""

    message = N_("The photo is no longer on the computer. Choose it again.")


class ScannerMissing(FamillesError):
    """OpenCV does not load. The argument is the system's reason."""

    def __str__(self) -> str:
        return _(
            "Photos cannot be read on this computer, since OpenCV does not load ({reason}). "
            "On Windows N, add “Media Feature Pack” in Settings, under Optional features, then "
            "restart. Elsewhere, install familles again. Cards can still be typed."
        ).format(reason=self.args[0])
