"""The single running app of a data folder, and how a second start or an installer finds it."""

import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from filelock import FileLock, Timeout

VERSION = metadata.version("familles")
_POLL_SECONDS = 0.05


class Instance:
    """A lock file says whether the app runs: the system frees it however the process ends.

    Every released version uses these same three files, so that a new one can stop an old one.
    """

    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "running.lock", mode=0o600, thread_local=False)
        self._link = folder / "running.link"
        self._quit = folder / "running.quit"

    def claim(self) -> bool:
        """Become the running app. Return False if there is one already."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        self._remove(self._link, self._quit)
        return True

    def release(self) -> None:
        self.withdraw()
        self._lock.release()

    def publish(self, link: str) -> None:
        """Leave the app's link, which holds the key, and its version for a second start."""
        if self._lock.is_locked:
            self._link.touch(0o600)
            self._link.write_text(f"{link}\n{VERSION}\n", encoding="ascii")

    def withdraw(self) -> None:
        """Say that the app is stopping, so that a second start waits, then takes its place."""
        if self._lock.is_locked:
            self._remove(self._link, self._quit)

    def claim_or_find(self, seconds: float) -> str | None:
        """Return the running app's link, or None once this process has become that app.

        An app of another version is asked to quit. Raises TimeoutError if the other process is
        still starting or stopping after that time.
        """
        deadline = time.monotonic() + seconds
        while not self.claim():
            with suppress(OSError):
                published = self._link.read_text(encoding="ascii")
                link, _, version = published.partition("\n")
                if version == f"{VERSION}\n":
                    return link
                if published.endswith("\n"):  # and so is whole
                    self._quit.touch(0o600)
            if time.monotonic() > deadline:
                self._remove(self._quit)
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
        return None

    def must_quit(self) -> bool:
        return self._lock.is_locked and self._quit.exists()

    def stop_other(self, seconds: float) -> bool:
        """Ask the running app to quit. Return True once none is running."""
        deadline = time.monotonic() + seconds
        while not self.claim():
            if time.monotonic() > deadline:
                self._remove(self._quit)
                return False
            self._quit.touch(0o600)
            time.sleep(_POLL_SECONDS)
        self.release()
        return True

    @staticmethod
    def _remove(*paths: Path) -> None:
        for path in paths:
            # Windows will not delete a file that a second start is reading just then.
            with suppress(OSError):
                path.unlink()
