"""`catalog show`, `family`, `name`, `export`, `import` and `reset`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from collection.album.messages import assumption_note, revision_lines, status_name
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.parsing.options import CardArgument, ForceOption, JsonOption, YesOption
from collection.core.cards import cards_in_words, family_label
from collection.core.catalog import Catalog, FamilyOverlaps
from collection.core.language import N_, _
from collection.core.steps import UNDO
from collection.core.text import printable

if TYPE_CHECKING:
    from collection.album.catalog import Revision


@command(N_("Show the families, and which of them are confirmed."), "familles catalog show")
def show(as_json: JsonOption = False) -> None:
    from collection.album.catalog import read_catalog

    catalog = read_catalog(open_store())
    if not as_json:
        _show_table(catalog)
        return
    real_colours = [list(family.cards) for family in catalog.families if family.colour_confirmed]
    names = [{"number": card, "name": name} for card, name in sorted(catalog.names.items())]
    extras = {"confirmed_colours": real_colours, "names": names}
    terminal.emit_json(
        {"families": [family.to_json() for family in catalog.families], "unknown": catalog.unknown}
        | {key: value for key, value in extras.items() if value}
    )


def _show_table(catalog: Catalog) -> None:
    from collection.cli.swatch import swatch

    console = terminal.console()
    for known in catalog.families:
        real = [_("real colour")] if known.colour_confirmed else []
        facts = [status_name(known.status), *real, *_names(catalog, known.cards)]
        line = f" {family_label(known.cards):<9} {', '.join(facts)}"
        console.print(swatch(known) + printable(line), soft_wrap=True)
    if catalog.unknown:
        terminal.say(_("Family not known: {cards}.").format(cards=cards_in_words(catalog.unknown)))
        terminal.say(_names(catalog, tuple(catalog.unknown)))
    terminal.say(_("Colours are for display only, except those marked as real."))
    terminal.say(assumption_note(catalog))


def _names(catalog: Catalog, cards: tuple[int, ...]) -> list[str]:
    return [f"{card} = {catalog.names[card]}" for card in cards if card in catalog.names]


@command(
    N_("Confirm a family, as it is printed on the real cards."),
    "familles catalog family 10 11 12 --colour violet",
)
def family(
    first: Annotated[int, Argument(metavar="A", help=N_("The number of a card."))],
    second: Annotated[int, Argument(metavar="B", help=N_("Another card of its family."))],
    third: Annotated[int, Argument(metavar="C", help=N_("The third card."))],
    colour: Annotated[
        str | None,
        Option("--colour", "--color", metavar="NAME", help=N_("The colour of the real banner.")),
    ] = None,
    yes: YesOption = False,
) -> None:
    from collection.album.catalog import confirm_family

    cards = first, second, third
    revise(lambda replacing: confirm_family(open_store(), cards, colour, replacing=replacing), yes)


@command(
    N_("Give a card the name printed on it."),
    'familles catalog name 12 "Le robot bleu"',
)
def name(
    card: CardArgument,
    text: Annotated[
        str, Argument(metavar=N_("TEXT"), help=N_('Its name; "" takes the name away.'))
    ],
) -> None:
    from collection.album.catalog import name_card

    named = name_card(open_store(), card, text)
    terminal.say(revision_lines(named.before, named.after))


def revise(change: Callable[[bool], "Revision"], yes: bool) -> None:
    """Make a change that may need a yes to replace older families, and say what it did."""
    try:
        revision = change(yes)
    except FamilyOverlaps as overlap:
        way_out = _("To replace what was confirmed before, add --yes.")
        terminal.confirm(str(overlap), _("Replace what was confirmed before?"), way_out)
        revision = change(True)
    terminal.say(revision_lines(revision.before, revision.after))


CatalogFile = Annotated[
    Path, Argument(metavar="FILE", readable=False, help=N_("A catalog file, in JSON."))
]


@command(N_("Write the catalog to a file, for a friend."), "familles catalog export catalog.json")
def export(file: CatalogFile, force: ForceOption = False) -> None:
    from collection.album.catalog import catalog_file

    save_output(file, catalog_file(open_store()), force=force)
    terminal.say(_("The catalog is in {path}.").format(path=file))


@command(
    N_("Take the families and names that a friend has confirmed."),
    "familles catalog import catalog.json",
    details=N_("They are added to your own. Where both name a card, the file's name is taken."),
)
def import_catalog(file: CatalogFile, yes: YesOption = False) -> None:
    from collection.album import catalog

    revise(lambda replacing: catalog.import_catalog(open_store(), file, replacing=replacing), yes)


@command(
    N_("Forget every confirmed family, colour and name."),
    "familles catalog reset",
    details=N_("The cards that you own are kept, and undo brings the catalog back."),
)
def reset(yes: YesOption = False) -> None:
    from collection.album.catalog import reset_catalog

    before, after, changed = reset_catalog(open_store())
    forgotten = [_("The scanner has forgotten what your cards look like.")]
    terminal.say(forgotten if changed and before == after else revision_lines(before, after))
    if changed:
        terminal.say([UNDO])
