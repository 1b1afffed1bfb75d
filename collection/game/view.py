"""What one player may know: their own hand and whatever happened in the open."""

from collections.abc import Mapping
from dataclasses import dataclass

from collection.game.events import Asked, Event, Question, Triple


@dataclass(frozen=True, slots=True)
class PlayerView:
    """`seat` is None for an onlooker, who has no hand; `asker` is None once the game is over."""

    seat: int | None
    hand: tuple[int, ...]
    asker: int | None
    hand_sizes: tuple[int, ...]
    pile_size: int
    laid: tuple[tuple[Triple, ...], ...]
    events: tuple[Event, ...]
    families: tuple[Triple, ...]
    family_of: Mapping[int, Triple]

    @property
    def scores(self) -> list[int]:
        return [len(families) for families in self.laid]

    @property
    def hand_families(self) -> list[Triple]:
        return sorted({self.family_of[card] for card in self.hand})

    @property
    def wanted(self) -> list[int]:
        """The cards that may be asked for, family by family."""
        held = set(self.hand)
        return [card for family in self.hand_families for card in family if card not in held]

    @property
    def targets(self) -> list[int]:
        """The seats that may be asked."""
        return [seat for seat, size in enumerate(self.hand_sizes) if size and seat != self.seat]

    @property
    def questions(self) -> list[Question]:
        targets = self.targets
        return [Question(target, card) for card in self.wanted for target in targets]

    def start_of_last_questions(self, count: int) -> int:
        """Where in `events` the last `count` questions begin."""
        for index in range(len(self.events) - 1, -1, -1):
            if isinstance(self.events[index], Asked):
                count -= 1
                if count == 0:
                    return index
        return 0
