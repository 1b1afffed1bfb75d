"""What the user can do next. The terminal shows a step as a command, the browser as a button."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from collection.core.language import N_

if TYPE_CHECKING:
    from collection.core.changes import Owner


@dataclass(frozen=True)
class Step:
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
