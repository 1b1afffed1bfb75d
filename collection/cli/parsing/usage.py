"""Wrong usage, in the user's language: typer words its own errors in English only."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from typer._click import exceptions as click

from collection.cli.commands import COMMANDS, words_after
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import quoted


class WrongUsage(Refusal):
    """Ends the command with status 2."""


def unknown_command(group: str, word: str) -> WrongUsage:
    from difflib import get_close_matches

    near = [f"{group} {name}".lstrip() for name in get_close_matches(word, words_after(group), 1)]
    elsewhere = [path for path in COMMANDS if path.endswith(f" {word}")]
    guesses = [f"familles {path}" for path in elsewhere or near]
    problem = _("There is no command {word}.").format(word=quoted(word))
    return WrongUsage(_with_way_out(problem, guesses, group))


def usage_message(error: click.UsageError, path: str) -> str:
    guesses = list(error.possibilities or ()) if isinstance(error, click.NoSuchOption) else []
    return _with_way_out(_problem(error), guesses[:1], path)


def _with_way_out(problem: str, guesses: list[str], path: str) -> str:
    if guesses:
        problem += " " + _("Perhaps you meant: {guess}").format(guess=" | ".join(guesses))
    see = _("For help: {command}").format(command=" ".join(f"familles {path} --help".split()))
    return f"{problem}\n{see}"


def _problem(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        return _("There is no option {option}.").format(option=quoted(error.option_name))
    if isinstance(error, click.BadOptionUsage):
        if "does not take" in error.message:
            return _("{option} takes no value.").format(option=error.option_name)
        return _("{option} needs a value.").format(option=error.option_name)
    if isinstance(error, click.BadParameter) and error.param:
        return _bad_value(error, error.param)
    if "extra argument" in error.message:
        extra = error.message.partition("(s) (")[2].removesuffix(")")
        message = _("{text} is one word too many. Put quotes round a name that has spaces.")
        return message.format(text=quoted(extra))
    return _("The arguments are not as this command expects.")


def _bad_value(error: click.BadParameter, parameter: Any) -> str:
    from collection.cli.parsing.help import parameter_name

    name = parameter_name(parameter)
    if isinstance(error, click.MissingParameter):
        return _("This command needs its {name} argument.").format(name=name)
    declared = parameter.type_descriptor
    low, high = declared.parameter_info.min, declared.parameter_info.max
    if low is not None and high is not None:
        message = _("{name} must be a number from {low} to {high}.")
    elif low is not None:
        message = _("{name} must be a number, {low} or more.")
    elif declared.annotation is int:
        message = _("{name} must be a whole number.")
    else:
        message = _("The value given for {name} cannot be used.")
    return message.format(name=name, low=low, high=high)


Format = TypeVar("Format", bound=str)


def format_of(path: Path, formats: Sequence[Format]) -> Format:
    for name in formats:
        if path.name.lower().endswith(f".{name}"):
            return name
    message = _("The name {path} does not give a format that this command writes: {suffixes}.")
    raise WrongUsage(message.format(path=path, suffixes=", ".join(f".{name}" for name in formats)))
