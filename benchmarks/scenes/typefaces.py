"""The typefaces of the scenes. None of them is used to train the scanner."""

from functools import cache, lru_cache
from pathlib import Path

import reportlab
from PIL import ImageFont

VERA_BOLD = str(Path(reportlab.__file__).parent / "fonts" / "VeraBd.ttf")

DEBIAN_PACKAGES = {
    "fonts-cabin": ["Cabin-Bold.otf", "Cabin-MediumItalic.otf"],
    "fonts-cantarell": ["Cantarell-ExtraBold.otf", "Cantarell-Regular.otf"],
    "fonts-comfortaa": ["Comfortaa-Bold.ttf"],
    "fonts-dejavu-core": ["DejaVuSans-Bold.ttf", "DejaVuSerif-Bold.ttf", "DejaVuSansMono.ttf"],
    "fonts-jura": ["Jura-Bold.otf"],
    "fonts-lato": ["Lato-Black.ttf", "Lato-BoldItalic.ttf", "Lato-Regular.ttf"],
    "fonts-league-spartan": ["LeagueSpartan-Bold.otf"],
    "fonts-linuxlibertine": ["LinBiolinum_RB.otf", "LinLibertine_RB.otf"],
    "fonts-open-sans": ["OpenSans-CondBold.ttf", "OpenSans-Semibold.ttf"],
    "fonts-oxygen": ["Oxygen-Sans-Bold.ttf"],
    "fonts-play": ["Play-Bold.ttf", "Play-Regular.ttf"],
    "fonts-quicksand": ["Quicksand-Bold.ttf"],
    "fonts-vollkorn": ["Vollkorn-Bold.ttf"],
}


@cache
def installed_faces() -> list[str]:
    found = {path.name: str(path) for path in Path("/usr/share/fonts").rglob("*.?tf")}
    missing = [package for package, names in DEBIAN_PACKAGES.items() if set(names) - set(found)]
    if missing:
        raise SystemExit(f"The scenes need these typefaces: apt-get install {' '.join(missing)}")
    return [found[name] for names in DEBIAN_PACKAGES.values() for name in names]


@cache
def _digit_share(face: str) -> float:
    _, top, _, bottom = ImageFont.truetype(face, 200).getbbox("8")
    return (bottom - top) / 200


@lru_cache(maxsize=64)
def font_for(face: str, digit_pixels: float) -> ImageFont.FreeTypeFont:
    size = max(4.0, digit_pixels / _digit_share(face))
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)
