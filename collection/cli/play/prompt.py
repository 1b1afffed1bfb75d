"""Getting one legal question from whoever is at the keyboard."""

import sys

from collection.cli import terminal
from collection.cli.play.rules import show_rules
from collection.cli.play.screen import show_turn
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import fold
from collection.game.games import hint
from collection.game.messages import hint_in_words
from collection.game.rules import Question
from collection.game.table import Table
from collection.game.typed import TypedMove, read_move

_QUIT = ("quit", "quitter", "exit", "stop", "q", "fin", "pause")
_HINT = ("hint", "indice", "astuce", "conseil")
_HELP = ("help", "aide", "?")
_RULES = ("rules", "regles", "regle")
_CARDS = ("", "cards", "cartes", "hand", "main")
_NOTHING = TypedMove(None, None)


class Stopped(Exception):
    """The players have left. The game is saved."""


def read_line(prompt: str) -> str:
    line = terminal.ask(prompt)
    if line is None:
        raise Stopped
    if not sys.stdin.isatty():
        terminal.say()
    return line


def wait_for_enter(prompt: str) -> None:
    if fold(read_line(prompt)) in _QUIT:
        raise Stopped


class Prompt:
    """A move may come in two lines: the card, then the player, or the other way round."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat, self.view = table, seat, table.game.view(seat)
        self.half = _NOTHING

    def question(self) -> Question:
        show_turn(self.table, self.view)
        while True:
            line = read_line(self._text())
            if self._answers_with_a_name(line) or not self._obey(fold(line)):
                try:
                    self._take(self._read(line))
                except FamillesError as error:
                    terminal.say(str(error))
            if self.half.target is not None and self.half.card is not None:
                return Question(self.half.target, self.half.card)

    def _read(self, line: str) -> TypedMove:
        """A card may also be asked for by its name alone, unless a player has that name too."""
        names = self.table.names
        named = [card for card in self.view.wanted if fold(names.get(card, "")) == fold(line)]
        if len(named) == 1 and not any(fold(p.name) == fold(line) for p in self.table.players):
            return TypedMove(None, named[0])
        return read_move(line, self.table.players, self.seat)

    def _take(self, move: TypedMove) -> None:
        if move.card is not None:
            self.table.game.check_card(move.card)
        if move.target is not None:
            self.table.game.check_target(move.target)
        targets = self.view.targets
        known = targets[0] if len(targets) == 1 else self.half.target
        self.half = TypedMove(
            known if move.target is None else move.target,
            self.half.card if move.card is None else move.card,
        )

    def _text(self) -> str:
        if self.half.card is not None:
            names = ", ".join(self._name(seat) for seat in self.view.targets)
            return _("Who do you ask for card {card}? ({names})").format(
                card=self.half.card, names=names
            )
        if self.half.target is not None:
            return _("Which card do you ask {target} for?").format(
                target=self._name(self.half.target)
            )
        return _("{player}, which card do you ask for?").format(player=self._name(self.seat))

    def _answers_with_a_name(self, line: str) -> bool:
        """Whether the line starts a player's name. Asked "who?", `q` is Quentin, not quit."""
        names = (fold(self._name(seat)) for seat in self.view.targets)
        typed = fold(line)
        return bool(self.half.card and typed) and any(name.startswith(typed) for name in names)

    def _obey(self, word: str) -> bool:
        """Whether it was a command rather than a move."""
        word = word.rstrip(" !?.") or word
        if word in _QUIT:
            raise Stopped
        if word in _HINT:
            terminal.say(hint_in_words(self.table, hint(self.table, self.seat)))
        elif word in _HELP:
            terminal.say(self._help())
        elif word in _RULES:
            show_rules()
        elif word in _CARDS:
            show_turn(self.table, self.view)
        else:
            return False
        self.half = _NOTHING
        return True

    def _help(self) -> list[str]:
        example = _("Type the number of a card, like {card}, or a name too, like {target} {card}.")
        return [
            example.format(card=self.view.wanted[0], target=self._name(self.view.targets[0])),
            _("You can also type: hint, cards, rules, quit."),
        ]

    def _name(self, seat: int) -> str:
        return self.table.players[seat].name
