"""The `familles` command: one Typer app, whose commands are imported when they are named."""

import errno
import gc
import os
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any, NamedTuple

import typer
from typer.main import get_group

from collection.cli import terminal
from collection.cli.commands import Group
from collection.cli.terminal import WrongUsage
from collection.core.errors import FamillesError, system_reason
from collection.core.language import LANGUAGES, N_, _, language_of, speaking, system_language
from collection.core.text import quoted

_INTERRUPTED = 130


class Entry(NamedTuple):
    summary: str
    modules: str  # of `collection.cli`; each has a Typer `app`
    default: str | None = None  # in a group, the command that runs when none is named


# In the order of the help, which is the order in which a parent needs them.
ENTRIES = {
    "demo": Entry(N_("See it all work on example photos. Your own cards are left alone."), "demo"),
    "serve": Entry(N_("Open the album, the scanner and the game in a browser."), "serve"),
    "shortcut": Entry(
        N_("Make an icon that opens the app in a browser, with no terminal."), "serve"
    ),
    "collection": Entry(
        N_("Record the cards, and see what is missing."), "album history transfer", "list"
    ),
    "scan": Entry(N_("Read the cards in photos, and add them."), "scan"),
    "deck": Entry(N_("Build the deck of complete families, and print it."), "deck", "show"),
    "play": Entry(N_("Play a game, against bots or at one keyboard."), "play"),
    "rules": Entry(N_("The rules on one screen, for a game with the real cards."), "play"),
    "games": Entry(N_("Past games, wins, and matches between bots."), "games", "list"),
    "swap": Entry(
        N_("Find the fair swap that completes the most families, promise it or record it."), "swap"
    ),
    "catalog": Entry(
        N_("Which cards make a family, their colours and their names."), "catalog", "show"
    ),
    "backup": Entry(
        N_("Save everything in one file: albums, families, pictures and games."), "backup"
    ),
    "restore": Entry(N_("Replace everything with a backup."), "backup"),
}


def load(name: str, wanted: str = "") -> Any:
    """Import and return a top-level command or group, or as much of it as holds `wanted`."""
    entry, group = ENTRIES[name], Group(name=name)
    for module in entry.modules.split():
        if wanted not in group.commands:
            group.commands.update(get_group(import_module(f"collection.cli.{module}").app).commands)
    group.default = entry.default
    found = group if entry.default else group.commands[name]
    found.short_help = entry.summary
    return found


def command_paths() -> list[str]:
    """Return every command's words, such as `deck build`. This imports them all."""
    return [
        f"{name} {word}".rstrip()
        for name, entry in ENTRIES.items()
        for word in (load(name).commands if entry.default else [""])
    ]


class LazyGroup(Group):
    wanted = ""  # the word after the group's name

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        self.wanted = "".join(args[1:2])
        return super().resolve_command(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(ENTRIES)

    def summaries(self) -> dict[str, str]:
        return {name: entry.summary for name, entry in ENTRIES.items()}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in ENTRIES:
            return load(cmd_name, self.wanted)
        if ctx.resilient_parsing:
            return None
        inside = [path for path in command_paths() if path.endswith(f" {cmd_name}")]
        lines = [_("There is no command {word}.").format(word=quoted(cmd_name))]
        if guesses := inside or get_close_matches(cmd_name, ENTRIES, 1):
            guess = " | ".join(f"familles {path}" for path in guesses)
            lines.append(_("Perhaps you meant: {guess}").format(guess=guess))
        raise WrongUsage("\n".join([*lines, _help_hint(ctx)]))


app = typer.Typer(
    cls=LazyGroup,
    short_help=N_("From a heap of numbered cards to a game of Les familles."),
    epilog="familles collection add 1-12 31 31\nfamilles deck build\nfamilles play",
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True)
def _without_a_command(
    ctx: typer.Context,
    version: Annotated[bool, typer.Option("--version", help=N_("Show the version."))] = False,
) -> None:
    if version:
        from importlib import metadata

        terminal.say(f"familles {metadata.version('familles')}")
    elif not ctx.invoked_subcommand:
        terminal.show(ctx.get_help())


def main() -> None:
    # Imports make many objects and no garbage: collecting seldom saves a tenth of the start-up.
    gc.set_threshold(200_000)
    terminal.prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    # A pasted list may begin with a dash, and no option begins with a space or a digit.
    words = [f" {word}" if re.match(r"-[\s\d]", word) else word for word in arguments]
    # These two are taken first: Typer's parsing already needs the language.
    chosen, home = _take_option(words, "--lang"), _take_option(words, "--home")
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    valid = chosen if chosen and chosen.lower() in LANGUAGES else None
    language = language_of(valid or os.environ.get("FAMILLES_LANG") or system_language())
    with speaking(language), terminal.using_home(home):
        try:
            if chosen != valid:
                raise WrongUsage(_("--lang takes fr or en."))
            if home == "":
                raise WrongUsage(_("--home needs a folder."))
            status = typer.main.get_command(app).main(words, "familles", standalone_mode=False)
            sys.stdout.flush()
        except (KeyboardInterrupt, typer.Abort):
            status = _INTERRUPTED
        except Exception as error:
            return _report(error)
        if status == _INTERRUPTED:
            terminal.note("")
        return int(status or 0)


def _help_hint(ctx: Any) -> str:
    path = ctx.command_path if ctx else "familles"
    return _("For help: {command}").format(command=f"{path} --help")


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


def _report(error: Exception) -> int:
    """Print the error, and return the exit status."""
    if isinstance(error, typer.TyperException):
        hint = _help_hint(getattr(error, "ctx", None))
        terminal.note([_("This command is not understood."), error.format_message(), hint])
        return 2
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
