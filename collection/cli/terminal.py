"""Talking to the terminal: text that stays text, on any console, and questions."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from collection.cli.context import has_saved_a_change
from collection.cli.steps import step_in_words
from collection.core.errors import FamillesError, system_reason
from collection.core.language import _
from collection.core.steps import Line
from collection.core.text import fold, printable

if TYPE_CHECKING:
    from rich.console import Console

    from collection.core.changes import Owner

_PLAIN = dict(zip("×’‘“”«»–—·•★✓█░─│", 'x\'\'""""--.***#.-|', strict=True)) | {
    "œ": "oe",
    "Œ": "OE",
    "→": "->",
}
_ANSWERS = dict.fromkeys(("y", "yes", "o", "oui", "ok"), True) | dict.fromkeys(
    ("n", "no", "non"), False
)
_PASTE_SECONDS = 0.03
_DONE = ("done", "end", "stop", "quit", "exit", "q", "fin", "fini", "quitter")


def prepare_streams() -> None:
    """Have an old console show the nearest character that it has, and a missing one nothing."""
    codecs.register_error("nearest", _nearest_characters)
    for name, errors in (("stdin", "replace"), ("stdout", "nearest"), ("stderr", "nearest")):
        stream = getattr(sys, name)
        if stream is None or _is_nul(stream):
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _is_nul(stream: TextIO) -> bool:
    """Whether this is Windows' NUL, which passes for a terminal."""
    if sys.platform != "win32":
        return False
    import ctypes
    import msvcrt

    if not stream.isatty():
        return False
    handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
    return not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))


def _nearest_characters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    nearest = (
        _PLAIN.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return "".join(nearest), error.end


def show(text: str) -> None:
    """Print text that is already laid out, or that is meant to be copied, without wrapping it."""
    _print(printable(text), sys.stdout)


def say(text: str | Iterable[Line] = "") -> None:
    """An answer, as one text or several lines."""
    _write(text, "stdout")


def note(text: str | Iterable[Line]) -> None:
    """An error, or a remark beside an answer that a script or a pipe may be reading."""
    _write(text, "stderr")


def complain(error: FamillesError) -> None:

    note([str(error), *error.steps])


def worded(lines: Iterable[Line]) -> list[str]:
    return [line if isinstance(line, str) else step_in_words(line) for line in lines]


def _write(text: str | Iterable[Line], name: str) -> None:
    for paragraph in [text] if isinstance(text, str) else worded(text):
        for line in printable(paragraph).split("\n"):
            stream = getattr(sys, name)  # `_print` may put another in its place
            _print(_wrapped(line, stream) if stream.isatty() else line, stream)


def _print(line: str, stream: TextIO) -> None:
    """Write one line. Once a change is saved nothing fails, or a retry would make it twice."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        if not has_saved_a_change():
            raise
        silence(stream)
        if stream is not sys.stderr:
            sys.stdout = sys.stderr
            message = _("The change is saved, but the answer could not be written: {reason}.")
            note([message.format(reason=system_reason(error)), line])


def silence(stream: TextIO) -> None:
    """Drop what is written there. Python would try again at exit, and print a traceback."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _wrapped(line: str, stream: TextIO) -> str:
    width = (os.get_terminal_size(stream.fileno()).columns or 80) - 1
    if len(line) <= width:
        return line
    import re
    import textwrap

    # A command stays in one piece, so that it can be copied.
    if found := re.search(r"(?<=: )familles .*", line):
        return f"{_wrapped(line[: found.start()].rstrip(), stream)}\n  {found[0]}"
    indent = " " * (len(line) - len(line.lstrip()))
    return textwrap.fill(
        line, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def emit_json(document: Mapping[str, object], owner: "Owner | None" = None) -> None:
    """Print it in ASCII, which no console's code page can spoil, with whose album it is about."""
    named = {"owner": owner.name} if owner and owner.named else {}
    _print(json.dumps({**document, **named}), sys.stdout)


def console(*, stderr: bool = False) -> "Console":
    """A console for colour and progress bars. Markup is off: build `rich.text.Text` for styles."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(prompt: str) -> str | None:
    """One line, or None at the end of input."""
    try:
        return input(f"{printable(prompt)} ").strip()
    except EOFError:
        print()
        return None


def ask_lines(prompt: str) -> list[str | None]:
    """One answer, and the lines that were pasted with it. None is the end of input."""
    lines = [ask(prompt)]
    while lines[-1] is not None and _input_is_waiting():
        line = sys.stdin.readline()
        lines.append(line.strip() if line else None)
    return lines


def _input_is_waiting() -> bool:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], _PASTE_SECONDS)[0])


def is_done(answer: str | None) -> bool:
    return answer is None or fold(answer) in _DONE


def ask_until_done(prompt: str) -> str | None:
    """One of a series of answers, or None once the user has finished."""
    answer = ask(prompt)
    return None if is_done(answer) else answer


def yes_or_no(answer: str) -> bool | None:
    return _ANSWERS.get(fold(answer))


def agrees(question: str) -> bool:
    """Ask until the answer is yes or no. Enter alone is a no."""
    while answer := ask_until_done(_("{question} [y/N]").format(question=question)):
        if (agreed := yes_or_no(answer)) is not None:
            return agreed
    return False


def confirm(problem: str, question: str, way_out: str) -> None:
    """Go on only after a yes. Without a terminal, `way_out` names the flag that gives it."""
    if not interactive():
        raise FamillesError(f"{problem} {way_out}")
    say(problem)
    if not agrees(question):
        raise FamillesError(_("Nothing was changed."))
