"""A new Windows computer, as far as Wine goes: French, with one user whose name has an accent."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psutil

from tests.web.serving import wait_until

USER = "Zoé"
SECONDS = 1200
PROGRAM = r"%LOCALAPPDATA%\Programs\familles"
# No Mono, Gecko, Linux menus, debugger or WMI; and the C library that the installer brings.
OVERRIDES = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,wbemprox=d;ucrtbase=n,b"
# Rust's wheels need this library, which Windows 10 has and Wine 8 lacks.
MISSING_LIBRARY = (
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
)


class Computer:
    def __init__(self, folder: Path, display: str):
        self.folder = folder
        self.user = folder / "prefix/drive_c/users" / USER
        self.desktop = folder / "home/Desktop"  # Wine links the user's desktop to it
        self.start_menu = self.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.program = self.user / "AppData/Local/Programs/familles"
        self.data = self.user / "AppData/Local/familles"
        self._links = folder / "links.txt"
        self.env = {
            "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
            "HOME": str(folder / "home"),
            "USER": USER,
            "DISPLAY": display,
            "LOCPATH": str(folder),
            "LANG": "fr_FR.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
        }

    def boot(self):
        for needed in (self.desktop, self.folder / "bin", self.folder / "prefix"):
            needed.mkdir(parents=True)
        self.check("localedef", "-i", "fr_FR", "-f", "UTF-8", self.folder / "fr_FR.UTF-8")
        browser = self.folder / "bin/xdg-open"  # to which Wine hands a link
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._links}"\n')
        browser.chmod(0o755)
        self._links.touch()
        self.check("wineserver", "--persistent")
        self.check("wineboot")  # with --init, a new prefix boots twice and keeps both
        self.check("wine", "winecfg", "-v", "win10")
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = self.folder / "exports.def"
            exports.write_text(MISSING_LIBRARY)
            self.check("x86_64-w64-mingw32-ld", "--shared", "--entry=0", exports, "-o", library)

    def execute(self, *command, cwd=None):
        """A command's status. It gets no pipe, which Wine's services would hold open."""
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        line = list(map(str, command))
        return subprocess.call(line, env=self.env, cwd=cwd, timeout=SECONDS, **nothing)

    def check(self, *command):
        assert self.execute(*command) == 0, command

    def prompt(self, line, encoding="cp1252"):
        """Run a line of cmd in the user's folder, and return what it wrote."""
        script = self.user / f"line-{uuid4().hex}.bat"
        output = script.with_suffix(".txt")
        script.write_text(f"@{line}\r\n@exit %ERRORLEVEL%\r\n", encoding="cp850")
        redirected = f"{script.name} >{output.name} 2>&1"
        status = self.execute("wine", "cmd", "/c", redirected, cwd=self.user)
        text = output.read_text(encoding=encoding, errors="replace")
        assert status == 0, text
        return text

    def familles(self, words):
        return self.prompt(f'"{PROGRAM}\\familles.exe" {words}')

    def double_click(self, shortcut):
        self.check("wine", "start", "/unix", shortcut, "--port", 0)

    def open_app(self, shortcut):
        """Double-click, and return the link that the browser is given."""
        before = len(self._links.read_text().split())
        self.double_click(shortcut)
        return wait_until(lambda: self._links.read_text().split()[before:], SECONDS)[0]

    def processes(self):
        """The names of the programs that run on this computer."""
        return [process.info["name"] for process in self._processes()]

    def reset(self):
        """End the product's processes, and forget its data."""
        for process in self._processes():
            if process.info["name"].startswith("python"):
                process.kill()
        wait_until(lambda: "pythonw.exe" not in self.processes())
        shutil.rmtree(self.data, ignore_errors=True)

    def _processes(self):
        for process in psutil.process_iter(["name", "environ"]):
            if (process.info["environ"] or {}).get("WINEPREFIX") == self.env["WINEPREFIX"]:
                yield process

    def has_window(self, title):
        return self.execute("xdotool", "search", "--onlyvisible", "--name", title) == 0


@contextmanager
def booted(folder, display):
    computer = Computer(folder, display)
    try:
        computer.boot()
        yield computer
    finally:
        computer.execute("wineserver", "--kill")
