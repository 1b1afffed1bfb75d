"""The part of a move that a child does by hand: drawing from the pile, or handing a card over.

The move is played and saved whole. Only its telling stops halfway, until the tap or a moment later.
"""

from dataclasses import dataclass, replace
from typing import Literal

from collection.game.rules import Asked, Drew, Event, Gave, Missed, PlayerView
from collection.game.table import Table


@dataclass(frozen=True)
class Gesture:
    kind: Literal["draw", "give"]
    seat: int
    before: Table
    told: tuple[Event, ...]  # what everyone knows of the move so far

    def view(self, seat: int | None) -> PlayerView:
        """The cards as they were before the move, with its beginning."""
        view = self.before.game.view(seat)
        return replace(view, events=view.events + self.told)


def gesture_between(before: Table, after: Table) -> Gesture | None:
    """The gesture of the one move that leads from a table to the next, if it has one."""
    if after.move_number != before.move_number + 1:
        return None
    match after.game.events[len(before.game.events) :]:
        case [Asked() as asked, Gave(giver), *_]:
            return Gesture("give", giver, before, (asked,))
        case [Asked() as asked, Missed() as missed, Drew(drawer), *_]:
            return Gesture("draw", drawer, before, (asked, missed))
    return None
