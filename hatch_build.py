"""Build hook: compiles the French messages, one .po file for each area, into one .mo file."""

import platform
import sysconfig
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_MACOS_13_KERNEL = 22


class CompileFrench(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        _refuse_a_system_without_wheels()
        locale = Path(self.root, "collection/core/locale")
        # The first file gives the header, and so the two plural forms: Babel's own has three.
        merged, *others = (
            read_po(BytesIO(path.read_bytes())) for path in sorted(locale.glob("fr/*.po"))
        )
        for message in chain(*others):
            if message.id:
                merged[message.id] = message
        # Replaced in one step: a test builds a wheel while others read this file.
        draft = locale / "fr.draft"
        with draft.open("wb") as compiled:
            write_mo(compiled, merged)
        draft.replace(locale / "fr.mo")


def _refuse_a_system_without_wheels() -> None:
    """Stop where OpenCV has no wheel: compiling it ends in an error that explains nothing."""
    # By its kernel: to a Python built with an old SDK, every recent macOS is version 10.16.
    if platform.system() == "Darwin" and int(platform.release().split(".")[0]) < _MACOS_13_KERNEL:
        raise SystemExit("familles needs macOS 13 or later.")
    if sysconfig.get_platform() == "win-arm64":
        raise SystemExit("On Windows on Arm, familles needs its installer, or an x64 Python.")
