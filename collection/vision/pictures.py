"""Pictures made from a photo: one card cut out, and the whole with its cards outlined."""

import io
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageDraw, ImageFont

from collection.core.colours import Colour
from collection.vision import geometry
from collection.vision.geometry import Quad
from collection.vision.photos import Photo
from collection.vision.pyramid import Pixels, Pyramid
from collection.vision.results import Hindrance, ScannedPhoto, Sighting, Verdict

CARD_SIDE = 400
PREVIEW_SIDE = 2000
_SMALLEST_TYPE, _LARGEST_TYPE = 14, 120
# Each verdict has its own text too, for those who see no colours.
_VERDICT_LABELS = {
    Verdict.SURE: ("{}", "#3cdc5a"),
    Verdict.DOUBTFUL: ("{}?", "#ffbe00"),
    Verdict.UNREADABLE: ("?", "#ff6e6e"),
    Verdict.STAND_IN: ("({})", "#82c8ff"),
}
# A card's number is seldom read when it is fewer pixels high than this.
_SMALLEST_DIGITS = 12
# The steepest edge of a sharp card climbs at least this share of its contrast in one pixel.
_SOFTEST_EDGE = 0.3


class Label(NamedTuple):
    text: str
    colour: str  # as #rrggbb


def _straighten(pyramid: Pyramid, quad: Quad, long_side: int) -> Pixels:
    wide, tall = geometry.size(quad)
    zoom = long_side / max(wide, tall, 1)
    return pyramid.straighten(quad, (max(1, round(wide * zoom)), max(1, round(tall * zoom))))


def cut_out(photo: Photo, quad: Quad, long_side: int = CARD_SIDE) -> bytes:
    """Return a JPEG of one card; `quad` is in pixels of `photo.grey`."""
    colour = _straighten(photo.colours, quad, long_side // 4)
    return _jpeg(_coloured(_straighten(photo.greys, quad, long_side), colour))


def preview(photo: Photo) -> bytes:
    zoom = min(1, PREVIEW_SIDE / max(photo.grey.shape))
    size = [max(1, round(side * zoom)) for side in photo.grey.shape[::-1]]
    grey = cv2.resize(photo.grey, size, interpolation=cv2.INTER_AREA)
    return _jpeg(_coloured(grey, photo.colour))


def annotated(photo: ScannedPhoto, labels: Mapping[int, Label] | None = None) -> bytes | None:
    """Return the preview with cards outlined: those that have a label, or all by verdict."""
    if photo.preview is None:
        return None
    if labels is None:
        labels = dict(enumerate(map(_verdict_label, photo.cards)))
    picture = Image.open(io.BytesIO(photo.preview)).convert("RGB")
    draw, zoom = ImageDraw.Draw(picture), picture.width / photo.size[0]
    outlines = {at: geometry.as_quad(np.array(photo.cards[at].quad) * zoom) for at in labels}
    line = max(2, max(picture.size) // 350)
    for at, quad in outlines.items():
        path = [(x, y) for x, y in quad[[0, 1, 2, 3, 0, 1]].tolist()]
        draw.line(path, "black", line + 4, joint="curve")
        draw.line(path, labels[at].colour, line, joint="curve")
    for at, quad in outlines.items():
        _write(draw, labels[at], quad)
    return _jpeg(np.asarray(picture)[..., ::-1])


def _verdict_label(card: Sighting) -> Label:
    form, colour = _VERDICT_LABELS[card.verdict]
    return Label(form.format(card.number or ""), colour)


def _write(draw: ImageDraw.ImageDraw, label: Label, quad: Quad) -> None:
    """Write the label on a plate in the middle of the card, and no wider than it."""
    room = min(geometry.size(quad))
    length = max(map(_font(_LARGEST_TYPE).getlength, label.text.split("\n"))) / _LARGEST_TYPE
    size = round(np.clip(room * min(0.24, 0.8 / max(length, 1)), _SMALLEST_TYPE, _LARGEST_TYPE))
    x, y = quad.mean(axis=0).tolist()
    left, top, right, bottom = draw.textbbox((x, y), label.text, _font(size), "mm")
    pad = size // 4
    draw.rectangle((left - pad, top - pad, right + pad, bottom + pad), label.colour)
    ink = Colour("", "", "", label.colour).ink
    draw.text((x, y), label.text, ink, _font(size), "mm", align="center")


def _font(size: int) -> ImageFont.FreeTypeFont:
    """Return a typeface with accents, which Pillow's own lacks."""
    return ImageFont.truetype(str(files("reportlab") / "fonts" / "VeraBd.ttf"), size)


def _coloured(grey: MatLike, colour: MatLike) -> MatLike:
    """Return the detail of the first with the hues of the second, as BGR."""
    hues = cv2.resize(cv2.cvtColor(colour, cv2.COLOR_RGB2YCrCb), grey.shape[::-1])
    return cv2.cvtColor(cv2.insertChannel(grey, hues, 0), cv2.COLOR_YCrCb2BGR)


def _jpeg(picture: MatLike) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def colour_rows(jpeg: bytes, width: int) -> list[list[list[int]]]:
    """Return a small picture as an even number of rows of RGB values, for a terminal."""
    picture = _decoded(jpeg)
    height = 2 * max(1, round(width * picture.shape[0] / picture.shape[1] / 2))
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    rows: list[list[list[int]]] = small[..., ::-1].tolist()
    return rows


def _decoded(jpeg: bytes) -> MatLike:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    return picture


def photo_fault(greys: Pyramid, quad: Quad, digit_pixels: float) -> Hindrance | None:
    """Return what is wrong with the photo of this card, if anything, so that the advice fits."""
    if digit_pixels < _SMALLEST_DIGITS:
        return Hindrance.SMALL
    length = min(300, round(max(geometry.size(quad))))
    card = _straighten(greys, quad, length)
    darkest, lightest = np.percentile(card, [1, 99.5])
    if lightest < 70:
        return Hindrance.DARK
    # Glare leaves a patch with no dark ink in it, which fades out as white paper does not.
    floor = cv2.erode(card, np.ones((length // 10 + 1,) * 2, np.uint8))
    washed_out, halo = (floor > 215).mean(), ((floor > 140) & (floor < 200)).mean()
    if 0.01 < washed_out < 2 * halo or darkest > 130:
        return Hindrance.GLARE
    steps = cv2.morphologyEx(card, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    blurred = np.percentile(steps, 99.5) < _SOFTEST_EDGE * (lightest - darkest)
    return Hindrance.BLUR if blurred else None
