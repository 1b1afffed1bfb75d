"""The photos of each invented set: a close-up to name, and five ways of showing the heap."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from benchmarks.scenes import camera, tables
from benchmarks.scenes.artwork import hue
from benchmarks.scenes.designed.cards import Style, apart, draw_card, random_style, varied
from benchmarks.scenes.designed.supplies import TEXTURES, TYPEFACES, photograph_of, typeface
from benchmarks.scenes.pen import Pen
from benchmarks.scenes.scene import Truth, arrange
from benchmarks.scenes.splits import RUNS, cache_folder

SETS_IN_A_SPLIT, OF_WHICH_APART = 20, 4
VARIED_SETS = 16
# The number of each split's first set. Raise that of `fresh` once it has been used for mending.
FIRST_SET = {"tuning": 0, "held-out": 0, "fresh": 100}
SKIN = (205, 150, 125)


@dataclass(frozen=True)
class Kind:
    photos: int  # of each set
    cards: tuple[int, int]
    size: tuple[int, int] = (4000, 3000)
    defocus: tuple[float, float] = (0.9, 1.6)
    quality: int = 88


KINDS = {
    "close-up": Kind(1, (1, 1)),
    "table": Kind(2, (10, 20)),
    "binder": Kind(1, (9, 9)),
    "messenger": Kind(2, (9, 9), (1600, 1200), (0.55, 0.75), quality=70),
    "lamp": Kind(2, (9, 9), defocus=(1.3, 2)),
    "webcam": Kind(4, (1, 1), (1280, 720), (0.7, 1.4), quality=80),
    "heap": Kind(1, (12, 16)),  # The cards overlap, and cover some numbers.
    "speed": Kind(12, (10, 20)),
}
HEAPS = ["table", "binder", "messenger", "lamp", "webcam"]
VARIED_HEAPS = ["table", "heap", "webcam"]


@dataclass(frozen=True)
class Shot:
    path: Path
    kind: str
    cards: list[Truth]
    colours: list[str]


def styles(split: str) -> list[Style]:
    faces = TYPEFACES[split]
    sets = [
        random_style(f"{split} set {FIRST_SET[split] + at}", typeface(*faces[at % len(faces)]))
        for at in range(SETS_IN_A_SPLIT)
    ]
    return sets[:-OF_WHICH_APART] + [apart(style) for style in sets[-OF_WHICH_APART:]]


def varied_styles(split: str) -> list[Style]:
    faces = TYPEFACES[split]
    return [
        varied(
            random_style(
                f"{split} varied {FIRST_SET[split] + at}",
                typeface(*faces[at * 3 % 11 % len(faces)]),
            ),
            at,
        )
        for at in range(VARIED_SETS)
    ]


def shots(style: Style, kinds: list[str], most: int = 1000) -> Iterator[Shot]:
    """Rendered once, and kept on disk."""
    folder = cache_folder("designed", style.seed.replace(" ", "-"))
    for kind in kinds:
        for index in range(min(most, KINDS[kind].photos)):
            path, notes = folder / f"{kind}-{index}.jpg", folder / f"{kind}-{index}.json"
            if not notes.exists():
                photo, truths = photograph(style, kind, f"{style.seed} {kind} {index}")
                Image.fromarray(photo).save(path, quality=KINDS[kind].quality)
                notes.write_text(json.dumps([asdict(truth) for truth in truths]))
            cards = [Truth(**card) for card in json.loads(notes.read_text())]
            yield Shot(path, kind, cards, [style.colour_of(card.number) for card in cards])


def photograph(style: Style, kind: str, seed: str) -> tuple[np.ndarray, list[Truth]]:
    """An RGB photo. Every uncovered number counts as readable, however poor the light."""
    rng, size = Random(seed), KINDS[kind].size
    numbers = [rng.randint(1, 72) for _ in range(rng.randint(*KINDS[kind].cards))]
    width, height = style.size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    places = _places(rng, kind, len(numbers), style.size)
    points = np.concatenate([camera.project(place, corners) for place in places])
    view = _viewpoint(rng, kind, points)
    quads = [camera.project(view @ place, corners) for place in places]
    scale = math.sqrt(np.mean([cv2.contourArea(np.float32(q)) for q in quads]) / width / height)
    photo, truths = _backdrop(rng, kind, size), []
    for at, (number, place, quad) in enumerate(zip(numbers, places, quads, strict=True)):
        family = RUNS[(number - 1) // 3]
        pen = draw_card(style, number, family, min(max(1.25 * scale, 8), 20))
        _lay(photo, pen, view @ place, scale)
        if cover := {"binder": _sleeve, "webcam": _thumb}.get(kind):
            _lay(photo, cover(style, rng), view @ place @ camera.placing(-20, -20, 0), 0)
        mark = np.float32(camera.project(view @ place, pen.marks[0].corners))
        shared = (cv2.intersectConvexConvex(mark, np.float32(q))[0] for q in quads[at + 1 :])
        covered = "covered" if kind == "heap" and any(area > 0 for area in shared) else None
        centre = mark.mean(axis=0).tolist()
        small = style.family_height * scale
        truths.append(Truth(number, list(family), quad.round(1).tolist(), centre, small, covered))
    return camera.expose(photo, _exposure(rng, kind), rng), truths


def _places(rng: Random, kind: str, count: int, size: tuple[float, float]) -> list[np.ndarray]:
    if kind == "binder":
        return _three_by_three(rng, size, apart=5, slip=0.6)
    if kind == "heap":
        return arrange(rng, count, size, "overlap")
    places = arrange(
        rng, count, size, rng.choice(["rows", "rows", "rows", "touching", "scattered"])
    )
    if kind in ("messenger", "lamp"):
        places = _three_by_three(rng, size, apart=rng.uniform(8, 20), slip=rng.uniform(1, 3))
    middle = camera.placing(size[0] / 2, size[1] / 2, 0)
    turned = middle @ camera.placing(0, 0, 180) @ np.linalg.inv(middle)
    return [place @ turned if count > 1 and rng.random() < 0.12 else place for place in places]


def _three_by_three(
    rng: Random, size: tuple[float, float], apart: float, slip: float
) -> list[np.ndarray]:
    spots = [(at % 3 * (size[0] + apart), at // 3 * (size[1] + apart)) for at in range(9)]
    return [camera.placing(x + rng.gauss(0, slip), y, rng.gauss(0, 1.5 * slip)) for x, y in spots]


def _viewpoint(rng: Random, kind: str, points: np.ndarray) -> np.ndarray:
    size = KINDS[kind].size
    if kind != "webcam":
        back = rng.uniform(0.85, 1)
        view = camera.viewpoint(rng, points, size, 0.15)
        return _about(size, 0, 0, rng.gauss(0, 6 if len(points) == 4 else 0), back) @ view
    lean = np.eye(3)
    lean[2, :2] = rng.gauss(0, 0.001), rng.gauss(0, 0.001)
    zoom = rng.uniform(0.5, 0.8) * size[1] / np.ptp(points, axis=0).max()
    centred = camera.placing(size[0] / 2, size[1] / 2, 0) @ lean
    return _about(size, rng.gauss(0, 120), rng.gauss(0, 15), rng.gauss(0, 8), zoom) @ centred


def _about(size: tuple[int, int], x: float, y: float, degrees: float, zoom: float) -> np.ndarray:
    """Turns and zooms about the middle of the photo, then shifts."""
    moved = camera.placing(size[0] / 2 + x, size[1] / 2 + y, degrees)
    return moved @ np.diag([zoom, zoom, 1]) @ camera.placing(-size[0] / 2, -size[1] / 2, 0)


def _backdrop(rng: Random, kind: str, size: tuple[int, int]) -> np.ndarray:
    if kind == "webcam":
        room = np.asarray(photograph_of(rng.choice(["astronaut.png", "coffee.png"])))
        return cv2.resize(cv2.GaussianBlur(room, (0, 0), 2), size)
    if kind == "binder" or rng.random() < 0.5:
        surface = (tables.plain if kind == "binder" else rng.choice(tables.SURFACES))(rng, 3)
        return cv2.resize(surface[:1050], size)
    tint = np.array(hue(rng.random(), rng.uniform(0.1, 0.45), rng.uniform(0.4, 0.8)))
    texture = np.asarray(photograph_of(rng.choice(TEXTURES)))[:384] / 255
    return cv2.resize(np.uint8(np.clip((0.45 + texture) * tint, 0, 255)), size)


def _overlay(style: Style) -> Pen:
    """A clear sheet that reaches 20 millimetres past the card on each side."""
    return Pen(Image.new("RGBA", [round(4 * (side + 40)) for side in style.size]), 4)


def _sleeve(style: Style, rng: Random) -> Pen:
    pen, (width, height) = _overlay(style), style.size
    pen.box((18, 18, width + 22, height + 22), (255, 255, 255, 14), 0, (255, 255, 255, 110))
    x = rng.uniform(20, width + 20)
    pen.line([(x, 20), (x + rng.gauss(0, 12), height + 20)], (255, 255, 255, 45), rng.uniform(1, 5))
    return pen


def _thumb(style: Style, rng: Random) -> Pen:
    """It holds the edge that is farthest from the number."""
    pen, (width, height) = _overlay(style), style.size
    x, y = 20 + width * (0.03 if style.across else 0.97), 20 + height * rng.uniform(0.45, 0.6)
    pen.box((x - 11, y - 8, x + 11, y + 8), SKIN, 7)
    return pen


def _lay(photo: np.ndarray, pen: Pen, to_photo: np.ndarray, scale: float) -> None:
    from_pixels = np.diag([1 / pen.scale, 1 / pen.scale, 1])
    camera.lay(photo, np.asarray(pen.image), to_photo @ from_pixels, lift=0.3 * scale)


def _exposure(rng: Random, kind: str) -> camera.Exposure:
    usual = camera.random_exposure(rng, KINDS[kind].size, set())
    usual = replace(usual, defocus=rng.uniform(*KINDS[kind].defocus), glare=usual.glare * 1.5)
    if kind != "lamp":
        return usual
    lamp = np.float32([1, rng.uniform(0.78, 0.9), rng.uniform(0.5, 0.72)]) * rng.uniform(0.4, 0.6)
    shake = rng.uniform(5, 10) * 1j ** rng.uniform(0, 4)
    shaken = (shake.real, shake.imag)
    return replace(usual, light=usual.light * lamp, shake=shaken, noise=rng.uniform(3, 5))
