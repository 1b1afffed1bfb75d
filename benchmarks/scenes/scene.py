"""Lays cards on a table, photographs them, and says which of them can be read."""

import math
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from benchmarks.scenes import camera, tables
from benchmarks.scenes.faces import draw_card
from benchmarks.scenes.numbers import Card
from benchmarks.scenes.pen import Mark, Pen

# A card is readable when each of its numbers is wholly in sight and within these bounds.
SMALLEST_DIGIT_PIXELS = 10
MOST_BLUR_PER_DIGIT_HEIGHT = 1 / 7
MOST_GLARE = 0.7


@dataclass(frozen=True)
class Scene:
    cards: list[Card]
    size: tuple[int, int] = (4000, 3000)
    arrangement: str = "rows"  # or touching, scattered, overlap
    troubles: set[str] = field(default_factory=set)  # of glare, blur, shadow, tilt
    clutter: int = 0
    cleared: bool = False  # The cards frame the photo, but are taken away before it is shot.


@dataclass(frozen=True)
class Truth:
    number: int
    family: list[int]
    quad: list[list[float]]
    centre: list[float]
    family_pixels: float
    hindrance: str | None


def photograph(scene: Scene, seed: str, shot: int = 0) -> tuple[np.ndarray, list[Truth]]:
    """An RGB photo. Another `shot` of one seed is a retake: the same table, the phone moved."""
    rng, hand = Random(seed), Random(f"{seed} shot {shot}")
    width, height = scene.cards[0].layout.size
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    places = arrange(rng, len(scene.cards), (width, height), scene.arrangement)
    points = np.concatenate([camera.project(place, corners) for place in places])
    view = camera.viewpoint(hand, points, scene.size, 0.4 if "tilt" in scene.troubles else 0.15)
    quads = [camera.project(view @ place, corners) for place in places]
    scale = math.sqrt(np.mean([cv2.contourArea(np.float32(q)) for q in quads]) / width / height)
    photo = _table(rng, view, points, scene.size)
    spread = 0.5 if scene.cleared else 1
    for _ in range(scene.clutter):
        thing = rng.choice(tables.CLUTTER)(rng, scene.cards[0].layout.face, min(scale, 12))
        x, y = points.mean(axis=0) + np.ptp(points, axis=0) * _round_the_edge(rng) * spread
        _lay(photo, thing, view @ camera.placing(x, y, rng.uniform(0, 360)), scale)
    exposure = camera.random_exposure(hand, scene.size, scene.troubles)
    if scene.cleared:
        return camera.expose(photo, exposure, hand), []
    truths = []
    for index, (card, place) in enumerate(zip(scene.cards, places, strict=True)):
        pen = draw_card(card, min(scale * 1.25, 20))
        _lay(photo, pen, view @ place, scale)
        marks = [_as_seen(mark, view @ place) for mark in pen.marks]
        hindrances = (_hindrance(mark, quads[index + 1 :], exposure, scene.size) for mark in marks)
        truths.append(_truth(card, quads[index], marks, next(filter(None, hindrances), None)))
    return camera.expose(photo, exposure, hand), truths


def arrange(rng: Random, count: int, size: tuple[float, float], how: str) -> list[np.ndarray]:
    width, height = size
    columns = max(1, round(math.sqrt(count * 1.3 * height / width)))
    apart, diagonal = rng.uniform(5, 14), math.hypot(width, height)
    step_x, step_y, slip, turn = {
        "rows": (width + apart, height + apart, 1.0, 2.0),
        "touching": (width + 0.3, height + 0.3, 0.2, 0.3),
        "scattered": (diagonal * 0.97, diagonal * 0.97, 2.0, 180),
        "overlap": (width * 0.98, height * 0.92, 6.0, rng.choice([8, 20, 180])),
    }[how]
    return [
        camera.placing(
            index % columns * step_x + rng.gauss(0, slip),
            index // columns * step_y + rng.gauss(0, slip),
            rng.gauss(0, turn),
        )
        @ camera.placing(-width / 2, -height / 2, 0)
        for index in range(count)
    ]


def _round_the_edge(rng: Random) -> np.ndarray:
    turn = rng.uniform(0, math.tau)
    return np.array([math.cos(turn), math.sin(turn)]) * 0.55


def _table(rng: Random, view: np.ndarray, points: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    scale = tables.SIDE / (np.ptp(points, axis=0).max() * 1.3 + 60)
    surface = rng.choice(tables.SURFACES)(rng, scale)
    to_table = camera.placing(*points.mean(axis=0), rng.choice([0, 90]) + rng.gauss(0, 12))
    to_table = to_table @ np.diag([1 / scale, 1 / scale, 1])
    to_table = to_table @ camera.placing(-tables.SIDE / 2, -tables.SIDE / 2, 0)
    to_half = np.diag([0.5, 0.5, 1]) @ view @ to_table
    half = (size[0] // 2, size[1] // 2)
    seen = cv2.warpPerspective(surface, to_half, half, borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(seen, size)


def _lay(photo: np.ndarray, pen: Pen, to_photo: np.ndarray, scale: float) -> None:
    from_pixels = np.diag([1 / pen.scale, 1 / pen.scale, 1])
    camera.lay(photo, np.asarray(pen.image), to_photo @ from_pixels, lift=0.5 * scale)


def _as_seen(mark: Mark, to_photo: np.ndarray) -> np.ndarray:
    return camera.project(to_photo, mark.corners)


def _digit_pixels(mark: np.ndarray) -> float:
    return float(np.linalg.norm(mark[3] - mark[0]))


def _hindrance(
    mark: np.ndarray, above: list[np.ndarray], exposure: camera.Exposure, size: tuple[int, int]
) -> str | None:
    if (mark < 0).any() or (mark >= size).any():
        return "out of frame"
    if any(cv2.intersectConvexConvex(np.float32(mark), np.float32(q))[0] > 0 for q in above):
        return "covered"
    if _digit_pixels(mark) < SMALLEST_DIGIT_PIXELS:
        return "small"
    if exposure.blur > _digit_pixels(mark) * MOST_BLUR_PER_DIGIT_HEIGHT:
        return "blur"
    return "glare" if exposure.glare_at(mark.mean(axis=0)) > MOST_GLARE else None


def _truth(card: Card, quad: np.ndarray, marks: list[np.ndarray], hindrance: str | None) -> Truth:
    return Truth(
        number=card.number,
        family=list(card.family),
        quad=quad.round(1).tolist(),
        centre=marks[0].mean(axis=0).round(1).tolist(),
        family_pixels=round(_digit_pixels(marks[-1]), 1),
        hindrance=hindrance,
    )
