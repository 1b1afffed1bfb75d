"""Time and memory of `collection import`, which must grow no faster than the file.

    python -m benchmarks.imports

Each format is imported at two sizes, by a real process. Then come files that are past a limit, or
built to cost a lot. The exit status is 1 if a cost grows too fast or a result is wrong.
Linux and macOS only.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter

SMALL, LARGE = 25_000, 100_000
# Over the start-up's cost, the large file may cost this much more than in proportion.
SLACK, NOISE_SECONDS, NOISE_MEGABYTES = 1.5, 0.3, 5

# A child's peak memory starts at its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


class Cost(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    output: str
    album: str  # as CSV, after the import


def rows(count: int) -> list[tuple[int, int, str]]:
    return [(at % 50 + 1, 1, f"note {at}") for at in range(count)]


def as_csv(count: int) -> bytes:
    return ("Carte;Nombre;Note\n" + "".join(f"{a};{b};{c}\n" for a, b, c in rows(count))).encode()


def as_list(count: int) -> bytes:
    return "".join(f"{row[0]}\n" for row in rows(count)).encode()


def as_json(count: int) -> bytes:
    return json.dumps({"cards": [{"number": a, "count": b} for a, b, _ in rows(count)]}).encode()


def as_xlsx(count: int, far_cell: bool = False) -> bytes:
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for at, row in enumerate([("Carte", "Nombre", "Note"), *rows(count)]):
            sheet.write_row(at, 0, row)
        if far_cell:
            sheet.write("XFD99999", 1)
    return file.getvalue()


def as_ods(count: int, repeat: int = 1) -> bytes:
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    row = f'<table:table-row table:number-rows-repeated="{repeat}">{cell}{cell}</table:table-row>'
    body = "".join(row.format(card, copies) for card, copies, _ in rows(count))
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS)
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:spreadsheet xmlns:office="office" xmlns:table="table">'
            f'<table:table table:name="A">{body}</table:table></office:spreadsheet>',
        )
    return file.getvalue()


FORMATS = {"csv": as_csv, "txt": as_list, "json": as_json, "xlsx": as_xlsx, "ods": as_ods}
TEN_MEGABYTES = 10_000_000
REFUSED: dict[str, Callable[[], bytes]] = {
    "11 MB": lambda: b"1;1\n" * 2_900_000,
    "2 million rows": lambda: b"1;1\n" * 2_000_000,
    "110,000 rows of xlsx": lambda: as_xlsx(110_000),
    "one far cell in an xlsx": lambda: as_xlsx(1, far_cell=True),
    "an ods row repeated 10^9 times": lambda: as_ods(1, repeat=10**9),
    "10 MB on one line": lambda: b"1," * (TEN_MEGABYTES // 2),
    "10 MB in one cell": lambda: b'n;count\n1;"' + b"a" * TEN_MEGABYTES,
    "10 MB of blank lines": lambda: b"\n" * TEN_MEGABYTES + b"x",
    "a heading of 400,000 brackets": lambda: b"N;" + b"(" * 400_000 + b"\n1;2",
    "10 MB of brackets": lambda: b"[" * TEN_MEGABYTES,
}


def cost(data: bytes) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cards.csv").write_bytes(data)
        command = [sys.executable, "-m", "collection", "--home", "home", "--lang", "en"]
        metered = [sys.executable, "-c", _METER, *command, "collection", "import", "cards.csv"]
        done = subprocess.run(metered, cwd=folder, capture_output=True, encoding="utf-8")
        listing = [*command, "collection", "export"]
        album = subprocess.run(listing, cwd=folder, capture_output=True, encoding="utf-8").stdout
    output, _, last = done.stdout.rstrip().rpartition("\n")
    status, seconds, peak = last.split()
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(int(status), float(seconds), int(peak) / unit, output, album)


def least_cost(data: bytes) -> Cost:
    """The best of three, since a busy machine only ever adds time."""
    return min((cost(data) for _ in range(3)), key=lambda spent: spent.seconds)


def in_proportion(base: float, small: float, large: float, noise: float) -> bool:
    return large - base <= (small - base + noise) * LARGE / SMALL * SLACK


def main() -> int:
    failures = []
    print(f"{'CPU s, peak MB':32}{'1 row':>14}{SMALL:>14,}{LARGE:>14,}")
    for name, make in FORMATS.items():
        costs = [least_cost(make(count)) for count in (1, SMALL, LARGE)]
        print(f"{name:32}" + "".join(f"{c.seconds:8.1f}{c.megabytes:6.0f}" for c in costs))
        if not (
            f"50;{LARGE // 50};" in costs[-1].album
            and in_proportion(*(c.seconds for c in costs), NOISE_SECONDS)
            and in_proportion(*(c.megabytes for c in costs), NOISE_MEGABYTES)
        ):
            failures.append(name)
    for name, make in REFUSED.items():
        spent = cost(make())
        reason = spent.output.rpartition("changed. ")[2][-70:]
        print(f"{name:32}{spent.seconds:8.1f}{spent.megabytes:6.0f}  {reason}")
        if spent.status != 1 or "cards.csv" not in spent.output:
            failures.append(name)
    print(f"Failed: {', '.join(failures)}" if failures else "Every cost is in proportion.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
