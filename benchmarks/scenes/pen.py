"""Draws in millimetres, and notes where the numbers that identify a card end up."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from benchmarks.scenes.typefaces import font_for

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
Point = tuple[float, float]


@dataclass(frozen=True)
class Ink:
    face: str
    height: float
    colour: Colour
    edge: Colour | None = None

    def width(self, text: str) -> float:
        return font_for(self.face, 100).getlength(text) * self.height / 100


@dataclass(frozen=True)
class Mark:
    """A number that must be legible for the card to be readable."""

    corners: list[Point]
    height: float


class Pen:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self.image = image
        self.scale = scale
        self.draw = ImageDraw.Draw(image)
        self.marks: list[Mark] = []

    def text(self, text: str, left: float, top: float, ink: Ink) -> float:
        """Returns where the text ends."""
        self.draw.text(
            (left * self.scale, (top + ink.height) * self.scale),
            text,
            font=font_for(ink.face, round(ink.height * self.scale, 1)),
            fill=ink.colour,
            anchor="ls",
            stroke_width=max(1, round(ink.height * self.scale / 12)) if ink.edge else 0,
            stroke_fill=ink.edge,
        )
        return left + ink.width(text)

    def number(self, text: str, left: float, top: float, ink: Ink) -> float:
        right, bottom = self.text(text, left, top, ink), top + ink.height
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.marks.append(Mark(corners, ink.height))
        return right

    def centred_number(self, text: str, x: float, y: float, ink: Ink) -> None:
        self.number(text, x - ink.width(text) / 2, y - ink.height / 2, ink)

    def box(
        self, box: Box, fill: Colour | None, radius: float = 0, line: Colour | None = None
    ) -> None:
        pixels = [round(side * self.scale) for side in box]
        self.draw.rounded_rectangle(pixels, round(radius * self.scale), fill, line, self._hair)

    def disc(
        self, x: float, y: float, radius: float, fill: Colour | None, line: Colour | None = None
    ) -> None:
        box = [side * self.scale for side in (x - radius, y - radius, x + radius, y + radius)]
        self.draw.ellipse(box, fill, line, self._hair)

    def polygon(self, points: list[Point], fill: Colour) -> None:
        self.draw.polygon([(x * self.scale, y * self.scale) for x, y in points], fill)

    def line(self, points: list[Point], colour: Colour, width: float) -> None:
        pixels = [(x * self.scale, y * self.scale) for x, y in points]
        self.draw.line(pixels, colour, max(1, round(width * self.scale)))

    @property
    def _hair(self) -> int:
        return max(1, round(0.22 * self.scale))
