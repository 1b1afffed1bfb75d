"""How many cards of the synthetic scenes are read, and how many wrongly.

python -m benchmarks.scan_accuracy held-out
"""

import argparse
import time
from collections import Counter, defaultdict

import cv2

from benchmarks.scenes.scoring import Claim, Outcome, judge, table
from benchmarks.scenes.splits import SPLITS, Sample, samples
from collection.scanner.reading import read_cards


def read_numbers(sample: Sample) -> list[Claim]:
    grey = cv2.imread(str(sample.path), cv2.IMREAD_GRAYSCALE)
    readings = read_cards(grey, lambda cards: tuple(sorted(cards)) in sample.catalog)
    return [Claim(r.number, r.family, r.sure, r.centre) for r in readings]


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
    seconds = []
    for sample in samples(options.split, options.kind, options.most):
        start = time.process_time()
        claims = read_numbers(sample)
        seconds.append(time.process_time() - start)
        outcomes = list(judge(sample.cards, claims))
        counts[sample.kind].update(["photos", *(outcome.name for outcome in outcomes)])
        if options.explain:
            explain(sample, outcomes)
    print(table(counts))
    print(f"{sum(seconds) / len(seconds):.2f} CPU seconds a photo")


if __name__ == "__main__":
    main()
