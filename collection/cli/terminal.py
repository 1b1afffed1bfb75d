"""The terminal: the running command's data folder, its output and its questions."""

import io
import json
import os
import re
import shlex
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO, Union

from collection.core.catalog import Family
from collection.core.colours import COLOURS, colour_name
from collection.core.errors import FamillesError, Line, Step, system_reason
from collection.core.files import write_file
from collection.core.language import _
from collection.core.text import fold, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from collection.core.changes import Owner
    from collection.store.database import Store

SWATCH_WIDTH = 13
_YES = ("y", "yes", "o", "oui", "ok")
_NO = ("n", "no", "non")
_PASTE_SECONDS = 0.03
_DONE = ("done", "end", "stop", "quit", "exit", "q", "fin", "fini", "quitter")


Output = Union[Line, "Text"]


class WrongUsage(FamillesError):
    """Ends the command with status 2."""


@dataclass
class Invocation:
    """The command that is running."""

    folder: str | None  # as `--home` gave it
    store: "Store | None" = None
    json: bool = False  # standard output is kept for the document, and nothing is asked


@dataclass
class Reply:
    """What a command answers: `lines` for a person, or `json` for a script."""

    lines: Iterable[Output] = ()
    json: Mapping[str, object] = field(default_factory=dict)
    owner: "Owner | None" = None  # named in the JSON, once there are several
    notes: Iterable[Output] = ()  # for standard error
    status: int = 0


class Verbatim(str):
    """Text that is already laid out, or is meant to be copied, and so is never wrapped."""


_running: ContextVar[Invocation] = ContextVar("command")


@contextmanager
def using_home(folder: str | None) -> Iterator[None]:
    token = _running.set(Invocation(folder))
    try:
        yield
    finally:
        _running.reset(token)


def current() -> Invocation:
    return _running.get(Invocation(None))


def home() -> Path:
    if folder := current().folder or os.environ.get("FAMILLES_HOME"):
        return Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    return user_data_path("familles", appauthor=False)


def open_store() -> "Store":
    from collection.store.database import Store

    running = current()
    running.store = running.store or Store(home())
    return running.store


def save_output(path: Path, data: bytes | BinaryIO, *, force: bool, private: bool = False) -> None:
    """Write a file that the user asked for. Not even `force` replaces the database."""
    if os.path.realpath(path) == os.path.realpath(open_store().path):
        raise FamillesError(_("{path} holds all your data. Choose another name.").format(path=path))
    write_file(path, data, force=force, private=private)


def command_line(*words: object, owner: "Owner | None" = None) -> str:
    """Return a command to paste, for the same album and data folder, with its words quoted."""
    line = list(map(str, words))
    if owner and owner.named:
        line += ["--owner", owner.name]
    if home := current().folder:
        line += ["--home", home]
    return " ".join(["familles", *map(_quote, line)])


def _quote(word: str) -> str:
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    if sys.platform != "win32":
        return shlex.quote(word)
    if not re.search(r'["“”„$`%!]', word):
        return f'"{word}"'  # the same to cmd and to PowerShell
    return "'" + re.sub(r"['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def step_in_words(step: Step) -> str:
    command = command_line(*step.command.split(), *step.numbers, owner=step.owner)
    return _(step.text).format(command=command, numbers=step.numbers)


def swatch(family: Family) -> "Text":
    """Return the family's colour as a block that bears its name."""
    from rich.text import Text

    colour = COLOURS[family.colour]
    label = f" {colour_name(family.colour)}".ljust(SWATCH_WIDTH)
    return Text.assemble((label, f"{colour.ink} on {colour.rgb}"))


def prepare_streams() -> None:
    """Have an old console show `?` for a character that it lacks, and a missing one nothing."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None or _is_nul(stream):
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _is_nul(stream: TextIO) -> bool:
    """Return True for Windows' NUL device, which claims to be a terminal."""
    if sys.platform != "win32":
        return False
    import ctypes
    import msvcrt

    if not stream.isatty():
        return False
    handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
    return not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))


def print_reply(reply: Reply) -> None:
    """Print a command's answer, as text or as JSON."""
    if current().json:
        named = {"owner": reply.owner.name} if reply.owner and reply.owner.named else {}
        # In ASCII, which no console's code page can spoil.
        _print(json.dumps({**reply.json, **named}), sys.stdout)
    else:
        say(reply.lines)
    note(reply.notes)


def show(text: str) -> None:
    say([Verbatim(text)])


def say(text: str | Iterable[Output] = "") -> None:
    """Print part of a dialogue. A command's answer is its `Reply`."""
    _write(text, "stderr" if current().json else "stdout")


def note(text: str | Iterable[Output]) -> None:
    """Print an error, or a remark beside an answer that a script or a pipe may be reading."""
    _write(text, "stderr")


def complain(error: FamillesError) -> None:
    note([str(error), *error.steps])


def _in_words(lines: Iterable[Output]) -> list[Union[str, "Text"]]:
    """Return the lines with each step in words."""
    result: list[str | Text] = []
    for line in lines:
        if not isinstance(line, Step):
            result.append(line)
        elif line.inline and result and isinstance(result[-1], str):
            result[-1] += f" {step_in_words(line)}"
        else:
            result.append(step_in_words(line))
    return result


def _write(text: str | Iterable[Output], name: str) -> None:
    for paragraph in [text] if isinstance(text, str) else _in_words(text):
        if not isinstance(paragraph, str):
            with (styled := console(stderr=name == "stderr")).capture() as capture:
                styled.print(paragraph, soft_wrap=True, end="")
            _print(capture.get(), getattr(sys, name))
            continue
        for line in printable(paragraph).split("\n"):
            stream = getattr(sys, name)  # `_print` may put another in its place
            wraps = stream.isatty() and not isinstance(paragraph, Verbatim)
            _print(_wrapped(line, stream) if wraps else line, stream)


def _print(line: str, stream: TextIO) -> None:
    """Write one line. Once a change is saved nothing fails, or a retry would make it twice."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        store = current().store
        if not (store and store.changed):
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
    # A command stays in one piece, so that it can be copied.
    if found := re.search(r"(?<=: )familles .*", line):
        return f"{_wrapped(line[: found.start()].rstrip(), stream)}\n  {found[0]}"
    indent = " " * (len(line) - len(line.lstrip()))
    return textwrap.fill(
        line, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def console(*, stderr: bool = False) -> "Console":
    """Return a console for colour and progress bars. Markup is off: style with `Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not current().json


def ask(prompt: str) -> str | None:
    """Ask for one line. Return None at the end of input."""
    try:
        return input(f"{printable(prompt)} ").strip()
    except EOFError:
        print()
        return None


def ask_lines(prompt: str) -> list[str | None]:
    """Ask for one line, and return it with those pasted after it. None is the end of input."""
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
    """Ask for one of a series of answers. Return None once the user has finished."""
    answer = ask(prompt)
    return None if is_done(answer) else answer


def yes_or_no(answer: str) -> bool | None:
    if fold(answer) in _YES:
        return True
    return False if fold(answer) in _NO else None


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
