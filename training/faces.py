"""Typefaces: fetched from Debian's font packages, and their glyphs rendered once."""

import pickle
import string
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from collection.scanner.inputs import Grey

# Every glyph is drawn in a strip of one height, with the digits centred in it.
DIGIT_HEIGHT = 40
STRIP_HEIGHT = 80
CHARACTERS = string.digits + string.ascii_letters + "-–—·•/|,;.:+&*~_()[]<>#°º%€©!?'éèà"
PACKAGES = Path(__file__).with_name("font-packages.txt").read_text().split()
# Faces that draw symbols or ornaments in place of digits.
NOT_DIGITS = ("d050000l", "symbol", "initials", "keyfont", "arrow", "icons", "roadgeek2005blend")


@dataclass(frozen=True)
class Glyph:
    ink: Grey
    left: int
    advance: float


@dataclass(frozen=True)
class Face:
    package: str
    name: str
    glyphs: dict[str, Glyph]


def load_faces(folder: Path) -> list[Face]:
    """The faces to train on. `folder` keeps the packages and glyphs for the next run."""
    cache = folder / "faces.pickle"
    if not cache.exists():
        faces = [
            _render_face(package, path)
            for package in PACKAGES
            for path in _font_files(package, folder)
        ]
        cache.write_bytes(pickle.dumps([face for face in faces if face]))
    return pickle.loads(cache.read_bytes())


def _font_files(package: str, folder: Path) -> list[Path]:
    debs, unpacked = folder / "debs", folder / "fonts" / package
    debs.mkdir(parents=True, exist_ok=True)
    unpacked.mkdir(parents=True, exist_ok=True)
    if not any(debs.glob(f"{package}_*.deb")):
        subprocess.run(["apt-get", "download", package], cwd=debs, check=True)
    subprocess.run(["dpkg-deb", "-x", next(debs.glob(f"{package}_*.deb")), unpacked], check=True)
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
    return Glyph(np.array(strip), left, font.getlength(character))
