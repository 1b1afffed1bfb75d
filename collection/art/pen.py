"""Drawing on the A4 pages of a PDF, in millimetres from the top left corner."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Literal

from PIL import Image, ImageOps
from pypdfium2 import PdfDocument
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from collection.art.emblems import Emblem, Outline
from collection.core.colours import Colour
from collection.core.language import _
from collection.core.text import listed, quoted

PAGE_WIDTH, PAGE_HEIGHT = 210, 297
BLACK, WHITE, GREY, PALE = "#16161d", "#ffffff", "#5d626d", "#c4c7ce"
# Regular and bold. They have the Latin, Greek and Cyrillic letters.
_FONTS = {
    bold: TTFont(name, str(Path(__file__).parent / "fonts" / f"{name}.ttf"))
    for bold, name in ((False, "DejaVuSans"), (True, "DejaVuSans-Bold"))
}
_CAPITAL_HEIGHT = 0.729  # of the font's size; text is sized by the height of its capitals
# PDF's codes for a line's ends and joints, and for the fill rule.
_ROUND: Literal[1] = 1
_NON_ZERO = 1
_DOTS_PER_INCH = 180
_PICTURE_DOTS_PER_MM = 16
# PDFium may be used by only one thread at a time.
_PDFIUM = Lock()


def blend(rgb: str, other: str, share: float) -> str:
    """Return the colour `rgb` with that share of `other` mixed in."""
    pairs = zip(bytes.fromhex(rgb[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def deep_shade(colour: Colour) -> str:
    """Darken the colour enough to show on white paper and in a black-and-white print."""
    return blend(colour.rgb, BLACK, 0.5)


def font_note(names: Iterable[str]) -> list[str]:
    """Return a line about the names that have a letter which the font lacks, or no line."""
    spoilt = [name for name in dict.fromkeys(names) if not all(map(_nearest_letter, name))]
    message = _("The font lacks some letters of {names}: they are printed as “?”.")
    return [message.format(names=listed(map(quoted, spoilt)))] if spoilt else []


def text_width(text: str, height: float, *, bold: bool = False) -> float:
    return float(_FONTS[bold].stringWidth(_in_the_font(text), height / _CAPITAL_HEIGHT))


def wrapped(text: str, height: float, width: float) -> list[str]:
    """Break the text into lines of that width at most, never at a no-break space."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", height) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fitted(text: str, height: float, room: tuple[float, float], leading: float) -> float:
    """Return the largest text height, up to `height`, at which the wrapped text fits the room."""
    while len(wrapped(text, height, room[0])) * height * leading > room[1]:
        height *= 0.95
    return height


def _in_the_font(text: str) -> str:
    return "".join(_nearest_letter(letter) or "?" for letter in text)


def _nearest_letter(letter: str) -> str:
    """Return the letter if the font has it, else the letter without its accent, else nothing."""
    known = _FONTS[False].face.charToGlyph
    plain = " " if letter.isspace() else unicodedata.normalize("NFKD", letter)[0]
    return next((each for each in (letter, plain) if known.get(ord(each))), "")


class Pen:
    def __init__(self, title: str) -> None:
        for font in _FONTS.values():
            registerFont(font)
        self._file = BytesIO()
        self._lacked_a_letter = False
        self._canvas = Canvas(
            self._file,
            pagesize=(PAGE_WIDTH * mm, PAGE_HEIGHT * mm),
            initialFontName="DejaVuSans",  # type: ignore[arg-type]  # The stubs want a size.
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("familles")
        # Or the viewer shrinks the page to fit the printer's margins, and the cards with it.
        self._canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self) -> Iterator[None]:
        """Draw one page. If the font lacked a letter on it, its foot says so."""
        self._canvas.transform(mm, 0, 0, -mm, 0, PAGE_HEIGHT * mm)
        self._lacked_a_letter = False
        yield
        if self._lacked_a_letter:
            note = _("In a name, “?” stands for a letter that this font lacks.")
            self.text(note, PAGE_WIDTH / 2, PAGE_HEIGHT - 5, 1.7, colour=GREY)
        self._canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Move the origin, and scale what is drawn."""
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, scale, x, y)
        yield
        self._canvas.restoreState()

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def box(
        self,
        corner: tuple[float, float],
        size: tuple[float, float],
        *,
        radius: float = 0,
        fill: str | None = None,
        edge: str | None = None,
        dash: float = 0,
    ) -> None:
        self._style(fill, edge, 0.25, dash)
        self._canvas.roundRect(*corner, *size, radius, stroke=bool(edge), fill=bool(fill))

    def picture(
        self, jpeg: bytes, corner: tuple[float, float], size: tuple[float, float], radius: float
    ) -> None:
        """Fill a rounded box with a picture, cropped to its shape and reduced for printing."""
        width, height = size
        pixels = round(width * _PICTURE_DOTS_PER_MM), round(height * _PICTURE_DOTS_PER_MM)
        small = BytesIO()
        ImageOps.fit(Image.open(BytesIO(jpeg)), pixels).save(small, "JPEG", quality=85)
        with self.at(corner[0], corner[1] + height):
            self._canvas.scale(1, -1)
            outline = self._canvas.beginPath()
            outline.roundRect(0, 0, width, height, radius)
            self._canvas.clipPath(outline, stroke=False)
            self._canvas.drawImage(ImageReader(small), 0, 0, width, height)

    def disc(self, x: float, y: float, radius: float, fill: str, edge: str | None = None) -> None:
        self._style(fill, edge, 0.25)
        self._canvas.circle(x, y, radius, stroke=bool(edge), fill=True)

    def dashed_ring(self, x: float, y: float, radius: float, thickness: float, dash: float) -> None:
        self._style(None, "#000000", thickness, dash)
        self._canvas.circle(x, y, radius)

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        colour: str,
        thickness: float = 0.15,
    ) -> None:
        self._style(None, colour, thickness)
        self._canvas.setLineCap(_ROUND)
        self._canvas.line(*start, *end)
        self._canvas.setLineCap(0)

    def emblem(
        self, emblem: Emblem, x: float, y: float, size: float, fill: str, edge: str | None = None
    ) -> None:
        """Draw an emblem centred on (x, y)."""
        with self.at(x - size / 2, y - size / 2, size / 100):
            self.shape(emblem.outlines, fill, edge, 2.6)

    def shape(
        self, outlines: Iterable[Outline], fill: str, edge: str | None, thickness: float
    ) -> None:
        drawing = self._canvas.beginPath()
        for start, *points in outlines:
            drawing.moveTo(start.real, start.imag)
            for a, b, end in zip(points[::3], points[1::3], points[2::3], strict=True):
                drawing.curveTo(a.real, a.imag, b.real, b.imag, end.real, end.imag)
            drawing.close()
        self._style(fill, edge, thickness)
        self._canvas.setLineJoin(_ROUND)
        if edge:
            # Under the fill, which then hides it wherever two outlines overlap.
            self._canvas.drawPath(drawing, stroke=True, fill=False)
        self._canvas.drawPath(drawing, stroke=False, fill=True, fillMode=_NON_ZERO)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        height: float,
        *,
        colour: str = BLACK,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "centre",
        within: float = PAGE_WIDTH,
    ) -> None:
        """Draw one line, with `y` halfway up its capitals. It shrinks to fit `within`."""
        self._lacked_a_letter |= not all(map(_nearest_letter, text))
        width = text_width(text, height, bold=bold)
        if width > within:
            height, width = height * within / width, within
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        with self.at(left, y + height / 2):
            self._canvas.scale(1, -1)
            self._canvas.setFillColor(HexColor(colour))
            self._canvas.setFont(_FONTS[bold].fontName, height / _CAPITAL_HEIGHT)
            self._canvas.drawString(0, 0, _in_the_font(text))

    def _style(self, fill: str | None, edge: str | None, thickness: float, dash: float = 0) -> None:
        self._canvas.setFillColor(HexColor(fill or WHITE))
        self._canvas.setStrokeColor(HexColor(edge or WHITE))
        self._canvas.setLineWidth(thickness)
        self._canvas.setDash([dash, dash] if dash else [])


def first_page_as_png(pdf: bytes) -> bytes:
    png = BytesIO()
    with (
        _PDFIUM,
        closing(PdfDocument(pdf)) as document,
        closing(document[0].render(scale=_DOTS_PER_INCH / 72)) as bitmap,
    ):
        bitmap.to_pil().save(png, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return png.getvalue()
