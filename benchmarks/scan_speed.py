"""The whole `familles scan` command on twelve 12-megapixel photos, against RapidOCR.

python -m venv rapid && rapid/bin/pip install rapidocr-onnxruntime==1.4.4
python -m benchmarks.scan_speed rapid/bin/python
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.scenes.designed.shots import shots, styles

TARGETS = {"never seen": 7, "taught": 10}
ROUNDS = 5


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    output: str = ""


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


def timed(*command: str | Path) -> Run:
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    wall, cpu = time.perf_counter(), _cpu_seconds()
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    return Run(time.perf_counter() - wall, _cpu_seconds() - cpu, done.stdout.strip())


def scan(photos: list[Path], first: tuple[str | Path, ...] = ()) -> Run:
    """From the start of Python to the cards and their pictures stored in a new data folder.

    `first` holds the arguments of an earlier scan, which is not timed.
    """
    with TemporaryDirectory() as home:
        command = sys.executable, "-m", "collection", "--home", home, "scan", "--json"
        if first:
            timed(*command, *first)
        return timed(*command, *photos)


def one_set() -> tuple[list[Path], int, tuple[str | Path, ...]]:
    """Tables of one designed set, the count of their cards, and how to name its close-up."""
    style = styles("held-out")[0]
    (close_up,), heaps = shots(style, ["close-up"]), list(shots(style, ["speed"]))
    naming = close_up.path, "--is", str(close_up.cards[0].number)
    return [heap.path for heap in heaps], sum(len(heap.cards) for heap in heaps), naming


def compare(python: str, photos: list[Path], cards: int, firsts: dict) -> None:
    # In turns, since a shared machine's speed drifts from one minute to the next.
    scans, yardsticks = {name: [] for name in firsts}, []
    for _ in range(ROUNDS):
        yardsticks.append(timed(python, Path(__file__).with_name("scan_rapidocr.py"), *photos))
        for name, first in firsts.items():
            scans[name] += [scan(photos, first) for _ in range(2)]
    wall, cpu = median(run.wall for run in yardsticks), median(run.cpu for run in yardsticks)
    for name, runs in scans.items():
        read = json.loads(runs[0].output)["photos"]
        sure = sum(card["verdict"] == "sure" for photo in read for card in photo["cards"])
        print(
            f"| {name} | {seconds(runs)} | {seconds(yardsticks)} "
            f"| {wall / median(run.wall for run in runs):.1f} "
            f"| {median(run.cpu for run in runs):.1f} against {cpu:.1f} | {sure} of {cards} |"
        )


def seconds(runs: list[Run]) -> str:
    walls = [run.wall for run in runs]
    return f"{median(walls):.1f} ({min(walls):.1f} to {max(walls):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of an environment that has RapidOCR")
    python = parser.parse_args().python
    heaps, cards, naming = one_set()
    print("| The set | `familles scan`, seconds | RapidOCR | Times as fast | CPU seconds | Sure |")
    print("| --- " * 6 + "|")
    compare(python, heaps, cards, {"never seen": (), "taught": naming})
    print("Targets, in times as fast:", TARGETS)


if __name__ == "__main__":
    main()
