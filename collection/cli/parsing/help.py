"""The help pages, in the user's language: typer's own have English built in."""

import shutil
import textwrap
from collections.abc import Sequence

from collection.cli.commands import GROUPS, load, words_after
from collection.cli.parsing.parser import parameters_of
from collection.core.language import N_, _

Row = tuple[str, str]

# Placeholders are translated like any other text.
_PLACEHOLDERS = (N_("CARD"), N_("CARDS"), N_("COUNT"), N_("DIR"), N_("FILE"), N_("NAME"))
_EVERYWHERE = (
    ("--home", "DIR", N_("The folder that holds the data.")),
    ("--lang", "fr|en", N_("The language of the messages.")),
    ("--help", "", N_("Show this help.")),
)
_FIRST_STEPS = (
    "familles collection add 1-12 31 31",
    "familles deck build",
    "familles play",
)


def group_help(group: str) -> str:
    paths = {word: f"{group} {word}".lstrip() for word in words_after(group)}
    rows = [(word, _(GROUPS.get(path) or load(path).summary)) for word, path in paths.items()]
    about = GROUPS.get(group, N_("From a heap of numbered cards to a game of Les familles."))
    examples = [load(path).examples[0] for path in paths.values()] if group else _FIRST_STEPS
    return _page(
        " ".join(f"{group} {_('COMMAND')}".split()),
        [_(about)],
        {_("Commands:"): rows, _("Options:"): _common_options()},
        examples[:4],
    )


def command_help(path: str) -> str:
    declared, parameters = load(path), parameters_of(path)
    arguments = [(each.label, _(each.help)) for each in parameters if each.usage]
    options = [(each.label, _(each.help)) for each in parameters if not each.usage]
    return _page(
        " ".join([path, *(each.usage for each in parameters if each.usage), "[OPTIONS]"]),
        [_(text) for text in (declared.summary, declared.details) if text],
        {_("Arguments:"): arguments, _("Options:"): options + _common_options()},
        declared.examples,
    )


def _common_options() -> list[Row]:
    return [(f"{flag} {value and _(value)}".strip(), _(text)) for flag, value, text in _EVERYWHERE]


def _page(
    usage: str, paragraphs: list[str], tables: dict[str, list[Row]], examples: Sequence[str]
) -> str:
    width = max(50, min(shutil.get_terminal_size().columns, 100)) - 1
    blocks = [_("Usage: {line}").format(line=f"familles {usage}")]
    blocks += [textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in paragraphs]
    blocks += [f"{title}\n{_table(rows, width)}" for title, rows in tables.items() if rows]
    blocks.append("\n  ".join([_("For example:"), *examples]))
    return "\n\n".join(blocks)


def _table(rows: list[Row], width: int) -> str:
    indent = max(len(label) for label, _text in rows) + 4
    return "\n".join(
        textwrap.fill(
            f"  {label}".ljust(indent) + text,
            width,
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        )
        for label, text in rows
    )
