"""The numbers found so far in one photo, and the cards that they make."""

import math
from itertools import combinations
from statistics import median, mode

from collection.core.catalog import Catalog
from collection.vision.digits.reader import CLEAR, Number
from collection.vision.digits.spotter import Pose, Pyramid
from collection.vision.layout.grouping import (
    LARGER,
    Candidate,
    Grouping,
    group,
    is_card_number,
    is_rising,
    leftovers,
)

# With this much support a clearly read card is not grouped again, which saves most of the work.
_SETTLING_SUPPORT = 3
_FIRM_MODELS = 4


class Findings:
    def __init__(self, pyramid: Pyramid, catalog: Catalog) -> None:
        self.pyramid = pyramid
        self.numbers: list[Number] = []
        self.groupings: list[Grouping] = []
        # The cards that have the photo's commonest layout, and the numbers that they leave.
        self.models: list[Candidate] = []
        self.strays: list[Number] = []
        self.catalog, self.is_family = catalog, catalog.is_family

    @property
    def has_layout(self) -> bool:
        """Whether two cards at least are laid out alike."""
        return any(one.resembles(other) for one, other in combinations(self.models, 2))

    @property
    def has_firm_layout(self) -> bool:
        """Whether to stop seeking another. Calendars, and the heads of a tidy table, mimic one."""
        close = [card for card in self.models if abs(card.offset.real) < 4 and card.offset.imag < 7]
        return self.has_layout and (len(close) >= 2 or len(self.models) >= _FIRM_MODELS)

    @property
    def head_height(self) -> float:
        return median([card.head.pose.height for card in self.models] or [0])

    @property
    def prominent_strays(self) -> list[Number]:
        """The numbers that may be heads whose families are unread, the likeliest first."""
        clear = [n for n in self.strays if n.confidence > CLEAR and not n.after_slash]
        return sorted(clear, key=_prominence, reverse=True)

    def add(self, found: list[Number]) -> None:
        changes = [self._keep(number) for number in found]
        if any(changes):
            self.groupings = group(self.numbers, self.is_family, self._settled())
            self.models = _commonest(self.groupings)
            self.strays = list(filter(is_card_number, leftovers(self.numbers, self.models)))

    def unread(self, poses: list[Pose], oriented: bool = False) -> list[Pose]:
        """Leaves out repeats, and what was read clearly: the same way up, if `oriented`."""
        known = [number.pose for number in self.numbers if number.confidence > CLEAR]
        first = len(known)
        for pose in poses:
            same = filter(pose.coincides, known)
            if not any(not oriented or pose.parallel(other) for other in same):
                known.append(pose)
        return known[first:]

    def _keep(self, number: Number) -> bool:
        """Of two readings of the same ink, the same way up, the more confident stays."""
        rivals = [
            other
            for other in self.numbers
            if number.pose.coincides(other.pose)
            and math.cos(number.pose.angle - other.pose.angle) > 0
        ]
        if any(rival.confidence >= number.confidence - 0.01 for rival in rivals):
            return False
        self.numbers = [other for other in self.numbers if other not in rivals] + [number]
        return True

    def _settled(self) -> list[Candidate]:
        return [
            grouping.card
            for grouping in self.groupings
            if grouping.support >= _SETTLING_SUPPORT
            and grouping.card in self.models
            and grouping.card.line.regular
            and not _may_be_a_bare_family(grouping.card)
            and all(number.confidence > CLEAR for number in grouping.card.numbers)
        ]


def nearest(cards: list[Candidate], pose: Pose) -> Candidate:
    return min(cards, key=lambda card: abs(card.head.pose.centre - pose.centre))


def _prominence(number: Number) -> float:
    # Artwork is full of things like a 1 or a 7.
    return number.pose.height * number.upright**4 * (1 if number.value > 9 else 0.4)


def _may_be_a_bare_family(card: Candidate) -> bool:
    """Whether it may be the column 10, 11, 12, and not card 10 above its two kin."""
    return len(card.line.members) == 2 and card.ratio < LARGER and is_rising(card.numbers)


def _commonest(groupings: list[Grouping]) -> list[Candidate]:
    credible = [each for each in groupings if each.card.checked and each.card.vouches]
    most = max((each.support for each in credible), default=0)
    cards = [each.card for each in credible if 2 * each.support >= most]
    members = mode([len(card.line.members) for card in cards] or [0])
    return [card for card in cards if len(card.line.members) == members]
