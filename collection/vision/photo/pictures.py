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
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad
from collection.vision.photo.opening import Photo
from collection.vision.results import ScannedPhoto, Sighting, Verdict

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


class Label(NamedTuple):
    text: str
    colour: str  # as #rrggbb


def straighten(picture: MatLike, quad: Quad, long_side: int = CARD_SIDE) -> MatLike:
    """What is inside the quad, seen from straight above."""
    wide, tall = quads.size(quad)
    zoom = long_side / max(wide, tall, 1)
    # Sampling at the photo's own detail, then averaging, keeps fine print from shimmering.
    extra = int(np.clip(1 / zoom, 1, 4))
    width, height = max(1, round(wide * zoom)), max(1, round(tall * zoom))
    corners = quads.as_quad([(0, 0), (width, 0), (width, height), (0, height)]) * extra
    flat = cv2.warpPerspective(
        picture,
        cv2.getPerspectiveTransform(quad, corners),
        (width * extra, height * extra),
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(flat, (width, height), interpolation=cv2.INTER_AREA)


def cut_out(photo: Photo, quad: Quad, long_side: int = CARD_SIDE) -> bytes:
    """A JPEG of one card; `quad` is in pixels of `photo.grey`."""
    small = quad * (photo.colour.shape[1] / photo.grey.shape[1])
    colour = straighten(photo.colour, quads.as_quad(small), long_side // 4)
    return _jpeg(_coloured(straighten(photo.grey, quad, long_side), colour))


def preview(photo: Photo) -> bytes:
    zoom = min(1, PREVIEW_SIDE / max(photo.grey.shape))
    size = [max(1, round(side * zoom)) for side in photo.grey.shape[::-1]]
    grey = cv2.resize(photo.grey, size, interpolation=cv2.INTER_AREA)
    return _jpeg(_coloured(grey, photo.colour))


def annotated(photo: ScannedPhoto, labels: Mapping[int, Label] | None = None) -> bytes | None:
    """The preview as a JPEG, with cards outlined: those that have a label, or all by verdict."""
    if photo.preview is None:
        return None
    if labels is None:
        labels = dict(enumerate(map(_verdict_label, photo.cards)))
    picture = Image.open(io.BytesIO(photo.preview)).convert("RGB")
    draw, zoom = ImageDraw.Draw(picture), picture.width / photo.size[0]
    outlines = {at: quads.as_quad(np.array(photo.cards[at].quad) * zoom) for at in labels}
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
    room = min(quads.size(quad))
    length = max(map(_font(_LARGEST_TYPE).getlength, label.text.split("\n"))) / _LARGEST_TYPE
    size = round(np.clip(room * min(0.24, 0.8 / max(length, 1)), _SMALLEST_TYPE, _LARGEST_TYPE))
    x, y = quad.mean(axis=0).tolist()
    left, top, right, bottom = draw.textbbox((x, y), label.text, _font(size), "mm")
    pad = size // 4
    draw.rectangle((left - pad, top - pad, right + pad, bottom + pad), label.colour)
    ink = Colour("", "", "", label.colour).ink
    draw.text((x, y), label.text, ink, _font(size), "mm", align="center")


def _font(size: int) -> ImageFont.FreeTypeFont:
    """A typeface with accents, which Pillow's own lacks."""
    return ImageFont.truetype(str(files("reportlab") / "fonts" / "VeraBd.ttf"), size)


def _coloured(grey: MatLike, colour: MatLike) -> MatLike:
    """The detail of the one with the hues of the other, as BGR."""
    hues = cv2.resize(cv2.cvtColor(colour, cv2.COLOR_RGB2YCrCb), grey.shape[::-1])
    return cv2.cvtColor(cv2.insertChannel(grey, hues, 0), cv2.COLOR_YCrCb2BGR)


def _jpeg(picture: MatLike) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def colour_rows(jpeg: bytes, width: int) -> list[list[list[int]]]:
    """A small picture as rows of red, green and blue, for a terminal. The rows come in pairs."""
    picture = _decoded(jpeg)
    height = 2 * max(1, round(width * picture.shape[0] / picture.shape[1] / 2))
    small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    rows: list[list[list[int]]] = small[..., ::-1].tolist()
    return rows


def _decoded(jpeg: bytes) -> MatLike:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    return picture
