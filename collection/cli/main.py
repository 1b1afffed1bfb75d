"""The entry point: language and data folder, then one command, then its exit status."""

import errno
import gc
import os
import re
import sys
from collections.abc import Sequence

import typer

from collection.cli import commands, terminal
from collection.cli.context import using_home
from collection.cli.parsing.parser import parse_and_run
from collection.cli.parsing.usage import WrongUsage, unknown_command
from collection.core.errors import FamillesError, system_reason
from collection.core.language import LANGUAGES, _, language_of, speaking, system_language

_HELP_FLAGS = ("--help", "-h")


def main() -> None:
    # Imports make many objects and no garbage: collecting seldom saves a tenth of the start-up.
    gc.set_threshold(200_000)
    terminal.prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    words = list(arguments)
    chosen, home = _take_option(words, "--lang"), _take_option(words, "--home")
    valid = chosen if chosen and chosen.lower() in LANGUAGES else None
    language = language_of(valid or os.environ.get("FAMILLES_LANG") or system_language())
    with speaking(language), using_home(home):
        try:
            if chosen != valid:
                raise WrongUsage(_("--lang takes fr or en."))
            if home == "":
                raise WrongUsage(_("--home needs a folder."))
            status = _dispatch(words)
            sys.stdout.flush()
            return status
        except (KeyboardInterrupt, typer.Abort):
            terminal.note("")
            return 130
        except Exception as error:
            return _report(error)


def _take_option(words: list[str], flag: str) -> str | None:
    """Remove an option from anywhere on the line. Its value is empty where it has none."""
    value, at = None, 0
    while at < len(words) and words[at] != "--":
        if words[at].startswith(f"{flag}="):
            value = words.pop(at).partition("=")[2]
        elif words[at] == flag:
            del words[at]
            value = words.pop(at) if words[at:] and not words[at].startswith("--") else ""
        else:
            at += 1
    return value


def _dispatch(words: list[str]) -> int:
    if words == ["--version"]:
        from importlib.metadata import version

        terminal.say(f"familles {version('familles')}")
        return 0
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    path = ""
    while path not in commands.COMMANDS:
        word = _take_command_word(words)
        if word is None:
            return _show_group(path, words)
        if word not in commands.words_after(path):
            raise unknown_command(path, word)
        path = f"{path} {word}".lstrip()
    return _run_command(path, words)


def _take_command_word(words: list[str]) -> str | None:
    """Remove the first word that is no option: `add` in `--owner Léa add 12`."""
    for at, word in enumerate(words):
        if not word.startswith("-") and words[at - 1 : at] != ["--owner"]:
            return words.pop(at)
    return None


def _show_group(path: str, options: list[str]) -> int:
    from collection.cli.parsing.help import group_help

    asked = any(flag in options for flag in _HELP_FLAGS)
    if options and not asked:
        raise unknown_command(path, options[0])
    if asked or not path:
        terminal.show(group_help(path))
        return 0
    raise WrongUsage(group_help(path))


def _run_command(path: str, words: list[str]) -> int:
    if any(flag in words[: (*words, "--").index("--")] for flag in _HELP_FLAGS):
        from collection.cli.parsing.help import command_help

        terminal.show(command_help(path))
        return 0
    # A pasted list may begin with a dash, and no option begins with a space or a digit.
    return parse_and_run(
        path, [f" {word}" if re.match(r"-[\s\d]", word) else word for word in words]
    )


def _report(error: Exception) -> int:
    """The one place where an error becomes a message and an exit status."""

    if isinstance(error, FamillesError):
        terminal.complain(error)
        return 2 if isinstance(error, WrongUsage) else 1
    if isinstance(error, OSError):
        if not _is_a_closed_pipe(error):
            message = _("The command stopped: {reason}.")
            terminal.note(message.format(reason=system_reason(error)))
        _drop_unwritable_output()
        return 1
    if os.environ.get("FAMILLES_DEBUG"):
        raise error
    message = _("familles met a fault of its own: {fault}. FAMILLES_DEBUG=1 shows the details.")
    terminal.note(message.format(fault=repr(error)))
    return 1


def _is_a_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument.
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _drop_unwritable_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        terminal.silence(sys.stdout)
