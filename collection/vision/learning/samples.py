"""What one card teaches of its set, and the bytes that the store keeps of it.

Version 1 is the line `familles-sample 1`, a line of JSON, and a JPEG of the straightened card.
It holds what was seen and nothing derived from it, so that later versions can still learn from it.
"""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.vision.learning.frames import Place
from collection.vision.learning.looks import SIDE, Look, look_of

_VERSION = b"familles-sample 1"


@dataclass(frozen=True, eq=False)
class Sample:
    number: int
    aspect: float  # the card's width over its height
    head: Place  # of its own number
    repeats: tuple[Place, ...]  # where else that number is printed, but for the family
    members: tuple[Place, ...]  # of the family's numbers, if they were seen
    firm: bool  # Nothing else on the card could be its number.
    picture: MatLike  # RGB, stretched to a square

    @property
    def places(self) -> tuple[Place, ...]:
        return self.head, *self.repeats

    @cached_property
    def look(self) -> Look:
        return look_of(self.picture, self.head, self.aspect)


def encode(sample: Sample) -> bytes:
    facts = {
        "number": sample.number,
        "aspect": round(sample.aspect, 4),
        "head": _rounded(sample.head),
        "repeats": [_rounded(place) for place in sample.repeats],
        "members": [_rounded(place) for place in sample.members],
        "firm": sample.firm,
    }
    jpeg = cv2.imencode(".jpg", sample.picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    return b"\n".join([_VERSION, json.dumps(facts).encode(), jpeg.tobytes()])


@lru_cache(maxsize=256)
def decode(stored: bytes) -> Sample | None:
    """The sample, or None if it is damaged or of a later version."""
    try:
        version, line, jpeg = stored.split(b"\n", 2)
        facts = json.loads(line)
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        if version != _VERSION or picture is None or picture.shape[:2] != (SIDE, SIDE):
            return None
        repeats, members = (tuple(Place(*p) for p in facts[key]) for key in ("repeats", "members"))
        head = Place(*facts["head"])
        return Sample(
            facts["number"], facts["aspect"], head, repeats, members, facts["firm"], picture
        )
    except (ValueError, KeyError, TypeError, cv2.error):
        return None


def _rounded(place: Place) -> Place:
    return Place(round(place.x, 4), round(place.y, 4), round(place.height, 4), place.turned)
