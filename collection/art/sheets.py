"""A4 sheets of cards to cut out. Cards touch, so that one cut parts two of them."""

from collections.abc import Sequence

from collection.art.face import PrintedCard, draw_face
from collection.art.pen import BLACK, GREY, PAGE_HEIGHT, PAGE_WIDTH, PALE, Pen
from collection.cards.deck.printed import LARGEST, CardSize
from collection.wording.deck import sleeves_advice
from collection.wording.language import _

_MARK_GAP, _MARK_LENGTH = 1, 4
# These lines hold no digit, which the scanner might take for a card on an uncut sheet.
_NOTE_HEIGHT, _NOTE_MARGIN = 1.9, 8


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
    """Black marks in the margin for a trimmer, joined by a faint line for scissors."""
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

    write(sleeves_advice(), _NOTE_MARGIN)
    if warning:
        write(warning, PAGE_HEIGHT - _NOTE_MARGIN)
