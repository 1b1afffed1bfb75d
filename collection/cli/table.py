"""A game at the keyboard: its screen, its prompts and its turns."""

import subprocess
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from collection.cli import terminal
from collection.cli.terminal import SWATCH_WIDTH, command_line, swatch
from collection.core.cards import cards_count, families_count
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.core.text import fold, listed
from collection.deck import rules_text as words
from collection.deck.building import Deck
from collection.game import games
from collection.game.errors import StaleMove
from collection.game.games import hint
from collection.game.messages import (
    event_in_words,
    hint_in_words,
    player_in_words,
    start_in_words,
    winners_in_words,
)
from collection.game.rules import Asked, Event, PlayerView, Question, Triple
from collection.game.table import Table, seat_players
from collection.game.typed import TypedMove, read_move
from collection.store.database import Store

_WIDTH = 79
_HELD_WIDTH = 10
_NAME_WIDTH = 14
_LONG_HAND = 6
_LONG_TABLE = 3
_QUIT = ("quit", "quitter", "exit", "stop", "q", "fin", "pause")
_HINT = ("hint", "indice", "astuce", "conseil")
_HELP = ("help", "aide", "?")
_RULES = ("rules", "regles", "regle")
_CARDS = ("", "cards", "cartes", "hand", "main")
_NOTHING = TypedMove(None, None)


def rules_page() -> terminal.Verbatim:
    steps = (_item(f"{at}. ", step) for at, step in enumerate(words.rules_steps(), 1))
    rulings = (_item(" - ", ruling) for ruling in words.rulings())
    title = _("Les familles: two players or more, aged six and up")
    lines = [title, words.rules_aim(), "", *steps, "", words.rulings_title(), *rulings]
    return terminal.Verbatim("\n".join(lines))


def _item(mark: str, text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=mark, subsequent_indent=" " * len(mark))


def show_events(table: Table, events: Iterable[Event], viewer: int | None) -> None:
    """What came of a question is set in under it."""
    terminal.say(
        ("" if isinstance(event, Asked) else "  ") + event_in_words(table, event, viewer)
        for event in events
    )


def show_heading(table: Table) -> None:
    terminal.say(
        _("Game {id}, with {families}: {players}.").format(
            id=table.id,
            families=families_count(len(table.deck.families)),
            players=listed(map(player_in_words, table.players)),
        )
    )


def show_turn(table: Table, view: PlayerView) -> None:
    """Show the hand, compactly so that the latest moves stay on a 24-line screen above it."""
    console = terminal.console()
    standings = [Text(f"  {line}") for line in _standings(table, view)]
    held = {family: _held(table, view, family) for family in view.hand_families}
    width = max([_HELD_WIDTH, *(cell_len(cards) + 1 for cards in held.values())])
    rows = [_family_row(table, view, f, set_cell_size(cards, width)) for f, cards in held.items()]
    titles = f"   {_('Family'):<{SWATCH_WIDTH}} {_('You have'):<{width}} {_('To ask for')}"
    hand = _in_columns(rows, console.width, [Text.assemble((titles, "bold"))], _LONG_HAND)
    blank = Text()
    for line in (
        blank,
        *_in_columns(standings, console.width, [], _LONG_TABLE),
        blank,
        *hand,
        blank,
    ):
        console.print(line, soft_wrap=True)


def _in_columns(rows: list[Text], width: int, titles: list[Text], most: int) -> list[Text]:
    """Two columns where there are more than `most` rows, and room for them."""
    column = max(row.cell_len for row in (*titles, *rows)) + 1
    if len(rows) <= most or 2 * column > width:
        return [*titles, *rows]
    half = (len(rows) + 1) // 2
    pairs = zip_longest([*titles, *rows[:half]], [*titles, *rows[half:]])
    return [
        left + " " * (column - left.cell_len) + right if right else left for left, right in pairs
    ]


def _standings(table: Table, view: PlayerView) -> Iterator[str]:
    for player, cards, families in zip(table.players, view.hand_sizes, view.scores, strict=True):
        yield _("{name}: {cards}, {families}").format(
            name=player.name,
            cards=cards_count(cards),
            families=ngettext("{count} family won", "{count} families won", families).format(
                count=families
            ),
        )
    yield _("Draw pile: {cards}").format(cards=cards_count(view.pile_size))


def _held(table: Table, view: PlayerView, family: Triple) -> str:
    copies = Counter(card for card in view.hand if card in family)
    return "  ".join(_card(table, card, count) for card, count in copies.items())


def _card(table: Table, card: int, copies: int = 1) -> str:
    """`12×2 Name`, short enough for three to a line."""
    name = Text(table.names.get(card, ""))
    name.truncate(_NAME_WIDTH, overflow="ellipsis")
    return f"{card}{f'×{copies}' if copies > 1 else ''} {name.plain}".rstrip()


def _family_row(table: Table, view: PlayerView, family: Triple, held: str) -> Text:
    lacking = "  ".join(_card(table, card) for card in family if card not in view.hand)
    return Text.assemble("  ", swatch(table.family_of[family[0]]), f"  {held} ", (lacking, "bold"))


def show_result(table: Table, viewer: int | None) -> None:
    scores = table.game.scores
    terminal.say(["", winners_in_words(table, viewer)])
    for seat in sorted(table.game.seats, key=lambda seat: -scores[seat]):
        name, families = (
            player_in_words(table.players[seat]),
            families_count(scores[seat]),
        )
        terminal.say("  " + _("{name}: {families}").format(name=name, families=families))


def retell(table: Table, questions: int | None = None) -> None:
    """A finished game with all its cards shown, or just its first questions and its end."""
    game = table.game
    show_heading(table)
    for player, hand in zip(table.players, game.deal.hands, strict=True):
        dealt = _("{player} is dealt {cards}.").format(player=player.name, cards=listed(hand))
        terminal.say(f"  {dealt}")
    terminal.say(start_in_words(table, None))
    left_out = [at for at, event in enumerate(game.events) if isinstance(event, Asked)]
    left_out = [] if questions is None else left_out[questions:]
    show_events(table, game.events[: min(left_out, default=None)], None)
    if left_out:
        later = ngettext("{count} question later…", "{count} questions later…", len(left_out))
        terminal.say(later.format(count=len(left_out)))
    show_result(table, None)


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
            terminal.say([rules_page()])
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


def play_at_keyboard(store: Store, table: Table, pace: float) -> None:
    pace = pace if sys.stdout.isatty() else 0
    while _Session(store, table, pace).play() and _wants_rematch(table):
        table = games.rematch(store, table.id)
        terminal.say()


def watch_bots(store: Store, deck: Deck, seed: int | None = None, questions: int = 6) -> None:
    """A whole game between two bots, at once: its first questions, then its result."""
    table = games.start_game(store, deck, seat_players(["bot:expert", "bot:child"]), seed)
    retell(games.let_bots_play(store, table.id), questions)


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
        show_result(self.table, None if self.shared else self.viewer)
        return True

    def _open(self) -> None:
        show_heading(self.table)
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
            show_events(self.table, [event], self.viewer)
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
