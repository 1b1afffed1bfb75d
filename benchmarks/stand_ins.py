"""Cuts cards out of the printed PDF, makes synthetic photos of them, and scans those.

    python -m benchmarks.stand_ins [--photos 60]

No printed card may be added as owned, and the exit status is 1 if one is.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pypdfium2

from benchmarks.scenes import camera, tables
from collection.art.emblems import emblems_of
from collection.art.face import PrintedCard
from collection.art.pen import PAGE_HEIGHT, PAGE_WIDTH
from collection.art.stand_in import USUAL_SIZE, CardSize
from collection.core.cards import CARDS
from collection.deck.messages import assumed_on_paper
from collection.deck.printing import cards_per_sheet, draw_sheets, sheet_grid
from collection.store.transaction import catalog_of

SIZES = (USUAL_SIZE, USUAL_SIZE, CardSize(56, 87), CardSize(44, 63), CardSize(88, 63))
TROUBLES = ("glare", "blur", "shadow", "tilt", "overlap", "grey")


def cut_out(cards: list[int], size: CardSize, scale: float) -> list[np.ndarray]:
    """RGBA pictures, at `scale` pixels to the millimetre."""
    catalog = catalog_of({})
    emblems = emblems_of(catalog)
    families = [catalog.family_of(card) for card in cards]
    faces = [
        PrintedCard(card, f, emblems[f.cards]) for card, f in zip(cards, families, strict=True)
    ]
    pdf = pypdfium2.PdfDocument(draw_sheets(faces, size, warning=assumed_on_paper()))
    pages = [np.array(page.render(scale * 25.4 / 72).to_pil().convert("RGBA")) for page in pdf]
    columns, rows = sheet_grid(size)
    corner = np.array([PAGE_WIDTH - columns * size.width, PAGE_HEIGHT - rows * size.height]) / 2
    pictures = []
    for at in range(len(cards)):
        page, place = divmod(at, cards_per_sheet(size))
        start = corner + np.array(divmod(place, columns)[::-1]) * size
        (left, top), (right, bottom) = (np.int32(point * scale) for point in (start, start + size))
        pictures.append(pages[page][top:bottom, left:right].copy())
    return pictures


def photograph(
    rng: Random, cards: list[int], size: CardSize, troubles: set[str], pixels: tuple[int, int]
) -> np.ndarray:
    """An RGB photo of the cards, each turned any way."""
    step = math.hypot(*size) * (0.68 if "overlap" in troubles else 1)
    columns = math.ceil(math.sqrt(len(cards)))
    places = [
        camera.placing(at % columns * step, at // columns * step, rng.uniform(0, 360))
        @ camera.placing(-size.width / 2, -size.height / 2, 0)
        for at in range(len(cards))
    ]
    corners = [(0, 0), (size.width, 0), size, (0, size.height)]
    points = np.concatenate([camera.project(place, corners) for place in places])
    view = camera.viewpoint(rng, points, pixels, 0.5 if "tilt" in troubles else 0.15)
    scale = min(12, 1.2 * min(pixels) / np.ptp(points, axis=0).min())
    photo = cv2.resize(rng.choice(tables.SURFACES)(rng, 3), pixels)
    for picture, place in zip(cut_out(cards, size, scale), places, strict=True):
        if "grey" in troubles:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGBA2GRAY), cv2.COLOR_GRAY2RGBA)
        camera.lay(photo, picture, view @ place @ np.diag([1 / scale, 1 / scale, 1]), scale / 2)
    return camera.expose(photo, camera.random_exposure(rng, pixels, troubles), rng)


def write_photo(path: Path, seed: int) -> int:
    """Returns the number of cards in it."""
    rng = Random(f"stand-ins {seed}")
    cards = rng.sample(CARDS, rng.choice([1, 4, 9, 12, 20]))
    troubles = {trouble for trouble in TROUBLES if rng.random() < 0.35}
    pixels = rng.choice([(1600, 1200), (2048, 1536), (4000, 3000)])
    photo = photograph(rng, cards, rng.choice(SIZES), troubles, pixels)
    cv2.imwrite(str(path), photo[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, rng.choice([65, 90])])
    return len(cards)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=60)
    photos = parser.parse_args().photos
    with tempfile.TemporaryDirectory() as folder:
        printed = sum(write_photo(Path(folder, f"{seed}.jpg"), seed) for seed in range(photos))
        command = [sys.executable, "-m", "collection", "scan", folder, "--json"]
        done = subprocess.run([*command, "--home", f"{folder}/home"], capture_output=True)
    scan = json.loads(done.stdout)
    verdicts = Counter(card["verdict"] for photo in scan["photos"] for card in photo["cards"])
    print(f"{printed} printed cards in {photos} synthetic photos: {len(scan['added'])} added")
    for verdict in ("stand_in", "sure", "doubtful", "unreadable"):
        print(f"{verdict:>12} {verdicts[verdict]}")
    return 1 if scan["added"] or verdicts["sure"] else 0


if __name__ == "__main__":
    sys.exit(main())
