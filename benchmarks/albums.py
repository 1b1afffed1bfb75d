"""The processor time of an album's page with 100 albums, beside its time with one.

Run with: python -m benchmarks.albums
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from fastapi.testclient import TestClient

from collection.album.albums import add_cards
from collection.core.cards import CARDS, Holdings
from collection.store.database import Store
from collection.web.app import create_app
from collection.web.site import Site

ROUNDS = 101
MOST = 2


def client_with(albums: int, home: Path) -> TestClient:
    store, rng = Store(home), Random(0)
    for owner in [None, *(f"Child {number}" for number in range(1, albums))]:
        add_cards(store, owner, Holdings(rng.choices(CARDS, k=60)))
    site = Site(store, port=0)
    cookies = {site.key_cookie: site.key}
    return TestClient(
        create_app(site), "http://127.0.0.1", cookies=cookies, client=("127.0.0.1", 0)
    )


def seconds(client: TestClient) -> float:
    start = time.process_time()
    client.get("/album?owner=1").raise_for_status()
    return time.process_time() - start


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        clients = [client_with(albums, Path(scratch, str(albums))) for albums in (1, 100)]
        # In turn, so that both meet the same load.
        rounds = [list(map(seconds, clients)) for _ in range(ROUNDS)]
    one, hundred = map(statistics.median, zip(*rounds, strict=True))
    print(f"1 album {one * 1000:.1f} ms; 100 albums {hundred * 1000:.1f} ms")
    print(f"{hundred / one:.2f} times as long (at most {MOST})")
    return hundred > MOST * one


if __name__ == "__main__":
    sys.exit(main())
