"""What goes on paper: sheets of cards to cut out, and the sheet for a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from collection.art.emblems import Emblem, emblems_of
from collection.art.face import PrintedCard, draw_face
from collection.art.pen import (
    BLACK,
    GREY,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    PALE,
    WHITE,
    Pen,
    blend,
    deep_shade,
    fitted,
    wrapped,
)
from collection.art.stand_in import LARGEST, USUAL_SIZE, CardSize
from collection.core.cards import Holdings, card_items, cards_count
from collection.core.catalog import Family
from collection.core.changes import album_label
from collection.core.colours import COLOURS
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.deck import messages
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS, fair_hand, is_fair
from collection.deck.plan import DeckPlan

_MOST_CARDS = 720
_MARK_GAP, _MARK_LENGTH = 1, 4
# These lines hold no digit, which the scanner might take for a card on an uncut sheet.
_NOTE_HEIGHT, _NOTE_MARGIN = 1.9, 8
# The game sheet, in millimetres. Each part takes its top edge, and returns the next part's.
_MARGIN, _WIDTH = 12, PAGE_WIDTH - 24
_BOTTOM, _NOTE_Y = 281, 286
_TEXT, _LEADING = 2.3, 1.7  # the leading is in heights of the text
_GAP = 2
_FEW_FAMILIES = 12  # up to which tiles are large
_TILE = (60, 21)  # before it is scaled to its column
_CARD = (13.4, 12.5)
_LOANS_HEIGHT = 20
_GAMES, _NAME_WIDTH, _ROW_HEIGHTS = 8, 42, (5.5, 10)
_HANDS_IN_A_ROW = 3
_SHOW_DECK = Step(N_("To see what it needs: {command}"), "deck show")
_ADD_STAND_INS = Step(
    N_("To take in the families that lack one card: {command}"), "deck build --stand-ins"
)
_PRINT_ALL = Step(N_("To print all its cards, add --all."))


@dataclass(frozen=True)
class Sheets:
    pdf: bytes
    cards: Holdings
    pages: int


def print_cards(plan: DeckPlan, *, everything: bool, size: CardSize = USUAL_SIZE) -> Sheets:
    """Draw the deck's stand-ins, or all its cards. A made-up family is never printed."""
    emblems, names = emblems_of(plan.catalog), plan.catalog.names
    faces = [
        PrintedCard(card, family, emblems[family.cards], names.get(card, ""))
        for family in _printable_families(plan)
        for card in family.cards
        if everything or card in plan.deck.stand_ins
    ]
    if not faces:
        step = _ADD_STAND_INS if plan.changed(stand_ins=True).deck.stand_ins else _PRINT_ALL
        raise FamillesError(_("This deck has no stand-in to print."), step.about(owner=plan.owner))
    if len(faces) > _MOST_CARDS:
        message = _("The deck has {count} cards, and at most {limit} are printed at once.")
        advice = _("Build it again with fewer families, or without its duplicates.")
        raise FamillesError(f"{message.format(count=len(faces), limit=_MOST_CARDS)} {advice}")
    return Sheets(
        pdf=draw_sheets(faces, size, warning=_footnote(plan)),
        cards=Holdings(face.number for face in faces),
        pages=-(-len(faces) // cards_per_sheet(size)),
    )


def _printable_families(plan: DeckPlan) -> list[Family]:
    if not plan.deck.on_paper:
        message = _("The deck is empty, so there is nothing to print.")
        raise FamillesError(message, _SHOW_DECK.about(owner=plan.owner))
    return plan.deck.on_paper


def _footnote(plan: DeckPlan) -> str | None:
    if plan.catalog.is_guess(*plan.deck.families):
        return messages.assumed_on_paper()
    if plan.deck.made_up or plan.unknown_cards:
        return _("Some cards are left out, because their families are not known yet.")
    return None


def cards_per_sheet(size: CardSize) -> int:
    columns, rows = sheet_grid(size)
    return columns * rows


def draw_sheets(faces: Sequence[PrintedCard], size: CardSize, *, warning: str | None) -> bytes:
    pen = Pen(_("Stand-in cards"))
    step = cards_per_sheet(size)
    for start in range(0, len(faces), step):
        with pen.page():
            _cards(pen, faces[start : start + step], size)
            _notes(pen, warning)
    return pen.pdf()


def sheet_grid(size: CardSize) -> tuple[int, int]:
    return int(LARGEST.width // size.width), int(LARGEST.height // size.height)


def _cards(pen: Pen, faces: Sequence[PrintedCard], size: CardSize) -> None:
    columns, rows = sheet_grid(size)
    left, top = (PAGE_WIDTH - columns * size.width) / 2, (PAGE_HEIGHT - rows * size.height) / 2
    across = [left + at * size.width for at in range(min(columns, len(faces)) + 1)]
    down = [top + at * size.height for at in range(-(-len(faces) // columns) + 1)]
    for place, face in enumerate(faces):
        row, column = divmod(place, columns)
        draw_face(pen, face, across[column], down[row], size)
    _cut_marks(pen, across, down)


def _cut_marks(pen: Pen, across: list[float], down: list[float]) -> None:
    """Draw black marks in the margin for a trimmer, joined by a faint line for scissors."""
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for x in across:
        pen.line((x, down[0]), (x, down[-1]), PALE)
        pen.line((x, down[0] - near), (x, down[0] - far), BLACK)
        pen.line((x, down[-1] + near), (x, down[-1] + far), BLACK)
    for y in down:
        pen.line((across[0], y), (across[-1], y), PALE)
        pen.line((across[0] - near, y), (across[0] - far, y), BLACK)
        pen.line((across[-1] + near, y), (across[-1] + far, y), BLACK)


def _notes(pen: Pen, warning: str | None) -> None:
    def write(text: str, y: float) -> None:
        pen.text(text, PAGE_WIDTH / 2, y, _NOTE_HEIGHT, colour=GREY, within=LARGEST.width)

    sleeves = _(
        "Print at actual size. Put every card of the deck in an opaque sleeve, "
        "or the backs give the printed ones away."
    )
    write(sleeves, _NOTE_MARGIN)
    if warning:
        write(warning, PAGE_HEIGHT - _NOTE_MARGIN)


def draw_game_sheet(plan: DeckPlan) -> bytes:
    """Draw the one page that goes with a game with the real cards."""
    pen = Pen("Les familles")
    with pen.page():
        pen.text("Les familles", _MARGIN, 15, 5.5, bold=True, align="left")
        aim = messages.rules_aim()
        pen.text(aim, _MARGIN + _WIDTH, 16.5, _TEXT, align="right", within=_WIDTH - 55)
        top = _families(pen, plan, _heading(pen, _("1. Take these cards from the heap"), 21))
        top = _loans(pen, plan, top)
        top = _deal(pen, plan, _heading(pen, _("2. Deal"), top))
        top = _rules(pen, _heading(pen, _("3. Play"), top))
        _scores(pen, _heading(pen, _("4. Count the families"), top))
        if warning := _footnote(plan):
            pen.text(warning, PAGE_WIDTH / 2, _NOTE_Y, _TEXT, bold=True, within=_WIDTH)
    return pen.pdf()


def _heading(pen: Pen, title: str, top: float) -> float:
    pen.text(title, _MARGIN, top + 3.5, 3, bold=True, align="left")
    return top + 7


def _paragraph(pen: Pen, text: str, top: float, height: float = _TEXT, indent: float = 0) -> float:
    for line in wrapped(text, height, _WIDTH - indent):
        pen.text(line, _MARGIN + indent, top + height / 2, height, align="left", within=_WIDTH)
        top += height * _LEADING
    return top


def _families(pen: Pen, plan: DeckPlan, top: float) -> float:
    families, emblems = Counter(_printable_families(plan)), emblems_of(plan.catalog)
    columns = 3 if len(families) <= _FEW_FAMILIES else 4
    width = (_WIDTH + _GAP) / columns
    scale = (width - _GAP) / _TILE[0]
    height = _TILE[1] * scale + _GAP
    for place, (family, copies) in enumerate(families.items()):
        row, column = divmod(place, columns)
        with pen.at(_MARGIN + column * width, top + row * height, scale):
            _tile(pen, plan, family, emblems[family.cards], copies)
    return top + -(-len(families) // columns) * height


def _tile(pen: Pen, plan: DeckPlan, family: Family, emblem: Emblem, copies: int) -> None:
    """Draw a family, in colour only if its real colour is known: a child would look for it."""
    colour = COLOURS[family.colour if family.colour_confirmed else "white"]
    pen.box((0, 0), _TILE, radius=2.5, edge=blend(GREY, WHITE, 0.4))
    fill = colour.rgb if family.colour_confirmed else GREY
    pen.emblem(emblem, 7.5, 8.5, 10, fill, deep_shade(colour))
    if copies > 1:
        pen.text(f"×{copies}", 7.5, 17.5, 3, bold=True, within=13)
    for place, card in enumerate(family.cards):
        left, printed = 14.6 + place * (_CARD[0] + 1.6), card in plan.deck.stand_ins
        middle, edge = left + _CARD[0] / 2, deep_shade(colour)
        pen.box((left, 2), _CARD, radius=1.5, fill=colour.rgb, edge=edge, dash=0.8 * printed)
        pen.text(str(card), middle, 2 + _CARD[1] / 2, 5, colour=colour.ink, bold=True)
        lenders = ", ".join(album_label(n) for n, lent in plan.loans.items() if card in lent)
        pen.text(_("printed") if printed else lenders, middle, 17.5, 2.3, within=_CARD[0] + 1)


def _loans(pen: Pen, plan: DeckPlan, top: float) -> float:
    """List who lent which cards. A long list is set smaller, to keep the sheet to one page."""
    if not plan.loans:
        return top
    loans = (
        _("{name}: {cards}").format(name=album_label(name), cards=", ".join(card_items(cards)))
        for name, cards in plan.loans.items()
    )
    unbroken = "  ·  ".join(loan.replace(" ", "\xa0") for loan in loans)
    text = f"{_('To give back after the game.')} {unbroken}"
    return _paragraph(pen, text, top + 1, fitted(text, _TEXT, (_WIDTH, _LOANS_HEIGHT), _LEADING))


def _deal(pen: Pen, plan: DeckPlan, top: float) -> float:
    width = (_WIDTH + _GAP) / _HANDS_IN_A_ROW
    for place, hand in enumerate(_hands(plan)):
        row, column = divmod(place, _HANDS_IN_A_ROW)
        left, y, room = _MARGIN + column * width, top + row * 8, width - _GAP
        pen.box((left, y), (room, 7), radius=2, fill=blend(PALE, WHITE, 0.7), edge=GREY)
        pen.text(hand, left + room / 2, y + 3.5, 2.6, bold=True, within=room - 3)
    return y + 8


def _hands(plan: DeckPlan) -> list[str]:
    """Return the hand to deal for each number of players."""
    families = len(plan.deck.on_paper)
    if hand := plan.options.hand:
        return [_("Deal {cards} each").format(cards=cards_count(hand))]
    tables = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    counts = [players for players in tables if is_fair(families, players, 1)]
    lines = []
    for hand, group in groupby(counts or [MIN_PLAYERS], partial(fair_hand, families)):
        least, *more = group
        who = _("{least} to {most} players") if more else _("{least} players")
        who = who.format(least=least, most=max(more, default=least))
        lines.append(_("{players}: {cards} each").format(players=who, cards=cards_count(hand)))
    return lines


def _rules(pen: Pen, top: float) -> float:
    for step in messages.rules_steps(with_the_hand=False):
        pen.disc(_MARGIN + 1, top + _TEXT / 2, 0.6, BLACK)
        top = _paragraph(pen, step, top, indent=3.5) + 0.3
    return _paragraph(pen, " ".join(messages.rulings()), top + 1, 1.9)


def _scores(pen: Pen, top: float) -> None:
    """Draw the score grid, with as many players' rows as there is room for."""
    lowest, highest = _ROW_HEIGHTS
    rows = min(MAX_PLAYERS + 1, int((_BOTTOM - top) / lowest))
    height = min(highest, (_BOTTOM - top) / rows)
    labels = [*(_("Game {count}").format(count=at + 1) for at in range(_GAMES)), _("Total")]
    width = (_WIDTH - _NAME_WIDTH) / len(labels)
    pen.box((_MARGIN, top), (_WIDTH, rows * height), edge=GREY)
    pen.text(_("First name"), _MARGIN + 2, top + height / 2, _TEXT, align="left")
    for row in range(1, rows):
        pen.line((_MARGIN, top + row * height), (_MARGIN + _WIDTH, top + row * height), GREY)
    for place, label in enumerate(labels):
        left = _MARGIN + _NAME_WIDTH + place * width
        pen.line((left, top), (left, top + rows * height), GREY)
        pen.text(label, left + width / 2, top + height / 2, _TEXT, within=width - 2)
