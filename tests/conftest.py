"""Fixtures that every area's tests share."""

import io
import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from collection.cli.main import run
from collection.store.database import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.photos", "tests.web.devices"]

COMMAND = [sys.executable, "-m", "collection"]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the data of whoever runs it, or depends on their language."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FAMILLES_HOME", str(folder))
    monkeypatch.setenv("FAMILLES_LANG", "en")
    monkeypatch.setenv("FAMILLES_DEBUG", "1")
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def familles(capsys, monkeypatch):
    """Runs a command in this process, which is quick: `familles("collection", "add", 12)`."""

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def owned(familles):
    """Card → copies, as `collection list` gives them."""

    def call(*options):
        cards = familles("collection", "list", "--json", *options).json["cards"]
        return {card["number"]: card["count"] for card in cards}

    return call


@pytest.fixture
def process():
    """Runs a command as a real process."""

    def call(*arguments, stdin=b"", env=None, encoding="utf-8", **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            env={**os.environ, "PYTHONIOENCODING": encoding, **(env or {})},
            timeout=300,
            **options,
        )
        return Result(done.returncode, done.stdout.decode(encoding), done.stderr.decode(encoding))

    return call


@pytest.fixture
def terminal():
    """Starts a command in a real 80-column terminal, and returns its `pexpect` child."""
    from tests.keyboard import Keyboard  # pexpect has no `spawn` on Windows

    children = []

    def start(*arguments):
        child = Keyboard(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env={**os.environ, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=90,
            # Tests run as a background job would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)
