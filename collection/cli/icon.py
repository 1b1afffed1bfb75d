"""What the icon runs: the app with no console. Run with: python -m collection.cli.icon

Libraries are imported only once the log is open, so that a broken one is reported like the rest.
"""

import argparse
import faulthandler
import gc
import os
import sys
import tempfile
import threading
import time
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from collection.cli.terminal import home, using_home
from collection.core.errors import FamillesError
from collection.core.files import CannotWrite
from collection.core.language import _, language_of, speaking, system_language
from collection.desktop.alert import alert
from collection.store.folder import family_key, make_folder

if TYPE_CHECKING:
    from collection.desktop.instance import Instance

_LOG_NAME = "familles.log"
_MAX_LOG_BYTES = 1_000_000
_PATIENCE_SECONDS = 60
_SPARE_PORTS = 10


def main() -> int:
    gc.disable()  # until the app is loaded: imports make many objects and no garbage
    parser = argparse.ArgumentParser()
    parser.add_argument("--home")
    parser.add_argument("--port", type=int)
    parser.add_argument("--quit", action="store_true", help="stop the app, for an installer")
    options = parser.parse_args()
    language = language_of(os.environ.get("FAMILLES_LANG") or system_language())
    with speaking(language), using_home(options.home):
        if options.quit:
            return _stop_the_app()
        log = _open_log()
        try:
            _show_the_app(options.port)
        except Exception as error:
            _report(error, log)
            return 1
    return 0


def _stop_the_app() -> int:
    from collection.desktop.instance import Instance

    return 0 if not home().is_dir() or Instance(home()).stop_other(_PATIENCE_SECONDS) else 1


def _open_log() -> Path:
    """Send all output to a file in the data folder or, if that is the trouble, a temporary one."""
    try:
        path = home().absolute() / _LOG_NAME
        make_folder(path.parent)
        path.touch(0o600)
        mode = "w" if path.exists() and path.stat().st_size > _MAX_LOG_BYTES else "a"
        log = path.open(mode, buffering=1, encoding="utf-8", errors="backslashreplace")
    except (OSError, ImportError):
        descriptor, name = tempfile.mkstemp(".log", "familles-")
        path = Path(name)
        log = os.fdopen(descriptor, "w", 1, encoding="utf-8", errors="backslashreplace")
    sys.stdout = sys.stderr = log
    faulthandler.enable(log)
    return path


def _show_the_app(port: int | None) -> None:
    """Open the browser on the app that is running, or else become that app until it quits."""
    from collection.desktop.instance import Instance

    instance = Instance(home())
    try:
        link = instance.claim_or_find(_PATIENCE_SECONDS)
    except TimeoutError:
        message = _("It is already running, but does not answer. Restart the computer.")
        raise FamillesError(message) from None
    if link:
        _browser_opener(link)()
        return
    try:
        _run_the_app(port, instance)
    finally:
        instance.release()  # before any window opens, which may stay open for long


def _run_the_app(port: int | None, instance: "Instance") -> None:
    from collection.cli.serve import PORT, site_for, take_port
    from collection.desktop.network import LOOPBACK

    # The same port each time, where it is free: the phones remember it.
    ports = [*range(PORT, PORT + _SPARE_PORTS), 0] if port is None else [port]
    with take_port(ports, LOOPBACK) as listener:
        key = family_key(home())
        link = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?key={key}"
        # The browser starts while the app is still loading, and its request waits.
        threading.Thread(target=_browser_opener(link), daemon=True).start()
        site = site_for(listener, key)

        from collection.web.server import Server

        server = Server(site, instance)
        gc.freeze()
        gc.enable()
        server.run([listener])


def _browser_opener(entrance: str) -> Callable[[], object]:
    """Return a function that opens the link. It may run in a thread, which has no language."""
    from collection.desktop.network import link_for_browser

    link = link_for_browser(entrance)
    failure = _("No browser could be started. Open one, and go to: {link}").format(link=link)
    return lambda: webbrowser.open(link) or alert(failure)


def _report(error: Exception, log: Path) -> None:
    lines = [_("Les familles could not start."), _cause(error)]
    with suppress(OSError):  # a full disk must not keep the window from opening
        print(time.strftime("%Y-%m-%d %H:%M:%S"), *lines)
        traceback.print_exception(error)
    if not alert("\n\n".join([*lines, _("The details are in this file: {path}").format(path=log)])):
        webbrowser.open(log.as_uri())


def _cause(error: Exception) -> str:
    if isinstance(error, FamillesError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return str(CannotWrite(error.filename, error))
    return _("Installing it again may mend this. Your albums will be kept.")


if __name__ == "__main__":
    sys.exit(main())
