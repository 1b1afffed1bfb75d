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

from PIL import Image

from benchmarks.scenes.splits import samples

TARGET = 5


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


def scan(photos: list[Path]) -> Run:
    """From the start of Python to the cards and their pictures stored in a new data folder."""
    with TemporaryDirectory() as home:
        return timed(sys.executable, "-m", "collection", "--home", home, "scan", "--json", *photos)


def decode(photos: list[Path]) -> Run:
    wall, cpu = time.perf_counter(), _cpu_seconds()
    for path in photos:
        with Image.open(path) as image:
            image.load()
    return Run(time.perf_counter() - wall, _cpu_seconds() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of an environment that has RapidOCR")
    options = parser.parse_args()
    scenes = list(samples("speed"))
    photos = [scene.path for scene in scenes]
    rapidocr = Path(__file__).with_name("scan_rapidocr.py")
    # RapidOCR takes long enough to even out by itself. Ours runs before it and after it.
    scans = [scan(photos)]
    yardstick = timed(options.python, rapidocr, *photos)
    scans += [scan(photos), scan(photos)]
    decodings = [decode(photos) for _ in range(3)]
    print("| Program | Seconds (median) | Range | CPU seconds |\n| --- | --- | --- | --- |")
    medians = []
    names = ("`familles scan`", "RapidOCR", "Decoding the JPEGs (Pillow, one core)")
    for name, runs in zip(names, (scans, [yardstick], decodings), strict=True):
        walls, cpu = [run.wall for run in runs], median(run.cpu for run in runs)
        medians.append(median(walls))
        print(f"| {name} | {medians[-1]:.1f} | {min(walls):.1f} to {max(walls):.1f} | {cpu:.1f} |")
    ours, theirs, decoding = medians
    read = json.loads(scans[0].output)["photos"]
    sure = sum(card["verdict"] == "sure" for photo in read for card in photo["cards"])
    print(f"\n{theirs / ours:.1f} times as fast as RapidOCR (target: {TARGET})")
    print(f"{ours / decoding:.1f} times the decoding of the JPEGs")
    print(f"{sure} of {sum(len(scene.cards) for scene in scenes)} cards sure; {yardstick.output}")


if __name__ == "__main__":
    main()
