"""`rules`."""

import textwrap

from collection.cli import terminal
from collection.cli.commands import command
from collection.core.language import N_, _
from collection.deck import rules_text as words

_WIDTH = 79


@command(N_("The rules on one screen, for a game with the real cards."), "familles rules")
def rules() -> None:
    show_rules()


def show_rules() -> None:
    steps = (_item(f"{at}. ", step) for at, step in enumerate(words.rules_steps(), 1))
    rulings = (_item(" - ", ruling) for ruling in words.rulings())
    title = _("Les familles: two players or more, aged six and up")
    lines = [title, words.rules_aim(), "", *steps, "", words.rulings_title(), *rulings]
    terminal.show("\n".join(lines))


def _item(mark: str, text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark))
