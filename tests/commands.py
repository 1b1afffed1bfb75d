"""Every command of the app, by its words."""

from collection.cli.main import ENTRIES, load

GROUPS = {name: load(name) for name, entry in ENTRIES.items() if entry.default}
COMMANDS = {name: load(name) for name in ENTRIES if name not in GROUPS} | {
    f"{name} {word}": each
    for name, group in GROUPS.items()
    for word, each in group.commands.items()
}
