"""Every command, and where it lives. A command's module is imported only when it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from collection.wording.language import N_


@dataclass(frozen=True)
class Command:
    function: Callable[..., None]
    summary: str
    examples: tuple[str, ...]
    details: str


def command(
    summary: str, *examples: str, details: str = ""
) -> Callable[[Callable[..., None]], Command]:
    """Declare a function, with typer's annotations, as a command. Texts are marked with `N_`."""
    return lambda function: Command(function, summary, examples, details)


GROUPS = {
    "collection": N_("Record the cards, and see what is missing."),
    "deck": N_("Build the deck of complete families, and print it."),
    "games": N_("Past games, wins, and matches between bots."),
    "catalog": N_("Which cards make a family, their colours and their names."),
}

# In the order of the help, which is the order in which a parent needs them.
COMMANDS = {
    "demo": "demo:demo",
    "serve": "serve:serve",
    "collection add": "add:add",
    "collection remove": "edit:remove",
    "collection set": "edit:set_count",
    "collection list": "binder:list_cards",
    "collection missing": "wants:missing",
    "collection spares": "wants:spares",
    "collection history": "history:history",
    "collection undo": "history:undo",
    "collection redo": "history:redo",
    "collection import": "transfer:import_cards",
    "collection export": "transfer:export_cards",
    "collection album": "album:album",
    "collection owners": "owners:owners",
    "collection rename": "owners:rename",
    "scan": "scan:scan",
    "deck build": "deck:build",
    "deck show": "deck:show",
    "deck print": "deck_print:print_deck",
    "play": "play:play",
    "rules": "rules:rules",
    "games list": "games:list_games",
    "games show": "games:show",
    "games simulate": "simulate:simulate",
    "swap": "swap:swap",
    "catalog show": "catalog:show",
    "catalog check": "catalog_check:check",
    "catalog family": "catalog:family",
    "catalog name": "catalog:name",
    "catalog export": "catalog_files:export",
    "catalog import": "catalog_files:import_catalog",
    "catalog reset": "catalog_files:reset",
}


def load(path: str) -> Command:
    module, name = COMMANDS[path].split(":")
    found: Command = getattr(import_module(f"collection.cli.{module}"), name)
    return found


def words_after(group: str) -> list[str]:
    """The commands of a group; those of the top level for an empty one."""
    prefix = f"{group} ".lstrip()
    rests = (path.removeprefix(prefix) for path in COMMANDS if path.startswith(prefix))
    return list(dict.fromkeys(rest.split()[0] for rest in rests))
