"""Recognising a photo that was scanned before, or a second photo of the same table."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray
from PIL import Image

from collection.core.files import shipped_path
from collection.vision import geometry
from collection.vision.geometry import Quad
from collection.vision.photos import Pixels
from collection.vision.results import ScannedPhoto, Verdict

Floats = NDArray[np.float32]
_Corners = tuple[tuple[int, int], ...]

SIDE = 48  # of a fingerprint
THUMBNAIL_SIDE = 192
# Recompression moves a cell by a few grey levels; moving the phone or one card, by dozens.
LARGEST_DIFFERENCE = 14
# Cards are compared as grids of this many coloured cells a side.
_CELLS = 10
# Two cards that correlate this well may be one card, where their numbers cannot say.
_SAME_LOOK = 0.8
# In widths of a card: how far a card may seem to have moved, at first and once the view is fitted.
_ROUGHLY, _CLOSELY = 0.45, 0.16
_MOST_SEEDS, _FITS = 8, 3
# The order of a card's corners after each quarter turn.
_TURNS = np.array([np.roll(range(4), turn) for turn in range(4)])
# Two tables must correlate this well or, if they are plainer than this, be this close in colour.
_SAME_TABLE, _PLAIN_TABLE, _SAME_COLOUR = 0.5, 2.5, 50


def fingerprint(colour: Pixels) -> bytes:
    """Return a tiny grey copy: too coarse to show anything, fine enough to tell two shots apart."""
    grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).tobytes()


def look_alike(one: bytes, other: bytes) -> bool:
    """Return True if two fingerprints are of one photo, whichever way up."""
    if not one or not other:
        return False
    first, second = (
        np.frombuffer(each, np.uint8).reshape(SIDE, SIDE).astype(np.int16) for each in (one, other)
    )
    # A change of colour profile shifts all the greys a little.
    differences = (first - np.rot90(second, turns) for turns in range(4))
    return any(np.ptp(difference) <= 2 * LARGEST_DIFFERENCE for difference in differences)


def example_photos() -> list[Path]:
    return sorted(shipped_path("scans").glob("*.jpg"))


def is_example(mark: bytes) -> bool:
    """Return True for the fingerprint of an example photo, or of a copy of one."""
    return any(look_alike(mark, example) for example in _example_fingerprints())


@cache
def _example_fingerprints() -> list[bytes]:
    marks = []
    for path in example_photos():
        with Image.open(path) as image:
            image.draft("RGB", (image.width // 4, image.height // 4))
            marks.append(fingerprint(np.asarray(image)))
    return marks


def thumbnail(colour: MatLike) -> bytes:
    """Return the small JPEG that `same_cards` needs as a photo's `scene`."""
    zoom = THUMBNAIL_SIDE / max(colour.shape[:2])
    size = [max(1, round(side * zoom)) for side in colour.shape[1::-1]]
    small = cv2.resize(colour, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


@dataclass(frozen=True, eq=False)
class _Scene:
    outlines: Floats  # in pixels of `picture`
    numbers: list[int]  # 0 where a number is not sure
    picture: MatLike

    @cached_property
    def looks(self) -> Floats:
        """Return each card as a few coloured cells, with the light taken out."""
        square = geometry.as_quad([(0, 0), (1, 0), (1, 1), (0, 1)]) * (2 * _CELLS + 4) - 2.5
        maps = [cv2.getPerspectiveTransform(quad, square) for quad in self.outlines]
        flats = [cv2.warpPerspective(self.picture, each, (2 * _CELLS,) * 2) for each in maps]
        cells = np.array([cv2.pyrDown(flat) for flat in flats], np.float32)
        cells -= cells.mean(axis=(1, 2), keepdims=True)
        return np.asarray(cells / np.sqrt((cells**2).sum(axis=(1, 2, 3), keepdims=True) + 1))

    @cached_property
    def turned_looks(self) -> Floats:
        return np.array([np.rot90(self.looks, turn, (1, 2)) for turn in range(4)])


def same_cards(photo: ScannedPhoto, other: ScannedPhoto) -> dict[int, int]:
    """Map the index of each card that both photos show to its index in the other one.

    The cards must lie in the same places, from any angle. For another table the result is empty.
    """
    new, old = _scene(photo), _scene(other)
    if new is None or old is None:
        return {}
    likeness = np.einsum("tnyxc,oyxc->tno", new.turned_looks, old.looks)
    alike = likeness.max(axis=0) > _SAME_LOOK
    both_read = np.outer(new.numbers, old.numbers) > 0
    equal = both_read & np.equal.outer(new.numbers, old.numbers)
    same, differ = equal | (alike & ~both_read), both_read & ~equal
    best: dict[int, int] = {}
    seeds = sorted(np.argwhere(same).tolist(), key=lambda pair: -likeness[:, *pair].max())
    for at, to in seeds[:_MOST_SEEDS]:
        start = new.outlines[at, _TURNS[-likeness[:, at, to].argmax()]]
        view, pairs = _fitted(new, old, start, to, differ)
        agreed, numbers, denied = (
            sum(bool(each[pair]) for pair in pairs.items()) for each in (same, equal, differ)
        )
        if agreed <= 2 * denied or 3 * agreed < len(pairs) or len(pairs) <= len(best):
            continue
        # A card can be laid on its double, and a corner of one grid on a corner of another. So
        # few cards in common prove nothing, unless they are all of a photo or the table fits too.
        whole = len(pairs) == min(same.shape)
        views = view, cv2.getPerspectiveTransform(start, old.outlines[to])
        plausible = agreed > 1 or (whole and alike[at, to])
        proven = numbers > 2 or (whole and len(pairs) + numbers > 2)
        if proven or (plausible and any(_same_table(new, old, each) for each in views)):
            best = {one: two for one, two in pairs.items() if not differ[one, two]}
            if whole:
                break
    return best


def _scene(photo: ScannedPhoto) -> _Scene | None:
    cards = tuple((c.quad, (c.verdict is Verdict.SURE and c.number) or 0) for c in photo.cards)
    return _decoded(photo.scene, max(photo.size), cards) if photo.scene and cards else None


@lru_cache(maxsize=256)  # Each new photo is compared with all the album's earlier ones.
def _decoded(jpeg: bytes, side: int, cards: tuple[tuple[_Corners, int], ...]) -> _Scene | None:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        return None
    zoom = max(picture.shape[:2]) / side
    outlines = [geometry.as_quad(np.array(quad) * zoom) for quad, _number in cards]
    return _Scene(np.array(outlines), [number for _quad, number in cards], picture)


def _fitted(
    new: _Scene, old: _Scene, start: Quad, to: int, differ: NDArray[np.bool_]
) -> tuple[MatLike, dict[int, int]]:
    """Return the change of view that takes one card onto another, and the cards that coincide.

    None do where half of those that fall together `differ`, as on most different tables.
    """
    width = min(geometry.size(old.outlines[to]))
    view = _view(start, old.outlines[to])
    for _fit in range(_FITS):
        pairs = _coinciding(new, old, view, _ROUGHLY * width)
        if 2 * sum(differ[at, to] for at, (to, _) in pairs.items()) >= len(pairs):
            return view, {}
        if len(pairs) < 2:
            break
        starts = [new.outlines[at, _TURNS[turn]] for at, (_, turn) in pairs.items()]
        view = _view(np.vstack(starts), np.vstack([old.outlines[to] for to, _ in pairs.values()]))
    return view, {at: to for at, (to, _) in _coinciding(new, old, view, _CLOSELY * width).items()}


def _view(starts: Floats, ends: Floats) -> MatLike:
    """Return the change of view between corners. One card cannot tell the perspective."""
    if len(starts) > 4 and (view := cv2.findHomography(starts, ends)[0]) is not None:
        return view
    affine = np.linalg.lstsq(np.c_[starts, np.ones(len(starts))], ends, rcond=None)[0].T
    return np.vstack([affine, [0, 0, 1]])


def _coinciding(
    new: _Scene, old: _Scene, view: MatLike, reach: float
) -> dict[int, tuple[int, int]]:
    """Map each card that falls on an earlier one to that one, and to its turn in corners."""
    moved = cv2.perspectiveTransform(new.outlines, view)
    # The middles are no farther apart than the corners, and rule out most pairs.
    apart = moved.sum(axis=1)[:, None] - old.outlines.sum(axis=1)
    near, near_to = np.nonzero(np.hypot(apart[..., 0], apart[..., 1]) < 4 * reach)
    corners = moved[near][:, _TURNS] - old.outlines[near_to, None]
    gaps = np.linalg.norm(corners, axis=-1).mean(axis=-1)
    least = np.full(apart.shape[:2], np.inf)
    least[near, near_to] = gaps.min(axis=1)
    return {
        at: (to, turn)
        for at, to, turn in np.c_[near, near_to, gaps.argmin(axis=1)].tolist()
        if least[at, to] < reach and (least[at].argmin(), least[:, to].argmin()) == (to, at)
    }


def _same_table(new: _Scene, old: _Scene, view: MatLike) -> bool:
    size = old.picture.shape[1::-1]
    shown = cv2.warpPerspective(np.full(new.picture.shape[:2], 255, np.uint8), view, size)
    for outline in old.outlines:
        cv2.fillConvexPoly(shown, outline.round().astype(np.int32), (0,))
    table = cv2.erode(shown, np.ones((15, 15), np.uint8)) == 255
    if not table.any():
        return len(new.numbers) == len(old.numbers) == 1
    moved = cv2.warpPerspective(new.picture, view, size, borderMode=cv2.BORDER_REPLICATE)
    one, two = (_grain(picture)[table] for picture in (moved, old.picture))
    if max(one.std(), two.std()) < _PLAIN_TABLE:
        colours = [picture[table].mean(axis=0) for picture in (moved, old.picture)]
        return bool(np.abs(colours[0] - colours[1]).max() < _SAME_COLOUR)
    return bool((one * two).mean() > _SAME_TABLE * one.std() * two.std())


def _grain(picture: MatLike) -> Floats:
    """Return the picture without its lighting and its finest detail."""
    grey = cv2.transform(picture.astype(np.float32), np.full((1, 3), 1 / 3))
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1.5) - cv2.GaussianBlur(grey, (0, 0), 5))
