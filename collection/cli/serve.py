"""`serve` and `shortcut`: the app in a browser, and the icon that opens it."""

import errno
import gc
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Option, Typer

from collection.cli.commands import command
from collection.cli.terminal import Output, Reply, Verbatim, command_line, home, open_store, say
from collection.core.errors import FamillesError
from collection.core.language import N_, _, language
from collection.desktop import APP_NAME
from collection.desktop.instance import Instance
from collection.desktop.network import (
    EVERY_ADDRESS,
    LOOPBACK,
    home_addresses,
    link_for_browser,
    listen,
)
from collection.desktop.shortcuts import make_shortcuts, remove_shortcuts
from collection.store.folder import family_key

if TYPE_CHECKING:
    from collection.web.site import Site

app = Typer()
PORT = 8372


@command(
    app,
    "serve",
    details=N_(
        "It works on the same data as the other commands, and needs no internet. "
        "With --lan, phones on the same Wi-Fi come in by scanning a QR code."
    ),
    examples=["familles serve", "familles serve --lan"],
)
def serve(
    port: Annotated[
        int, Option("--port", min=0, max=65535, help=N_("The port to listen on (8372 by default)."))
    ] = PORT,
    lan: Annotated[
        bool, Option("--lan", help=N_("Let phones and tablets on the home network connect."))
    ] = False,
    no_open: Annotated[bool, Option("--no-open", help=N_("Do not open the browser."))] = False,
) -> None:
    from collection.web.server import Server

    with open_store().reading():
        pass  # an unusable data file is better refused here than on a page
    listener = take_port([port], EVERY_ADDRESS if lan else LOOPBACK)
    site, instance = site_for(listener, family_key(home()), lan=lan), Instance(home())
    with suppress(OSError):  # a folder that cannot be written to can still be looked at
        instance.claim()  # the icon then shows this server, and starts no other
    server = Server(site, instance)
    gc.freeze()  # or each full collection would stall every seat while it walks the libraries
    say(_announcement(site))
    if not no_open:
        _open_browser(link_for_browser(site.entrance(LOOPBACK)))
    try:
        server.run([listener])
    finally:
        instance.release()


def take_port(ports: Sequence[int], address: str) -> socket:
    """Listen on the first of these ports that is free."""
    for port in ports[:-1]:
        with suppress(OSError):
            return listen(port, address)
    try:
        return listen(ports[-1], address)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        raise FamillesError(_port_problem(ports[-1], busy=busy)) from error


def site_for(listener: socket, key: str, *, lan: bool = False) -> "Site":
    from collection.web.site import Site

    return Site(
        open_store(),
        port=listener.getsockname()[1],
        key=key,
        on_network=lan,
        addresses=home_addresses() if lan else (),
        listens_everywhere=lan,
        language=language(),
        language_forced=_language_was_chosen(),
    )


def _language_was_chosen() -> bool:
    return "FAMILLES_LANG" in os.environ or any(word.startswith("--lang") for word in sys.argv)


def _port_problem(port: int, *, busy: bool) -> str:
    if busy:
        message = _(
            "Port {port} is in use: familles may be open in another window. "
            "Close it, or choose another port: {command}"
        )
    else:
        message = _("This computer does not allow port {port}. Choose another: {command}")
    other = port + 1 if 1024 <= port < 65535 else PORT
    return message.format(port=port, command=command_line("serve", "--port", other))


def _announcement(site: "Site") -> Iterator[Output]:
    yield _("On this computer, open:")
    yield Verbatim(f"  {site.entrance(LOOPBACK)}")
    if not site.on_network:
        yield _("To let phones in, choose “On a phone” there, or add --lan.")
    elif not site.addresses:
        yield _("This computer is on no network: connect it to the Wi-Fi.")
    else:
        yield _("On a parent's phone, on the same Wi-Fi, scan this code or open:")
        yield from (Verbatim(f"  {site.entrance(address)}") for address in site.addresses)
        if sys.stdout.isatty():
            yield _qr_code(site.entrance())
        yield _("This code opens everything. Players get their own when a game starts.")
    yield _("Leave this window open. To stop, press Ctrl-C.")


def _qr_code(link: str) -> Text:
    import segno

    drawing = StringIO()
    segno.make(link, micro=False).terminal(drawing, border=2, compact=True)
    # The blocks are the code's light squares, whatever the terminal's own colours.
    return Text(drawing.getvalue().rstrip("\n"), style="bright_white on black")


def _open_browser(link: str) -> None:
    # With no desktop, `webbrowser` would start a text browser in this very terminal.
    settings = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform != "linux" or any(map(os.environ.get, settings)):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


@command(
    app,
    "shortcut",
    details=N_("It goes on the desktop and among the programs. With --home, it opens that folder."),
    examples=["familles shortcut", "familles shortcut --remove"],
)
def shortcut(
    remove: Annotated[
        bool, Option("--remove", help=N_("Take the icon away. The albums are kept."))
    ] = False,
) -> Reply:
    if remove:
        paths = remove_shortcuts()
        heading = _("The icon is removed from:") if paths else _("There is no icon to remove.")
    else:
        paths = make_shortcuts(_icon_command(), _("The album, the scanner and the game"))
        heading = _("Double-click “{name}” to open the app. The icon is in:").format(name=APP_NAME)
    return Reply([heading, *(Verbatim(f"  {path}") for path in paths)])


def _icon_command() -> list[str]:
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # which opens no console
    # An icon does not get this terminal's environment, nor its current folder.
    return [str(python), "-P", "-m", "collection.cli.icon", "--home", str(home().absolute())]
