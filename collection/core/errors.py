"""The error that every refusal derives from."""

import errno
from typing import ClassVar

from collection.core.language import _
from collection.core.steps import Step


class FamillesError(Exception):
    """A request that cannot be met. Nothing has changed, and `str(error)` says why.

    Raise it with a translated message, or subclass it as a dataclass whose fields fill `message`.
    """

    message: ClassVar[str] = ""
    steps: tuple[Step, ...] = ()  # what the user can do about it

    def __init__(self, message: str = "", *steps: Step) -> None:
        super().__init__(message)
        self.steps = steps or self.steps

    def __str__(self) -> str:
        return _(self.message).format(**vars(self)) if self.message else super().__str__()


def system_reason(error: OSError) -> str:
    """Return the operating system's reason in the user's language."""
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
