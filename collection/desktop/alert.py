"""A message in a window, for a program that has no console."""

import shutil
import subprocess
import sys
from html import escape

from collection.desktop import APP_NAME

_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND
# The text is an argument of the script, and never part of it.
_APPLESCRIPT = (
    "on run given\nactivate\ndisplay alert (item 1 of given) message (item 2 of given)\nend run"
)


def alert(text: str) -> bool:
    """Show the text until it is closed. False where the system has nothing to show it with."""
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.MessageBoxW(None, text, APP_NAME, _ERROR_IN_FRONT))
    for command in _commands(text):
        if shutil.which(command[0]):
            subprocess.run(command, check=False)
            return True
    return False


def _commands(text: str) -> list[list[str]]:
    return [
        ["osascript", "-e", _APPLESCRIPT, APP_NAME, text],
        ["zenity", "--error", "--no-markup", f"--title={APP_NAME}", f"--text={text}"],
        ["kdialog", "--title", APP_NAME, "--error", f"<p>{escape(text)}</p>"],
        ["notify-send", "--urgency=critical", "--", APP_NAME, escape(text, quote=False)],
        ["xmessage", "-center", "-title", APP_NAME, text],
    ]
