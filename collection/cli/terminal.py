"""Talking to the terminal: text that stays text, on any console, and questions."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from collection.cards.names import fold
from collection.wording.errors import Refusal
from collection.wording.language import _
from collection.wording.phrases import printable

if TYPE_CHECKING:
    from rich.console import Console

_PLAIN = dict(zip("×’‘“”«»–—·•★✓█░─│", 'x\'\'""""--.***#.-|', strict=True)) | {
    "œ": "oe",
    "Œ": "OE",
    "→": "->",
}
_YES = ("y", "yes", "o", "oui", "ok")
_DONE = ("done", "end", "stop", "quit", "exit", "q", "fin", "fini", "quitter")


def prepare_streams() -> None:
    """An old console shows the nearest character that it has."""
    codecs.register_error("nearest", _nearest_characters)
    for name, errors in (("stdin", "replace"), ("stdout", "nearest"), ("stderr", "nearest")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest_characters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    nearest = (
        _PLAIN.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return "".join(nearest), error.end


def show(text: str) -> None:
    """Text that is already laid out, or that is meant to be copied: never wrapped."""
    print(printable(text), flush=True)


def say(text: str | Iterable[str] = "") -> None:
    """An answer, as one text or several lines."""
    _write(text, sys.stdout)


def note(text: str | Iterable[str]) -> None:
    """An error, or a remark beside an answer that a script or a pipe may be reading."""
    _write(text, sys.stderr)


def _write(text: str | Iterable[str], stream: TextIO) -> None:
    for paragraph in [text] if isinstance(text, str) else text:
        for line in printable(paragraph).split("\n"):
            print(_wrapped(line, stream) if stream.isatty() else line, file=stream, flush=True)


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


def emit_json(document: object) -> None:
    """ASCII, so that no console's code page can spoil it."""
    print(json.dumps(document))


def console(*, stderr: bool = False) -> "Console":
    """For colour and progress bars. Markup is off: build `rich.text.Text` for styles."""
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


def ask_until_done(prompt: str) -> str | None:
    """One of a series of answers, or None once the user has finished."""
    answer = ask(prompt)
    return None if answer is None or fold(answer) in _DONE else answer


def agrees(question: str) -> bool:
    return fold(ask(_("{question} [y/N]").format(question=question)) or "") in _YES


def confirm(problem: str, question: str, way_out: str) -> None:
    """Go on only after a yes. Without a terminal, `way_out` names the flag that gives it."""
    if not interactive():
        raise Refusal(f"{problem} {way_out}")
    say(problem)
    if not agrees(question):
        raise Refusal(_("Nothing was changed."))
