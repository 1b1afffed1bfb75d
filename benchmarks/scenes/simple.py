"""Plain, well-lit scenes of chosen cards, for the tests and the example photos.

`python -m benchmarks.scenes.simple` remakes the photos in scans/.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.scenes.layouts import Layout
from benchmarks.scenes.numbers import Card
from benchmarks.scenes.scene import Scene, photograph
from benchmarks.scenes.splits import RUNS
from benchmarks.scenes.typefaces import VERA_BOLD

# Its typeface comes with reportlab, so it is drawn the same on every machine.
PLAIN = Layout(VERA_BOLD, number_height=9, family_height=4, separator="  •  ", gap=4)
# Each photo's cards, how they lie, and the seed of its table and light.
EXAMPLES = {
    "1-rows": ([1, 2, 3, 10, 11, 12, 12, 31, 32, 33, 52, 53, 54, 58, 70], "rows", "5"),
    "2-scattered": ([19, 20, 21, 43, 44, 45, 31, 59], "scattered", "4"),
    "3-touching": ([25, 26, 27, 64, 65, 66, 7, 38], "touching", "10"),
}


def table_photo(
    numbers: list[int],
    *,
    families: list[tuple[int, ...]] | None = None,
    layout: Layout = PLAIN,
    arrangement: str = "rows",
    size: tuple[int, int] = (1200, 900),
    seed: str = "plain",
    shot: int = 0,
) -> np.ndarray:
    """An RGB photo. A card's family is the first of `families` that holds it, else its run."""
    known = [*(families or []), *RUNS]
    cards = [Card(n, next(family for family in known if n in family), layout) for n in numbers]
    return photograph(Scene(cards, size, arrangement), seed, shot)[0]


def make_examples(folder: Path) -> None:
    layout = replace(PLAIN, caption="EXEMPLE")
    for name, (numbers, arrangement, seed) in EXAMPLES.items():
        photo = table_photo(
            numbers, layout=layout, arrangement=arrangement, size=(1600, 1200), seed=seed
        )
        Image.fromarray(photo).save(
            folder / f"example-{name}.jpg", quality=72, optimize=True, comment="Synthetic picture"
        )


if __name__ == "__main__":
    make_examples(Path(__file__).parents[2] / "scans")
