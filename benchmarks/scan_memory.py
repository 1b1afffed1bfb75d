"""The peak memory of `familles scan` on a 200-megapixel JPEG. Needs Linux or macOS.

python -m benchmarks.scan_memory
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

LIMIT_MB = 500
# As a 200-megapixel phone writes it.
SIZE = (16320, 12240)
CARDS = list(range(1, 72, 3))


def write_photo(path: Path, progressive: bool) -> None:
    from PIL import Image

    from benchmarks.scenes.simple import table_photo

    photo = Image.fromarray(table_photo(CARDS, size=(4080, 3060)))
    giant = photo.resize(SIZE, Image.Resampling.BILINEAR)
    exif = Image.Exif()
    exif[0x0112] = 6  # Held upright, which costs a turned copy.
    giant.save(path, quality=92, progressive=progressive, exif=exif)


def measure(path: Path) -> str:
    command = [sys.executable, "-m", "collection", "--home", path.with_suffix(""), "scan", path]
    with subprocess.Popen(
        [*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as scan:
        added = json.load(scan.stdout)["added"]
        peak = os.wait4(scan.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return (
        f"{path.stem} JPEG of {path.stat().st_size / 1e6:.0f} MB: {peak / 1e6:.0f} MB at the peak "
        f"(limit: {LIMIT_MB}), {len(added)} of {len(CARDS)} cards added"
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        for kind in ("baseline", "progressive"):
            path = Path(folder, f"{kind}.jpg")
            # Elsewhere, since a child's peak starts from that of its parent.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_photo, path, kind == "progressive").result()
            print(measure(path))


if __name__ == "__main__":
    main()
