"""A game at the keyboard: its screen, its prompts and its turns."""

import subprocess
import sys
import textwrap
import time
from collections.abc import Iterator
from itertools import pairwise

from rich.cells import cell_len, set_cell_size
from rich.columns import Columns
from rich.text import Text

from collection.cli import terminal
from collection.cli.deck import style_of
from collection.cli.terminal import Output, Verbatim, command_line
from collection.core.cards import cards_count, families_count
from collection.core.catalog import Triple
from collection.core.colours import COLOURS
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.core.text import fold, listed
from collection.deck import messages as words
from collection.game import games
from collection.game.messages import (
    event_in_words,
    hint_in_words,
    player_in_words,
    start_in_words,
    winners_in_words,
)
from collection.game.rules import Asked, Event, LaidDown, PlayerView, Question, StaleMove
from collection.game.table import Table
from collection.game.typed import TypedMove, read_move
from collection.store.database import Store

_WIDTH = 79
# Inside a card's frame. An 80-column screen then holds four families in a row, or two with names.
_CARD_WIDTH, _NAMED_CARD_WIDTH = 4, 11
_MOST_BLOCKS = 24
_QUIT = ("quit", "quitter", "exit", "stop", "q", "fin", "pause")
_HINT = ("hint", "indice", "astuce", "conseil")
_HELP = ("help", "aide", "?")
_RULES = ("rules", "regles", "regle")
_CARDS = ("", "cards", "cartes", "hand", "main")
_NOTHING = TypedMove(None, None)


def rules_page(*, with_the_hand: bool = True) -> Verbatim:
    published = words.rules_steps(with_the_hand=with_the_hand)
    steps = (_item(f"{at}. ", step) for at, step in enumerate(published, 1))
    rulings = (_item(" - ", ruling) for ruling in [words.fair_deal_advice(), *words.rulings()])
    title = _("Les familles: two players or more, aged six and up")
    lines = [title, words.rules_aim(), *steps, "", words.rulings_title(), *rulings]
    return Verbatim("\n".join(lines))


def _item(mark: str, text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark))


def _event_line(table: Table, event: Event, viewer: int | None) -> Output:
    """Return an event in words. What comes of a question is indented under it."""
    sentence = event_in_words(table, event, viewer)
    if isinstance(event, LaidDown):
        return Text.assemble("  ", (f" {sentence} ", style_of(table.family_of[event.cards[0]])))
    return sentence if isinstance(event, Asked) else f"  {sentence}"


def _heading(table: Table) -> str:
    return _("Game {id}, with {families}: {players}.").format(
        id=table.id,
        families=families_count(len(table.deck.families)),
        players=listed(map(player_in_words, table.players)),
    )


def _show_hand(table: Table, view: PlayerView) -> None:
    """Draw the hand by families, with the cards to ask for in their places, then the scores."""
    console = terminal.console()
    families = [_family_drawing(table, view, family) for family in view.hand_families]
    console.print()
    console.print(Columns(families, padding=(1, 2)))
    console.print(Columns(_standings(table, view), padding=(0, 3)), style="dim")


def _family_drawing(table: Table, view: PlayerView, family: Triple) -> Text:
    named = any(card in table.names for card in family)
    width = _NAMED_CARD_WIDTH if named else _CARD_WIDTH
    cards = [_card_drawing(table, card, view.hand.count(card), width) for card in family]
    return Text("\n").join(Text().join(row) for row in zip(*cards, strict=True))


def _card_drawing(table: Table, card: int, copies: int, width: int) -> list[Text]:
    """Return a card's three rows. One that the player lacks is a dotted outline."""
    name = Text(table.names.get(card, ""))
    name.truncate(width, overflow="ellipsis")
    if not copies:
        name.align("center", width, "·")
        rows = (f" {'·' * width} ", f" {f'{card}?':^{width}} ", f" {name.plain} ")
        outline = COLOURS[table.family_of[card].colour].rgb
        return [Text.assemble(row) for row in zip(rows, (outline, "bold", outline), strict=True)]
    label = f"{card}×{copies}" if copies > 1 else str(card)
    width = max(width, len(label))
    name.align("center", width, "─")
    rows = (f"┌{'─' * width}┐", f"│{label:^{width}}│", f"└{name.plain}┘")
    return [Text.assemble((row, style_of(table.family_of[card]))) for row in rows]


def _standings(table: Table, view: PlayerView) -> Iterator[str]:
    for seat, player in enumerate(table.players):
        line = _("{name}: {families}") if seat == view.seat else _("{name}: {families}, {cards}")
        families, cards = families_count(view.scores[seat]), cards_count(view.hand_sizes[seat])
        yield line.format(name=player.name, families=families, cards=cards)
    yield _("Draw pile: {cards}").format(cards=cards_count(view.pile_size))


def _result(table: Table, viewer: int | None) -> Iterator[Output]:
    """Yield the winner, then each player's score, with a coloured block for each family."""
    game = table.game
    yield from ("", Text(winners_in_words(table, viewer), "bold"))
    width = max(cell_len(player.name) for player in table.players)
    for seat in sorted(game.seats, key=lambda seat: -game.scores[seat]):
        name = set_cell_size(table.players[seat].name, width)
        line = Text(f"  {name} {game.scores[seat]:>2}")
        for family in game.laid[seat][:_MOST_BLOCKS]:
            line.append(" ■", COLOURS[table.family_of[family[0]].colour].rgb)
        yield line


def retold(table: Table, questions: int | None = None) -> Iterator[Output]:
    """Yield a finished game with all its cards shown, or just its first questions and its end."""
    game = table.game
    yield _heading(table)
    for player, hand in zip(table.players, game.deal.hands, strict=True):
        yield "  " + _("{name}: {cards}").format(name=player.name, cards=listed(hand))
    yield start_in_words(table, None)
    asked = [at for at, event in enumerate(game.events) if isinstance(event, Asked)]
    skipped = [] if questions is None else asked[questions:]
    for event in game.events[: min(skipped, default=None)]:
        yield _event_line(table, event, None)
    if skipped:
        later = ngettext("{count} question later…", "{count} questions later…", len(skipped))
        yield later.format(count=len(skipped))
    yield from _result(table, None)


class _Stopped(Exception):
    """The players have left. The game is saved."""


def _read_line(prompt: str) -> str:
    line = terminal.ask(prompt)
    if line is None:
        raise _Stopped
    if not sys.stdin.isatty():
        terminal.say()
    return line


def _wait_for_enter(prompt: str) -> None:
    if fold(_read_line(prompt)) in _QUIT:
        raise _Stopped


class _Prompt:
    """Reads one move, which may come in two lines: the card and the player, in either order."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat, self.view = table, seat, table.game.view(seat)
        self.card_names = {c: table.names[c] for c in self.view.wanted if c in table.names}
        self.partial = _NOTHING

    def question(self) -> Question:
        while True:
            line = _read_line(self._text())
            if self._answers_with_a_name(line) or not self._run_command(fold(line)):
                try:
                    self._take(read_move(line, self.table.players, self.seat, self.card_names))
                except FamillesError as error:
                    terminal.say(str(error))
            if self.partial.target is not None and self.partial.card is not None:
                return Question(self.partial.target, self.partial.card)

    def _take(self, move: TypedMove) -> None:
        if move.card is not None:
            self.table.game.check_card(move.card)
        if move.target is not None:
            self.table.game.check_target(move.target)
        targets = self.view.targets
        known = targets[0] if len(targets) == 1 else self.partial.target
        self.partial = TypedMove(
            known if move.target is None else move.target,
            self.partial.card if move.card is None else move.card,
        )

    def _text(self) -> str:
        if self.partial.card is not None:
            names = ", ".join(self._name(seat) for seat in self.view.targets)
            return _("Who do you ask for card {card}? ({names})").format(
                card=self.partial.card, names=names
            )
        if self.partial.target is not None:
            return _("Which card do you ask {target} for?").format(
                target=self._name(self.partial.target)
            )
        if not self.table.players[self.seat].given_name:
            return _("Which card do you ask for?")
        return _("{player}, which card do you ask for?").format(player=self._name(self.seat))

    def _answers_with_a_name(self, line: str) -> bool:
        """Return True if the line begins a name: after "who?", `q` is Quentin, and not quit."""
        names = (fold(self._name(seat)) for seat in self.view.targets)
        typed = fold(line)
        return bool(self.partial.card and typed) and any(name.startswith(typed) for name in names)

    def _run_command(self, word: str) -> bool:
        """Run the word if it is a command, and return whether it was one."""
        word = word.rstrip(" !?.") or word
        if word in _QUIT:
            raise _Stopped
        if word in _HINT:
            terminal.say(hint_in_words(self.table, games.hint(self.table, self.seat)))
        elif word in _HELP:
            terminal.say(self._help())
        elif word in _RULES:
            terminal.say([rules_page(with_the_hand=False)])
        elif word in _CARDS:
            _show_hand(self.table, self.view)
        else:
            return False
        self.partial = _NOTHING
        return True

    def _help(self) -> list[str]:
        example = _("Type the number of a card, like {card}, or a name too, like {target} {card}.")
        return [
            example.format(card=self.view.wanted[0], target=self._name(self.view.targets[0])),
            _("You can also type: hint, cards, rules, quit."),
        ]

    def _name(self, seat: int) -> str:
        return self.table.players[seat].name


def play_at_keyboard(store: Store, table: Table, pace: float) -> None:
    pace = pace if sys.stdout.isatty() else 0
    while _KeyboardGame(store, table, pace).play() and _wants_rematch(table):
        table = games.rematch(store, table.id)
        terminal.say()


def _wants_rematch(table: Table) -> bool:
    if not table.people or not terminal.interactive():
        return False
    terminal.say()
    return terminal.agrees(_("Play again?"))


class _KeyboardGame:
    """One game on this screen. `viewer` is the seat whose cards may be shown at the moment."""

    def __init__(self, store: Store, table: Table, pace: float) -> None:
        self.store, self.table, self.pace = store, table, pace
        self.shared = len(table.people) > 1
        self.covered = self.shared and terminal.interactive()
        self.viewer = table.people[0] if len(table.people) == 1 else None
        self.told = table.game.view(None).start_of_last_questions(1, self.viewer)
        self.hand_shown: tuple[int, ...] = ()

    def play(self) -> bool:
        """Play until the end or until the players leave. Return True if the game is over."""
        try:
            self._open()
            while (seat := self.table.game.asker) is not None:
                self._move(seat)
        except _Stopped:
            self._leave()
            return False
        except KeyboardInterrupt:
            terminal.say()
            self._leave()
            raise
        terminal.say(_result(self.table, None if self.shared else self.viewer))
        return True

    def _open(self) -> None:
        terminal.say(_heading(self.table))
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
            self.table = games.let_bot_move(self.store, self.table)
        else:
            self.table = games.let_bots_play(self.store, self.table.id)
        self._tell(self.pace)

    def _person_move(self, seat: int) -> None:
        if self.viewer != seat:
            self._come_to_keyboard(seat)
        view = self.table.game.view(seat)
        if view.hand != self.hand_shown:
            _show_hand(self.table, view)
            self.hand_shown = view.hand
        question = _Prompt(self.table, seat).question()
        self.table = games.ask(self.store, self.table, seat, question)
        self._tell(pace=0)

    def _tell(self, pace: float) -> None:
        """Print the events not yet shown, with a pause before a question and before its answer."""
        news = self.table.game.view(self.viewer).events[self.told :]
        self.told += len(news)
        previous: Event | None = None
        for event in news:
            if pace > 0 and Asked in (type(event), type(previous)):
                time.sleep(pace)
            terminal.say([_event_line(self.table, event, self.viewer)])
            previous = event

    def _hide_hand(self) -> None:
        if self.covered:
            _wait_for_enter("\n" + _("Your turn is over. Press Enter to hide your cards."))
            clear_screen()
        self.viewer = None

    def _come_to_keyboard(self, seat: int) -> None:
        name = self.table.players[seat].name
        terminal.say(["", _("It is {player}'s turn.").format(player=name)])
        if self.covered:
            drop_early_keys()
            _wait_for_enter(
                _("{player}, press Enter when nobody else is looking.").format(player=name)
            )
            clear_screen()
        self.hand_shown = ()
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


def _after_last_move_of(seat: int, table: Table) -> int:
    """Return the index of the first event that follows that seat's last move, or 0 before any."""
    events = table.game.events
    asked = [(at, event.player) for at, event in enumerate(events) if isinstance(event, Asked)]
    moves = pairwise([*asked, (len(events), None)])
    return max((end for (_start, asker), (end, _next) in moves if asker == seat), default=0)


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
