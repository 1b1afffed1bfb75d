"""Parsing one command's arguments with typer, whose help and errors are in English only.

Wording them ourselves takes classes that typer does not make public. No other module touches them.
"""

from typing import Any, NamedTuple

import typer
from typer._click import exceptions as click

from collection.cli.commands import load
from collection.cli.parsing.usage import WrongUsage, with_guesses
from collection.core.language import _
from collection.core.text import quoted


class Parameter(NamedTuple):
    label: str
    help: str
    usage: str | None  # on the usage line, where only arguments are


def parameters_of(path: str) -> list[Parameter]:
    return [_described(each) for each in _parser(path).params if not each.hidden]


def parse_and_run(path: str, words: list[str]) -> int:
    parser = _parser(path)
    try:
        with parser.make_context(f"familles {path}", words) as context:
            parser.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        guesses = list(error.possibilities or ()) if isinstance(error, click.NoSuchOption) else []
        raise WrongUsage(with_guesses(_problem(error), guesses[:1], path)) from error
    return 0


def _parser(path: str) -> Any:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(load(path).function)
    return typer.main.get_command(app)


def _described(parameter: Any) -> Parameter:
    name = _name(parameter)
    if name.startswith("-"):
        value = "" if parameter.is_flag else f" {_(parameter.metavar or 'N')}"
        return Parameter(name + value, parameter.help, None)
    usage = name + ("..." if parameter.nargs == -1 else "")
    return Parameter(name, parameter.help, usage if parameter.required else f"[{usage}]")


def _name(parameter: Any) -> str:
    flag = str(parameter.opts[0])
    return flag if flag.startswith("-") else _(parameter.metavar or parameter.name.upper())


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
    name = _name(parameter)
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
