"""Find photo files, and open them the way a viewer would show them."""

import glob
import io
import math
import os
import re
import struct
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from collection.vision import errors
from collection.vision.errors import NoPhotoInFolder, PhotoError, PhotoNotAllowed
from collection.vision.pyramid import Pixels as Pixels
from collection.vision.pyramid import Pyramid

# A larger photo is halved until it fits: a phone's lens resolves no more than this.
WORKING_PIXELS = 25_000_000
# OpenCV cannot warp a picture past 32,767 pixels, and the spotter may enlarge one.
LONGEST_SIDE = 20_000
# Colour serves outlines and pictures only, and needs far less detail than the print.
COLOUR_SIDE = 960
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF"]
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")
_BRANDS = (b"WEBP", b"heic", b"heix", b"mif1")
# What Pillow's decoders raise on a broken file.
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_one_giant_at_a_time = threading.Lock()
# Ends the name of a picture made by `--annotate`, whose cards are counted already.
ANNOTATED = ".annotated.jpg"
_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".heic", ".heif", ".avif"}

# Pillow refuses only twice this many pixels, so `_open` applies the real limit.
Image.MAX_IMAGE_PIXELS = errors.MAX_PHOTO_PIXELS
# It warns of damaged metadata, which does not spoil the picture.
warnings.filterwarnings("ignore", module=r"PIL\.")


def find_photos(typed: Iterable[Path]) -> dict[Path, PhotoError | None]:
    """Return each photo once, in order. A folder that gives no photo comes with the reason."""
    found: dict[str, tuple[Path, PhotoError | None]] = {}
    for given in typed:
        for path, error in _expanded(given):
            found.setdefault(os.path.realpath(path), (path, error))
    return dict(found.values())


def _expanded(given: Path) -> Iterator[tuple[Path, PhotoError | None]]:
    for path in [given] if os.path.lexists(given) else _matches(given) or [given]:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is refused)
            yield path, None
            continue
        try:
            photos = sorted(filter(_is_photo, path.iterdir()), key=_natural_order)
        except OSError:
            yield path, PhotoNotAllowed()
        else:
            yield from ((photo, None) for photo in photos)
            if not photos:
                yield path, NoPhotoInFolder()


def _matches(pattern: Path) -> list[Path]:
    """Return the files that a wildcard names.

    Windows leaves wildcards to the program. Brackets are common in names, so they stay plain.
    """
    plain = os.path.expanduser(pattern).replace("[", "[[]")  # noqa: PTH111 (never raises)
    return sorted(map(Path, glob.glob(plain)), key=_natural_order)  # noqa: PTH207 (may be absolute)


def _is_photo(path: Path) -> bool:
    """Return True if its content or its suffix is a photo's, so as to report a damaged one."""
    if path.name.startswith(".") or path.name.endswith(ANNOTATED) or not path.is_file():
        return False
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            return has_photo_signature(file.read(12))
    except OSError:
        return False


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).casefold())


@dataclass(frozen=True)
class Photo:
    grey: Pixels
    colour: Pixels  # RGB, and smaller
    size: tuple[int, int]  # as a viewer shows it, which may be larger than `grey`

    @cached_property
    def greys(self) -> Pyramid:
        return Pyramid(self.grey)

    @cached_property
    def colours(self) -> Pyramid:
        return Pyramid(self.colour, self.colour.shape[1] / self.grey.shape[1])

    def mirrored(self) -> "Photo":
        return Photo(self.grey[:, ::-1].copy(), self.colour[:, ::-1].copy(), self.size)


def open_photo(source: Path | bytes) -> Photo:
    with _stream(source) as stream:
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
    exif = Image.Exif()
    with suppress(*_BROKEN):  # Damaged metadata does not spoil the picture.
        exif[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    colour = _in_srgb(colour, image.info.get("icc_profile"))
    for each in (grey, colour):
        # The orientation alone, since Pillow writes the rest back and may fail to.
        each.getexif().clear()
        each.info = {}
        each.getexif().update(exif)
        ImageOps.exif_transpose(each, in_place=True)
    turned = exif.get(ExifTags.Base.Orientation) in range(5, 9)
    return Photo(np.asarray(grey), np.asarray(colour), size[::-1] if turned else size)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply the colour profile, such as an iPhone's Display P3, unless it is damaged or not RGB."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return picture


def _drafted(jpeg: Image.Image, mode: str, shrink: int) -> Image.Image:
    jpeg.draft(mode, (max(1, jpeg.width // shrink), max(1, jpeg.height // shrink)))
    jpeg.load()
    return jpeg if jpeg.mode == mode else jpeg.convert(mode)


def _flattened(image: Image.Image, shrink: int) -> Image.Image:
    """Return the picture as 8-bit RGB on white."""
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
    """Scale 10, 12 or 16 bits, or 0 to 1, to 8 bits. Pillow would clip them to white."""
    values = np.nan_to_num(np.asarray(deep)[::shrink, ::shrink].astype(np.float32)).clip(0)
    return Image.fromarray((values / (values.max() or 1) * 255).astype(np.uint8))
