"""From the icon to the album on screen, beside the start of `collection add`.

Run with: python -m benchmarks.icon    (on Linux or macOS, with the `browser` extra)
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.startup import FAMILLES, keep_bytecode, seconds

ROUNDS = 11
MOST = 3
SETTLING_SECONDS = 1  # a browser that has just started is still busy
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def icon_to_album(scratch: Path, new_tab: Callable[[], Page]) -> float:
    """Seconds from the icon's command until the album is painted, by way of the first page."""
    icon = [sys.executable, "-P", "-m", "collection.cli.icon", "--home", str(scratch / "data")]
    start = time.perf_counter()
    env = os.environ | {"BROWSER": str(scratch / "browser")}
    with subprocess.Popen([*icon, "--port", "0"], env=env) as app:
        try:
            link = (scratch / "link").read_text().strip()
            page = new_tab()
            page.goto(link, wait_until="domcontentloaded")
            page.locator("a[href^='/album']").first.dispatch_event("click")
            page.wait_for_selector("#card-72")
            page.wait_for_load_state()
            page.evaluate(PAINTED)
            elapsed = time.perf_counter() - start
            page.goto("about:blank")
        finally:
            app.terminate()
    return elapsed


def measure(scratch: Path) -> dict[str, float]:
    """The median of each, run in turn so that all meet the same load."""
    keep_bytecode(scratch)
    os.mkfifo(scratch / "link")
    (scratch / "browser").write_text(f'#!/bin/sh\necho "$1" > "{scratch}/link"\n')
    (scratch / "browser").chmod(0o755)
    add = [FAMILLES, "--home", str(scratch / "data"), "collection", "add"]
    seconds([*add, "1-40"])
    rounds = []
    with sync_playwright() as playwright:
        started = []

        def start_browser() -> Page:
            path = shutil.which("chromium")
            flags = ["--disable-background-networking", "--disable-component-update"]
            started.append(playwright.chromium.launch(executable_path=path, args=flags))
            return started[-1].new_page()

        for _ in range(1 + ROUNDS):
            times = {"add": seconds([*add, "12"])}
            times["browser closed"] = icon_to_album(scratch, start_browser)
            with started.pop() as browser:
                time.sleep(SETTLING_SECONDS)
                (page,) = browser.contexts[0].pages
                times["browser open"] = icon_to_album(scratch, lambda page=page: page)
            rounds.append(times)
    return {name: statistics.median(times[name] for times in rounds[1:]) for name in rounds[0]}


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        times = measure(Path(scratch))
    add = times.pop("add")
    print(f"{'collection add':22} {add:.2f} s")
    for name, taken in times.items():
        print(f"icon, {name:16} {taken:.2f} s   {taken / add:.2f} × add (at most {MOST})")
    return any(taken > MOST * add for taken in times.values())


if __name__ == "__main__":
    sys.exit(main())
