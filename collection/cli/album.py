"""The `collection` commands that change and show albums."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from rich.text import Text
from typer import Argument, Option, Typer

from collection.album import albums
from collection.album import messages as words
from collection.album.albums import Album, open_album
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.history import UNDO_WORDS, Undoer
from collection.cli.options import (
    CardArgument,
    ForceOption,
    OwnerOption,
    YesOption,
    agreed_cards,
    card_names,
    complete_album,
    complete_card,
    format_of,
    typed_cards,
)
from collection.cli.terminal import Output, Reply, Verbatim, WrongUsage, open_store, swatch
from collection.core.cards import CARDS, Holdings, cards_in_words
from collection.core.changes import album_label
from collection.core.errors import CHECK_FAMILIES, UNDO, FamillesError, Line, Step
from collection.core.language import N_, _, ngettext
from collection.core.text import fold
from collection.lists.tokens import NotUnderstood
from collection.lists.typed import ignored_as_missing, read_list, refuse_two_columns, with_boxes
from collection.lists.words import Section, mentions_missing

app = Typer()

CardsArgument = Argument(
    metavar="CARDS",
    help=N_("Numbers, ranges, copies or names; - reads standard input."),
    autocompletion=complete_card,
)
_ADD_SOME = Step(N_("No card yet. To add some: {command}"), "collection add 12 12 31")
_HELP_WORDS = ("help", "aide", "?")
_PICTURE_FORMATS: tuple[Literal["png", "pdf"], ...] = ("png", "pdf")
_BAR_WIDTH = 24
_CELL_WIDTH = 7
_COLUMN_WIDTH = 39
_MARKS = {0: ("*", "bold green"), 1: ("!", "bold yellow")}  # by the number of cards lacking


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
    json=True,
)
def add(
    cards: Annotated[list[str] | None, CardsArgument] = None,
    replace: Annotated[
        bool, Option("--replace", help=N_("A recount: these are all the cards."))
    ] = False,
    yes: Annotated[bool, Option("--yes", help=N_("Accept a count above 9, as in 2x12."))] = False,
    owner: OwnerOption = None,
) -> Reply:
    if not cards and not terminal.interactive():
        raise WrongUsage(_("Give the cards to add, or - to read them from standard input."))
    if not cards and not replace:
        AddPrompt(owner, yes).run()
        return Reply()
    typed = typed_cards(cards or ["-"], yes=yes)
    outcome = (albums.recount if replace else albums.add_cards)(open_store(), owner, typed)
    return Reply(words.outcome_lines(outcome), albums.addition_to_json(outcome), outcome.owner)


class AddPrompt:
    """Takes one line after another, for someone going through their cards."""

    def __init__(self, owner: str | None, yes: bool) -> None:
        self.owner, self.yes = owner, yes
        self.undoer = Undoer(open_store())
        self.section = Section.OWNED  # a heading holds for the lines after it
        self.pasted = Holdings()  # the cards of one paste, which are saved as one change

    def run(self) -> None:
        self._explain()
        while self._take_lines(terminal.ask_lines(">")):
            if self.section is Section.MISSING:
                terminal.say(_("Missing cards are not added. Type “my cards” to add again."))

    def _explain(self) -> None:
        terminal.say(_("Type card numbers, then Enter. undo takes back a line, and done finishes."))

    def _take_lines(self, lines: list[str | None]) -> bool:
        """Take a typed line, or those of a paste. Return False once the user has finished."""
        end = next((at for at, line in enumerate(lines) if terminal.is_done(line)), len(lines))
        given = [line for line in lines[:end] if line]
        try:
            refuse_two_columns(given)
        except NotUnderstood as error:
            terminal.complain(error)
            return end == len(lines)
        # Where some lines of a paste have a tick, the others are not owned.
        refused = sum(not self._take(line) for line in with_boxes(given))
        if self._save() and refused:
            message = ngettext(
                "The other lines are saved: type again only the one that was refused.",
                "The other lines are saved: type again only those that were refused.",
                refused,
            )
            terminal.note(message)
        return end == len(lines)

    def _take(self, line: str) -> bool:
        """Act on one line. Return False if it was refused."""
        try:
            if fold(line) in _HELP_WORDS:
                self._explain()
            elif fold(line) in UNDO_WORDS:
                self._save()
                self.undoer.undo_if_asked(line)
            else:
                self._read(line)
        except NotUnderstood as error:
            if mentions_missing(line):
                self.section = Section.MISSING
            terminal.note(f"{error.problem} {_('This line was not added.')}")
            return False
        except FamillesError as error:
            terminal.complain(error)
            return False
        return True

    def _read(self, line: str) -> None:
        typed = read_list(line, under=self.section, names=card_names())
        self.section = typed.last_section
        if typed.cards:
            self.pasted += agreed_cards(typed, yes=self.yes)
        elif typed.missing:
            terminal.say(ignored_as_missing(len(typed.missing)))

    def _save(self) -> bool:
        """Add the cards that were read since the last save. Return True if there were any."""
        cards, self.pasted = self.pasted, Holdings()
        if not cards:
            return False
        try:
            outcome = albums.add_cards(open_store(), self.owner, cards)
        except FamillesError as error:
            terminal.complain(error)
            return False
        self.undoer.changes += filter(None, [outcome.change])
        terminal.say(words.outcome_lines(outcome))
        return True


@command(
    app,
    "remove",
    summary=N_("Take cards out of the album."),
    examples=["familles collection remove 12 31x2"],
)
def remove(
    cards: Annotated[list[str], CardsArgument], yes: YesOption = False, owner: OwnerOption = None
) -> Reply:
    outcome = albums.remove_cards(open_store(), owner, typed_cards(cards, yes=yes))
    return Reply(words.outcome_lines(outcome))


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
) -> Reply:
    return Reply(words.outcome_lines(albums.set_copies(open_store(), owner, card, count)))


@command(
    app,
    "list",
    summary=N_("Show the album: families, doubles and holes."),
    examples=["familles collection list", "familles collection list --owner Léa --json"],
    json=True,
)
def list_cards(owner: OwnerOption = None) -> Reply:
    album = open_album(open_store(), owner)
    return Reply(album_lines(album), album.to_json(), album.owner)


def album_lines(album: Album) -> Iterator[Output]:
    """Yield the album as a terminal shows it: its progress, then one row for each family."""
    yield from words.whose(album.owner)
    yield _progress(album)
    if not album.holdings:
        yield _ADD_SOME.about(owner=album.owner)
        return
    rows = _rows(album)
    fits = all(len(row) <= _COLUMN_WIDTH for row in rows)
    two_columns = fits and terminal.console().width >= 2 * _COLUMN_WIDTH
    half = -(-len(rows) // 2) if two_columns else len(rows)
    yield ""
    for left, right in zip_longest(rows[:half], rows[half:], fillvalue=Text()):
        line = left + " " * (_COLUMN_WIDTH - len(left)) + right
        line.rstrip()
        yield line
    star = _("would be complete") if album.catalog.is_guess(*album.complete) else _("complete")
    legend = _("12×2 two copies  (12) missing  * {star}  ! one card short")
    yield from ["", Text(legend.format(star=star), "dim"), *_remarks(album)]


def _progress(album: Album) -> Text:
    owned, spares = len(album.holdings), album.holdings.spares.total
    filled = max(min(owned, 1), owned * _BAR_WIDTH // len(CARDS))
    figures = [
        _("{count}/72 cards").format(count=owned),
        words.complete_count(len(album.complete), album.catalog),
        ngettext("{count} double", "{count} doubles", spares).format(count=spares),
    ]
    bar = ("█" * filled, "green"), ("░" * (_BAR_WIDTH - filled), "dim")
    return Text.assemble(*bar, " ", (", ".join(figures), "bold"))


def _rows(album: Album) -> list[Text]:
    """Return one row for each family, with its three cards in columns."""
    families = album.catalog.families
    cells = [[_cell(card, album) for card in family.cards] for family in families]
    widths = [max(_CELL_WIDTH, *map(len, column)) for column in zip(*cells, strict=True)]
    rows = []
    for family, three in zip(families, cells, strict=True):
        mark = _MARKS.get(len(album.holdings.lacking(family.cards)), " ")
        padded = (
            cell + " " * (width - len(cell)) for cell, width in zip(three, widths, strict=True)
        )
        rows.append(Text.assemble(mark, " ", swatch(family), *padded))
    return rows


def _cell(card: int, album: Album) -> Text:
    copies, name = album.holdings[card], album.catalog.names.get(card, "")
    if not copies:
        return Text.assemble((f"({card})".rjust(5).ljust(_CELL_WIDTH) + name, "dim"))
    count = f"×{copies}" if copies > 1 else ""
    return Text.assemble((f"{card:>4}", "bold"), (count.ljust(3), "cyan"), name)


def _remarks(album: Album) -> Iterator[Line]:
    if album.one_short:
        yield words.one_short_in_words(album.one_short)
    unknown = album.catalog.unknown
    if loose := {card: copies for card, copies in album.holdings.items() if card in unknown}:
        yield _("Owned, family not known: {cards}.").format(cards=cards_in_words(loose))
        yield CHECK_FAMILIES.about(owner=album.owner)
    yield from words.assumption_note(album.catalog)


@command(
    app,
    "missing",
    summary=N_("List the missing cards, to paste into a message."),
    examples=["familles collection missing"],
    json=True,
)
def missing(owner: OwnerOption = None) -> Reply:
    from collection.swap.messages import missing_line, promised_note
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.missing
    line = Verbatim(missing_line(cards, stock.owner))
    return Reply([line], {"missing": cards}, stock.owner, promised_note([stock]))


@command(
    app,
    "spares",
    summary=N_("List the doubles, to paste into a message."),
    examples=["familles collection spares"],
    json=True,
)
def spares(owner: OwnerOption = None) -> Reply:
    from collection.swap.messages import promised_note, spares_line
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.spares
    counts = [{"number": card, "count": count} for card, count in cards.items()]
    line = Verbatim(spares_line(cards, stock.owner))
    return Reply([line], {"spares": counts}, stock.owner, promised_note([stock]))


@command(
    app,
    "album",
    summary=N_("Draw the album: a picture to send, or a page to pin up."),
    examples=["familles collection album album.png", "familles collection album album.pdf"],
)
def draw(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help=N_("The .png or .pdf file to write."))
    ],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> Reply:
    from collection.album.poster import print_album
    from collection.swap.swaps import open_stock

    kind, planned = format_of(file, _PICTURE_FORMATS), open_stock(open_store(), owner).planned
    drawn = print_album(open_store(), owner, kind, missing=planned.missing, spares=planned.spares)
    terminal.save_output(file, drawn.data, force=force)
    saved = _("The album is in {path}.").format(path=file)
    return Reply([*words.whose(drawn.album.owner), saved, *drawn.notes])


def _album_argument(metavar: str, help_text: str) -> object:
    return Argument(metavar=metavar, help=help_text, autocompletion=complete_album)


@command(
    app,
    "owners",
    summary=N_("List the albums, one for each child."),
    details=N_("To start another, add cards with --owner and a new name."),
    examples=["familles collection owners"],
    json=True,
)
def owners(owner: OwnerOption = None) -> Reply:
    store = open_store()
    found = albums.all_albums(store) if owner is None else [open_album(store, owner)]
    lines = (
        _("{name}: {cards}, {families}").format(
            name=album_label(album.owner.name),
            cards=_("{count}/72 cards").format(count=len(album.holdings)),
            families=words.complete_count(len(album.complete), album.catalog),
        )
        for album in found
    )
    rows = [
        {"name": album.owner.name, "distinct": len(album.holdings), "total": album.holdings.total}
        for album in found
    ]
    return Reply(lines, {"owners": rows})


@command(
    app, "rename", summary=N_("Rename an album."), examples=["familles collection rename me Léa"]
)
def rename(
    old: Annotated[str, _album_argument(N_("OLD"), N_("Its name today."))],
    new: Annotated[str, Argument(metavar=N_("NEW"), help=N_("Its new name."))],
) -> Reply:
    return Reply([words.renamed(*albums.rename_album(open_store(), old, new))])


@command(
    app,
    "merge",
    summary=N_("Put the cards of one album into another, and delete the first."),
    examples=["familles collection merge Thomas Tom"],
)
def merge(
    source: Annotated[str, _album_argument(N_("FROM"), N_("The album that goes."))],
    into: Annotated[str, _album_argument(N_("INTO"), N_("The one that takes its cards."))],
) -> Reply:
    return Reply([*words.merged_lines(*albums.merge_albums(open_store(), source, into)), UNDO])


@command(
    app,
    "delete",
    summary=N_("Delete an album, with its cards."),
    examples=["familles collection delete Tom"],
)
def delete(
    name: Annotated[str, _album_argument("NAME", N_("The album that goes."))],
    yes: YesOption = False,
) -> Reply:
    from collection.swap.swaps import deletion_warnings

    album = open_album(open_store(), name)
    promised = deletion_warnings(open_store(), album.owner.id)
    if not yes:
        warning = " ".join([words.deletion_warning(album.owner, album.holdings), *promised])
        terminal.confirm(warning, _("Delete it?"), _("To delete it, add --yes."))
    albums.delete_album(open_store(), album.owner.id, None if yes else album.holdings.stamp)
    return Reply([words.deleted(album.owner), UNDO], notes=promised if yes else ())
