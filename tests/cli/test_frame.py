"""What holds for every command: usage errors, language, consoles and a light start."""

import subprocess
import sys

import pytest

LOADED = """
import sys
from collection.cli.main import run

assert run(sys.argv[1:]) == 0
print(*sys.modules, file=sys.stderr)
"""
HEAVY = {"cv2", "numpy", "PIL", "fastapi", "reportlab", "openpyxl", "highspy"}


@pytest.mark.parametrize(
    ("line", "unwanted"), [("--help", {*HEAVY, "sqlalchemy", "rich"}), ("collection add 12", HEAVY)]
)
def test_a_command_loads_only_the_libraries_that_it_needs(line, unwanted):
    command = [sys.executable, "-c", LOADED, *line.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert unwanted & set(done.stderr.split()) == set()


@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ("add 12", "familles collection add"),
        ("colection", "familles collection"),
        ("collection lsit", "'list'"),
        ("collection list --jsno", "--json"),
        ("collection list --json=1", "--json"),
        ("collection list --owner", "--owner"),
        ("collection set 12", "familles collection set --help"),
        ("collection set douze 1", "CARD"),
        ("collection set 12 -1", "familles collection set --help"),
        ("collection rename a b surplus", "surplus"),
        ("deck build --players 13", "--players"),
        ("collection list --home", "--home"),
    ],
)
def test_wrong_usage_names_its_cause_and_begins_in_the_users_language(familles, line, culprit):
    results = [familles("--lang", language, *line.split()) for language in ("en", "fr")]
    for result in results:
        assert (result.status, result.out) == (2, "")
        assert culprit in result.err
    assert len({result.err.splitlines()[0] for result in results}) == 2


@pytest.mark.parametrize("line", ["collection list", "deck show", "games list", "catalog show"])
def test_a_group_alone_shows_its_subject(familles, line):
    familles("collection", "add", "1-24")
    group, word = line.split()
    assert familles(group) == familles(group, word)
    assert familles(group, "--json").json == familles(group, word, "--json").json


def test_the_owner_may_come_before_the_command(familles, owned):
    assert familles("--owner", "Léa", "collection", "add", 12).status == 0
    assert owned("--owner", "Léa") == {12: 1}


def test_tab_completes_commands(process):
    asked = {
        "_FAMILLES_COMPLETE": "complete_bash",
        "COMP_WORDS": "familles deck b",
        "COMP_CWORD": "2",
    }
    assert process(env=asked).out.split() == ["build"]


def test_the_flag_beats_the_variable(familles, monkeypatch):
    monkeypatch.setenv("FAMILLES_LANG", "fr")
    assert "Vous avez 1 carte sur 72" in familles("collection", "add", 1).out
    assert "Vous avez 2 cartes sur 72" in familles("collection", "add", 2).out
    assert "You have 3" in familles("collection", "--lang=en", "add", 3).out
    assert familles("collection", "list", "--lang", "de").status == 2


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "ascii"])
def test_an_old_console_shows_what_it_can(familles, process, encoding):
    familles("collection", "add", "1-12 12", "--owner", "Cœur 李")
    familles("catalog", "family", 1, 2, 3)
    familles("catalog", "family", 4, 5, 6)
    result = process("collection", "list", "--owner", "coeur 李", "--lang", "fr", encoding=encoding)
    assert result.status == 0
    assert "ur ?" in result.out
    assert "4 familles compl" in result.out


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "collection", "catalog", "show"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
