"""The one running app of a data folder, as a second start or an installer finds it."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

_POLL_SECONDS = 0.05


class Instance:
    """The lock says whether the app runs: the system frees it however the process ends."""

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "running.lock", thread_local=False)
        self._link = folder / "running.link"
        self._quit = folder / "running.quit"

    def claim(self) -> bool:
        """Become the running app, unless there is one already."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        self._forget()
        return True

    def release(self) -> None:
        if self._lock.is_locked:
            self._forget()
            self._lock.release()

    def publish(self, link: str) -> None:
        """Leave the link for a second start. It may hold the family's key."""
        if self._lock.is_locked:
            self._link.touch(0o600)
            self._link.write_text(f"{link}\n", encoding="ascii")

    def claim_or_find(self, seconds: float) -> str | None:
        """The link of the running app, or None once this process has become it.

        Raises TimeoutError if another is still starting, or stopping, after that time.
        """
        deadline = time.monotonic() + seconds
        while not self.claim():
            with suppress(OSError):
                link, whole, _rest = self._link.read_text(encoding="ascii").partition("\n")
                if whole:
                    return link
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
        return None

    def withdraw(self) -> None:
        """Say that the app is stopping, so that a second start waits, then takes its place."""
        if self._lock.is_locked:
            self._forget()

    def must_quit(self) -> bool:
        return self._lock.is_locked and self._quit.exists()

    def stop_other(self, seconds: float) -> bool:
        """Ask the running app to quit. True once none is running."""
        deadline = time.monotonic() + seconds
        while not self.claim():
            if time.monotonic() > deadline:
                self._forget_request()
                return False
            self._quit.touch()
            time.sleep(_POLL_SECONDS)
        self.release()
        return True

    def _forget(self) -> None:
        # Windows will not delete a file that a second start is reading just then.
        with suppress(OSError):
            self._link.unlink()
        self._forget_request()

    def _forget_request(self) -> None:
        with suppress(OSError):
            self._quit.unlink()
