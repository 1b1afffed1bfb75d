"""Why a photo cannot be read, in words. The photo's name goes before each."""

from collection.cards.scan import errors
from collection.wording.errors.refusal import explain
from collection.wording.language import N_, _

_REASONS = {
    errors.PhotoMissing: N_("There is no such file or folder. Check its name."),
    errors.NoPhotoInFolder: N_(
        "This folder holds no photo. If they are in a folder inside it, name that one."
    ),
    errors.PhotoNotAllowed: N_("Permission to read it is denied. Copy it to a folder of your own."),
    errors.PhotoEmpty: N_("The file is empty. Copy it from the phone again."),
    errors.NotAPhoto: N_("This is not a photo. JPEG, PNG, WebP, TIFF and HEIC can be read."),
    errors.PhotoDamaged: N_("The photo is damaged or cut short. Copy it from the phone again."),
    errors.PhotoTooHeavy: N_(
        "The file is too large: the limit is {megabytes} MB. Save it as a JPEG."
    ),
    errors.PhotoTooLarge: N_(
        "The photo is too large: the limit is {megapixels} megapixels. 12 are enough."
    ),
    errors.PhotoOutOfMemory: N_(
        "There is not enough memory to open this photo. Save it as a JPEG, or smaller."
    ),
    errors.PhotoLost: N_("The photo is no longer on the computer. Choose it again."),
}


@explain.register
def photo_error(error: errors.PhotoError) -> str:
    return _(_REASONS[type(error)]).format(
        megabytes=errors.MAX_PHOTO_BYTES // 2**20, megapixels=errors.MAX_PHOTO_PIXELS // 10**6
    )


@explain.register
def incomplete_recount(error: errors.IncompleteRecount) -> str:
    return _(
        "Nothing was changed: a recount would lose the cards that could not be read. "
        "Take those photos again, or leave them out."
    )


@explain.register
def no_such_question(error: errors.NoSuchQuestion) -> str:
    return _("This card is not waiting for an answer.")


@explain.register
def scanner_missing(error: errors.ScannerMissing) -> str:
    return _(
        "Photos cannot be read on this computer, since OpenCV does not load ({reason}). "
        "On Windows N, add “Media Feature Pack” in Settings, under Optional features, then "
        "restart. Elsewhere, install familles again. Cards can still be typed."
    ).format(reason=error.args[0])
