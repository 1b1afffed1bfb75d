"""A screen that nobody sees, for programs that need one."""

import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_screen():
    """Start Xvfb on a free display, and give the value for DISPLAY once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
