"""Real photos of other games' cards, and of none: nothing may be invented, and cards are seen.

    python -m benchmarks.scan_real_photos FOLDER

FOLDER holds a manifest.json: a list of {"path", "cards_whole", "cards_partial"}.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from collection.cards.catalog_format import shipped_catalog
from collection.cards.scan.sightings import ScannedPhoto, Verdict
from collection.scanner.scan import Source, read_photos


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    manifest = json.loads((folder / "manifest.json").read_text())
    sources = [Source(entry["path"], folder / entry["path"]) for entry in manifest]
    photos = read_photos(sources, shipped_catalog(), previews=False)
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


if __name__ == "__main__":
    main()
