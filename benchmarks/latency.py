"""How long a move takes to reach every screen, with 12 seats connected and photos being scanned.

    python -m benchmarks.latency [--moves N]

A real `familles serve` runs on loopback. The clock starts as a question is sent, and stops when it
is saved and the last of the 12 seats and the host has received the screen that shows it. Painting
is not timed. The status is 1 if the target is missed.
"""

import argparse
import asyncio
import gc
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random

import httpx
from PIL import Image

from benchmarks.scenes.simple import table_photo
from collection.game.seats import seating_of
from collection.store.database import Store

# What a screen says once every phone has come.
BEGUN = ("data-want", " is playing")
SEATS = 12
TARGET_MS = 100
BETWEEN_MOVES = 0.05


@contextmanager
def server(home: str) -> Iterator[str]:
    """Serve an album of all 72 cards, and yield the link that opens it."""
    familles = [sys.executable, "-m", "collection", "--home", home]
    subprocess.run([*familles, "collection", "add", "1-72"], check=True, capture_output=True)
    command = [*familles, "serve", "--no-open", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(
                re.search(r"http://\S+", line)[0] for line in process.stdout if "http" in line
            )
        finally:
            process.terminate()


def twelve_megapixels() -> bytes:
    data = BytesIO()
    photo = Image.fromarray(table_photo(list(range(1, 25)), size=(2000, 1500)))
    photo.resize((4000, 3000), Image.Resampling.BICUBIC).save(data, "JPEG", quality=90)
    return data.getvalue()


async def keep_scanning(client: httpx.AsyncClient, photo: bytes, scanned: list[dict]) -> None:
    """Scan the photo again and again, into a new album so that it always adds its cards."""
    for number in count():
        owner = f"album {number}"
        await client.post("/album/owners", json={"name": owner})
        reply = (await client.post("/scan/photos", params={"owner": owner}, content=photo)).json()
        if not reply.get("undo"):
            raise RuntimeError(f"the scan added nothing: {reply}")
        scanned.append(reply)


async def deal(client: httpx.AsyncClient, store: Store) -> list[str]:
    """Start a game, and return the addresses of the seats, then the host's."""
    players = [f"Player {seat}" for seat in range(SEATS)]
    setup = {"players": players, "places": ["phone"] * SEATS, "length": "deck", "pace": "fast"}
    reply = await client.post("/play", json=setup)
    table = reply.json()["go"]
    game = table.rpartition("/")[2]
    secrets = seating_of(store, int(game)).secrets.values()
    return [*(f"/seat/{secret}/{game}" for secret in secrets), table]


async def screen_with(lines, *marks: str) -> str:
    async for line in lines:
        if any(mark in line for mark in marks):
            return line
    raise RuntimeError("a stream ended")


async def play(client: httpx.AsyncClient, addresses: list[str], rng: Random, most: int) -> list:
    """Play one game, and return the delay of each move, in milliseconds."""
    delays: list[float] = []
    async with AsyncExitStack() as stack:
        opening = (
            stack.enter_async_context(client.stream("GET", f"{a}/events")) for a in addresses
        )
        streams = [(await each).aiter_lines() for each in opening]
        events = [await screen_with(stream, *BEGUN) for stream in streams]
        while len(delays) < most:
            screens = [json.loads(event.removeprefix("data:")) for event in events]
            asker = next((at for at, html in enumerate(screens) if "data-want" in html), None)
            if asker is None:
                break
            move = {
                "move": len(delays),
                "card": rng.choice(re.findall(r'data-want="(\d+)"', screens[asker])),
                "target": rng.choice(re.findall(r'name="target" value="(\d+)"', screens[asker])),
            }
            await asyncio.sleep(BETWEEN_MOVES)
            start = time.perf_counter()
            _, *events = await asyncio.gather(
                client.post(f"{addresses[asker]}/ask", json=move),
                *(screen_with(stream, 'data-outcome=\\"ask') for stream in streams),
            )
            delays.append(1000 * (time.perf_counter() - start))
            while f'data-move=\\"{len(delays)}\\"' not in events[0]:  # the move's later steps
                for address, event in zip(addresses, events, strict=True):
                    if 'id=\\"gesture\\"' in event:
                        await client.post(f"{address}/gesture", json={"move": move["move"]})
                events = [await screen_with(stream, "data-move") for stream in streams]
    return delays


async def time_moves(client: httpx.AsyncClient, store: Store, moves: int) -> list[float]:
    delays, rng = [], Random(0)
    while len(delays) < moves:
        delays += await play(client, await deal(client, store), rng, moves - len(delays))
    return delays


def report(label: str, delays: list[float]) -> float:
    high = statistics.quantiles(delays, n=20, method="inclusive")[-1]
    figures = (statistics.median(delays), high, max(delays))
    print(f"| {label} | {len(delays)} | " + " | ".join(f"{ms:.0f} ms" for ms in figures) + " |")
    return high


async def measure(url: str, store: Store, moves: int) -> float:
    photo, scanned = twelve_megapixels(), []
    origin = httpx.URL(url).join("/")
    async with httpx.AsyncClient(base_url=origin, trust_env=False, timeout=120) as client:
        await client.get(url)  # the link's key becomes a cookie
        print("| Meanwhile | Moves | Median | 95th percentile | Slowest |\n" + "| --- " * 5 + "|")
        report("Nothing", await time_moves(client, store, moves // 4))
        scanning = asyncio.create_task(keep_scanning(client, photo, scanned))
        delays = await time_moves(client, store, moves)
        if scanning.done():
            scanning.result()
        scanning.cancel()
    return report(f"{len(scanned)} photos scanned, one after another", delays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=200)
    moves = parser.parse_args().moves
    gc.freeze()  # or a pause of this client would be counted against the server
    with tempfile.TemporaryDirectory() as home, server(home) as url:
        high = asyncio.run(measure(url, Store(Path(home)), moves))
    met = high <= TARGET_MS
    print(f"\nTarget of {TARGET_MS} ms {'met' if met else 'missed'}, on {os.cpu_count()} cores.")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
