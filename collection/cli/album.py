"""The `collection` commands that change and show albums."""

from collections import deque
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from rich.text import Text
from typer import Argument, Option, Typer

from collection.album import messages as words
from collection.album.albums import Album, add_cards
from collection.album.messages import assumption_note, complete_count, outcome_lines, whose
from collection.cli import terminal
from collection.cli.catalog import offer_check, will_ask
from collection.cli.commands import command
from collection.cli.history import UNDO_WORDS, Undoer
from collection.cli.options import (
    CardArgument,
    ForceOption,
    JsonOption,
    OwnerOption,
    YesOption,
    agreed_cards,
    format_of,
    typed_cards,
)
from collection.cli.terminal import WrongUsage, command_line, open_store, save_output, swatch
from collection.core.cards import CARDS, Holdings, cards_in_words, family_label
from collection.core.catalog import Family
from collection.core.changes import DEFAULT_OWNER_NAME, Outcome, album_label
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.steps import CHECK_FAMILIES, UNDO, Line
from collection.core.text import fold
from collection.lists.headings import Section, mentions_missing
from collection.lists.ticks import with_boxes
from collection.lists.tokens import NotUnderstood
from collection.lists.typed import TypedList, ignored_as_missing, read_list, refuse_two_columns
from collection.store.database import Store
from collection.swap.messages import missing_line, promised_note, spares_line

app = Typer()

_HELP = ("help", "aide", "?")
_BAR = 24
_COLUMN = 39


@command(
    app,
    "add",
    summary=N_("Add cards, typed or pasted as a list."),
    details=N_("With no card, it takes one line after another. Each line is saved at once."),
    examples=[
        "familles collection add 12 12 31",
        'familles collection add "1-9, 12x3, n°20 et 21"',
        "familles collection add",
    ],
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
    from collection.album.albums import add_cards, open_album, recount

    if not cards and not terminal.interactive():
        raise WrongUsage(_("Give the cards to add, or - to read them from standard input."))
    if not cards and not replace:
        AddPrompt(open_store(), owner, yes).go_through()
        return
    typed = typed_cards(cards or ["-"], yes=yes)
    outcome = (recount if replace else add_cards)(open_store(), owner, typed)
    terminal.say(outcome_lines(outcome, families=not will_ask(outcome)))
    if outcome.new_owner and open_album(open_store(), None).owner.name == DEFAULT_OWNER_NAME:
        rename = command_line("collection", "rename", DEFAULT_OWNER_NAME, _("NAME"))
        terminal.say(_("To name the default collection too: {command}").format(command=rename))
    offer_check(outcome)


@command(
    app,
    "remove",
    summary=N_("Take cards out of the collection."),
    examples=["familles collection remove 12 31x2"],
)
def remove(
    cards: Annotated[
        list[str],
        Argument(metavar="CARDS", help=N_("Numbers, ranges and copies; - reads standard input.")),
    ],
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import remove_cards

    terminal.say(outcome_lines(remove_cards(open_store(), owner, typed_cards(cards, yes=yes))))


@command(
    app,
    "set",
    summary=N_("Say how many copies of one card there are."),
    examples=["familles collection set 12 3"],
)
def set_count(
    card: CardArgument,
    count: Annotated[int, Argument(min=0, help=N_("The number of copies; 0 for none."))],
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import set_copies

    terminal.say(outcome_lines(set_copies(open_store(), owner, card, count)))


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


@command(
    app,
    "list",
    summary=N_("Show the album: families, doubles and holes."),
    examples=["familles collection list", "familles collection list --owner Léa --json"],
)
def list_cards(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.album.albums import open_album

    album = open_album(open_store(), owner)
    if as_json:
        terminal.emit_json(album.to_json(), album.owner)
    else:
        show_album(album)


@command(
    app,
    "missing",
    summary=N_("List the missing cards, to paste into a message."),
    examples=["familles collection missing"],
)
def missing(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.missing
    if as_json:
        terminal.emit_json({"missing": cards}, stock.owner)
    else:
        terminal.show(missing_line(cards, stock.owner))
    terminal.note(promised_note([stock]))


@command(
    app,
    "spares",
    summary=N_("List the doubles, to paste into a message."),
    examples=["familles collection spares"],
)
def spares(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.spares
    if as_json:
        listed = [{"number": card, "count": count} for card, count in cards.items()]
        terminal.emit_json({"spares": listed}, stock.owner)
    else:
        terminal.show(spares_line(cards, stock.owner))
    terminal.note(promised_note([stock]))


_FORMATS: tuple[Literal["png", "pdf"], ...] = ("png", "pdf")


@command(
    app,
    "album",
    summary=N_("Draw the collection: a picture to send, or a page to pin up."),
    examples=["familles collection album album.png", "familles collection album album.pdf"],
)
def draw(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help=N_("The .png or .pdf file to write."))
    ],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.poster import print_album

    drawn = print_album(open_store(), owner, format_of(file, _FORMATS))
    save_output(file, drawn.data, force=force)
    terminal.say(whose(drawn.album.owner))
    terminal.say(_("The album is in {path}.").format(path=file))
    terminal.say(assumption_note(drawn.album.catalog))


def show_album(album: Album) -> None:
    terminal.say(whose(album.owner))
    console = terminal.console()
    console.print(_progress(album))
    rows = [_row(family, album.holdings) for family in album.catalog.families]
    half = -(-len(rows) // 2) if console.width >= 2 * _COLUMN else len(rows)
    console.print()
    for left, right in zip_longest(rows[:half], rows[half:], fillvalue=Text()):
        left.pad_right(_COLUMN - len(left))
        line = left + right
        line.rstrip()
        console.print(line, soft_wrap=True)
    console.print()
    star = _("would be complete") if album.catalog.unchecked else _("complete")
    legend = _("12 owned  12×2 two copies  (12) missing  * {star}  ! one card short")
    terminal.say(legend.format(star=star))
    terminal.say(_advice(album))


def _progress(album: Album) -> Text:
    owned, complete, spares = len(album.holdings), len(album.complete), album.holdings.spares
    filled = max(min(owned, 1), owned * _BAR // len(CARDS))
    figures = [
        _("{count}/72 cards").format(count=owned),
        complete_count(complete, album.catalog),
        ngettext("{count} double", "{count} doubles", spares.total).format(count=spares.total),
    ]
    bar = ("█" * filled, "green"), ("░" * (_BAR - filled), "dim")
    return Text.assemble(*bar, " ", (", ".join(figures), "bold"))


def _row(family: Family, holdings: Holdings) -> Text:
    marks = {0: ("*", "bold green"), 1: ("!", "bold yellow")}
    mark = marks.get(len(holdings.lacking(family.cards)), (" ", ""))
    cells = (_cell(card, holdings[card]) for card in family.cards)
    return Text.assemble(mark, " ", swatch(family), *cells)


def _cell(card: int, copies: int) -> Text:
    if not copies:
        return Text.assemble((f"({card})".rjust(5).ljust(7), "dim"))
    count = f"×{copies}" if copies > 1 else ""
    return Text.assemble((f"{card:>4}", "bold"), (count.ljust(3), "cyan"))


def _advice(album: Album) -> Iterator[Line]:
    if not album.holdings:
        example = command_line("collection", "add", 12, 12, 31, owner=album.owner)
        yield _("No card yet. To add some: {command}").format(command=example)
        return
    if short := album.one_short:
        holes = (f"{card} ({family_label(family.cards)})" for family, card in short)
        yield _("One card short: {cards}.").format(cards=", ".join(holes))
    unknown = album.catalog.unknown
    if loose := {card: copies for card, copies in album.holdings.items() if card in unknown}:
        yield _("Owned, family not known: {cards}.").format(cards=cards_in_words(loose))
        yield CHECK_FAMILIES
    yield from assumption_note(album.catalog)


@command(
    app,
    "owners",
    summary=N_("List the collections, one for each child."),
    details=N_("To start another, add cards with --owner and a new name."),
    examples=["familles collection owners"],
)
def owners(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.album.albums import all_albums, open_album

    albums = all_albums(open_store()) if owner is None else [open_album(open_store(), owner)]
    if as_json:
        rows = [
            {
                "name": album.owner.name,
                "distinct": len(album.holdings),
                "total": album.holdings.total,
            }
            for album in albums
        ]
        terminal.emit_json({"owners": rows})
        return
    for album in albums:
        terminal.say(
            _("{name}: {cards}, {families}").format(
                name=album_label(album.owner.name),
                cards=_("{count}/72 cards").format(count=len(album.holdings)),
                families=words.complete_count(len(album.complete), album.catalog),
            )
        )


@command(
    app,
    "rename",
    summary=N_("Rename a collection."),
    examples=["familles collection rename me Léa"],
)
def rename(
    old: Annotated[str, Argument(metavar=N_("OLD"), help=N_("Its name today."))],
    new: Annotated[str, Argument(metavar=N_("NEW"), help=N_("Its new name."))],
) -> None:
    from collection.album.albums import rename_album

    terminal.say(words.renamed(*rename_album(open_store(), old, new)))


@command(
    app,
    "merge",
    summary=N_("Put the cards of one collection into another, and delete the first."),
    examples=["familles collection merge Thomas Tom"],
)
def merge(
    source: Annotated[str, Argument(metavar=N_("FROM"), help=N_("The collection that goes."))],
    into: Annotated[str, Argument(metavar=N_("INTO"), help=N_("The one that takes its cards."))],
) -> None:
    from collection.album.albums import merge_albums

    terminal.say([*words.merged_lines(*merge_albums(open_store(), source, into)), UNDO])


@command(
    app,
    "delete",
    summary=N_("Delete a collection, with its cards."),
    examples=["familles collection delete Tom"],
)
def delete(
    name: Annotated[str, Argument(metavar="NAME", help=N_("The collection that goes."))],
    yes: YesOption = False,
) -> None:
    from collection.album.albums import delete_album, open_album

    album = open_album(open_store(), name)
    if not yes:
        warning = words.deletion_warning(album.owner, album.holdings)
        terminal.confirm(warning, _("Delete it?"), _("To delete it, add --yes."))
    delete_album(open_store(), album.owner.id, None if yes else album.holdings.stamp)
    terminal.say([words.deleted(album.owner), UNDO])
