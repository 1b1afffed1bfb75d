"""Commands for the user to paste: a name stays one word, and the data folder stays the same."""

import re
import shlex
import sys

from collection.cli.context import chosen_home


def command_line(*words: object) -> str:
    home = chosen_home()
    line = [*map(str, words), *(["--home", home] if home else [])]
    return " ".join(["familles", *map(_quote, line)])


def _quote(word: str) -> str:
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    if sys.platform != "win32":
        return shlex.quote(word)
    if not re.search(r'["“”„$`%!]', word):
        return f'"{word}"'  # the same to cmd and to PowerShell
    return "'" + re.sub(r"['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
