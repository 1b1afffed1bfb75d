"""install.command, on made-up systems. No test here downloads anything."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for macOS too")

ROOT = Path(__file__).parents[1]
TOOLS = ("sh", "cut", "dirname", "grep", "ln", "mkdir", "mktemp", "readlink", "rm", "chmod", "cp")
# Makes an environment whose pip is $PIP, and whose Python is otherwise the one of these tests.
PYTHON = f"""
case $2 in
  venv) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/familles" ;;
  pip) echo "$@" > "$HOME/pip.txt"; eval "$PIP" ;;
  *) exec "{sys.executable}" "$@" ;;
esac
"""


@pytest.fixture
def user(tmp_path):
    (tmp_path / "Zoé D/Desktop").mkdir(parents=True)
    return tmp_path / "Zoé D"


@pytest.fixture
def install(tmp_path, user):
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in TOOLS:
        (tools / name).symlink_to(shutil.which(name))

    def run(pip="true", language="en_GB.UTF-8", **programs):
        linux = {
            "uname": '[ "$1" = -s ] && echo Linux || echo x86_64',
            "getconf": "echo glibc 2.36",
        }
        for name, script in (linux | {"python3": PYTHON} | programs).items():
            (tools / name).write_text(f"#!/bin/sh\n{script}\n")
            (tools / name).chmod(0o755)
        env = {"PATH": str(tools), "HOME": str(user), "PIP": pip, "LANG": language}
        done = subprocess.run(
            [ROOT / "install.command"],
            env=env | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, done.stderr

    return run


def versions(user):
    return list(user.glob(".local/share/familles-program/version-*"))


def test_it_installs_from_wheels_only_makes_the_icon_and_replaces_the_older_version(install, user):
    assert install() == (0, "")
    assert f"--only-binary :all: {ROOT}" in (user / "pip.txt").read_text()
    older = versions(user)
    assert install() == (0, "")
    (newer,) = versions(user)
    assert [newer] != older
    assert (user / ".local/bin/familles").resolve() == newer / "bin/familles"
    assert os.access(user / "Desktop/familles.desktop", os.X_OK)


@pytest.mark.parametrize(
    ("complaint", "sentence"),
    [
        ("Retrying after connection broken. No matching distribution", "internet connection"),
        ("No matching distribution found for opencv-python", "may be too old"),
        ("No space left on device", "disk is full"),
    ],
)
def test_a_failed_upgrade_says_why_and_keeps_what_works(install, user, complaint, sentence):
    install()
    working = versions(user)
    status, message = install(pip=f"echo {complaint}; false")
    assert status == 1 and sentence in message and "install.log" in message
    assert versions(user) == working


@pytest.mark.parametrize(
    ("system", "sentence"),
    [
        ({"uname": "echo Darwin", "sw_vers": "echo 12.7.6"}, "macOS 13 ou plus récent"),
        ({"getconf": "echo glibc 2.27"}, "glibc 2.28"),
        ({"getconf": "false"}, "glibc 2.28"),
        ({"uname": "echo armv7l"}, "64 bits"),
    ],
)
def test_a_system_that_is_too_old_is_told_so_in_a_sentence(install, user, system, sentence):
    status, message = install(language="fr_FR.UTF-8", **system)
    assert status == 1 and sentence in message and message.count("\n") == 1
    assert [path.name for path in user.iterdir()] == ["Desktop"]


def test_without_a_recent_python_it_has_uv_fetch_one(install, user, tmp_path):
    assert "internet connection" in install(python3="false", curl="false")[1]
    uv = 'for last; do :; done; recent - venv --clear "$last"'
    fetch = 'echo \'mkdir "$UV_UNMANAGED_INSTALL"; cp $PATH/its-uv "$UV_UNMANAGED_INSTALL/uv"\''
    assert install(python3="false", curl=fetch, recent=PYTHON, **{"its-uv": uv}) == (0, "")
    assert len(versions(user)) == 1
