"""Declaring a command, and its help page in the user's language: Typer's own are in English."""

import inspect
import shutil
import textwrap
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.core import TyperCommand, TyperGroup

from collection.cli import terminal
from collection.cli.terminal import Reply
from collection.core.language import N_, _

Function = Callable[..., Reply | None]
Row = tuple[str, str]

_JSON_OPTION = Annotated[bool, Option("--json", help=N_("Answer in JSON, for a script."))]
# Placeholders are translated like any other text.
_PLACEHOLDERS = (N_("CARD"), N_("CARDS"), N_("COUNT"), N_("DIR"), N_("FILE"), N_("NAME"))
_COMMON_OPTIONS = (
    ("--home", "DIR", N_("The folder that holds the data.")),
    ("--lang", "fr|en", N_("The language of the messages.")),
    ("--help", "", N_("Show this help.")),
)
_TYPERS_OPTIONS = {
    "--install-completion": N_("Make the Tab key complete commands and names."),
    "--show-completion": N_("Print the script that does so."),
}


def command(
    app: Typer,
    name: str,
    *,
    summary: str = "",
    details: str = "",
    examples: Sequence[str],
    json: bool = False,
) -> Callable[[Function], Function]:
    """Register a function as a command whose reply is printed. `json` gives it `--json`.

    Texts are marked with `N_`. The summary of a top-level command is in `main.ENTRIES`.
    """

    def register(function: Function) -> Function:
        @wraps(function)
        def run(in_json: bool = False, **arguments: Any) -> None:
            terminal.current().json = in_json
            if reply := function(**arguments):
                terminal.print_reply(reply)
                raise Exit(reply.status)

        if json:
            _add_json_option(run)
        epilog = "\n".join(examples)
        app.command(name, cls=Command, short_help=summary, help=details, epilog=epilog)(run)
        return function

    return register


def _add_json_option(function: Any) -> None:
    signature = inspect.signature(function)
    kind = inspect.Parameter.KEYWORD_ONLY
    option = inspect.Parameter("in_json", kind, default=False, annotation=_JSON_OPTION)
    function.__signature__ = signature.replace(parameters=[*signature.parameters.values(), option])
    function.__annotations__ = {**function.__annotations__, "in_json": _JSON_OPTION}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [each for each in self.params if not each.opts[0].startswith("-")]
        page = _page(
            " ".join([ctx.command_path, *map(_usage, arguments), "[OPTIONS]"]),
            [self.short_help, self.help],
            {_("Arguments:"): list(map(_row, arguments)), _("Options:"): _options(self)},
            self.epilog,
        )
        formatter.write(page)


class Group(TyperGroup):
    default: str | None = None  # the command that runs when none is named

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let options come before the command's name, as in `--owner Léa add 12`."""
        before = zip(["", *args], args, strict=False)
        words = (
            at for at, (last, word) in enumerate(before) if word[:1] != "-" and last != "--owner"
        )
        if (at := next(words, None)) is not None:
            args = [args[at], *args[:at], *args[at + 1 :]]
        elif self.default and not ctx.resilient_parsing and not {*args} & {*ctx.help_option_names}:
            args = [self.default, *args]
        return super().parse_args(ctx, args)

    def summaries(self) -> dict[str, str]:
        return {name: each.short_help or "" for name, each in self.commands.items()}

    def format_help(self, ctx: Any, formatter: Any) -> None:
        rows = [(name, _(summary)) for name, summary in self.summaries().items()]
        examples = [(each.epilog or "").partition("\n")[0] for each in self.commands.values()]
        page = _page(
            f"{ctx.command_path} {_('COMMAND')}",
            [self.short_help],
            {_("Commands:"): rows, _("Options:"): _options(self)},
            self.epilog or "\n".join(examples[:4]),
        )
        formatter.write(page)


def _options(declared: Any) -> list[Row]:
    own = [_row(each) for each in declared.params if each.opts[0][0] == "-" and not each.hidden]
    common = [(f"{flag} {value and _(value)}", _(text)) for flag, value, text in _COMMON_OPTIONS]
    return own + common


def _row(parameter: Any) -> Row:
    label = parameter.opts[0]
    text = _(_TYPERS_OPTIONS.get(label, parameter.help))
    if not label.startswith("-"):
        return _(parameter.metavar or label.upper()), text
    return label if parameter.is_flag else f"{label} {_(parameter.metavar or 'N')}", text


def _usage(argument: Any) -> str:
    name = _row(argument)[0] + ("..." if argument.nargs == -1 else "")
    return name if argument.required else f"[{name}]"


def _page(
    usage: str, paragraphs: list[str | None], tables: dict[str, list[Row]], examples: str | None
) -> str:
    width = max(50, min(shutil.get_terminal_size().columns, 100)) - 1
    blocks = [_("Usage: {line}").format(line=usage)]
    blocks += [textwrap.fill(_(text), width, break_on_hyphens=False) for text in paragraphs if text]
    blocks += [f"{title}\n{_table(rows, width)}" for title, rows in tables.items() if rows]
    blocks.append("\n  ".join([_("For example:"), *(examples or "").splitlines()]))
    return "\n\n".join(blocks)


def _table(rows: list[Row], width: int) -> str:
    indent = max(len(label) for label, _text in rows) + 4
    return "\n".join(
        textwrap.fill(
            f"  {label}".ljust(indent) + text,
            width,
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        )
        for label, text in rows
    )
