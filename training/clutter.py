"""Backgrounds that stand for artwork, cloth and card edges."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from collection.vision.pyramid import Pixels
from training.sources import debian_package

WALLPAPERS = ("mate-backgrounds", "lomiri-wallpapers-16.04")
CUT_OUTS = "tuxpaint-stamps-default"
# Folders of cut-outs that hold no alphabet, coin or road sign.
SUBJECTS = ("animals", "clothes", "food", "hobbies", "household", "space", "vehicles")


@dataclass(frozen=True)
class Photographs:
    scenes: list[Pixels]
    things: list[Pixels]  # Two channels: grey and opacity.


def load_photographs(work: Path) -> Photographs:
    scenes = [
        _shrunk(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), 900)
        for package in WALLPAPERS
        for path in sorted(debian_package(package, work).rglob("*.jpg"))
        if not path.is_symlink()
    ]
    stamps = debian_package(CUT_OUTS, work) / "usr/share/tuxpaint/stamps"
    things = [
        _shrunk(np.array(Image.open(path).convert("RGBA").convert("LA")), 400)
        for subject in SUBJECTS
        for path in sorted((stamps / subject).rglob("*.png"))
    ]
    return Photographs(scenes, things)


def _shrunk(picture: Pixels, longest: int) -> Pixels:
    scale = longest / max(picture.shape)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def background(size: int, photographs: Photographs, rng: Random) -> Pixels:
    photographic = rng.random() < 0.5
    page = _scene(size, photographs, rng) if photographic else _clouds(size, rng)
    for _ in range(rng.randint(0, 4)):
        side = rng.randint(size // 6, size // 2)
        x, y = rng.randrange(size - side), rng.randrange(size - side)
        page[y : y + side, x : x + side] = rng.choice([_clouds, _cloth, _cloth])(side, rng)
    for _ in range(rng.choice([8, 20, 40]) if photographic else 0):
        _paste(page, rng.choice(photographs.things), rng)
    for _ in range(rng.choice([5, 20] if photographic else [5, 20, 50, 120])):
        _scribble(page, rng)
    return page


def _scene(size: int, photographs: Photographs, rng: Random) -> Pixels:
    scene = rng.choice(photographs.scenes)
    centre = rng.randrange(scene.shape[1]), rng.randrange(scene.shape[0])
    turn = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), rng.uniform(0.6, 1.6))
    return cv2.warpAffine(scene, turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def _paste(page: Pixels, thing: Pixels, rng: Random) -> None:
    side = rng.randint(90, 330)
    thing = np.rot90(cv2.resize(thing, (side, side)), rng.randrange(4))
    x, y = rng.randrange(len(page) - side), rng.randrange(len(page) - side)
    area, opacity = page[y : y + side, x : x + side], thing[..., 1] * np.float32(1 / 255)
    area[:] = cv2.blendLinear(thing[..., 0], area, opacity, 1 - opacity)


def _clouds(size: int, rng: Random) -> Pixels:
    noise = np.random.default_rng(rng.getrandbits(32))
    cells = rng.choice([2, 4, 10, 30, 80]), rng.choice([2, 4, 10, 30, 80])
    coarse = noise.normal(rng.uniform(30, 225), rng.choice([3, 10, 25, 45]), cells)
    return cv2.resize(coarse.clip(0, 255).astype(np.uint8), (size, size), None, 0, 0, 2)


def _cloth(size: int, rng: Random) -> Pixels:
    period = rng.randint(8, 70)
    tile = np.full((period, period), rng.randrange(256), np.uint8)
    shade, width, middle = rng.randrange(256), rng.randint(1, period // 2), period // 2
    pattern = rng.choice(["stripes", "checks", "dots", "rings", "motif"])
    if pattern in ("stripes", "checks"):
        tile[:width] = shade
    if pattern == "checks":
        tile[:, :width] = tile[:, :width] // 2 + shade // 2
    if pattern in ("dots", "rings"):
        cv2.circle(tile, (middle, middle), width, shade, -1 if pattern == "dots" else 2)
    if pattern == "motif":
        corners = np.array([[rng.randrange(period) for _ in "xy"] for _ in range(5)])
        cv2.fillPoly(tile, [corners], shade, cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D((0, 0), rng.choice([0, rng.uniform(0, 180)]), 1)
    return cv2.warpAffine(tile, turn, (size, size), borderMode=cv2.BORDER_WRAP)


def _scribble(page: Pixels, rng: Random) -> None:
    x, y = rng.randrange(len(page)), rng.randrange(len(page))
    reach = rng.choice([6, 12, 25, 60, 160])
    width, height = rng.randint(2, reach), rng.randint(2, reach)
    shade, stroke = rng.randrange(256), rng.choice([-1, -1, 1, 2, 3, 5])
    shape = rng.choice(["box", "oval", "disc", "polygon", "path", "stars"])
    if shape == "box":
        cv2.rectangle(page, (x, y), (x + 2 * width, y + 2 * height), shade, stroke)
    elif shape == "oval":
        arc = rng.choice([360, rng.uniform(90, 300)])
        cv2.ellipse(page, (x, y), (width, height), rng.uniform(0, 360), 0, arc, shade, stroke)
    elif shape == "disc":
        cv2.circle(page, (x, y), width, shade, stroke)
    elif shape == "stars":
        for _ in range(20):
            at = x + rng.randint(-90, 90), y + rng.randint(-90, 90)
            cv2.circle(page, at, rng.randint(1, 3), shade, -1)
    else:
        corners = np.array(
            [
                (x + rng.randint(-reach, reach), y + rng.randint(-reach, reach))
                for _ in range(rng.randint(2, 6))
            ]
        )
        if shape == "polygon":
            cv2.fillPoly(page, [corners], shade)
        else:
            cv2.polylines(page, [corners], False, shade, abs(stroke))
