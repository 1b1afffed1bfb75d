"""The `catalog` commands."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from collection.album import messages as words
from collection.album.check import OverturnsAssumption, read_answer
from collection.album.messages import assumption_note, revision_lines, status_name
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import CardArgument, ForceOption, JsonOption, OwnerOption, YesOption
from collection.cli.terminal import command_line, open_store, save_output
from collection.core.cards import cards_in_words, family_label
from collection.core.catalog import Catalog, FamilyOverlaps
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.steps import CHECK_FAMILIES, UNDO
from collection.core.text import printable

if TYPE_CHECKING:
    from collection.album.catalog import Check, Revision
    from collection.core.changes import Outcome

app = Typer()


@command(
    app,
    "show",
    summary=N_("Show the families, and which of them are confirmed."),
    examples=["familles catalog show"],
)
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
    from collection.cli.terminal import swatch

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
    app,
    "check",
    summary=N_("Check the families against your real cards."),
    details=N_("One answer settles the three cards of a family. Stop whenever you like."),
    examples=["familles catalog check"],
)
def check(owner: OwnerOption = None) -> None:
    from collection.album.catalog import next_check

    state = next_check(open_store(), owner)
    if not state.cards and state.album.catalog.unchecked:
        raise FamillesError(_("There is no card to check yet. Add or scan some cards first."))
    if state.cards and not terminal.interactive():
        message = _(
            "This check asks questions, so it needs a terminal. Give each family instead: {command}"
        )
        raise FamillesError(
            message.format(command=command_line("catalog", "family", "A", "B", "C"))
        )
    _go_through(state, offered=False)


def will_ask(outcome: "Outcome") -> bool:
    from collection.album.catalog import is_due

    return is_due(outcome) and terminal.interactive()


def offer_check(outcome: "Outcome") -> bool:
    """After an album's first cards, ask the question that families rest on. Says if it did."""
    from collection.album.catalog import next_check

    if asks := will_ask(outcome):
        terminal.say()
        _go_through(next_check(open_store(), outcome.owner.id), offered=True)
    return asks


def _go_through(state: "Check", *, offered: bool) -> None:
    from collection.album.catalog import next_check
    from collection.cli.history import Undoer

    skipped: set[int] = set()
    undoer, thorough = Undoer(open_store()), state.settled_by_a_run
    if state.cards:
        terminal.say(_("Under its own number, each card shows the numbers of its family."))
        terminal.say(
            _(
                "Type them, then its banner's colour if you wish. Enter alone skips, "
                "undo takes back an answer, and done finishes."
            )
        )
    while state.cards and (thorough or not state.settled_by_a_run):
        card = state.cards[0]
        terminal.say(words.held_by(state.holder))
        answer = terminal.ask_until_done(_("Numbers under the {card}?").format(card=card))
        if answer is None or (offered and not answer and state.album.catalog.unchecked):
            break
        try:
            if not answer:
                skipped.add(card)
            elif not undoer.obeys(answer):
                undoer.changes += filter(None, [_answer(state, card, answer)])
        except FamillesError as error:
            terminal.complain(error)
        state = next_check(open_store(), state.album.owner.id, skipped)
    _conclude(next_check(open_store(), state.album.owner.id))


def _answer(state: "Check", card: int, text: str) -> int | None:
    from collection.album.catalog import answer_check

    cards, colour = read_answer(card, text)
    try:
        revision = answer_check(open_store(), card, cards, colour)
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        terminal.confirm(str(doubt), _("Is that really what is printed on the card?"), "")
        revision = answer_check(open_store(), card, cards, colour, sure=True)
    terminal.say(words.answer_in_words(revision.after, card, state.album.holdings))
    return revision.change


def _conclude(state: "Check") -> None:
    album = state.album
    if state.cards and not state.settled_by_a_run:
        terminal.say([_("You can go on later."), CHECK_FAMILIES.about(owner=album.owner)])
        return
    terminal.say(words.check_ended(by_a_run=bool(state.cards)))
    terminal.say(words.complete_in_words(album.complete))
    terminal.say(
        _("Next: {command}").format(command=command_line("deck", "build", owner=album.owner))
    )


@command(
    app,
    "family",
    summary=N_("Confirm a family, as it is printed on the real cards."),
    examples=["familles catalog family 10 11 12 --colour violet"],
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
    app,
    "name",
    summary=N_("Give a card the name printed on it."),
    examples=['familles catalog name 12 "Le robot bleu"'],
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


@command(
    app,
    "export",
    summary=N_("Write the catalog to a file, for a friend."),
    examples=["familles catalog export catalog.json"],
)
def export(file: CatalogFile, force: ForceOption = False) -> None:
    from collection.album.catalog import catalog_file

    save_output(file, catalog_file(open_store()), force=force)
    terminal.say(_("The catalog is in {path}.").format(path=file))


@command(
    app,
    "import",
    summary=N_("Take the families and names that a friend has confirmed."),
    details=N_("They are added to your own. Where both name a card, the file's name is taken."),
    examples=["familles catalog import catalog.json"],
)
def import_catalog(file: CatalogFile, yes: YesOption = False) -> None:
    from collection.album import catalog

    revise(lambda replacing: catalog.import_catalog(open_store(), file, replacing=replacing), yes)


@command(
    app,
    "reset",
    summary=N_("Forget every confirmed family, colour and name."),
    details=N_("The cards that you own are kept, and undo brings the catalog back."),
    examples=["familles catalog reset"],
)
def reset(yes: YesOption = False) -> None:
    from collection.album.catalog import reset_catalog

    before, after, changed = reset_catalog(open_store())
    forgotten = [_("The scanner has forgotten what your cards look like.")]
    terminal.say(forgotten if changed and before == after else revision_lines(before, after))
    if changed:
        terminal.say([UNDO])
