"""What holds for every command: usage errors, language, consoles and a light start."""

import subprocess
import sys

import pytest

from collection.cli.commands import COMMANDS, GROUPS

LOADED_BY_HELP = f"""
import sys
from collection.cli.main import run

for path in {["", *GROUPS, *COMMANDS]}:
    assert run([*path.split(), "--help"]) == 0
heavy = {{"sqlmodel", "sqlalchemy", "cv2", "numpy", "PIL", "fastapi", "reportlab"}}
sys.exit(", ".join(heavy & set(sys.modules)) or 0)
"""


def test_no_help_loads_a_heavy_library():
    done = subprocess.run([sys.executable, "-c", LOADED_BY_HELP], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("line", "english", "french"),
    [
        ("add 12", "Perhaps you meant: familles collection add", "Vous vouliez peut-être"),
        ("colection", "Perhaps you meant: familles collection", "n'existe pas"),
        ("collection", "Usage:", "Utilisation"),
        ("collection add", "Give the cards", "Donnez les cartes"),
        ("collection list --jsno", "Perhaps you meant: --json", "L'option"),
        ("collection list --json=1", "takes no value", "ne prend pas de valeur"),
        ("collection list --owner", "needs a value", "attend une valeur"),
        ("collection set 12", "its COUNT argument", "argument NOMBRE"),
        ("collection set douze 1", "whole number", "nombre entier"),
        ("collection set 12 -1", "0 or more", "0 ou plus"),
        ("collection rename a b c", "“c” is one word too many", "en trop"),
        ("deck build --players 13", "from 2 to 12", "de 2 à 12"),
        ("collection list --home", "needs a folder", "attend un dossier"),
    ],
)
def test_wrong_usage_is_worded_in_both_languages(familles, line, english, french):
    for language, words in (("en", english), ("fr", french)):
        result = familles("--lang", language, *line.split())
        assert (result.status, result.out) == (2, "")
        assert words in result.err


def test_the_flag_beats_the_variable(familles, monkeypatch):
    monkeypatch.setenv("FAMILLES_LANG", "fr")
    assert "Vous avez 1 carte sur 72" in familles("collection", "add", 1).out
    assert "Vous avez 2 cartes sur 72" in familles("collection", "add", 2).out
    assert "You own 3" in familles("collection", "--lang=en", "add", 3).out
    assert familles("collection", "list", "--lang", "de").status == 2


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "ascii"])
def test_an_old_console_shows_the_nearest_characters(familles, process, encoding):
    familles("collection", "add", "1-12 12", "--owner", "Cœur 李")
    familles("catalog", "family", 1, 2, 3)
    result = process("collection", "list", "--owner", "coeur 李", "--lang", "fr", encoding=encoding)
    assert result.status == 0
    assert "ur ?" in result.out
    assert "4 familles compl" in result.out


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "collection", "catalog", "show"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
