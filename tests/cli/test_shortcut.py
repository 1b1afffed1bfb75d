import plistlib
import shutil
import subprocess
import sys
from configparser import RawConfigParser

import pytest
from PIL import Image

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


def test_a_mac_bundle_holds_what_its_plist_names_and_runs_the_command(tmp_path, user, monkeypatch):
    command, received = recorder(tmp_path)
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        (bundle,) = shortcuts.make_shortcuts(command, "")
        facts = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
        with Image.open(bundle / "Contents/Resources" / facts["CFBundleIconFile"]) as picture:
            assert picture.format == "ICNS"
        subprocess.run([bundle / "Contents/MacOS" / facts["CFBundleExecutable"]], check=True)
        assert received() == AWKWARD
        assert shortcuts.remove_shortcuts() == [user / "Applications/Les familles.app"]
    assert not bundle.exists()
