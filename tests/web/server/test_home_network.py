"""The real listener for phones, reached from another network namespace."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

IN_NEW_NAMESPACE = ["unshare", "--map-root-user", "--net"]


def can_make_a_network():
    cable = ["ip", "link", "add", "type", "veth"]
    return (
        all(map(shutil.which, ("unshare", "ip")))
        and subprocess.run([*IN_NEW_NAMESPACE, *cable], capture_output=True).returncode == 0
    )


def test_the_switch_a_seats_link_and_a_changed_code():
    if not can_make_a_network():
        pytest.skip("needs network namespaces, and iproute2")
    script = Path(__file__).with_name("home_network.py")
    command = [*IN_NEW_NAMESPACE, sys.executable, script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
