"""How long the plan for a class takes, as a whole command, and what it gains over swaps in pairs.

Run with: python -m benchmarks.group_swap
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path
from random import Random

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import complete_families, shipped_catalog
from collection.core.changes import Kind, Owner
from collection.store.database import Store
from collection.swap.trade import Stock, best_swap

TARGET_SECONDS, TARGET_CHILDREN = 5, 30
# Children, and the fewest and the most cards that each has.
CLASSES = [(20, 10, 25), (30, 10, 70), (30, 40, 40), (30, 70, 70)]


def draw_class(seed: int, children: int, fewest: int, most: int) -> list[Holdings]:
    """Every card is as likely as any other."""
    random = Random(seed)
    return [
        Holdings(random.choices(CARDS, k=random.randint(fewest, most))) for _ in range(children)
    ]


def gained_in_pairs(albums: list[Holdings]) -> list[int]:
    """Return the families that each child gains once every pair has made its best swap."""
    catalog, after = shipped_catalog(), albums.copy()
    for one, other in combinations(range(len(after)), 2):
        swap = best_swap(catalog, *(Stock(Owner(at, ""), after[at]) for at in (one, other)))
        give, get = swap.give, swap.get
        after[one], after[other] = after[one] - give + get, after[other] - get + give
    return [
        len(complete_families(catalog, new)) - len(complete_families(catalog, old))
        for old, new in zip(albums, after, strict=True)
    ]


def plan(albums: list[Holdings], flags: list[str]) -> tuple[float, float, bool, list[int]]:
    """Return the seconds, the CPU seconds, whether the plan is optimal, and each child's gain."""
    with tempfile.TemporaryDirectory() as home:
        with Store(Path(home)).changing(Kind.IMPORT) as editor:
            for number, cards in enumerate(albums):
                editor.set_holdings(editor.new_owner(f"Child {number}"), cards)
        line = [sys.executable, "-m", "collection", "swap", "--group", "--json", "--home", home]
        start, before = time.perf_counter(), os.times()
        answer = json.loads(subprocess.run([*line, *flags], check=True, capture_output=True).stdout)
        seconds, after = time.perf_counter() - start, os.times()
    cpu = after.children_user - before.children_user
    cpu += after.children_system - before.children_system
    return seconds, cpu, answer["optimal"], [*answer["families_gained"].values()]


def gains(classes: list[list[int]]) -> str:
    families = statistics.mean(map(sum, classes))
    children = statistics.mean(sum(map(bool, gained)) for gained in classes)
    return f"{families:.1f} families for {children:.1f} children"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--only", type=int, nargs=3, metavar=("CHILDREN", "FEWEST", "MOST"))
    options = parser.parse_args()
    missed = False
    for children, fewest, most in [options.only] if options.only else CLASSES:
        classes = [draw_class(seed, children, fewest, most) for seed in range(options.seeds)]
        print(f"{children} children, {fewest} to {most} cards each")
        print(f"  {'in pairs':12}{gains([gained_in_pairs(albums) for albums in classes])}")
        for flags in ([], ["--singles"]):
            plans = (plan(albums, flags) for albums in classes)
            times, cpu, proved, gained = zip(*plans, strict=True)
            print(
                f"  {' '.join(flags) or 'as a group':12}{gains([*gained])}; "
                f"median {statistics.median(times):.1f} s, slowest {max(times):.1f} s, "
                f"most CPU {max(cpu):.1f} s; {sum(proved)} of {len(proved)} proved best"
            )
            if children <= TARGET_CHILDREN:
                missed |= max(times) >= TARGET_SECONDS or not all(proved)
    return missed


if __name__ == "__main__":
    sys.exit(main())
