"""Remake the scanner's networks, each in a process of its own."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from training.clutter import load_photographs
from training.faces import load_faces
from training.fit import fit

STEPS = {"spotter": 18000, "reader": 14000}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=STEPS, help="train one network and not both")
    parser.add_argument("--steps", type=int, help="instead of the shipped networks' number")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="for the fetched packages"
    )
    parser.add_argument("--output", type=Path, default=Path("collection/vision/models"))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    faces, photographs = load_faces(options.work), load_photographs(options.work)
    print(f"{len(faces)} typefaces", flush=True)
    with ProcessPoolExecutor(len(STEPS), get_context("spawn")) as pool:
        runs = [
            pool.submit(
                fit, name, options.steps or steps, options.seed, faces, photographs, options.output
            )
            for name, steps in STEPS.items()
            if options.only in (None, name)
        ]
        for run in runs:
            run.result()


if __name__ == "__main__":
    main()
