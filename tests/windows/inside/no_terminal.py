"""A pytest plugin for Windows, where pexpect cannot make a terminal."""

import pytest


def pytest_runtest_setup(item):
    if "terminal" in item.fixturenames:
        pytest.skip("needs a Unix terminal")
