"""Making and removing the icons that open the app: on the desktop, and among the programs."""

import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

from collection.desktop import APP_NAME

_PICTURES = Path(__file__).parent
_WINDOWS_PROGRAMS, _WINDOWS_DESKTOP = 0x02, 0x10  # CSIDL_PROGRAMS, CSIDL_DESKTOPDIRECTORY


def make_shortcuts(command: Sequence[str], comment: str) -> list[Path]:
    """Make the icons that run a command, in place of any earlier ones, and return them."""
    write = {"win32": _write_link, "darwin": _write_bundle}.get(sys.platform, _write_entry)
    among_programs, on_desktop = _places()
    among_programs.parent.mkdir(parents=True, exist_ok=True)
    # Where the user has no desktop folder, the system names their home folder instead.
    has_desktop = on_desktop.parent.is_dir() and on_desktop.parent != Path.home()
    paths = [among_programs, on_desktop] if has_desktop else [among_programs]
    for path in paths:
        write(path, command, comment)
    return paths


def remove_shortcuts() -> list[Path]:
    """Remove the icons, and return those that there were."""
    found = [path for path in _places() if path.exists()]
    for path in found:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    return found


def _places() -> tuple[Path, Path]:
    """The icon among the programs, and the one on the desktop."""
    if sys.platform == "win32":
        name = f"{APP_NAME}.lnk"
        return _windows_folder(_WINDOWS_PROGRAMS) / name, _windows_folder(_WINDOWS_DESKTOP) / name
    if sys.platform == "darwin":
        name = f"{APP_NAME}.app"
        return Path.home() / "Applications" / name, Path.home() / "Desktop" / name
    name = "familles.desktop"
    return user_data_path("applications") / name, user_desktop_path() / name


def _windows_folder(number: int) -> Path:
    """A special folder, asked of the system because OneDrive moves the desktop."""
    import ctypes

    found = ctypes.create_unicode_buffer(260)
    if sys.platform == "win32":
        ctypes.oledll.shell32.SHGetFolderPathW(None, number, None, 0, found)
    return Path(found.value)


def _write_link(path: Path, command: Sequence[str], comment: str) -> None:
    from comtypes.client import CreateObject
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    link = CreateObject(ShellLink, interface=IShellLinkW)
    link.SetPath(command[0])
    link.SetArguments(subprocess.list2cmdline(command[1:]))
    link.SetDescription(comment)
    link.SetIconLocation(str(_PICTURES / "icon.ico"), 0)
    link.QueryInterface(IPersistFile).Save(str(path), True)


def _write_bundle(path: Path, command: Sequence[str], comment: str) -> None:
    from PIL import Image

    program, picture = path / "Contents/MacOS/familles", path / "Contents/Resources/familles.icns"
    for part in (program, picture):
        part.parent.mkdir(parents=True, exist_ok=True)
    # The script ends at once: macOS would not run it again for a second double-click.
    script = f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n"
    program.write_text(script, encoding="utf-8")
    program.chmod(0o755)
    with Image.open(_PICTURES / "icon.ico") as drawing:
        drawing.save(picture)
    facts = {
        "CFBundleName": APP_NAME,
        "CFBundleIdentifier": "local.familles",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": program.name,
        "CFBundleIconFile": picture.name,
        "CFBundleGetInfoString": comment,
        # Without it, Apple silicon takes a script for an Intel program and asks for Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    (path / "Contents/Info.plist").write_bytes(plistlib.dumps(facts))


def _write_entry(path: Path, command: Sequence[str], comment: str) -> None:
    fields = {
        "Type": "Application",
        "Name": APP_NAME,
        "Comment": comment,
        "Exec": " ".join(map(_entry_argument, command)),
        "Icon": str(_PICTURES / "icon.svg"),
        "Terminal": "false",
        "Categories": "Game;CardGame;",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"})
    lines = (f"{name}={value.translate(escapes)}\n" for name, value in fields.items())
    path.write_text("".join(["[Desktop Entry]\n", *lines]), encoding="utf-8")
    path.chmod(0o755)
    if shutil.which("gio"):  # GNOME's desktop runs only the entries that carry this mark.
        subprocess.run(["gio", "set", path, "metadata::trusted", "true"], capture_output=True)


def _entry_argument(word: str) -> str:
    """Quoted as the Desktop Entry specification asks, which is not as a shell does."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
