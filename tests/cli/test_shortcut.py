import json
import plistlib
import re
import shutil
import subprocess
import sys
from configparser import RawConfigParser
from types import SimpleNamespace

import pytest
from PIL import Image

from collection.core.errors import FamillesError
from collection.desktop import shortcuts
from tests.web.serving import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="see tests/windows")

AWKWARD = 'Zoé\'s "cartes" $HOME `x` 100%f \\ ;'


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A French user, whose desktop is named Bureau."""
    folder = tmp_path / "Zoé"
    (folder / "Bureau").mkdir(parents=True)
    (folder / ".config").mkdir()
    (folder / ".config/user-dirs.dirs").write_text('XDG_DESKTOP_DIR="$HOME/Bureau"\n')
    monkeypatch.setenv("HOME", str(folder))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    return folder


def entries(user):
    return sorted(path.relative_to(user).as_posix() for path in user.rglob("*.desktop"))


def recorder(tmp_path):
    """A command that writes down its argument, and a function that waits to read it."""
    note = tmp_path / "note"
    code = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(sys.argv[2], 'utf-8')"
    command = [sys.executable, "-c", code, str(note), AWKWARD]
    return command, lambda: wait_until(lambda: note.exists() and note.read_text("utf-8"))


def test_the_icon_is_made_made_again_and_removed(familles, user, owned):
    familles("collection", "add", 12)
    for _ in range(2):
        assert str(user / "Bureau") in familles("shortcut").out
    assert entries(user) == [
        ".local/share/applications/familles.desktop",
        "Bureau/familles.desktop",
    ]
    assert "removed" in familles("shortcut", "--remove").out
    assert (entries(user), owned()) == ([], {12: 1})
    again = familles("shortcut", "--remove")
    assert (again.status, again.out) == (0, "There is no icon to remove.\n")


def test_without_a_desktop_it_is_in_the_menu_only(familles, user):
    (user / "Bureau").rmdir()
    assert familles("shortcut").status == 0
    assert entries(user) == [".local/share/applications/familles.desktop"]


def test_it_opens_the_data_folder_that_was_chosen(familles, user, monkeypatch):
    def entry(*options):
        familles("shortcut", *options)
        parser = RawConfigParser()
        parser.read(user / "Bureau/familles.desktop", encoding="utf-8")
        return parser["Desktop Entry"]

    monkeypatch.chdir(user)
    monkeypatch.delenv("FAMILLES_HOME")
    assert entry("--home", "cartes")["Exec"].endswith(f'"--home" "{user}/cartes"')
    assert entry()["Exec"].endswith(f'"--home" "{user}/.local/share/familles"')
    assert entry()["Terminal"] == "false"


@pytest.mark.skipif(not shutil.which("gio"), reason="needs gio, which starts entries as GNOME does")
def test_a_linux_desktop_runs_the_command_as_it_was_given(tmp_path):
    command, received = recorder(tmp_path)
    subprocess.run(["gio", "launch", shortcuts.make_shortcuts(command, "")[0]], check=True)
    assert received() == AWKWARD


# Like Apple's, as far as the files go. It leaves the script as text.
OSACOMPILE = """
[ "$1 $2 $4" = "-s -o -e" ] || exit 1
mkdir -p "$3/Contents/Resources/Scripts"
printf %s "$5" > "$3/Contents/Resources/Scripts/main.scpt"
echo '<plist><dict><key>CFBundleIconFile</key><string>applet</string></dict></plist>' \\
  > "$3/Contents/Info.plist"
"""


@pytest.fixture
def mac(tmp_path, user, monkeypatch):
    """Stand-ins for macOS's tools. Returns the function that replaces one."""
    (user / "Desktop").mkdir()
    (tmp_path / "bin").mkdir()

    def tool(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    tool("osacompile", OSACOMPILE)
    tool("codesign", 'touch "$4/Contents/signed"')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    monkeypatch.setattr(shortcuts, "sys", SimpleNamespace(platform="darwin"))
    return tool


def test_a_mac_gets_one_applet_that_stays_open_and_holds_the_command(mac, tmp_path, user):
    command, received = recorder(tmp_path)
    (user / "Desktop/Les familles.app/Contents").mkdir(parents=True)  # as version 1 left it
    for _ in range(2):
        bundle, on_desktop = shortcuts.make_shortcuts(command, "")
    assert on_desktop.resolve() == bundle and (bundle / "Contents/signed").exists()
    facts = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
    with Image.open(bundle / f"Contents/Resources/{facts['CFBundleIconFile']}.icns") as picture:
        assert picture.format == "ICNS"
    script = (bundle / "Contents/Resources/Scripts/main.scpt").read_text(encoding="utf-8")
    # AppleScript escapes quotes and backslashes as JSON does.
    subprocess.run(json.loads(re.search("appCommand : (.*)", script)[1]), shell=True, check=True)
    assert received() == AWKWARD
    assert shortcuts.remove_shortcuts() == [bundle, on_desktop]
    assert list(user.glob("*/*.app")) == []


def test_a_mac_that_cannot_sign_the_applet_says_why_and_keeps_the_old_one(mac):
    bundle, _on_desktop = shortcuts.make_shortcuts(["true"], "")
    mac("codesign", "echo no space left >&2; exit 1")
    with pytest.raises(FamillesError, match="no space left"):
        shortcuts.make_shortcuts(["true"], "")
    assert (bundle / "Contents/signed").exists()
