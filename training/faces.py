"""Typefaces: Debian's text faces and Fontsource's display faces, with their glyphs rendered."""

import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from collection.vision.pyramid import Pixels
from training.sources import debian_package, listed, npm_package

# Every glyph is drawn in a strip of one height, with the digits centred in it.
DIGIT_HEIGHT = 40
STRIP_HEIGHT = 80
CHARACTERS = string.digits + string.ascii_letters + "-–—·•/|,;.:+&*~_()[]<>#°º%€©!?'éèà"
# Faces that draw symbols or ornaments in place of digits.
NOT_DIGITS = ("d050000l", "symbol", "initials", "keyfont", "arrow", "icons", "roadgeek2005blend")


@dataclass(frozen=True)
class Glyph:
    ink: Pixels
    left: int
    advance: float

    @property
    def right(self) -> float:
        """Return the blank after the ink, as `left` is the blank before it."""
        return self.advance - self.left - self.ink.shape[1]


@dataclass(frozen=True)
class Face:
    package: str
    name: str
    glyphs: dict[str, Glyph]

    @property
    def is_display(self) -> bool:
        return self.package.startswith("@fontsource/")


def load_faces(work: Path) -> list[Face]:
    files = {name: _text_files(debian_package(name, work)) for name in listed("font-packages.txt")}
    for name in listed("display-faces.txt"):
        files[name] = sorted(npm_package(name, work).rglob("*-latin-[4-9]00-normal.woff"))
    faces = (_render_face(package, path) for package, paths in files.items() for path in paths)
    return [face for face in faces if face]


def _text_files(unpacked: Path) -> list[Path]:
    by_name = {
        path.stem.lower(): path
        for path in sorted(unpacked.rglob("*.[ot]tf"))
        if not path.is_symlink()
    }
    return [path for name, path in by_name.items() if not any(bad in name for bad in NOT_DIGITS)]


def _render_face(package: str, path: Path) -> Face | None:
    mapped = TTFont(path, lazy=True).getBestCmap() or {}
    if not all(ord(digit) in mapped for digit in string.digits):
        return None
    _, top, _, bottom = _font(path, 100).getbbox("8")
    font = _font(path, 100 * DIGIT_HEIGHT / (bottom - top))
    _, top, _, bottom = font.getbbox("8", anchor="ls")
    baseline = (STRIP_HEIGHT - top - bottom) // 2
    glyphs = {c: _render_glyph(font, c, baseline) for c in CHARACTERS if ord(c) in mapped}
    # Hairlines vanish in a photo, and would teach the reader to guess.
    if (glyphs["8"].ink > 127).sum() < 170:
        return None
    return Face(package, path.stem, glyphs)


def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _render_glyph(font: ImageFont.FreeTypeFont, character: str, baseline: int) -> Glyph:
    left, _, right, _ = (int(edge) for edge in font.getbbox(character, anchor="ls"))
    strip = Image.new("L", (max(right - left, 1), STRIP_HEIGHT))
    ImageDraw.Draw(strip).text((-left, baseline), character, 255, font, anchor="ls")
    # Pillow's box takes in the blanks on either side, which would put a 1 off its centre.
    first, _, last, _ = strip.getbbox() or (0, 0, 1, 0)
    return Glyph(np.array(strip)[:, first:last], left + first, font.getlength(character))
