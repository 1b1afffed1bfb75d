"""How long the everyday commands take, beside the imports that they cannot avoid.

Run with: python -m benchmarks.startup
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collection.album.albums import add_cards
from collection.core.cards import Holdings
from collection.core.changes import Kind
from collection.store.database import Store
from collection.store.transaction import Editor

ROUNDS = 21
HISTORY = 10_000
FAMILLES = str(Path(sys.executable).with_name("familles"))
TARGETS = [
    ("add", "imports", 1.3),
    ("familles --help", "imports", 0.7),
    ("add, long history", "add", 1.1),
    ("list, long history", "list", 1.1),
]


def fill_history(home: Path) -> None:
    """Real changes, in one transaction so as not to wait for the disk 10,000 times."""
    with Store(home).writing() as transaction:
        owner = transaction.owner(None)
        for line in range(HISTORY):
            editor = Editor(transaction.session, Kind.RECOUNT, "")
            editor.set_holdings(owner, Holdings([line % 72 + 1]))
            editor.finish()


def keep_bytecode(scratch: Path) -> None:
    """Have Python compile each module once, as in an installed copy. The first round does it."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "compiled")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure(scratch: Path) -> dict[str, float]:
    """The median of each command, run in turn so that all meet the same load."""
    keep_bytecode(scratch)
    fill_history(scratch / "long")
    commands = {
        "imports": [sys.executable, "-c", "import typer, sqlmodel"],
        "familles --help": [FAMILLES, "--help"],
    }
    for home, suffix in (("short", ""), ("long", ", long history")):
        add_cards(Store(scratch / home), None, Holdings(range(1, 41)))
        collection = [FAMILLES, "--home", str(scratch / home), "collection"]
        commands[f"add{suffix}"] = [*collection, "add", "12"]
        commands[f"list{suffix}"] = [*collection, "list"]
    rounds = [{name: seconds(line) for name, line in commands.items()} for _ in range(1 + ROUNDS)]
    return {name: statistics.median(times[name] for times in rounds[1:]) for name in commands}


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        times = measure(Path(scratch))
    for name, reference, most in TARGETS:
        ratio = times[name] / times[reference]
        print(f"{name:20} {times[name]:.3f} s   {ratio:.2f} × {reference} (at most {most})")
    return any(times[name] > most * times[reference] for name, reference, most in TARGETS)


if __name__ == "__main__":
    sys.exit(main())
