"""How many cards of invented sets are read: never seen, and after one named close-up.

python -m benchmarks.scan_designed fresh [--varied]
"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from benchmarks.scan_accuracy import claims
from benchmarks.scenes.designed.cards import Style
from benchmarks.scenes.designed.shots import (
    HEAPS,
    KINDS,
    VARIED_HEAPS,
    Shot,
    shots,
    styles,
    varied_styles,
)
from benchmarks.scenes.designed.supplies import TYPEFACES
from benchmarks.scenes.scoring import judge, rule_counts, rule_table
from collection.core.catalog import shipped_catalog
from collection.vision.results import Doubt, ScannedPhoto
from collection.vision.scan import Source, read_photo
from collection.vision.teaching import teach

Counts = dict[tuple[str, bool], Counter]


def tally(shot: Shot, photo: ScannedPhoto) -> Counter:
    outcomes = list(judge(shot.cards, claims(photo)))
    count = Counter(outcome.name for outcome in outcomes)
    colours = {card.centre: card.colour for card in photo.cards}
    for outcome in outcomes:
        if outcome.name == "sure" and (colour := colours[outcome.claim.centre]):
            right = colour == shot.colours[shot.cards.index(outcome.truth)]
            count["colour right" if right else "colour wrong"] += 1
        elif outcome.name == "wrong":
            print("Wrong:", shot.path, outcome.truth, outcome.claim)
    return count + rule_counts(outcomes) + Counter(cards=sum(not c.hindrance for c in shot.cards))


def score(style: Style, other: Style, kinds: list[str], most: int) -> Counts:
    """Each photo is read on its own: with nothing learnt, then with the close-up alone.

    A photo of another set is then read too: none of its cards should be added unasked.
    """
    catalog, (close_up,) = shipped_catalog(), shots(style, ["close-up"])
    named = teach(Source("close-up", close_up.path), close_up.cards[0].number, catalog)
    samples = [card.sample for card in named.photo.cards if card.sample]
    counts: Counts = defaultdict(Counter)
    counts["close-up", True][named.result] += 1
    for shot in shots(style, kinds, most):
        for taught in (False, True):
            photo = read_photo(Source("heap", shot.path), catalog, samples if taught else [])
            counts[shot.kind, taught] += tally(shot, photo)
    (foreign,) = shots(other, ["table"], 1)
    photo = read_photo(Source("other", foreign.path), catalog, samples)
    counts["other set", True].update(
        added=len(photo.counted), asked=sum(card.doubt is Doubt.UNLIKE for card in photo.cards)
    )
    return counts


def row(kind: str, unseen: Counter[str], taught: Counter[str]) -> str:
    both = unseen + taught
    cells = [kind, unseen["cards"]]
    cells += [f"{count['sure'] / count['cards']:.1%}" for count in (unseen, taught)]
    cells += [both["asked"], both["missed"], both["wrong"], both["junk"]]
    cells += [f"{both[f'colour {how}'] / max(1, both['sure']):.1%}" for how in ("right", "wrong")]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=TYPEFACES)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only these kinds of photo")
    parser.add_argument("--most", type=int, default=1000, help="photos of each kind and set")
    parser.add_argument("--varied", action="store_true", help="the sets with unusual layouts")
    options = parser.parse_args()
    kinds, total = options.kind or (VARIED_HEAPS if options.varied else HEAPS), defaultdict(Counter)
    sets = (varied_styles if options.varied else styles)(options.split)
    pairs = zip(sets, sets[1:] + sets[:1], strict=True)
    for counts in ThreadPoolExecutor(2).map(lambda two: score(*two, kinds, options.most), pairs):
        for key, count in counts.items():
            total[key] += count
    print(
        "| Photo | Cards | Sure, never seen | Sure, taught | Asked | Missed | Wrong | Junk |",
        end="",
    )
    print(" Colour right | Colour wrong |\n" + "| --- " * 10 + "|")
    print(*(row(kind, total[kind, False], total[kind, True]) for kind in kinds), sep="\n")
    print("Close-ups:", *(f"{n} {result}" for result, n in total["close-up", True].items()))
    print("Cards of another set:", dict(total["other set", True]))
    everything = sum(total.values(), Counter())
    print(rule_table(Counter({key: n for key, n in everything.items() if isinstance(key, tuple)})))


if __name__ == "__main__":
    main()
