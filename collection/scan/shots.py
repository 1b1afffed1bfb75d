"""A photo as an album keeps it: what was seen in it, and what has become of each card."""

import secrets
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from collection.core.catalog import Triple
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Verdict

Share = tuple[float, float]  # a point, in shares of a photo's width and height
# Doubts that knowing the set better would not settle.
_LEGIBLE = (Doubt.CONTRADICTS, Doubt.TWIN)


class Link(NamedTuple):
    """The card at `place` is the very one at `other_place` in another photo."""

    place: int
    other: str
    other_place: int
    told: bool = False  # The user gave it the number that the other one counted as.


class Choice(NamedTuple):
    """The number given for the card at `place` is printed on it at each of these points."""

    place: int
    number: int
    points: tuple[Share, ...]


def new_key() -> str:
    return secrets.token_hex(8)


@dataclass
class Shot:
    """A place is an index into `photo.cards`, and stays that card's for good."""

    photo: ScannedPhoto
    key: str = field(default_factory=new_key)
    at: int = field(default_factory=lambda: int(time.time()))
    album: int | None = None
    shown: bool = True  # until it is put away
    sorting: bool = False
    recount: bool = False
    due: int = 0  # 1 while it waits to be read, or read again, and 1 more for each try
    change: int | None = None  # the one that added its sure cards
    links: list[Link] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    read_late: dict[int, int] = field(default_factory=dict)  # place → the change that taught it
    scene_places: list[int] = field(default_factory=list)  # once it has been read again
    choice: Choice | None = None
    # The rest follows the history: it goes with an undo, and comes back with a redo.
    taken_back: bool = False
    counts: dict[int, int] = field(default_factory=dict)  # place → the card that it counted as
    unproven: dict[int, Triple] = field(default_factory=dict)
    apart: bool = False  # The user says that its cards are other copies, whatever `links` says.

    @property
    def name(self) -> str:
        return self.photo.name

    @property
    def status(self) -> PhotoStatus:
        return PhotoStatus.READ if self.apart else self.photo.status

    @property
    def numbers(self) -> dict[int, int]:
        """Each place's card as counted or else as read, for sure or not."""
        cards = enumerate(self.photo.cards)
        real = {at: c.number for at, c in cards if c.number and c.verdict is not Verdict.STAND_IN}
        return real | self.counts

    @property
    def sure(self) -> dict[int, int]:
        """Those of `numbers` that are in no doubt."""
        return {
            at: number
            for at, number in self.numbers.items()
            if at in self.counts or self.photo.cards[at].verdict is Verdict.SURE
        }

    @property
    def may_hold_more(self) -> bool:
        """Whether the scanner, knowing the set better, might read more of it."""
        cards = self.photo.cards
        unread = not cards or bool(self.read_late) or not all(card.is_read for card in cards)
        return unread and self.status in (PhotoStatus.READ, PhotoStatus.NO_CARDS)

    @property
    def wants_lesson(self) -> bool:
        """Whether so little of it is read that the set, and not the photo, may be the cause."""
        cards = enumerate(self.photo.cards)
        read = sum(c.is_read or c.doubt in _LEGIBLE or at in self.counts for at, c in cards)
        return self.may_hold_more and 2 * read < max(1, len(self.photo.cards))
