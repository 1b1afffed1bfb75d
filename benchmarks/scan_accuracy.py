"""How many cards of the synthetic scenes are read, and how many wrongly.

python -m benchmarks.scan_accuracy fresh
"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.scenes.scoring import (
    Claim,
    Outcome,
    judge,
    outline_counts,
    rule_counts,
    rule_table,
    table,
)
from benchmarks.scenes.splits import SPLITS, Sample, samples
from collection.core.catalog import Catalog
from collection.vision.results import ScannedPhoto, Verdict
from collection.vision.scan import Source, read_photo


def scan(sample: Sample) -> ScannedPhoto:
    catalog = Catalog(dict.fromkeys(sample.catalog, "violet"))
    return read_photo(Source(sample.path.name, sample.path), catalog)


def claims(photo: ScannedPhoto) -> list[Claim]:
    cards = photo.having(Verdict.SURE) + photo.having(Verdict.DOUBTFUL)
    return [Claim(c.number, c.family, c.verdict is Verdict.SURE, c.centre, c.rule) for c in cards]


def explain(sample: Sample, outcomes: list[Outcome]) -> None:
    faults = [each for each in outcomes if each.name in {"wrong", "junk", "asked", "missed"}]
    if faults:
        print(sample.path, f"{len(sample.cards)} cards", sample.recipe)
    for fault in faults:
        truth = fault.truth
        card = truth and (truth.number, truth.family, truth.centre, truth.family_pixels)
        print(f"  {fault.name}: {card} {truth and truth.hindrance} read as {fault.claim}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=SPLITS)
    parser.add_argument("--kind", action="append", help="only these kinds of photo")
    parser.add_argument("--most", type=int, default=1000, help="photos of each kind")
    parser.add_argument("--explain", action="store_true", help="list every card not read as sure")
    options = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    outlines: Counter[str] = Counter()
    rules: Counter[tuple[str, bool]] = Counter()
    scenes = list(samples(options.split, options.kind, options.most))
    for sample, photo in zip(scenes, ThreadPoolExecutor(2).map(scan, scenes), strict=True):
        outcomes = list(judge(sample.cards, claims(photo)))
        counts[sample.kind].update(["photos", *(outcome.name for outcome in outcomes)])
        rules += rule_counts(outcomes)
        unread = [np.float32(card.quad) for card in photo.having(Verdict.UNREADABLE)]
        outlines += outline_counts(outcomes, unread)
        outlines["cards taken for stand-ins"] += len(photo.having(Verdict.STAND_IN))
        if options.explain:
            explain(sample, outcomes)
    print(table(counts), rule_table(rules), sep="\n\n")
    print(*(f"{name}: {count}" for name, count in outlines.items()), sep="\n")


if __name__ == "__main__":
    main()
