"""How often two photos are taken for the same table, rightly and wrongly.

    python -m benchmarks.retakes

The scenes are synthetic, and their cards are given rather than read, one in ten as unread.
"""

import time
from itertools import combinations
from random import Random

from benchmarks.scenes.numbers import Card
from benchmarks.scenes.scene import Scene, photograph
from benchmarks.scenes.simple import PLAIN
from benchmarks.scenes.splits import RUNS
from collection.core.cards import Holdings
from collection.core.catalog import shipped_catalog
from collection.core.changes import Owner
from collection.scan.identity import add_photo
from collection.scan.review import Photo, Review
from collection.vision.results import PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.vision.retakes import fingerprint, thumbnail

SIZE = (480, 360)
TABLES, RETAKES = 120, 40


def shoot(seed: str, count: int, shot: int = 0) -> Photo:
    dealer, reader = Random(seed), Random(f"{seed} {shot}")
    numbers = dealer.choices(range(1, 73), k=count)
    cards = [Card(n, next(run for run in RUNS if n in run), PLAIN) for n in numbers]
    scene = Scene(cards, SIZE, dealer.choice(["rows", "scattered", "touching"]))
    pixels, truths = photograph(scene, seed, shot)
    seen = []
    for truth in truths:
        quad = tuple((round(x), round(y)) for x, y in truth.quad)
        sure = Sighting(Verdict.SURE, quad, truth.number)
        seen.append(sure if reader.random() > 0.1 else Sighting(Verdict.UNREADABLE, quad))
    marks = {"fingerprint": fingerprint(pixels), "scene": thumbnail(pixels)}
    return Photo.of(ScannedPhoto(seed, PhotoStatus.READ, tuple(seen), SIZE, **marks))


def shared_cards(photos: list[Photo]) -> int:
    """Return how many cards are taken for those of an earlier photo."""
    review = Review(Owner(1, "me"), Holdings(), shipped_catalog())
    for photo in photos:
        add_photo(review, photo)
    ids = [view.card_id for photo in photos for view in photo.views]
    return len(ids) - len(set(ids))


def main() -> None:
    tables = [shoot(f"table {number}", 6) for number in range(TABLES)]
    began = time.process_time()
    held = shared_cards(tables)
    each = (time.process_time() - began) / len(list(combinations(tables, 2)))
    print(f"{TABLES} different tables: {held} of {6 * TABLES} cards held back")
    print(f"{each * 1000:.2f} ms of CPU to compare two photos")
    for count in (1, 2, 3, 6, 12):
        seeds = [f"retake {count} {number}" for number in range(RETAKES)]
        known = sum(shared_cards([shoot(s, count), shoot(s, count, 1)]) for s in seeds)
        print(f"Retakes of {count}: {known} of {count * RETAKES} cards known again")


if __name__ == "__main__":
    main()
