"""Build hook: compiles the French messages, one .po file for each area, into one .mo file."""

from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileFrench(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        locale = Path(self.root, "collection/wording/locale")
        merged = Catalog(locale="fr", fuzzy=False)
        for path in sorted(locale.glob("fr/*.po")):
            with path.open("rb") as source:
                for message in read_po(source):
                    if message.id:
                        merged[message.id] = message
        with (locale / "fr.mo").open("wb") as compiled:
            write_mo(compiled, merged)
