"""Reads the photos that are due, one at a time, whether or not a page still waits for them."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Annotated

from fastapi import Depends, Request

from collection.scan.opening import check_scanner, due_photos, has_kept_photos, tidy_photos
from collection.web.server.site import Site


class Worker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._thread = ThreadPoolExecutor(1, "photos")
        if has_kept_photos(site.store):
            self._thread.submit(tidy_photos, site.store)
            self.wake()

    def wake(self) -> Future[None]:
        """Have it read whatever is due. The future ends when nothing is."""
        return self._thread.submit(self._read_all)

    def _read_all(self) -> None:
        while not self._site.quitting and (due := due_photos(self._site.store)):
            check_scanner()
            from collection.scan.waiting import read_due

            _leave_a_processor_for_the_games()
            read_due(self._site.store, due[0])


@cache
def _leave_a_processor_for_the_games() -> None:
    import cv2

    cv2.setNumThreads(max(1, cv2.getNumberOfCPUs() - 1))


async def _worker(request: Request) -> Worker:
    worker: Worker = request.app.state.worker
    return worker


ThisWorker = Annotated[Worker, Depends(_worker)]
