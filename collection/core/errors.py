"""What the user is told when a request is refused, and the next step that any answer may offer."""

import errno
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from collection.core.language import N_, _

if TYPE_CHECKING:
    from collection.core.changes import Owner


@dataclass(frozen=True)
class Step:
    """What to do next. The terminal shows it as a command, the browser as a button."""

    text: str  # for a terminal; it may hold {command}
    command: str = ""
    button: str = ""  # a step without one is not shown in the browser
    page: str = ""  # it may hold {numbers[0]}
    inline: bool = False  # a terminal prints it on the line of the sentence before it
    numbers: tuple[int, ...] = ()  # the cards, the game or the change that follow the command
    owner: "Owner | None" = None

    def about(self, *numbers: int, owner: "Owner | None" = None) -> "Step":
        """Return this step for those numbers and that album."""
        return replace(self, numbers=numbers, owner=owner)


Line = str | Step  # of an answer

CHECK_FAMILIES = Step(
    N_("To check: {command}"), "catalog check", N_("Check"), "/check", inline=True
)
UNDO = Step(N_("If this is a mistake: {command}"), "collection undo")
OVERWRITE = Step(N_("To replace it, add --force."))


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
