"""One way from an error to its message. Each area registers its own errors with `explain`."""

import errno
from functools import singledispatch

from collection.cards.errors import FamillesError
from collection.cards.steps import Step
from collection.wording.language import _


class Refusal(FamillesError):
    """An error raised above this layer, already in words."""

    def __init__(self, message: str, *steps: Step) -> None:
        super().__init__(message)
        self.steps = steps


@singledispatch
def explain(error: Exception) -> str:
    """What went wrong and the way out, in the current language."""
    return str(error)


def system_reason(error: OSError) -> str:
    """The operating system's complaint, which Python gives in English only."""
    reasons = {
        errno.ENOENT: _("there is no such file or folder"),
        errno.EACCES: _("permission is denied, or another program has it open"),
        errno.EPERM: _("permission is denied, or another program has it open"),
        errno.EROFS: _("the disk is read-only"),
        errno.ENOSPC: _("the disk is full"),
        errno.EDQUOT: _("the disk is full"),
        errno.EFBIG: _("the disk is full"),
        errno.EISDIR: _("it is a folder"),
        errno.ENOTDIR: _("a file stands where a folder should be"),
        errno.EEXIST: _("a file stands where a folder should be"),
        errno.ENAMETOOLONG: _("the name is too long"),
    }
    return reasons.get(error.errno or 0) or error.strerror or str(error)
