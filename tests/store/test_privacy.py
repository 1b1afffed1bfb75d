"""Only its owner can read the data, and a backup holds no secret."""

import gzip
import os
import re
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from collection.store.folder import family_key

DATA = Path(__file__).parents[1] / "data"
posix = pytest.mark.skipif(sys.platform == "win32", reason="the user's profile is private there")


def modes(*paths):
    return {stat.S_IMODE(path.stat().st_mode) for path in paths}


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def old_home(home):
    """A data folder as version 1 left it."""
    home.mkdir()
    with closing(sqlite3.connect(home / "familles.sqlite3")) as connection:
        connection.executescript((DATA / "format-2.sql").read_text(encoding="utf-8"))
    for name in ("familles.log", "running.lock", "familles-before-restore-2026-01-01-1.sqlite3"):
        (home / name).touch()
    return home


@posix
def test_a_new_folder_its_files_and_a_backup_are_private(familles, home, tmp_path):
    backup = tmp_path / "all.familles"
    familles("collection", "add", 12)
    family_key(home)
    familles("backup", backup)
    familles("restore", backup, "--yes")
    assert len(list(home.iterdir())) == 3
    assert (modes(home), modes(backup, *home.iterdir())) == ({0o700}, {0o600})


@posix
def test_an_older_folder_is_closed_as_soon_as_it_is_read(familles, old_home):
    assert (modes(old_home), modes(*old_home.iterdir())) == ({0o755}, {0o644})
    assert familles("collection", "list").status == 0
    assert (modes(old_home), modes(*old_home.iterdir())) == ({0o700}, {0o600})


@posix
def test_a_folder_that_holds_other_things_keeps_its_permissions(familles, old_home):
    (old_home / "holiday.jpg").touch()
    familles("collection", "list")
    assert (modes(old_home), modes(old_home / "holiday.jpg")) == ({0o755}, {0o644})
    assert modes(*old_home.glob("familles*")) == {0o600}


def test_old_drafts_are_removed_but_not_one_that_may_be_in_use(familles, home):
    familles("collection", "add", 12)
    names = [f".new-{'a' * 16}", f".new-{'a' * 16}-journal", ".new-ideas", f".new-{'b' * 16}"]
    for name in names:
        (home / name).touch()
    for name in names[:3]:
        os.utime(home / name, (0, 0))
    familles("collection", "list")
    assert {path.name for path in home.glob(".new-*")} == set(names[2:])


def test_the_key_lasts_and_a_file_that_holds_none_is_replaced(home):
    key = family_key(home)
    assert family_key(home) == key
    for spoilt in (b"", b"short", b"\xff" * 30):
        (home / "familles.key").write_bytes(spoilt)
        assert family_key(home) == family_key(home) != key
        assert len(family_key(home)) == len(key)


def seat_link(host, game):
    return re.search(r"/seat/[\w-]+", host.page(f"/table/{game}"))[0]


def test_a_backup_holds_no_secret_and_restoring_it_revives_none(lan, host, device):
    host.submit("/phones/renew")
    host.submit("/deck", full=True)
    host.submit("/play", players=["Léa", "Tom"], places=["here", "phone"])
    old_key, old_seat, phone = lan.site.key, seat_link(host, 1), device(lan)
    phone.page(old_seat)
    backup = host.get("/backup/file").content
    for secret in (old_key, old_seat.removeprefix("/seat/")):
        assert secret.encode() not in backup

    host.submit("/phones/renew")
    assert host.post("/backup/restore?answer=true", content=backup).json()["go"]
    assert family_key(lan.site.store.path.parent) == lan.site.key
    for link in (f"/?key={old_key}", old_seat):
        assert phone.get(link).status_code == 403
    new_seat = seat_link(host, 1)
    assert new_seat.removeprefix("/seat/").encode() not in backup
    assert "Tom" in phone.page(new_seat)


def test_a_backup_of_version_1_is_whole_but_its_secrets_are_dead(lan, host, device, owned, home):
    """The file is what `familles backup` of version 1.0.0 made of `format-2.sql`."""
    backup = gzip.decompress((DATA / "backup-format-2.familles.gz").read_bytes())
    assert b"example-key" in backup and b"example-seat" in backup
    assert host.post("/backup/restore", content=backup).json()["go"]
    assert len(owned("--owner", "Léa")) == 18
    assert family_key(home) != "example-key"
    for link in ("/?key=example-key", "/seat/example-seat"):
        assert device(lan).get(link).status_code == 403
    assert "Tom" in device(lan).page(seat_link(host, 2))
