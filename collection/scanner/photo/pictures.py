"""Pictures made from a photo: one card cut out, and the whole with its cards outlined."""

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.cards.scan.sightings import ScannedPhoto, Sighting, Verdict
from collection.scanner.outlines import quads
from collection.scanner.outlines.quads import Quad
from collection.scanner.photo.opening import Photo

CARD_SIDE = 400
PREVIEW_SIDE = 2000

# Blue, green, red. Each verdict also has its own label, for those who see no colours.
_COLOURS = {
    Verdict.SURE: (90, 220, 60),
    Verdict.DOUBTFUL: (0, 190, 255),
    Verdict.UNREADABLE: (110, 110, 255),
    Verdict.STAND_IN: (255, 200, 130),
}
_FONT = cv2.FONT_HERSHEY_DUPLEX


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


def annotated(photo: ScannedPhoto) -> bytes | None:
    """The preview as a JPEG, with each card outlined and numbered."""
    if photo.preview is None:
        return None
    picture = _decoded(photo.preview)
    zoom = picture.shape[1] / photo.size[0]
    outlines = [(card, quads.as_quad(np.array(card.quad) * zoom)) for card in photo.cards]
    line = max(2, max(picture.shape) // 350)
    for card, quad in outlines:
        for colour, width in (((0, 0, 0), line + 4), (_COLOURS[card.verdict], line)):
            cv2.polylines(
                picture, [quad.round().astype(np.int32)], True, colour, width, cv2.LINE_AA
            )
    for card, quad in outlines:
        _label(picture, card, quad)
    return _jpeg(picture)


def _label(picture: MatLike, card: Sighting, quad: Quad) -> None:
    forms = {Verdict.SURE: "{}", Verdict.DOUBTFUL: "{}?", Verdict.STAND_IN: "({})"}
    text = forms.get(card.verdict, "?").format(card.number or "")
    scale = float(np.clip(min(quads.size(quad)) / 130, 0.7, 4))
    weight = round(scale * 2)
    (wide, tall), _ = cv2.getTextSize(text, _FONT, scale, weight)
    left, bottom = (quad.mean(axis=0) + np.array([-wide, tall]) / 2).astype(int).tolist()
    pad = tall // 3
    corners = (left - pad, bottom - tall - pad), (left + wide + pad, bottom + pad)
    cv2.rectangle(picture, *corners, _COLOURS[card.verdict], cv2.FILLED)
    cv2.putText(picture, text, (left, bottom), _FONT, scale, (0, 0, 0), weight, cv2.LINE_AA)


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
