"""A long match between bots, shared among the processor's cores."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from multiprocessing.pool import Pool

from collection.game.bots.simulate import Match, Tally
from collection.game.deal import check_deal

_PART = 20
_PARTS_PER_WORKER = 8  # fewer would not pay for starting it


def play_match(match: Match, games: int) -> Iterator[Tally]:
    """The running total, part after part. The result does not depend on the number of cores."""
    check_deal(len(match.families), len(match.players), match.hand)
    parts = [range(first, min(first + _PART, games)) for first in range(0, games, _PART)]
    pool = _start_workers(min(os.cpu_count() or 1, len(parts) // _PARTS_PER_WORKER))
    total = match.play(range(0))
    try:
        for tally in pool.imap(match.play, parts) if pool else map(match.play, parts):
            total += tally
            yield total
    finally:
        if pool:
            pool.terminate()


def _start_workers(count: int) -> Pool | None:
    """A pool of that many, if several. They ignore Ctrl-C: stopping them is this process's job."""
    if count < 2:
        return None
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        context = multiprocessing.get_context("spawn")
        return context.Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    except (OSError, ImportError):  # a system without shared semaphores
        return None
    finally:
        signal.signal(signal.SIGINT, usual)
