"""The format of a file to write, which its name gives."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from collection.cli.usage import WrongUsage
from collection.wording.language import _

Format = TypeVar("Format", bound=str)


def format_of(path: Path, formats: Sequence[Format]) -> Format:
    for name in formats:
        if path.name.lower().endswith(f".{name}"):
            return name
    message = _("The name {path} does not give a format that this command writes: {suffixes}.")
    raise WrongUsage(message.format(path=path, suffixes=", ".join(f".{name}" for name in formats)))
