"""A message in a window, for a program that has no console."""

import shutil
import subprocess
import sys
from html import escape

from collection.desktop import APP_NAME

_ERROR_IN_FRONT = 0x10 | 0x10000  # MB_ICONERROR | MB_SETFOREGROUND


def alert(text: str) -> bool:
    """Show a message until it is closed. Return False if the system has nothing to show it with."""
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.MessageBoxW(None, text, APP_NAME, _ERROR_IN_FRONT))
    if sys.platform == "darwin":
        title, message = applescript_string(APP_NAME), applescript_string(text)
        # On standard input: other accounts can read arguments, and the text may hold the key.
        script = f"activate\ndisplay alert {title} message {message}"
        return subprocess.run(["osascript"], input=script.encode(), check=False).returncode == 0
    for command in _linux_commands(text):
        if shutil.which(command[0]):
            subprocess.run(command, check=False)
            return True
    return False


def applescript_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _linux_commands(text: str) -> list[list[str]]:
    return [
        ["zenity", "--error", "--no-markup", f"--title={APP_NAME}", f"--text={text}"],
        ["kdialog", "--title", APP_NAME, "--error", f"<p>{escape(text)}</p>"],
        ["notify-send", "--urgency=critical", "--", APP_NAME, escape(text, quote=False)],
        ["xmessage", "-center", "-title", APP_NAME, text],
    ]
