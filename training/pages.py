"""Pages of random lines over clutter. They are not card layouts, so no layout is learnt."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from collection.vision.pyramid import Pixels
from training.clutter import Photographs, background
from training.faces import DIGIT_HEIGHT, STRIP_HEIGHT, Face
from training.lines import MARGIN, Span, random_tokens, typeset

PAGE = 704
# How much likelier a display face is drawn than a text face: they print two lines in five.
DISPLAY_WEIGHT = 1.8
# The narrowest and widest 0, in digit heights. Two of the widest fill the reader's crop.
WIDTHS = (0.28, 1.45)


@dataclass(frozen=True)
class Mark:
    """A number on a page, or a decoy when `digits` is empty."""

    digits: str
    x: float
    y: float
    width: float
    height: float
    after_slash: bool


@dataclass(frozen=True)
class Page:
    picture: Pixels
    marks: list[Mark]


class Printer:
    def __init__(self, faces: list[Face], photographs: Photographs, rng: Random) -> None:
        self.faces = faces
        self.photographs = photographs
        self.rng = rng
        # A package of fifty weights should not drown one of two.
        sizes = Counter(face.package for face in faces)
        self.weights = np.cumsum(
            [sizes[face.package] ** -0.6 * DISPLAY_WEIGHT**face.is_display for face in faces]
        ).tolist()

    def page(self) -> Page:
        rng = self.rng
        page = Page(background(PAGE, self.photographs, rng), [])
        taken = np.zeros((PAGE, PAGE), bool)
        for _ in range(34):
            self._block(page, taken)
        return page

    def _block(self, page: Page, taken: np.ndarray) -> None:
        """Print one line, or a few stacked closely."""
        rng = self.rng
        x, y = rng.uniform(60, PAGE - 60), rng.uniform(20, PAGE - 40)
        height, leading = self._height(), rng.uniform(0.25, 1.0)
        for _ in range(rng.choice([1, 1, 2, 3, 4])):
            if not self._line(page, taken, x, y, height):
                return
            below = rng.choice([height, self._height()])
            y += (height + below) / 2 + leading * max(height, below) * 0.6 + 3
            height = below

    def _height(self) -> float:
        if self.rng.random() < 0.04:
            return self.rng.uniform(40, 90)
        return 14 * math.exp(self.rng.uniform(0, 0.95))

    def _line(self, page: Page, taken: np.ndarray, x: float, y: float, height: float) -> bool:
        rng = self.rng
        if y >= PAGE or taken[int(y), int(x)]:
            return False
        face = rng.choices(self.faces, cum_weights=self.weights)[0]
        strip, spans = typeset(random_tokens(rng), face, rng)
        rows = round(STRIP_HEIGHT * height / DIGIT_HEIGHT)
        height = rows * DIGIT_HEIGHT / STRIP_HEIGHT
        columns = round(strip.shape[1] * height / DIGIT_HEIGHT * _stretch(face, rng))
        left, top = int(min(max(x - columns / 2, 0), PAGE - columns)), round(y - rows / 2)
        if left < 0 or top < 0 or top + rows > PAGE:
            return False
        body = np.s_[top + rows // 5 : top + rows - rows // 5, left : left + columns]
        if taken[body].any():
            return False
        taken[body] = True
        stretch = columns / strip.shape[1]
        ink = cv2.resize(strip, (columns, rows), interpolation=cv2.INTER_AREA)
        area = page.picture[top : top + rows, left : left + columns]
        free_above = not taken[top : top + rows // 5, left : left + columns].any()
        free_below = not taken[top + rows - rows // 5 : top + rows, left : left + columns].any()
        if _paint(area, ink, spans, stretch, free_above and free_below, rng):
            taken[top : top + rows, left : left + columns] = True
        for span in spans:
            middle = left + (span.left + span.right) / 2 * stretch - 0.5
            width = (span.right - span.left) * stretch
            page.marks.append(
                Mark(span.digits, middle, top + (rows - 1) / 2, width, height, span.after_slash)
            )
        return True


def _stretch(face: Face, rng: Random) -> float:
    width = face.glyphs["0"].ink.shape[1] / DIGIT_HEIGHT
    stretch = math.exp(rng.uniform(-1, 1) * rng.choice([0.15, 0.15, 0.15, 0.45]))
    return min(max(width * stretch, WIDTHS[0]), WIDTHS[1]) / width


def _contrasting(shade: float, rng: Random) -> int:
    gap = rng.choice([50, 80, 110])
    return rng.choice([other for other in range(0, 256, 5) if abs(other - shade) >= gap])


def _blend(area: Pixels, ink: Pixels, shade: int) -> None:
    cover = ink * np.float32(1 / 255)
    area[:] = area + (np.float32(shade) - area) * cover


def _paint(
    area: Pixels, ink: Pixels, spans: list[Span], stretch: float, roomy: bool, rng: Random
) -> bool:
    """Print a line in a random style. True when the style fills the strip's whole height."""
    rows = len(area)
    style = rng.choices(["bare", "banner", "frames", "outline", "shadow"], [27, 34, 21, 11, 7])[0]
    mean, deviation = (value.item() for value in cv2.meanStdDev(area))
    if style == "frames" and roomy and _can_frame(spans):
        shade = _frames(area, spans, stretch, rng)
        _blend(area, ink, shade)
        return True
    if style == "outline":
        shade, reach = rng.choice([rng.randint(0, 60), rng.randint(180, 255)]), rng.randint(1, 2)
        pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * (reach + rows // 70) + 1,) * 2)
        _blend(area, cv2.dilate(ink, pen), 255 - shade)
    elif style in ("bare", "shadow") and deviation < 32:
        shade = _contrasting(mean, rng)
        if style == "shadow":
            _blend(area, np.roll(ink, 1 + rows // 40, axis=(0, 1)), _contrasting(shade, rng))
    else:
        paper = rng.randrange(256)
        inset = rng.randint(0, rows // 5) if roomy else rows // 5
        side = round(rng.uniform(0, 0.8) * MARGIN * stretch)
        banner = area[inset : rows - inset, side : area.shape[1] - side]
        _blend(banner, np.full_like(banner, rng.choice([255, 255, 215])), paper)
        shade = _contrasting(banner.mean(), rng)
    _blend(area, ink, shade)
    if style == "bare" and roomy and rng.random() < 0.15 and spans:
        span, row = rng.choice(spans), round(rows * 0.83)
        ends = (round(span.left * stretch), row), (round(span.right * stretch), row)
        cv2.line(area, *ends, shade, 1 + rows // 40)
    return False


def _can_frame(spans: list[Span]) -> bool:
    gaps = [after.left - before.right for before, after in pairwise(spans)]
    return all(span.digits for span in spans) and min(gaps, default=99) > 0.4 * DIGIT_HEIGHT


def _frames(area: Pixels, spans: list[Span], stretch: float, rng: Random) -> int:
    """Put each number in a box, a disc or a badge, and give the shade to print them in."""
    rows = len(area)
    paper = rng.randrange(256)
    shade = _contrasting(paper, rng)
    edge = rng.choice([None, shade, rng.randrange(256)])
    gaps = [after.left - before.right for before, after in pairwise(spans)]
    room = min(min(gaps, default=99) / 2, MARGIN - 2)
    disc = room > 13 and rng.random() < 0.55
    corners = rng.choice([5, 6, 6, 8]) if disc and room > 20 and rng.random() < 0.5 else 0
    padding = rng.uniform(12 if disc else 6, room)
    half_height = round(rows * rng.uniform(0.44 if disc else 0.34, 0.49))
    for span in spans:
        x, y = round((span.left + span.right) / 2 * stretch), rows // 2
        half_width = round(((span.right - span.left) / 2 + padding) * stretch)
        for colour, stroke in ((paper, -1), (edge, 1 + rows // 40)):
            if colour is None:
                continue
            if corners:
                turns = np.arange(corners) * math.tau / corners
                across = np.sin(turns) * 1.1 * max(half_width, 0.4 * rows)
                outline = np.column_stack([x + across, y - np.cos(turns) * 1.25 * half_height])
                cv2.drawContours(area, [outline.astype(np.int32)], 0, colour, stroke, cv2.LINE_AA)
            elif disc:
                axes = half_width, half_height
                cv2.ellipse(area, (x, y), axes, 0, 0, 360, colour, stroke, cv2.LINE_AA)
            else:
                box = (x - half_width, y - half_height), (x + half_width, y + half_height)
                cv2.rectangle(area, *box, colour, stroke)
    return shade


class Pile:
    """The latest pages printed: each is used a few times, then makes way for a new one."""

    def __init__(self, printer: Printer, size: int = 120) -> None:
        self.printer = printer
        self.pages = [printer.page() for _ in range(size)]

    def renew(self) -> None:
        self.pages = [*self.pages[1:], self.printer.page()]

    def pick(self, rng: Random) -> Page:
        return rng.choice(self.pages)
