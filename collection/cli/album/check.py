"""`catalog check`: asks what is printed on the cards that anyone here owns."""

from typing import TYPE_CHECKING

from collection.album import messages as words
from collection.album.check import OverturnsAssumption, read_answer
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import command_line, open_store
from collection.cli.parsing.options import OwnerOption
from collection.core.catalog import FamilyOverlaps
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.steps import CHECK_FAMILIES

if TYPE_CHECKING:
    from collection.album.catalog import Check
    from collection.core.changes import Outcome


@command(
    N_("Check the families against your real cards."),
    "familles catalog check",
    details=N_("One answer settles the three cards of a family. Stop whenever you like."),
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
    from collection.cli.album.history import Undoer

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
