"""Wrong usage, and what the user may have meant."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from collection.cli.commands import COMMANDS, words_after
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import quoted

Format = TypeVar("Format", bound=str)


class WrongUsage(FamillesError):
    """Ends the command with status 2."""


def unknown_command(group: str, word: str) -> WrongUsage:
    from difflib import get_close_matches

    near = [f"{group} {name}".lstrip() for name in get_close_matches(word, words_after(group), 1)]
    elsewhere = [path for path in COMMANDS if path.endswith(f" {word}")]
    guesses = [f"familles {path}" for path in elsewhere or near]
    problem = _("There is no command {word}.").format(word=quoted(word))
    return WrongUsage(with_guesses(problem, guesses, group))


def with_guesses(problem: str, guesses: list[str], path: str) -> str:
    if guesses:
        problem += " " + _("Perhaps you meant: {guess}").format(guess=" | ".join(guesses))
    see = _("For help: {command}").format(command=" ".join(f"familles {path} --help".split()))
    return f"{problem}\n{see}"


def format_of(path: Path, formats: Sequence[Format]) -> Format:
    for name in formats:
        if path.name.lower().endswith(f".{name}"):
            return name
    message = _("The name {path} does not give a format that this command writes: {suffixes}.")
    raise WrongUsage(message.format(path=path, suffixes=", ".join(f".{name}" for name in formats)))
