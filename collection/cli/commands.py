"""Every command, and where it lives. A command's module is imported only when it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from collection.core.language import N_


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
    "shortcut": "shortcut:shortcut",
    "collection add": "album.edit:add",
    "collection remove": "album.edit:remove",
    "collection set": "album.edit:set_count",
    "collection list": "album.show:list_cards",
    "collection missing": "album.show:missing",
    "collection spares": "album.show:spares",
    "collection history": "album.history:history",
    "collection undo": "album.history:undo",
    "collection redo": "album.history:redo",
    "collection revert": "album.history:revert",
    "collection import": "album.transfer:import_cards",
    "collection export": "album.transfer:export_cards",
    "collection album": "album.show:draw",
    "collection owners": "album.owners:owners",
    "collection rename": "album.owners:rename",
    "collection merge": "album.owners:merge",
    "collection delete": "album.owners:delete",
    "scan": "scan.command:scan",
    "deck build": "deck.build:build",
    "deck show": "deck.build:show",
    "deck print": "deck.printing:print_deck",
    "deck sheet": "deck.printing:sheet",
    "play": "play.command:play",
    "rules": "play.rules:rules",
    "games list": "play.games:list_games",
    "games show": "play.games:show",
    "games abandon": "play.games:abandon",
    "games simulate": "play.simulate:simulate",
    "swap": "swap.command:swap",
    "catalog show": "album.catalog:show",
    "catalog check": "album.check:check",
    "catalog family": "album.catalog:family",
    "catalog name": "album.catalog:name",
    "catalog export": "album.catalog:export",
    "catalog import": "album.catalog:import_catalog",
    "catalog reset": "album.catalog:reset",
    "backup": "backup:backup",
    "restore": "backup:restore",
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
