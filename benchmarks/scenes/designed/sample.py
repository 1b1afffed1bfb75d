"""Remakes the small fixed sample that the tests score, from the tuning sets.

python -m benchmarks.scenes.designed.sample

The photos are shrunk to keep the repository light, which makes them harder than the benchmark's.
"""

import json
from pathlib import Path

from PIL import Image

from benchmarks.scenes.designed.shots import shots, styles

FOLDER = Path(__file__).parents[3] / "tests" / "vision" / "sample"
# A squared, a narrow and a wide typeface.
PHOTOS = {5: ["table", "webcam"], 2: ["messenger", "lamp"], 1: ["binder", "messenger"]}
WIDTHS = {"close-up": 1000, "table": 2400, "binder": 1800, "lamp": 2000}
QUALITY = 60


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    sets, truth = styles("tuning"), {}
    for at, kinds in PHOTOS.items():
        for shot in shots(sets[at], ["close-up", *kinds], most=1):
            name, photo = f"{at}-{shot.kind}.jpg", Image.open(shot.path)
            photo.thumbnail((WIDTHS.get(shot.kind, photo.width),) * 2)
            photo.save(FOLDER / name, quality=QUALITY, optimize=True, comment="Synthetic picture")
            cards = zip(shot.cards, shot.colours, strict=True)
            truth[name] = [[card.number, colour] for card, colour in cards]
    (FOLDER / "truth.json").write_text(json.dumps(truth) + "\n")


if __name__ == "__main__":
    main()
