"""The `add` prompt: one line after another, for someone going through their cards."""

from collections import deque

from collection.album.albums import add_cards
from collection.album.messages import outcome_lines
from collection.cli import terminal
from collection.cli.album.check import offer_check
from collection.cli.album.history import UNDO_WORDS, Undoer
from collection.cli.context import command_line
from collection.cli.parsing.lists import agreed_cards
from collection.core.cards import Holdings
from collection.core.changes import Outcome
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.core.text import fold
from collection.lists.headings import Section, mentions_missing
from collection.lists.ticks import with_boxes
from collection.lists.tokens import NotUnderstood
from collection.lists.typed import TypedList, ignored_as_missing, read_list, refuse_two_columns
from collection.store.database import Store

_HELP = ("help", "aide", "?")


class AddPrompt:
    def __init__(self, store: Store, owner: str | None, yes: bool) -> None:
        self.store, self.owner, self.yes = store, owner, yes
        self.undoer = Undoer(store)
        self.under = Section.OWNED  # a heading holds for the lines after it
        self.waiting: deque[str | None] = deque()  # the rest of a paste
        self.pasted = Holdings()  # its cards so far, which are saved as one change
        self.first: Outcome | None = None

    def go_through(self) -> None:
        self._explain()
        while self._take_lines(terminal.ask_lines(self._prompt())):
            pass
        if self.first and self.undoer.changes and not offer_check(self.first):
            build = command_line("deck", "build", owner=self.first.owner)
            terminal.say(_("Next: {command}").format(command=build))

    def _explain(self) -> None:
        terminal.say(_("Type card numbers, then Enter. Each line is saved at once."))
        terminal.say(_("Type undo to take back a line, and done to finish."))

    def _prompt(self) -> str:
        if self.under is Section.MISSING:
            terminal.say(_("Missing cards are not added. Type “my cards” to add again."))
        return ">"

    def _take_lines(self, lines: list[str | None]) -> bool:
        """A typed line, or those of a paste. False once the user has finished."""
        try:
            refuse_two_columns([line for line in lines if line])
        except NotUnderstood as error:
            terminal.note(str(error))
            return not any(map(terminal.is_done, lines))
        # Where some lines of a paste have a tick, the others are not owned.
        boxed = iter(with_boxes([line for line in lines if line]))
        self.waiting = deque(line and next(boxed) for line in lines)
        refused, saved = 0, len(self.undoer.changes)
        while self.waiting:
            line = self.waiting.popleft()
            if line is None or terminal.is_done(line):
                self._save()
                return False
            refused += not self._take(line)
        self._save()
        if refused and len(self.undoer.changes) > saved:
            message = ngettext(
                "The other lines are saved: type again only the one that was refused.",
                "The other lines are saved: type again only those that were refused.",
                refused,
            )
            terminal.note(message)
        return True

    def _take(self, line: str) -> bool:
        try:
            if fold(line) in _HELP:
                self._explain()
            elif fold(line) in UNDO_WORDS:
                self._save()
                self.undoer.obeys(line)
            else:
                self._add(read_list(line, under=self.under))
        except NotUnderstood as error:
            if mentions_missing(line):
                self.under = Section.MISSING
            terminal.note(f"{error.problem} {_('This line was not added.')}")
            return False
        except FamillesError as error:
            terminal.complain(error)
            return False
        return True

    def _add(self, typed: TypedList) -> None:
        self.under = typed.last_section
        if typed.cards:
            cards = agreed_cards(typed, yes=self.yes, typed_ahead=self._answer_ahead(typed))
            self.pasted += cards
        elif typed.missing:
            terminal.say(ignored_as_missing(len(typed.missing)))

    def _save(self) -> None:
        cards, self.pasted = self.pasted, Holdings()
        if not cards:
            return
        try:
            outcome = add_cards(self.store, self.owner, cards)
        except FamillesError as error:
            terminal.complain(error)
            return
        self.first = self.first or outcome
        self.undoer.changes += filter(None, [outcome.change])
        terminal.say(outcome_lines(outcome))

    def _answer_ahead(self, typed: TypedList) -> bool | None:
        """A pasted line of cards never answers a question; a yes or no typed early does."""
        if typed.large_counts and self.waiting:
            answer = terminal.yes_or_no(self.waiting[0] or "")
            if answer is not None:
                self.waiting.popleft()
                return answer
        return None
