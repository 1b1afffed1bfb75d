"""What was seen in a photo, as plain facts that every layer can use."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from collection.core.catalog import Triple
from collection.vision.errors import PhotoError


class Verdict(StrEnum):
    SURE = "sure"
    DOUBTFUL = "doubtful"
    UNREADABLE = "unreadable"
    STAND_IN = "stand_in"


class Doubt(StrEnum):
    UNCLEAR = "unclear"  # the print was not read well enough
    CONTRADICTS = "contradicts"  # its family overlaps a confirmed one, or another in the scan
    TWIN = "twin"  # it may be the other end of a card that is already counted
    RETAKE = "retake"  # an earlier photo may show this very copy
    UNLIKE = "unlike"  # it is read clearly, but does not look like the known set
    NEW_DESIGN = "new_design"  # where its design prints the card's number is only a guess
    NOT_ADDED = "not_added"  # it is read, and waits for a yes: it was taken back, or read late


class Hindrance(StrEnum):
    """The likeliest reason why a card was not read."""

    SMALL = "small"
    GLARE = "glare"
    DARK = "dark"
    BLUR = "blur"
    HIDDEN = "hidden"
    UNKNOWN_DESIGN = "unknown_design"  # the photo is good: naming a card would teach its design


class PhotoStatus(StrEnum):
    ARRIVED = "arrived"  # and not read yet
    READ = "read"
    ALREADY_SCANNED = "already_scanned"
    NO_CARDS = "no_cards"
    FAILED = "failed"


@dataclass(frozen=True)
class Sighting:
    """One card. `quad` runs clockwise from its top left, in pixels of the photo as it is shown."""

    verdict: Verdict
    quad: tuple[tuple[int, int], ...]
    number: int | None = None
    family: Triple | None = None
    centre: tuple[float, float] | None = None  # of its own number
    doubt: Doubt | None = None
    hindrance: Hindrance | None = None
    picture: bytes | None = field(default=None, repr=False)  # JPEG of the card, upright
    whole: bool = True  # False where the quad and the picture hold only the numbers
    close_up: bytes | None = field(default=None, repr=False)  # JPEG of its number, when in doubt
    colour: str | None = None  # its banner's, as a key of `COLOURS`; None where that is not clear
    # What it teaches of the set, if `number` is right. To be kept once it is sure or confirmed.
    sample: bytes | None = field(default=None, repr=False)
    design: str | None = None  # the id of the design that read it, which `sample` holds too
    rule: str | None = field(default=None, compare=False)  # what kept it from being sure

    def design_contradicted_by(self, number: int) -> bool:
        """Return True if the user's number shows that the design reads the wrong place.

        Correcting print that was unclear says nothing about the design.
        """
        read_clearly = self.number is not None and self.doubt is not Doubt.UNCLEAR
        return self.design is not None and read_clearly and number != self.number

    @property
    def is_read(self) -> bool:
        settled = self.verdict in (Verdict.SURE, Verdict.STAND_IN)
        return settled or self.doubt in (Doubt.RETAKE, Doubt.NOT_ADDED)

    @property
    def middle(self) -> tuple[float, float]:
        across, down = zip(*self.quad, strict=True)
        return sum(across) / len(across), sum(down) / len(down)

    def covers(self, other: "Sighting") -> bool:
        """Return True if the other's middle is within the box round this card."""
        axes = zip(zip(*self.quad, strict=True), other.middle, strict=True)
        return all(min(box) <= middle <= max(box) for box, middle in axes)

    def is_same_print(self, other: "Sighting") -> bool:
        """Return True if two readings of one photo have their number at the same place."""
        if not (self.centre and other.centre):
            return False
        return math.dist(self.centre, other.centre) < math.dist(*self.quad[::2]) / 20

    def scaled(self, zoom: float) -> "Sighting":
        quad = tuple((round(x * zoom), round(y * zoom)) for x, y in self.quad)
        centre = self.centre and (self.centre[0] * zoom, self.centre[1] * zoom)
        return replace(self, quad=quad, centre=centre)

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "verdict": self.verdict.value,
            "family": self.family and list(self.family),
            "quad": [list(corner) for corner in self.quad],
            "colour": self.colour,
            **({"doubt": self.doubt.value} if self.doubt else {}),
            **({"hindrance": self.hindrance.value} if self.hindrance else {}),
        }


@dataclass(frozen=True)
class ScannedPhoto:
    name: str
    status: PhotoStatus
    cards: tuple[Sighting, ...] = ()
    size: tuple[int, int] = (0, 0)
    error: PhotoError | None = None
    earlier: str | None = None  # the photo that this one repeats, or may be a retake of
    example: bool = False
    fingerprint: bytes = field(default=b"", repr=False)
    preview: bytes | None = field(default=None, repr=False)  # JPEG, with nothing drawn on it
    scene: bytes = field(default=b"", repr=False)  # a thumbnail, which tells a retake
    mirrored: bool = False  # it was read as in a mirror; `quad` is still where the photo shows it

    def to_json(self) -> dict[str, object]:
        cards = [card.to_json() for card in self.cards]
        earlier = {"earlier": self.earlier} if self.earlier else {}
        return {"path": self.name, "status": self.status.value, "cards": cards, **earlier}

    @property
    def counted(self) -> list[Sighting]:
        """Return the cards that this photo adds to the album."""
        return self.having(Verdict.SURE) if self.status is PhotoStatus.READ else []

    def having(self, verdict: Verdict) -> list[Sighting]:
        return [card for card in self.cards if card.verdict is verdict]


class Taught(StrEnum):
    """What came of naming a card."""

    LEARNT = "learnt"
    NOT_ON_CARD = "not_on_card"  # that number was not seen on it
    OTHER_NUMBER = "other_number"  # the number is on it, but its own is another
    NO_OUTLINE = "no_outline"  # the number was seen, but not the card's edges
    NOT_OF_THE_SET = "not_of_the_set"  # an example photo or a stand-in


@dataclass(frozen=True)
class Teaching:
    """A photo whose first card is the named one: sure, and with a sample if it was `LEARNT`."""

    photo: ScannedPhoto
    result: Taught
    # Where the number is, as shares of the photo's width and height, if a tap should choose.
    places: tuple[tuple[float, float], ...] = ()
    own_number: int | None = None  # what the card reads as, where that is not the named number
