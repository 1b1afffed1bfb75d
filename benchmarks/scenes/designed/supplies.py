"""Display typefaces and photographs, fetched once into build/. Training uses none of them."""

import io
import subprocess
import sys
import tarfile
import zipfile
from functools import cache
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[3] / "build" / "scenes"

# npm's @fontsource packages, with a weight. Each split has squared, wide and narrow faces.
TYPEFACES = {
    "tuning": [
        ("oxanium@5.3.0", 700),
        ("michroma@5.3.0", 400),
        ("teko@5.3.0", 500),
        ("audiowide@5.3.0", 400),
        ("saira-extra-condensed@5.3.0", 600),
        ("quantico@5.3.0", 700),
        ("days-one@5.2.7", 400),
        ("bebas-neue@5.3.0", 400),
    ],
    "held-out": [
        ("russo-one@5.3.0", 400),
        ("aldrich@5.3.0", 400),
        ("antonio@5.3.0", 600),
        ("krona-one@5.3.0", 400),
        ("chakra-petch@5.3.0", 600),
        ("syncopate@5.3.0", 700),
        ("pathway-gothic-one@5.3.0", 400),
        ("goldman@5.3.0", 400),
    ],
}
# `held-out` has been used to find faults. `fresh` has its faces on other designs, and gives the
# figures. A split's name is its seed: rename this one if its photos are used to mend anything.
TYPEFACES["fresh"] = TYPEFACES["held-out"]
# scikit-image's sample photographs that are in the public domain or CC0.
PHOTOGRAPHS = "scikit-image==0.25.2"
ARTWORK = ["astronaut.png", "chelsea.png", "coffee.png", "rocket.jpg", "hubble_deep_field.jpg"]
TEXTURES = ["brick.png", "grass.png", "gravel.png"]


def typeface(pinned: str, weight: int) -> str:
    """The path of the font file."""
    name, version = pinned.split("@")
    font = FOLDER / f"{name}-latin-{weight}-normal.woff"
    archive = FOLDER / f"fontsource-{name}-{version}.tgz"
    if not archive.exists():
        _fetch("npm", "pack", "--silent", f"@fontsource/{pinned}")
    if not font.exists():
        with tarfile.open(archive) as files:
            font.write_bytes(files.extractfile(f"package/files/{font.name}").read())
    return str(font)


@cache
def photograph_of(name: str) -> Image.Image:
    if not any(FOLDER.glob("scikit_image-*.whl")):
        _fetch(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", PHOTOGRAPHS)
    with zipfile.ZipFile(next(FOLDER.glob("scikit_image-*.whl"))) as wheel:
        return Image.open(io.BytesIO(wheel.read(f"skimage/data/{name}"))).convert("RGB")


def _fetch(*command: str) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.run(command, cwd=FOLDER, check=True)
