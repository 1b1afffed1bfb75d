"""JSON files that people may have opened and saved in an editor."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from collection.cards.errors import NotText
from collection.files.disk import decode_text, read_file
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import quoted

MAX_MEGABYTES = 10


def read_json(path: Path) -> object:
    return parse_json(read_file(path, MAX_MEGABYTES), str(path))


def parse_json(data: bytes, name: str) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for key, count in Counter(key for key, _value in pairs).items():
            if count > 1:
                message = _("{path} gives {key} twice in the same place. Keep one of the two.")
                raise Refusal(message.format(path=name, key=quoted(key)))
        return dict(pairs)

    try:
        return json.loads(decode_text(data), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        message = _("{path} is not valid JSON (line {line}). Correct it, or make the file again.")
        raise Refusal(message.format(path=name, line=error.lineno)) from error
    except (NotText, ValueError, RecursionError) as error:
        message = _("{path} is not a JSON file made by familles.")
        raise Refusal(message.format(path=name)) from error


def json_bytes(document: dict[str, Any]) -> bytes:
    """One line for each family or card, so that the file can be read and corrected by hand."""

    def value(item: object) -> str:
        if isinstance(item, list) and item and isinstance(item[0], dict):
            return "[\n  " + ",\n  ".join(map(value, item)) + "\n ]"
        return json.dumps(item, ensure_ascii=False)

    members = ",\n ".join(f"{value(key)}: {value(item)}" for key, item in document.items())
    return f"{{\n {members}\n}}\n".encode()
