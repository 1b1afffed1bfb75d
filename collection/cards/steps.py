"""What the user can do next. The terminal words it as a command; the browser makes it a button."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from collection.cards.change import Owner


class Do(Enum):
    CHECK_FAMILIES = auto()
    UNDO = auto()
    UNDO_ANYONES = auto()
    CHOOSE_FOLDER = auto()
    RESTORE = auto()
    IMPORT_GROUP = auto()
    CHOOSE_SHEET = auto()
    OVERWRITE = auto()
    EXPORT_CATALOG = auto()
    EXPORT_DECK = auto()
    LIST_GAMES = auto()
    PLAY = auto()
    RESUME = auto()


class Step(NamedTuple):
    do: Do
    numbers: tuple[int, ...] = ()  # the cards, the game or the change that it is about
    owner: "Owner | None" = None


Line = str | Step  # of an answer
