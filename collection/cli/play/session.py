"""A game in the terminal, from the deal to the rematch."""

import subprocess
import sys
import time

from collection.cli import terminal
from collection.cli.context import command_line
from collection.cli.play import screen
from collection.cli.play.prompt import Prompt, Stopped, wait_for_enter
from collection.core.language import _
from collection.deck.building import Deck
from collection.game import games
from collection.game.errors import StaleMove
from collection.game.messages import start_in_words
from collection.game.rules import Asked, Event
from collection.game.table import Table, seat_players
from collection.store.database import Store


def play_at_keyboard(store: Store, table: Table, pace: float) -> None:
    pace = pace if sys.stdout.isatty() else 0
    while _Session(store, table, pace).play() and _wants_rematch(table):
        table = games.rematch(store, table.id)
        terminal.say()


def watch_bots(store: Store, deck: Deck, seed: int | None = None, questions: int = 6) -> None:
    """A whole game between two bots, at once: its first questions, then its result."""
    table = games.start_game(store, deck, seat_players(["bot:expert", "bot:child"]), seed)
    screen.retell(games.let_bots_play(store, table.id), questions)


def _wants_rematch(table: Table) -> bool:
    if not table.people or not terminal.interactive():
        return False
    terminal.say()
    return terminal.agrees(_("Play again?"))


class _Session:
    """`viewer` is the seat whose secrets may be on screen: always the same for a lone player."""

    def __init__(self, store: Store, table: Table, pace: float) -> None:
        self.store, self.table, self.pace = store, table, pace
        self.shared = len(table.people) > 1
        self.covered = self.shared and terminal.interactive()
        self.viewer = table.people[0] if len(table.people) == 1 else None
        self.told = _last_question_of(self.viewer, table) if table.move_number else 0

    def play(self) -> bool:
        """Whether the game came to its end."""
        try:
            self._open()
            while (seat := self.table.game.asker) is not None:
                self._move(seat)
        except Stopped:
            self._leave()
            return False
        except KeyboardInterrupt:
            terminal.say()
            self._leave()
            raise
        screen.show_result(self.table, None if self.shared else self.viewer)
        return True

    def _open(self) -> None:
        screen.show_heading(self.table)
        if self.table.people:
            terminal.say(_("To ask for a card, type its number. You can also type hint or help."))
        if self.table.move_number:
            terminal.say(_("The game goes on where it stopped."))
        else:
            terminal.say(start_in_words(self.table, self.viewer))
        self._tell(pace=0)

    def _move(self, seat: int) -> None:
        if self.shared and self.viewer not in (None, seat):
            self._hide_hand()
        try:
            if self.table.bot_to_play:
                self._bot_move()
            else:
                self._person_move(seat)
        except StaleMove as error:
            terminal.say(str(error))
            self.table = games.load_game(self.store, self.table.id)
            self._tell(pace=0)

    def _bot_move(self) -> None:
        if self.pace > 0:
            self.table = games.let_bot_move(self.store, self.table.id, self.table.move_number)
        else:
            self.table = games.let_bots_play(self.store, self.table.id)
        self._tell(self.pace)

    def _person_move(self, seat: int) -> None:
        if self.viewer != seat:
            self._come_to_keyboard(seat)
        question = Prompt(self.table, seat).question()
        self.table = games.ask(self.store, self.table.id, self.table.move_number, seat, question)
        self._tell(pace=0)

    def _tell(self, pace: float) -> None:
        """What the screen has not shown yet, pausing before a question and its answer."""
        news = self.table.game.view(self.viewer).events[self.told :]
        self.told += len(news)
        previous: Event | None = None
        for event in news:
            if pace > 0 and Asked in (type(event), type(previous)):
                time.sleep(pace)
            screen.show_events(self.table, [event], self.viewer)
            previous = event

    def _hide_hand(self) -> None:
        if self.covered:
            wait_for_enter("\n" + _("Your turn is over. Press Enter to hide your cards."))
            clear_screen()
        self.viewer = None

    def _come_to_keyboard(self, seat: int) -> None:
        name = self.table.players[seat].name
        terminal.say(["", _("It is {player}'s turn.").format(player=name)])
        if self.covered:
            drop_early_keys()
            wait_for_enter(
                _("{player}, press Enter when nobody else is looking.").format(player=name)
            )
            clear_screen()
        self.viewer, self.told = seat, _after_last_move_of(seat, self.table)
        if self.told < len(self.table.game.events):
            terminal.say(_("Since your last turn:") if self.told else _("So far:"))
            self._tell(pace=0)

    def _leave(self) -> None:
        if self.covered and self.viewer is not None:
            clear_screen()
        later = (game for game in games.list_games(self.store) if game.id > self.table.id)
        which = ["--game", self.table.id] if any(game.can_go_on for game in later) else []
        resume = command_line("play", "--resume", *which)
        terminal.say(_("The game is saved. To go on: {command}").format(command=resume))


def _last_question_of(seat: int | None, table: Table) -> int:
    """Where in the events that seat last asked (anyone, for None); 0 if it never has."""
    asked = (at for at, event in enumerate(table.game.events) if _is_question(event, seat))
    return max(asked, default=0)


def _after_last_move_of(seat: int, table: Table) -> int:
    events = table.game.events
    if not any(_is_question(event, seat) for event in events):
        return 0
    later = range(_last_question_of(seat, table) + 1, len(events))
    return next((at for at in later if _is_question(events[at], None)), len(events))


def _is_question(event: Event, seat: int | None) -> bool:
    return isinstance(event, Asked) and seat in (None, event.player)


# Home, clear the screen, then the scrollback: in this order, as some terminals scroll to clear.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_DOUBLE_PRESS_SECONDS = 0.3


def clear_screen() -> None:
    if sys.platform == "win32":
        subprocess.run("cls", shell=True, check=False)
    else:
        print(_CLEAR, end="", flush=True)


def drop_early_keys() -> None:
    """Drop what was typed ahead: one player's second Enter must not uncover the next hand."""
    time.sleep(_DOUBLE_PRESS_SECONDS)
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
