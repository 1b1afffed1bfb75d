"""`collection add`: a list at once, or one line after another for someone going through a pile."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from collection.cards.errors import FamillesError
from collection.cards.headings import Section, mentions_missing
from collection.cards.names import fold
from collection.cards.typed_list import read_list
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.options import OwnerOption, YesOption
from collection.cli.shell import command_line
from collection.cli.typed import agreed_cards, typed_cards
from collection.cli.usage import WrongUsage
from collection.wording.changes import ignored_as_missing, outcome_lines
from collection.wording.language import N_, _

if TYPE_CHECKING:
    from collection.store.database import Store

_UNDO = ("undo", "annuler", "annule")


@command(
    N_("Add cards, typed or pasted as a list."),
    "familles collection add 12 12 31",
    'familles collection add "1-9, 12x3, n°20 et 21"',
    "familles collection add",
    details=N_("With no card, it takes one line after another. Each line is saved at once."),
)
def add(
    cards: Annotated[
        list[str] | None,
        Argument(metavar="CARDS", help=N_("Numbers, ranges and copies; - reads standard input.")),
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help=N_("A recount: these are all the cards."))
    ] = False,
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.cards import add_cards, recount

    if not cards and not terminal.interactive():
        raise WrongUsage(_("Give the cards to add, or - to read them from standard input."))
    if not cards and not replace:
        _Pile(open_store(), owner, yes).go_through()
        return
    typed = typed_cards(cards or ["-"], yes=yes)
    terminal.say(outcome_lines((recount if replace else add_cards)(open_store(), owner, typed)))


class _Pile:
    def __init__(self, store: "Store", owner: str | None, yes: bool) -> None:
        self.store, self.owner, self.yes = store, owner, yes
        self.changes: list[int] = []
        # A pasted message arrives line by line, and a heading holds for the lines under it.
        self.under = Section.OWNED

    def go_through(self) -> None:
        terminal.say(_("Type card numbers, then Enter. Each line is saved at once."))
        terminal.say(_("Type undo to take back a line, and done to finish."))
        while (line := terminal.ask_until_done(self._prompt())) is not None:
            try:
                self._take(line)
            except FamillesError as error:
                from collection.wording.explanations import message_for

                terminal.note(message_for(error))
        owner = ["--owner", self.owner] if self.owner else []
        if self.changes:
            terminal.say(_("Next: {command}").format(command=command_line("deck", "build", *owner)))

    def _prompt(self) -> str:
        if self.under is Section.MISSING:
            return _("(missing cards: type “my cards” to add again) >")
        return ">"

    def _take(self, line: str) -> None:
        if fold(line) in _UNDO:
            self._undo()
        elif line:
            self._add(line)

    def _add(self, line: str) -> None:
        from collection.actions.cards import add_cards

        try:
            typed = read_list(line, under=self.under)
        except FamillesError:
            if mentions_missing(line):
                self.under = Section.MISSING
            raise
        self.under = typed.last_section
        if not typed.cards and (typed.sections or typed.missing):
            if typed.missing:
                terminal.say(ignored_as_missing(len(typed.missing)))
            return
        outcome = add_cards(self.store, self.owner, agreed_cards(typed, yes=self.yes))
        self.changes += filter(None, [outcome.change])
        terminal.say(outcome_lines(outcome))

    def _undo(self) -> None:
        from collection.actions.history import undo
        from collection.cli.history import say_step

        if not self.changes:
            terminal.say(_("No line typed here is left to take back."))
            return
        step = undo(self.store, expected=self.changes[-1])
        self.changes.pop()
        say_step(_("Undone: {change}."), step)
