"""A design says where a set prints its numbers. It is learnt from samples, which are single cards.

A stored sample is the line `familles-sample 1`, a line of JSON, and a JPEG of the straightened
card. It holds only what was seen, so that later versions can still learn from it.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.vision import looks
from collection.vision.digits import Number
from collection.vision.geometry import Frame, Place, Pose, Quad, within
from collection.vision.groups import LARGER, Layout
from collection.vision.looks import Look
from collection.vision.photos import Photo

# With this many cards known, one more teaches next to nothing.
WELL_KNOWN = 6
_MOST_DESIGNS, _MOST_SAMPLES = 4, 24
# How much a slanting view changes a card's proportions.
_ASPECT_TOLERANCE = 1.3
_VERSION = b"familles-sample 1"


class Basis(StrEnum):
    """Why a sample's number is taken for the card's own."""

    GUESS = "guess"  # Its group could be something else, such as a family with no number.
    READ = "read"
    NAMED = "named"


@dataclass(frozen=True, eq=False)
class Sample:
    design: str
    number: int
    aspect: float  # the card's width over its height
    place: Place  # of its own number
    family: tuple[Place, ...]  # empty if it was not seen
    picture: MatLike | None  # RGB, stretched to a square; None if the card's edges were not found
    repeats: tuple[Place, ...] = ()  # where else its number is printed, but for the family
    firm: bool = False  # Nothing else on the card could be its number.
    basis: Basis = Basis.READ

    @property
    def places(self) -> tuple[Place, ...]:
        return self.place, *self.repeats

    @cached_property
    def look(self) -> Look:
        assert self.picture is not None
        return looks.look_of(self.picture, self.place, self.aspect)

    def agrees_with(self, other: "Sample") -> bool:
        """Return True if both cards have the same shape, and their number at the same place."""
        shaped = within(self.aspect, other.aspect, _ASPECT_TOLERANCE)
        return shaped and any(a.is_near(b, self.aspect) for a in self.places for b in other.places)


def sample_of(
    photo: Photo,
    outline: Quad | None,
    design: str,
    number: int,
    pose: Pose,
    family: Sequence[Number],
) -> Sample:
    """Return what a card teaches. With no outline, a square round its number stands in for one."""
    frame = Frame(pose.box(-1 - 1j, 1 + 1j) if outline is None else outline)
    picture = None if outline is None else looks.card_picture(photo, frame)
    places = tuple(frame.place(member.pose) for member in family)
    return Sample(design, number, frame.aspect, frame.place(pose), places, picture)


def encode(sample: Sample) -> bytes | None:
    """Return the bytes to store once the card is sure or confirmed, if its edges were found."""
    if sample.picture is None:
        return None
    facts = {
        "design": sample.design,
        "number": sample.number,
        "aspect": round(sample.aspect, 4),
        "head": _rounded(sample.place),
        "repeats": [_rounded(place) for place in sample.repeats],
        "members": [_rounded(place) for place in sample.family],
        "firm": sample.firm,
        "basis": sample.basis,
    }
    jpeg = cv2.imencode(".jpg", sample.picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return b"\n".join([_VERSION, json.dumps(facts).encode(), jpeg.tobytes()])


def _rounded(place: Place) -> Place:
    return Place(round(place.x, 4), round(place.y, 4), round(place.height, 4), place.turned)


@lru_cache(maxsize=256)
def _decode(stored: bytes) -> Sample | None:
    try:
        version, line, jpeg = stored.split(b"\n", 2)
        facts = json.loads(line)
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        if version != _VERSION or picture is None or picture.shape[:2] != (looks.SIDE,) * 2:
            return None
        return Sample(
            facts.get("design", ""),
            facts["number"],
            facts["aspect"],
            Place(*facts["head"]),
            tuple(Place(*place) for place in facts["members"]),
            picture,
            tuple(Place(*place) for place in facts["repeats"]),
            facts["firm"],
            Basis(facts.get("basis", Basis.READ)),
        )
    except (ValueError, KeyError, TypeError, cv2.error):
        return None


@lru_cache(maxsize=4)
def decode(stored: tuple[bytes, ...]) -> dict[bytes, Sample]:
    """Return the samples, less any that is damaged or of a later version.

    One that names no design joins the first such sample that it agrees with.
    """
    samples: dict[bytes, Sample] = {}
    unnamed: list[Sample] = []
    for data in stored:
        if (sample := _decode(data)) and not sample.design:
            design = next((each.design for each in unnamed if sample.agrees_with(each)), None)
            unnamed.append(sample := replace(sample, design=design or design_id(data)))
        if sample:
            samples[data] = sample
    return samples


def design_id(seed: bytes) -> str:
    return f"{zlib.crc32(seed):08x}"


@dataclass(frozen=True, eq=False)
class Design:
    """What most of its samples show, so that one bad outline or answer cannot spoil it."""

    samples: tuple[Sample, ...]

    @property
    def id(self) -> str:
        return self.samples[0].design

    @cached_property
    def numbers(self) -> set[int]:
        """Return the different cards that show it."""
        return {sample.number for sample in self.samples}

    @cached_property
    def models(self) -> list[Sample]:
        """Return the largest set of samples that agree, preferring those with a picture."""
        pool = [sample for sample in self.samples if sample.picture is not None] or self.samples
        return max(([o for o in pool if each.agrees_with(o)] for each in pool), key=_count)

    @property
    def well_known(self) -> bool:
        return _count(self.models) >= WELL_KNOWN

    @property
    def has_edges(self) -> bool:
        """Return True if the card's shape is known, and not only how its numbers stand."""
        return self.models[0].picture is not None

    @cached_property
    def aspect(self) -> float:
        return median(sample.aspect for sample in self.models)

    @cached_property
    def place(self) -> Place:
        """Return the place of the card's number: the largest, if it is printed several times."""
        return max(self._places, key=lambda place: (not place.turned, place.height))

    @cached_property
    def repeats(self) -> list[Place]:
        return [place for place in self._places if place is not self.place]

    @cached_property
    def _places(self) -> list[Place]:
        """Return where most cards print their number. A score equals it on one card only."""
        left = [place for sample in self.models for place in sample.places]
        kept: list[Place] = []
        while left:
            near = max(([o for o in left if p.is_near(o, self.aspect)] for p in left), key=len)
            lead = 2 * len(near) - len(self.models)
            # In a tie, a large print that one card's reading overlooked is safer kept.
            if not kept or lead > 0 or (lead == 0 and near[0].height > LARGER * kept[0].height):
                kept.append(_median_place(near))
            left = [place for place in left if place not in near]
        return kept

    @cached_property
    def family(self) -> list[Place]:
        """Return where most cards print their family's numbers. There may be none."""
        families = [sample.family for sample in self._family_models]
        # Two may be three with one unread, so a quarter of the cards are enough to show three.
        counts = sorted(map(len, families))
        count = counts[len(counts) * 3 // 4] if counts else 0
        whole = [family for family in families if len(family) == count]
        return [_median_place(places) for places in zip(*whole, strict=True)]

    @cached_property
    def _family_models(self) -> list[Sample]:
        """Return the samples that agree on the family. On an odd card, scores pass for one."""

        def meet(one: Sample, other: Sample) -> bool:
            first = one.family[0].flat(self.aspect)
            return any(abs(first.locate(p.flat(self.aspect).centre)) < 3 for p in other.family)

        shown = [sample for sample in self.models if sample.family]
        return max(([o for o in shown if meet(e, o)] for e in shown), key=_count, default=[])

    @cached_property
    def layout(self) -> Layout | None:
        family = [place.flat(self.aspect) for place in self.family]
        return Layout.of(self.place.flat(self.aspect), family) if family else None

    @cached_property
    def others_only(self) -> bool:
        """Return True if a card is known to leave its own number out of its family."""
        return len(self.family) == 2 and _count(self._family_models) > 1

    @cached_property
    def look(self) -> Look | None:
        different = {each.number: each for each in self.models if each.picture is not None}
        return _mean_look(tuple(different.values())[:WELL_KNOWN]) if different else None

    def describes(self, other: "Design") -> bool:
        """Return True if the other's cards would pass for this design's.

        A look that was learnt from one card may have taken its sky for the banner, so a set is
        better known from either side.
        """
        if not (self.look and other.look and self.layout and other.layout):
            return False
        same = self.models[0].agrees_with(other.models[0]) and self.layout.matches(other.layout)
        likenesses = (looks.likeness(self.look, cells) for cells in other.look.cards)
        return same and median(likenesses) > self.look.alike

    def fits(self, frame: Frame) -> bool:
        return self.has_edges and within(frame.aspect, self.aspect, _ASPECT_TOLERANCE)

    def shows(self, frame: Frame, number: Pose) -> bool:
        """Return True if a card in this frame would have that number for its own."""
        return self.fits(frame) and number.stands_at(frame.pose(self.place))


_design = lru_cache(maxsize=32)(Design)


@lru_cache(maxsize=16)
def _mean_look(samples: tuple[Sample, ...]) -> Look:
    return looks.mean_look([sample.look for sample in samples])


def designs_of(samples: Iterable[Sample]) -> list[Design]:
    """Return the designs that these samples show, the best attested first."""
    by_id: dict[str, list[Sample]] = {}
    for sample in samples:
        by_id.setdefault(sample.design, []).append(sample)
    # Of two that tie, the newer comes first.
    found = [_design(tuple(each[-_MOST_SAMPLES:])) for each in reversed(by_id.values())]
    found.sort(key=_rank, reverse=True)
    return [each for each in found if not any(_outvotes(o, each) for o in found)][:_MOST_DESIGNS]


def _count(samples: Sequence[Sample]) -> int:
    return len({sample.number for sample in samples})


def _rank(design: Design) -> tuple[bool, int]:
    """Return a design's rank. A number with its family says more than any count of answers."""
    return bool(design.family), len(design.numbers)


def _outvotes(rival: Design, design: Design) -> bool:
    """Return True if the rival overrules a design that no family bears out.

    Two places for the number on one kind of card cannot both be right. A tie drops both.
    """
    picture = design.models[0].picture
    if rival is design or design.family or _rank(rival) < _rank(design):
        return False
    if rival.look is None or picture is None or rival.models[0].agrees_with(design.models[0]):
        return False
    shaped = within(rival.aspect, design.aspect, _ASPECT_TOLERANCE)
    return shaped and looks.likeness(rival.look, looks.cells_of(picture)) > looks.ALIKE


def _median_place(places: Sequence[Place]) -> Place:
    x, y, height, _ = (median(values) for values in zip(*places, strict=True))
    return Place(x, y, height, places[0].turned)
