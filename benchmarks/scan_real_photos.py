"""Real photos of other games' cards, and of none: nothing may be invented, and cards are seen.

    python -m benchmarks.scan_real_photos FOLDER

FOLDER holds a manifest.json: a list of {"path", "cards_whole", "cards_partial"}. Its uno/ holds one
card a photo, named by colour and face: b3.jpg is the blue 3, and rd.jpg the red +2. Its tiles/
holds numbered tiles, with close-up-12.png and a truth.json: a list of {"path", "numbers"}.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scenes.designed.shots import shots, styles
from collection.core.catalog import shipped_catalog
from collection.vision.results import ScannedPhoto, Verdict
from collection.vision.scan import Source, read_photos
from collection.vision.teaching import teach

UNO_PAIRS = [("b3", "r7"), ("r1", "b8"), ("b5", "b2"), ("r4", "r6")]
DESIGNED_SETS = 2


def counts(photo: ScannedPhoto, whole: int | None, partial: int | None) -> Counter[str]:
    """The manifest has counts and no positions, so outlines are judged by their number."""
    found = Counter(
        {
            "photos": 1,
            "files refused": bool(photo.error),
            "cards invented": len(photo.having(Verdict.SURE) + photo.having(Verdict.STAND_IN)),
            "questions": len(photo.having(Verdict.DOUBTFUL)),
        }
    )
    if whole is not None:
        found["whole cards"] = whole
        found["seen"] = min(len(photo.cards), whole)
        found["false outlines"] = max(0, len(photo.cards) - whole - (partial or 0))
    return found


def named(*cards: tuple[Path, int]) -> list[bytes]:
    samples: list[bytes] = []
    for path, number in cards:
        lesson = teach(Source(path.name, path), number, shipped_catalog(), samples)
        samples += [card.sample for card in lesson.photo.cards if card.sample]
    return samples


def read(paths: list[Path], samples: list[bytes]) -> Iterator[ScannedPhoto]:
    sources = [Source(path.name, path) for path in paths]
    return read_photos(sources, shipped_catalog(), samples, previews=False)


def uno(folder: Path, pair: tuple[str, str]) -> list[bytes]:
    """Prints how the other cards are read once these two are named, and gives what they taught."""
    samples = named(*((folder / f"{name}.jpg", int(name[1])) for name in pair))
    others = [path for path in sorted(folder.glob("*.jpg")) if path.stem not in pair]
    total: Counter[str] = Counter()
    for photo in read(others, samples):
        face, sure = photo.name[1], [str(card.number) for card in photo.having(Verdict.SURE)]
        kind = "numbers" if face in "1234578" else "6 and 9" if face in "69" else "other faces"
        total.update({kind: 1, f"{kind} sure": bool(sure), "wrong": sure not in ([], [face])})
        total[f"{kind} asked"] += len(photo.having(Verdict.DOUBTFUL))
    print(f"Uno after {' and '.join(pair)}:", dict(total))
    return samples


def tiles(folder: Path) -> list[bytes]:
    """Print how the tiles are read after one close-up, and return what that taught."""
    samples, total = named((folder / "close-up-12.png", 12)), Counter()
    for entry in json.loads((folder / "truth.json").read_text()):
        if not entry["path"].startswith("close-up"):
            (photo,) = read([folder / entry["path"]], samples)
            sure, truth = Counter(card.number for card in photo.counted), Counter(entry["numbers"])
            total.update(
                tiles=truth.total(), sure=(sure & truth).total(), wrong=(sure - truth).total()
            )
    print("Tiles after a close-up of a 12:", dict(total))
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest = [
        entry
        for entry in manifest
        if not entry["path"].startswith(("uno", "designed", "tiles", "counting"))
    ]
    paths = [folder / entry["path"] for entry in manifest]
    photos = read(paths, [])
    total: Counter[str] = Counter()
    for entry, photo in zip(manifest, photos, strict=True):
        found = counts(photo, entry["cards_whole"], entry["cards_partial"])
        total.update(found)
        faults = ("files refused", "cards invented", "questions", "false outlines")
        if found["seen"] < found["whole cards"] or any(found[fault] for fault in faults):
            print(photo.name, dict(+found))
    print(*(f"{name}: {count}" for name, count in total.items()), sep="\n")
    net = (total["seen"] - total["false outlines"]) / total["whole cards"]
    print(f"whole cards seen, less false outlines: {net:.1%}")
    after_uno = [uno(folder / "uno", pair) for pair in UNO_PAIRS]
    lessons = {"Uno": after_uno[0], "tiles": tiles(folder / "tiles")}
    for style in styles("tuning")[:DESIGNED_SETS]:
        (close_up,) = shots(style, ["close-up"])
        lessons[style.seed] = named((close_up.path, close_up.cards[0].number))
    for name, samples in lessons.items():
        total = sum((counts(photo, None, None) for photo in read(paths, samples)), Counter())
        print(f"Taught {name}: {total['cards invented']} invented, {total['questions']} questions")


if __name__ == "__main__":
    main()
