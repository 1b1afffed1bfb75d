import os
from pathlib import Path

import pytest

from tests.screen import virtual_screen
from tests.windows.wine import booted

# Those run in the installed Python, under Wine.
collect_ignore = ["inside"]


@pytest.fixture(scope="session")
def installer():
    if "FAMILLES_INSTALLER" not in os.environ:
        pytest.skip("run with: make test-windows")
    return Path(os.environ["FAMILLES_INSTALLER"]).resolve()


@pytest.fixture(scope="session")
def previous_installer(installer):
    return Path(os.environ["FAMILLES_PREVIOUS_INSTALLER"]).resolve()


@pytest.fixture(scope="session")
def machine(installer, tmp_path_factory):
    with virtual_screen() as display, booted(tmp_path_factory.mktemp("wine"), display) as computer:
        yield computer


@pytest.fixture
def computer(machine, installer):
    """With the program installed, not running, and no album yet."""
    if not (machine.program / "familles.exe").exists():
        machine.check("wine", installer, "/S")
    yield machine
    machine.reset()
