"""Keeping hands secret when several people share one screen."""

import subprocess
import sys
import time

# Home, clear the screen, then the scrollback: in this order, as some terminals scroll to clear.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_DOUBLE_PRESS_SECONDS = 0.3


def clear_screen() -> None:
    if sys.platform == "win32":
        subprocess.run("cls", shell=True, check=False)
    else:
        print(_CLEAR, end="", flush=True)


def drop_early_keys() -> None:
    """Enter pressed twice by one player must not uncover the next one's hand."""
    time.sleep(_DOUBLE_PRESS_SECONDS)
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
