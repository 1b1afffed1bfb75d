"""The sets of photos that the scanner is measured on, rendered once and kept on disk."""

import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.scenes.layouts import random_layout
from benchmarks.scenes.numbers import Card
from benchmarks.scenes.scene import Scene, Truth, photograph
from benchmarks.scenes.typefaces import installed_faces
from benchmarks.scenes.unplanned import DESIGNS

# Part of the cache's path: raise it with any change to what is drawn.
VERSION = 1

# Photos of each kind. `fresh` gives the figures, and the others have been used to find faults.
# A split's name is its seed: rename `fresh` if its photos are used to mend anything.
SPLITS = {
    "tuning": {"ordinary": 60, "hard": 40, "shuffled": 20, "empty": 10},
    "held-out": {"ordinary": 100, "hard": 70, "shuffled": 40, "unplanned": 40, "empty": 20},
    "unseen": {"ordinary": 105, "hard": 75, "shuffled": 45, "unplanned": 40, "empty": 20},
    "fresh": {"ordinary": 105, "hard": 75, "shuffled": 45, "unplanned": 40, "empty": 20},
}
RUNS = [(first, first + 1, first + 2) for first in range(1, 73, 3)]


@dataclass(frozen=True)
class Sample:
    path: Path
    kind: str
    cards: list[Truth]
    catalog: list[tuple[int, ...]]
    recipe: dict[str, object]


def cache_folder(*names: str) -> Path:
    cache = os.environ.get("FAMILLES_SCENES") or Path(tempfile.gettempdir(), "familles-scenes")
    folder = Path(cache, f"v{VERSION}", *names)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def samples(split: str, kinds: list[str] | None = None, most: int = 1000) -> Iterator[Sample]:
    folder = cache_folder(split)
    for kind, count in SPLITS[split].items():
        if not kinds or kind in kinds:
            for index in range(min(count, most)):
                yield _sample(folder / f"{kind}-{index:03}.jpg", kind, index)


def _sample(path: Path, kind: str, index: int) -> Sample:
    notes = path.with_suffix(".json")
    if not notes.exists():
        _render(path, kind, index)
    saved = json.loads(notes.read_text())
    cards = [Truth(**card) for card in saved["cards"]]
    return Sample(path, kind, cards, [tuple(f) for f in saved["catalog"]], saved["recipe"])


def _render(path: Path, kind: str, index: int) -> None:
    seed = f"{path.parent.name} {kind} {index}"
    rng = Random(f"{seed} recipe")
    families = _shuffled_families(rng) if kind == "shuffled" else RUNS
    scene = random_scene(rng, kind, index, families)
    photo, truths = photograph(scene, seed)
    draft = path.with_suffix(f".{os.getpid()}")  # Two runs may fill the cache at once.
    Image.fromarray(photo).save(draft, "JPEG", quality=rng.randint(82, 94))
    draft.replace(path)
    layout = scene.cards[0].layout
    recipe = asdict(layout) | {"face": Path(layout.face).stem, "photo": scene.size}
    recipe |= {"arrangement": scene.arrangement, "troubles": sorted(scene.troubles)}
    # A card that shows only its two kin is checked against the catalog, which must then know them.
    catalog = families if layout.others_only else RUNS
    saved = {"cards": [asdict(truth) for truth in truths], "catalog": catalog, "recipe": recipe}
    draft.write_text(json.dumps(saved))
    draft.replace(path.with_suffix(".json"))


def _shuffled_families(rng: Random) -> list[tuple[int, ...]]:
    numbers = rng.sample(range(1, 73), 72)
    return [tuple(sorted(numbers[first : first + 3])) for first in range(0, 72, 3)]


def random_scene(rng: Random, kind: str, index: int, families: list[tuple[int, ...]]) -> Scene:
    layout = random_layout(rng, installed_faces())
    if kind == "unplanned":
        layout = replace(layout, unplanned=list(DESIGNS)[index % len(DESIGNS)], others_only=False)
    count = rng.choice([1, 3, 6, 9, 12, 12, 15, 16, 18, 20, 24, 24, 28])
    sizes = [(4000, 3000), (3000, 4000), (3264, 2448)] + [(2048, 1536)] * (count <= 12)
    size = rng.choice(sizes)
    cards = [Card(rng.choice(kin), kin, layout) for kin in rng.choices(families, k=count)]
    arrangement = rng.choice(["rows", "rows", "touching", "scattered"])
    troubles: set[str] = set()
    if kind == "hard":
        troubles = {("overlap", "glare", "blur")[index % 3]}
        troubles |= {t for t in ("overlap", "glare", "shadow", "tilt") if rng.random() < 0.3}
        arrangement = "overlap" if "overlap" in troubles else arrangement
    if kind == "empty":
        return Scene(cards, size, clutter=rng.randint(2, 5), cleared=True)
    return Scene(cards, size, arrangement, troubles, clutter=rng.choice([0, 0, 1, 2]))
