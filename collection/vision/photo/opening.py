"""Opens a photo, whatever its format, the way a viewer would show it."""

import io
import math
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from collection.vision import errors

Pixels = NDArray[np.uint8]
# A larger photo is halved until it fits: a phone's lens resolves no more than this.
WORKING_PIXELS = 25_000_000
# OpenCV cannot warp a picture past 32,767 pixels, and the spotter may enlarge one.
LONGEST_SIDE = 20_000
# Colour serves outlines and pictures only, and needs far less detail than the print.
COLOUR_SIDE = 960
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF"]
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")
_BRANDS = (b"WEBP", b"heic", b"heix", b"mif1")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# What Pillow's decoders raise on a broken file.
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_one_giant_at_a_time = threading.Lock()


class _LenientPillow:
    """Lifts Pillow's size limit and mutes its warnings, for as long as any photo is being opened.

    Both settings are the whole process's, so the first thread in sets them and the last restores.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._restore = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._restore.enter_context(warnings.catch_warnings())
                self._restore.callback(setattr, Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)
                warnings.filterwarnings("ignore", module=r"PIL\.")
                # Pillow refuses only twice this number: `_open` applies the real limit.
                Image.MAX_IMAGE_PIXELS = errors.MAX_PHOTO_PIXELS

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._restore.close()


_lenient_pillow = _LenientPillow()


@dataclass(frozen=True)
class Photo:
    grey: Pixels
    colour: Pixels  # RGB, and smaller
    size: tuple[int, int]  # as a viewer shows it, which may be larger than `grey`

    def mirrored(self) -> "Photo":
        return Photo(self.grey[:, ::-1].copy(), self.colour[:, ::-1].copy(), self.size)


def open_photo(source: Path | bytes) -> Photo:
    with _stream(source) as stream, _lenient_pillow:
        try:
            return _decode(stream)
        except MemoryError:
            raise errors.PhotoOutOfMemory from None
        except Image.DecompressionBombError:
            raise errors.PhotoTooLarge from None
        except UnidentifiedImageError:
            known = has_photo_signature(_head(stream))
            raise (errors.PhotoDamaged if known else errors.NotAPhoto) from None
        except _BROKEN:
            raise errors.PhotoDamaged from None


def has_photo_signature(head: bytes) -> bool:
    return head.startswith(_SIGNATURES) or head[8:12] in _BRANDS


@contextmanager
def _stream(source: Path | bytes) -> Iterator[BinaryIO]:
    with io.BytesIO(source) if isinstance(source, bytes) else _open_file(source) as stream:
        weight = stream.seek(0, io.SEEK_END)
        if weight == 0:
            raise errors.PhotoEmpty
        if weight > errors.MAX_PHOTO_BYTES:
            raise errors.PhotoTooHeavy
        yield stream


def _open_file(path: Path) -> BinaryIO:
    try:
        if path.exists() and not path.is_file():  # A pipe or a device might never end.
            raise errors.NotAPhoto
        return path.open("rb")
    except PermissionError:
        raise errors.PhotoNotAllowed from None
    except (OSError, ValueError):
        raise errors.PhotoMissing from None


def _head(stream: BinaryIO) -> bytes:
    stream.seek(0)
    return stream.read(12)


def _open(stream: BinaryIO) -> Image.Image:
    formats = _boxed_formats() if _head(stream)[4:8] == b"ftyp" else _FORMATS
    image = Image.open(stream, formats=formats)
    if image.width * image.height > errors.MAX_PHOTO_PIXELS:
        raise errors.PhotoTooLarge
    return image


@cache
def _boxed_formats() -> list[str]:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.init()
    return [name for name in ("HEIF", "AVIF") if name in Image.OPEN]


def _decode(stream: BinaryIO) -> Photo:
    image = _open(stream)
    shrink = 1
    while image.width * image.height > WORKING_PIXELS * shrink**2:
        shrink *= 2
    with _one_giant_at_a_time if shrink > 1 else nullcontext():
        size = image.size
        if image.format in ("JPEG", "MPO"):
            # Two partial decodings cost less than a whole one, in time and in memory.
            grey = _drafted(image, "L", shrink)
            colour = _drafted(_open(stream), "RGB", max(1, max(size) // COLOUR_SIDE))
        else:
            image.load()  # This turns a TIFF upright.
            size = image.size
            colour = _flattened(image, shrink)
            grey = colour.convert("L")
        colour = colour.reduce(max(1, max(colour.size) // COLOUR_SIDE))
    if max(grey.size) > LONGEST_SIDE:
        grey = grey.reduce(math.ceil(max(grey.size) / LONGEST_SIDE))
    orientation = _orientation(image)
    if orientation in _TURNS:
        grey, colour = grey.transpose(_TURNS[orientation]), colour.transpose(_TURNS[orientation])
    return Photo(np.asarray(grey), np.asarray(colour), size[::-1] if orientation > 4 else size)


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except _BROKEN:  # Damaged notes do not spoil the picture.
        return 1
    return orientation if isinstance(orientation, int) and orientation in _TURNS else 1


def _drafted(jpeg: Image.Image, mode: str, shrink: int) -> Image.Image:
    jpeg.draft(mode, (max(1, jpeg.width // shrink), max(1, jpeg.height // shrink)))
    jpeg.load()
    return jpeg if jpeg.mode == mode else jpeg.convert(mode)


def _flattened(image: Image.Image, shrink: int) -> Image.Image:
    """As 8-bit RGB on white."""
    if image.mode.startswith(("I", "F")):
        image = _eight_bits(image, shrink)
    elif image.has_transparency_data:
        layer = (image if image.mode == "RGBA" else image.convert("RGBA")).reduce(shrink)
        image = Image.new("RGB", layer.size, "white")
        image.paste(layer, mask=layer)
    else:
        image = (image if image.mode in ("RGB", "L") else image.convert("RGB")).reduce(shrink)
    return image.convert("RGB")


def _eight_bits(deep: Image.Image, shrink: int) -> Image.Image:
    """Deep greys scaled to 8 bits, from 10, 12, 16 or 0 to 1. Pillow would clip them to white."""
    values = np.nan_to_num(np.asarray(deep)[::shrink, ::shrink].astype(np.float32)).clip(0)
    return Image.fromarray((values / (values.max() or 1) * 255).astype(np.uint8))
