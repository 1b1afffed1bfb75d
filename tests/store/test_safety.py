"""Whatever happens to the process, the disk or the file, a change is whole or absent."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from collection.store import database
from collection.store.migrations import VERSION

# Dies as SQLite is about to run its nth statement that writes or commits.
DYING_ADD = """
import os, signal, sys
from sqlalchemy import Engine, event
from collection.cli.main import run

def count_down(statement, left=[int(sys.argv[1])]):
    if statement.split()[0] in ("INSERT", "UPDATE", "DELETE", "COMMIT"):
        left[0] -= 1
        if left[0] < 0:
            os.kill(os.getpid(), signal.SIGKILL)

@event.listens_for(Engine, "connect")
def trace(connection, record):
    connection.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
    connection.set_trace_callback(count_down)

sys.exit(run(["collection", "add", "1", "2", "--owner", "Tom"]))
"""

# Root may write anywhere, so it becomes nobody once its modules are loaded.
UNPRIVILEGED_ADD = """
import os, sys, tempfile
from collection.cli.main import run

with tempfile.TemporaryDirectory() as scratch:
    run(["collection", "add", "1", "--home", scratch])
    run(["collection", "add", "73", "--home", scratch])
if os.geteuid() == 0:
    os.setuid(65534)
sys.exit(run(["collection", "add", "5"]))
"""


def test_twelve_adds_at_once_on_a_new_home_all_count(owned, home):
    command = [sys.executable, "-m", "collection", "collection", "add", "72"]
    adds = [subprocess.Popen([*command, str(n)], stdout=subprocess.DEVNULL) for n in range(1, 13)]
    assert [add.wait() for add in adds] == [0] * 12
    assert owned() == dict.fromkeys(range(1, 13), 1) | {72: 12}
    assert [path.name for path in home.iterdir()] == [database.FILE_NAME]


def test_a_process_killed_at_any_write_leaves_all_of_its_change_or_none(familles, owned):
    kills = 0
    while True:
        status = subprocess.run([sys.executable, "-c", DYING_ADD, str(kills)]).returncode
        if "Tom" in familles("collection", "history").out:
            break
        assert status == -signal.SIGKILL
        assert familles("collection", "owners", "--json").json["owners"] == [
            {"name": "me", "distinct": 0, "total": 0}
        ]
        assert "Nothing has been changed" in familles("collection", "history").out
        kills += 1
    assert kills > 4
    assert owned("--owner", "Tom") == {1: 1, 2: 1}


def stamp_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")


def make_foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (stamp_newer, "newer version"),
        (make_foreign, "not a familles database"),
        (lambda path: path.write_text("Shopping list\n" * 50), "not a familles database"),
        (lambda path: os.truncate(path, 0), "damaged"),
        (lambda path: os.truncate(path, 8192), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "damaged"),
        (scribble, "damaged"),
    ],
)
@pytest.mark.parametrize("command", [("add", 5), ("list",), ("undo",)])
def test_an_unusable_database_is_refused_and_left_untouched(familles, store, spoil, cause, command):
    familles("collection", "add", 12)
    spoil(store.path)
    before = store.path.read_bytes()
    result = familles("collection", *command)
    assert (result.status, result.out) == (1, "")
    assert cause in result.err
    assert store.path.read_bytes() == before


@pytest.mark.parametrize("new_home", [False, True])
def test_a_read_only_folder_loses_nothing(familles, owned, monkeypatch, new_home):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to other users
        monkeypatch.setenv("FAMILLES_HOME", folder)
        if not new_home:
            familles("collection", "add", 12)
        Path(folder).chmod(0o555)
        result = subprocess.run([sys.executable, "-c", UNPRIVILEGED_ADD], capture_output=True)
        assert result.returncode == 1
        assert (b"permission is denied" if new_home else b"read-only") in result.stderr
        assert owned() == ({} if new_home else {12: 1})


@pytest.mark.parametrize("new_home", [False, True])
def test_a_full_disk_loses_nothing(familles, process, owned, home, new_home):
    if not new_home:
        familles("collection", "add", 12)
    result = process(
        "collection",
        "add",
        5,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)),
    )
    assert result.status == 1
    assert "is full" in result.err
    assert owned() == ({} if new_home else {12: 1})
    assert len(list(home.iterdir())) == (0 if new_home else 1)


def test_a_locked_database_is_named(familles, store, monkeypatch):
    familles("collection", "add", 12)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has locked" in familles("collection", "add", 5).err


def test_a_file_in_the_place_of_the_home_is_named(familles, home):
    home.write_text("not a folder")
    assert "a file stands where a folder should be" in familles("collection", "add", 5).err


def test_reading_makes_no_folder(familles, home):
    assert familles("collection", "list").status == 0
    assert not home.exists()


def test_a_home_may_have_any_name(familles, tmp_path, owned):
    odd = tmp_path / ("Léa's cards 100% #1" + "?" * (os.name != "nt"))
    familles("--home", odd, "collection", "add", 12)
    assert owned(f"--home={odd}") == {12: 1}
    assert (odd / database.FILE_NAME).is_file()
