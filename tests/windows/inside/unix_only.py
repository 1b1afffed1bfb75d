"""A pytest plugin for Windows. It skips the tests whose set-up only Unix can make."""

import sys
from types import ModuleType

import pytest

# They send SIGKILL, limit the size of files, or become another user.
UNIX_ONLY = ("killed", "full_disk", "read_only_folder")

sys.modules["resource"] = ModuleType("resource")  # so that their files can be imported


def pytest_runtest_setup(item):
    if "terminal" in item.fixturenames or any(word in item.name for word in UNIX_ONLY):
        pytest.skip("needs Unix")
