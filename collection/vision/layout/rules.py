"""The reasons for not being sure of a card. docs/models.md says what each one stops."""

from enum import Enum, auto


class Rule(Enum):
    # Numbers that only look like a card.
    NO_FAMILY = auto()
    GRID = auto()
    CROWD = auto()
    CHANCE = auto()
    # A card of an unknown layout that is worth a question.
    ODD_LAYOUT = auto()
    STRAY_DIGITS = auto()
    HEADLESS_COLUMN = auto()
    ANOTHER_HEAD = auto()
    WEAK_FAMILY = auto()
    LONE_NUMBER = auto()
    # A card of the learnt set that is worth a question.
    OUT_OF_PLACE = auto()
    OTHER_FAMILY = auto()
    REPEATS_DIFFER = auto()
    UNPROVEN_SET = auto()
    FAINT_LIKENESS = auto()
    NO_EDGES = auto()
    EITHER_WAY_UP = auto()
    TWO_READINGS = auto()
    # Either kind.
    HALF_HIDDEN = auto()
    EDGE_OF_PHOTO = auto()
    UNCLEAR = auto()


NOT_A_CARD = {Rule.NO_FAMILY, Rule.GRID, Rule.CROWD, Rule.CHANCE}
