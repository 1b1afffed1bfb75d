"""A command in a real terminal."""

import time

import pexpect
import psutil


class Keyboard(pexpect.spawn):
    def sendintr(self):
        """Ctrl-C, once the command is waiting. Python misses one between a prompt and its read."""
        while psutil.Process(self.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        super().sendintr()
