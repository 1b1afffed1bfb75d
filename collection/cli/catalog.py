"""The `catalog` commands, and the family check in a terminal."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from collection.album import catalog as actions
from collection.album import messages as words
from collection.album.catalog import Check, Revision, next_check
from collection.album.check import OverturnsAssumption, read_answer
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.history import Undoer
from collection.cli.options import (
    CardArgument,
    ColumnsOption,
    ForceOption,
    OwnerOption,
    SheetOption,
    YesOption,
)
from collection.cli.terminal import Output, Reply, command_line, open_store, save_output, swatch
from collection.core.cards import cards_in_words, family_label
from collection.core.catalog import Catalog, FamilyOverlaps
from collection.core.changes import OwnerRef
from collection.core.errors import UNDO, FamillesError, Line, Step
from collection.core.language import N_, _
from collection.core.text import printable

app = Typer()

_GO_ON = Step(N_("To go on later: {command}"), "catalog check")
_BUILD = Step(N_("Next: {command}"), "deck build")


@command(
    app,
    "show",
    summary=N_("Show the families, and which of them are confirmed."),
    examples=["familles catalog show"],
    json=True,
)
def show() -> Reply:
    catalog = actions.read_catalog(open_store())
    return Reply(_table(catalog), catalog.summary())


def _table(catalog: Catalog) -> Iterator[Output]:
    for known in catalog.families:
        real = [_("real colour")] if known.colour_confirmed else []
        facts = [words.status_name(known.status), *real, *_names(catalog, known.cards)]
        yield swatch(known) + printable(f" {family_label(known.cards):<9} {', '.join(facts)}")
    if catalog.unknown:
        yield _("Family not known: {cards}.").format(cards=cards_in_words(catalog.unknown))
        yield from _names(catalog, tuple(catalog.unknown))
    yield _("Colours are for display only, except those marked as real.")
    yield from words.assumption_note(catalog)


def _names(catalog: Catalog, cards: tuple[int, ...]) -> list[str]:
    return [f"{card} = {catalog.names[card]}" for card in cards if card in catalog.names]


@command(
    app,
    "check",
    summary=N_("Check the families against your real cards."),
    details=N_("One answer settles the three cards of a family. Stop whenever you like."),
    examples=["familles catalog check"],
)
def check(owner: OwnerOption = None) -> Reply:
    state = next_check(open_store(), owner)
    if not state.cards and not state.album.catalog.confirmed:
        raise FamillesError(_("There is no card to check yet. Add or scan some cards first."))
    if state.cards and not terminal.interactive():
        message = _(
            "This check asks questions, so it needs a terminal. Give each family instead: {command}"
        )
        raise FamillesError(
            message.format(command=command_line("catalog", "family", "A", "B", "C"))
        )
    if state.cards:
        terminal.say(_("Enter skips a card, undo takes back an answer, and done finishes."))
        _ask_about_cards(state, enter_ends=False)
    return Reply(_conclusion(next_check(open_store(), owner)))


def ask_check_once(owner: OwnerRef) -> None:
    """In a terminal, offer the check before the first deck or game that rests on the assumption."""
    if terminal.interactive() and (state := actions.first_offer(open_store(), owner)):
        terminal.say(_("First, a look at your real cards."))
        _ask_about_cards(state, enter_ends=True)
        terminal.say()


def _ask_about_cards(state: Check, *, enter_ends: bool) -> None:
    skipped: set[int] = set()
    # Someone who asks for the check again, once it is settled, wants to confirm every family.
    undoer, thorough = Undoer(open_store()), state.settled_by_a_run
    terminal.say(
        _("Under its number, a card shows those of its family. Add its colour if you wish.")
    )
    while state.cards and (thorough or not state.settled_by_a_run):
        card = state.cards[0]
        terminal.say(words.held_by(state.holder))
        prompt = _("Which other numbers are on card {card}? (Enter skips)")
        answer = terminal.ask_until_done(prompt.format(card=card))
        if answer is None or (enter_ends and not answer):
            break
        try:
            if not answer:
                skipped.add(card)
            elif not undoer.undo_if_asked(answer):
                undoer.changes += filter(None, [_record_answer(state, card, answer)])
        except FamillesError as error:
            terminal.complain(error)
        state = next_check(open_store(), state.album.owner.id, skipped)


def _record_answer(state: Check, card: int, text: str) -> int | None:
    """Confirm the family that was typed, and return the change's id."""
    cards, colour = read_answer(card, text)
    try:
        revision = actions.answer_check(open_store(), card, cards, colour)
    except (FamilyOverlaps, OverturnsAssumption) as doubt:
        terminal.confirm(str(doubt), _("Is that really what is printed on the card?"), "")
        revision = actions.answer_check(open_store(), card, cards, colour, sure=True)
    terminal.say(words.answer_in_words(revision.after, card, state.album.holdings))
    return revision.change


def _conclusion(state: Check) -> list[Line]:
    album = state.album
    if state.cards and not state.settled_by_a_run:
        return [_GO_ON.about(owner=album.owner)]
    ended = words.check_ended(by_a_run=bool(state.cards))
    return [ended, words.complete_in_words(album.complete), _BUILD.about(owner=album.owner)]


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
) -> Reply:
    cards, store = (first, second, third), open_store()
    return _revise(lambda sure: actions.confirm_family(store, cards, colour, replacing=sure), yes)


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
) -> Reply:
    named = actions.name_card(open_store(), card, text)
    return Reply(words.revision_lines(named.before, named.after))


def _revise(change: Callable[[bool], Revision], yes: bool) -> Reply:
    """Make a change that needs a yes if it replaces confirmed families."""
    try:
        revision = change(yes)
    except FamilyOverlaps as overlap:
        way_out = _("To replace what was confirmed before, add --yes.")
        terminal.confirm(str(overlap), _("Replace what was confirmed before?"), way_out)
        revision = change(True)
    return Reply(words.revision_lines(revision.before, revision.after))


@command(
    app,
    "export",
    summary=N_("Write the catalog to a file, for a friend."),
    examples=["familles catalog export catalog.json"],
)
def export(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The file to write."))],
    force: ForceOption = False,
) -> Reply:
    save_output(file, actions.catalog_file(open_store()), force=force)
    return Reply([_("The catalog is in {path}.").format(path=file)])


@command(
    app,
    "import",
    summary=N_("Take the names and families of a checklist, or of a friend's catalog."),
    details=N_("They are added to your own. Where both name a card, the file's name is taken."),
    examples=["familles catalog import checklist.xlsx", "familles catalog import catalog.json"],
)
def import_catalog(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The file to read."))],
    columns: ColumnsOption = None,
    sheet: SheetOption = None,
    yes: YesOption = False,
) -> Reply:
    given, store = actions.read_catalog_file(file, columns, sheet), open_store()
    return _revise(lambda sure: actions.merge_catalog(store, given, file.name, replacing=sure), yes)


@command(
    app,
    "reset",
    summary=N_("Forget every confirmed family, colour and name."),
    details=N_("The cards that you own are kept, and undo brings the catalog back."),
    examples=["familles catalog reset"],
)
def reset(yes: YesOption = False) -> Reply:
    before, after, changed = actions.reset_catalog(open_store())
    if changed and before == after:
        return Reply([_("The scanner has forgotten what your cards look like."), UNDO])
    return Reply([*words.revision_lines(before, after), *([UNDO] if changed else [])])
