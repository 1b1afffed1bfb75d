"""The code that runs on Windows only."""

import subprocess
import sys

import pytest
from wakepy import keep

from collection.cli.terminal import command_line
from collection.core.language import system_language

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="run with: make test-windows")

FAMILLES = [sys.executable, "-m", "collection"]


def test_the_language_is_that_of_windows(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    assert system_language() == "fr"


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_nul_is_no_terminal(stream, owned):
    streams = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE) | {stream: subprocess.DEVNULL}
    statuses = [
        subprocess.run([*FAMILLES, "collection", "add", cards], timeout=300, **streams).returncode
        for cards in ("70", "99")
    ]
    assert (statuses[0], owned()) == (0, {70: 1})
    assert statuses[1] == 1


def test_windows_agrees_to_stay_awake(monkeypatch):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    with keep.running(on_fail="error") as mode:
        assert str(mode.active_method) == "SetThreadExecutionState"


def test_a_command_to_paste_is_quoted_for_cmd_and_powershell():
    assert command_line("play", "Léa & Tom") == 'familles play "Léa & Tom"'
    assert command_line("play", "l'as $5") == "familles play 'l''as $5'"


def test_a_game_in_a_console_clears_it_and_drops_early_keys():
    code = (
        "import sys; from collection.cli import terminal; from collection.cli import table;"
        "sys.stdin, sys.stdout = open('CONIN$'), open('CONOUT$', 'w'); terminal.prepare_streams();"
        "table.clear_screen(); table.drop_early_keys(); terminal.say('★ ' * 99);"
        "sys.exit(not terminal.interactive())"
    )
    console = subprocess.CREATE_NEW_CONSOLE
    done = subprocess.run(
        [sys.executable, "-c", code], creationflags=console, stderr=subprocess.PIPE
    )
    assert (done.returncode, done.stderr) == (0, b"")
