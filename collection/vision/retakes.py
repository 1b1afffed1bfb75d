"""Recognising a photo that was scanned before, or a second photo of the same table."""

import json
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image

from collection.core.files import shipped_path
from collection.vision.digits.inputs import Floats
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad
from collection.vision.photo.opening import Pixels
from collection.vision.results import Sighting, Verdict

SIDE = 48
# Recompression moves a cell by a few grey levels; moving the phone or one card, by dozens.
LARGEST_DIFFERENCE = 14
_VERSION = b"familles-scene 1"
THUMBNAIL = 192
_LOOK = 10
# The correlation of two sights of one card, when a number cannot say.
_SAME_LOOK = 0.8
# In widths of a card: how far a card may seem to have moved, at first and once the view is fitted.
_ROUGHLY, _CLOSELY = 0.45, 0.16
_MOST_SEEDS, _FITS = 8, 3
# What is round a single card must correlate this well, unless it is plainer than this.
_SAME_TABLE, _PLAIN_TABLE = 0.5, 2.5


def fingerprint(colour: Pixels) -> bytes:
    """A tiny grey copy: too coarse to show anything, fine enough to tell two shots apart."""
    grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).tobytes()


def look_alike(one: bytes, other: bytes) -> bool:
    first, second = (
        np.frombuffer(each, np.uint8).reshape(SIDE, SIDE).astype(np.int16) for each in (one, other)
    )
    # A change of colour profile shifts all the greys a little.
    differences = (first - np.rot90(second, turns) for turns in range(4))
    return any(np.ptp(difference) <= 2 * LARGEST_DIFFERENCE for difference in differences)


def example_photos() -> list[Path]:
    return sorted(shipped_path("scans").glob("*.jpg"))


def is_example(mark: bytes) -> bool:
    """Whether it looks like an example photo, whose copy is no more evidence than it is."""
    return any(look_alike(mark, example) for example in _example_fingerprints())


@cache
def _example_fingerprints() -> list[bytes]:
    marks = []
    for path in example_photos():
        with Image.open(path) as image:
            image.draft("RGB", (image.width // 4, image.height // 4))
            marks.append(fingerprint(np.asarray(image)))
    return marks


@dataclass(frozen=True, eq=False)
class _Scene:
    outlines: Floats
    numbers: list[int | None]
    picture: MatLike

    @cached_property
    def looks(self) -> Floats:
        """Each card as a few coloured cells, with the light taken out."""
        square = quads.as_quad([(0, 0), (1, 0), (1, 1), (0, 1)]) * (2 * _LOOK + 4) - 2.5
        maps = [cv2.getPerspectiveTransform(quad, square) for quad in self.outlines]
        flats = [cv2.warpPerspective(self.picture, each, (2 * _LOOK,) * 2) for each in maps]
        cells = np.array([cv2.pyrDown(flat) for flat in flats], np.float32)
        cells -= cells.mean(axis=(1, 2), keepdims=True)
        return np.asarray(cells / np.sqrt((cells**2).sum(axis=(1, 2, 3), keepdims=True) + 1))


def describe(colour: MatLike, size: tuple[int, int], cards: tuple[Sighting, ...]) -> bytes:
    """What `same_cards` needs of a photo. The cards' quads are in pixels of `size`."""
    if not cards:
        return b""
    zoom = THUMBNAIL / max(size)
    shape = [max(1, round(side * zoom)) for side in size]
    small = cv2.resize(colour, shape, interpolation=cv2.INTER_AREA)
    facts = [[(np.array(card.quad) * zoom).round(1).tolist(), _sure_number(card)] for card in cards]
    jpeg = cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    return b"\n".join([_VERSION, json.dumps(facts).encode(), jpeg])


@lru_cache(maxsize=4096)  # A scan is replayed for each of its questions.
def same_cards(scene: bytes, earlier: bytes) -> dict[int, int]:
    """The index in the earlier photo of each card that it showed too. Empty for another table."""
    new, old = _decoded(scene), _decoded(earlier)
    if new is None or old is None:
        return {}
    turned = np.array([np.rot90(new.looks, turn, (1, 2)) for turn in range(4)])
    likeness = np.einsum("tnyxc,oyxc->tno", turned, old.looks)
    same = likeness.max(axis=0) > _SAME_LOOK
    other = np.zeros_like(same)
    for (at, one), (to, two) in product(enumerate(new.numbers), enumerate(old.numbers)):
        if one and two:
            same[at, to], other[at, to] = one == two, one != two
    best: dict[int, int] = {}
    seeds = sorted(np.argwhere(same).tolist(), key=lambda pair: -likeness[:, *pair].max())
    for at, to in seeds[:_MOST_SEEDS]:
        start = np.roll(new.outlines[at], -int(likeness[:, at, to].argmax()), axis=0)
        view, pairs = _fitted(new, old, start, to)
        agreed, denied = (sum(bool(each[pair]) for pair in pairs.items()) for each in (same, other))
        views = view, cv2.getPerspectiveTransform(start, old.outlines[to])
        if agreed == 1 and not (len(pairs) > 2 or any(_same_table(new, old, v) for v in views)):
            continue
        if agreed > 2 * denied and 3 * agreed >= len(pairs) and len(pairs) > len(best):
            best = {one: two for one, two in pairs.items() if not other[one, two]}
    return best


def _sure_number(card: Sighting) -> int | None:
    return card.number if card.verdict is Verdict.SURE else None


@lru_cache(maxsize=128)
def _decoded(stored: bytes) -> _Scene | None:
    try:
        version, line, jpeg = stored.split(b"\n", 2)
        corners, numbers = zip(*json.loads(line), strict=True)
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
    except (ValueError, TypeError, cv2.error):
        return None
    if version != _VERSION or picture is None:
        return None
    return _Scene(np.array([quads.as_quad(quad) for quad in corners]), list(numbers), picture)


def _fitted(new: _Scene, old: _Scene, start: Quad, to: int) -> tuple[MatLike, dict[int, int]]:
    """The change of view that takes one card onto another, and the cards that then coincide."""
    width = min(quads.size(old.outlines[to]))
    view = _view(start, old.outlines[to])
    for reach in (_ROUGHLY,) * _FITS:
        pairs = _coinciding(new, old, view, reach * width)
        if len(pairs) < 2:
            break
        starts = [np.roll(new.outlines[at], turn, axis=0) for at, (_, turn) in pairs.items()]
        view = _view(np.vstack(starts), np.vstack([old.outlines[to] for to, _ in pairs.values()]))
    return view, {at: to for at, (to, _) in _coinciding(new, old, view, _CLOSELY * width).items()}


def _view(starts: Floats, ends: Floats) -> MatLike:
    """The change of view between corners. One card's are too close to tell the perspective."""
    if len(starts) > 4 and (view := cv2.findHomography(starts, ends)[0]) is not None:
        return view
    affine = np.linalg.lstsq(np.c_[starts, np.ones(len(starts))], ends, rcond=None)[0].T
    return np.vstack([affine, [0, 0, 1]])


def _coinciding(
    new: _Scene, old: _Scene, view: MatLike, reach: float
) -> dict[int, tuple[int, int]]:
    """For each card that falls on an earlier one: which, and by how many corners it is turned."""
    moved = cv2.perspectiveTransform(new.outlines, view)
    turned = np.array([np.roll(moved, turn, axis=1) for turn in range(4)])
    gaps = np.linalg.norm(turned[:, :, None] - old.outlines, axis=-1).mean(axis=-1)
    least = gaps.min(axis=0)
    return {
        at: (to, int(gaps[:, at, to].argmin()))
        for at, to in enumerate(least.argmin(axis=1).tolist())
        if least[at, to] < reach and least[:, to].argmin() == at
    }


def _same_table(new: _Scene, old: _Scene, view: MatLike) -> bool:
    size = old.picture.shape[1::-1]
    shown = cv2.warpPerspective(np.full(new.picture.shape[:2], 255, np.uint8), view, size)
    for outline in old.outlines:
        cv2.fillConvexPoly(shown, outline.round().astype(np.int32), (0,))
    table = cv2.erode(shown, np.ones((15, 15), np.uint8)) == 255
    if not table.any():
        return True
    moved = cv2.warpPerspective(new.picture, view, size, borderMode=cv2.BORDER_REPLICATE)
    one, two = (_grain(picture)[table] for picture in (moved, old.picture))
    plain = max(one.std(), two.std()) < _PLAIN_TABLE
    return bool(plain or (one * two).mean() > _SAME_TABLE * one.std() * two.std())


def _grain(picture: MatLike) -> Floats:
    """What is left of a table without its light and its finest detail."""
    grey = cv2.transform(picture.astype(np.float32), np.full((1, 3), 1 / 3))
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1.5) - cv2.GaussianBlur(grey, (0, 0), 5))
