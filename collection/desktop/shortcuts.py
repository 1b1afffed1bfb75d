"""Making and removing the icons that open the app: on the desktop, and among the programs."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path, user_desktop_path

from collection.core.errors import FamillesError
from collection.core.language import _
from collection.desktop import APP_NAME
from collection.desktop.alert import applescript_string

_PICTURES = Path(__file__).parent
_WINDOWS_PROGRAMS, _WINDOWS_DESKTOP = 0x02, 0x10  # CSIDL_PROGRAMS, CSIDL_DESKTOPDIRECTORY
# macOS may end a process whose app has exited, and does not start a running app a second time.
# So the icon is an applet that lives as long as the server, and handles `reopen` itself.
_APPLET = """
property appCommand : {command}
property appProcess : ""

on run
    set appProcess to startApp()
end run

on reopen
    if appIsAlive() then
        startApp() -- which only opens the browser
    else
        set appProcess to startApp()
    end if
end reopen

on idle
    if not appIsAlive() then quit
    return 2
end idle

on quit
    try
        if appIsAlive() then do shell script appCommand & " --quit"
    end try
    continue quit
end quit

on startApp()
    return do shell script appCommand & " >/dev/null 2>&1 & echo $!"
end startApp

on appIsAlive()
    return (do shell script "kill -0 " & appProcess & " 2>/dev/null; echo $?") is "0"
end appIsAlive
"""


def make_shortcuts(command: Sequence[str], comment: str) -> list[Path]:
    """Make the icons that run a command, in place of any earlier ones, and return them."""
    write = {"win32": _write_link, "darwin": _write_bundle}.get(sys.platform, _write_entry)
    among_programs, on_desktop = _places()
    among_programs.parent.mkdir(parents=True, exist_ok=True)
    # Where the user has no desktop folder, the system names their home folder instead.
    has_desktop = on_desktop.parent.is_dir() and on_desktop.parent != Path.home()
    write(among_programs, command, comment)
    if has_desktop and sys.platform == "darwin":
        _remove(on_desktop)
        on_desktop.symlink_to(among_programs)  # a copy would be a second app
    elif has_desktop:
        write(on_desktop, command, comment)
    return [among_programs, on_desktop] if has_desktop else [among_programs]


def remove_shortcuts() -> list[Path]:
    """Remove the icons, and return those that there were."""
    found = [path for path in _places() if os.path.lexists(path)]
    for path in found:
        _remove(path)
    return found


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _places() -> tuple[Path, Path]:
    """Return the paths of the icon among the programs, and of the one on the desktop."""
    if sys.platform == "win32":
        name = f"{APP_NAME}.lnk"
        return _windows_folder(_WINDOWS_PROGRAMS) / name, _windows_folder(_WINDOWS_DESKTOP) / name
    if sys.platform == "darwin":
        name = f"{APP_NAME}.app"
        return Path.home() / "Applications" / name, Path.home() / "Desktop" / name
    name = "familles.desktop"
    return user_data_path("applications") / name, user_desktop_path() / name


def _windows_folder(number: int) -> Path:
    """Ask Windows for a special folder, since OneDrive moves the desktop."""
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
    """Build the applet with the tools that come with macOS, then put it in place."""
    from PIL import Image

    script = _APPLET.format(command=applescript_string(shlex.join(command)))
    with TemporaryDirectory() as folder:
        bundle = Path(folder, path.name)
        resources, plist = bundle / "Contents/Resources", bundle / "Contents/Info.plist"
        _run_mac_tool("osacompile", "-s", "-o", str(bundle), "-e", script)  # -s: it stays open
        with Image.open(_PICTURES / "icon.ico") as drawing:
            drawing.save(resources / "applet.icns")
        facts = plistlib.loads(plist.read_bytes())
        facts.pop("CFBundleIconName", None)  # the default picture, which would hide ours
        facts |= {"CFBundleIdentifier": "local.familles", "CFBundleGetInfoString": comment}
        plist.write_bytes(plistlib.dumps(facts))
        # An applet saves its properties in its script as it quits, which breaks the signature.
        (resources / "Scripts/main.scpt").chmod(0o444)
        _run_mac_tool("codesign", "--force", "--sign", "-", str(bundle))
        _remove(path)
        shutil.move(bundle, path)


def _run_mac_tool(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        message = _("The icon could not be made: {reason}")
        raise FamillesError(message.format(reason=done.stderr.strip()))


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
    """Quote a word as the Desktop Entry specification asks, which is not as a shell does."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
