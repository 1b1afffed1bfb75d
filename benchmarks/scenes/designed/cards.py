"""Invented sets of cards: photographs for artwork, badges, scores and a maze. In millimetres."""

import cmath
import math
from dataclasses import dataclass, replace
from random import Random

from PIL import Image, ImageDraw, ImageOps

from benchmarks.scenes.artwork import SCORES, WORDS
from benchmarks.scenes.designed.supplies import ARTWORK, photograph_of
from benchmarks.scenes.layouts import BLACK, WHITE
from benchmarks.scenes.pen import Colour, Ink, Pen

BANNERS = {
    "red": (200, 36, 40),
    "blue": (32, 88, 190),
    "green": (36, 145, 72),
    "violet": (118, 48, 168),
    "yellow": (238, 202, 36),
    "orange": (238, 128, 28),
    "pink": (234, 112, 172),
    "brown": (122, 78, 44),
}
GOLD: Colour = (236, 196, 70)
BORDER, MARGIN, ROUND, FOOT = 1.4, 4.5, 40, 12
# Where the three numbers of a family stand: across and down from the middle of their group, in
# cells; and the side of the card's own number on which the group lies.
ARRANGEMENTS = {
    "row": ((-1, 0, 1), 1j),
    "triangle": ((-0.5j, -0.6 + 0.5j, 0.6 + 0.5j), 1j),
    "funnel": ((-0.6 - 0.5j, 0.6 - 0.5j, 0.5j), 1j),
    "stairs": ((-0.8 - 0.8j, 0, 0.8 + 0.8j), 1j),
    "column": ((-1j, 0, 1j), 1j),
    "row beside": ((-1, 0, 1), 1),
    "column beside": ((-1j, 0, 1j), 1),
    "row above": ((-1, 0, 1), -1j),
}


@dataclass(frozen=True)
class Style:
    """What the 72 cards of one set share."""

    seed: str
    face: str
    size: tuple[float, float]
    border: Colour | None
    banner: str  # top, bottom, or side
    across: float  # Where the number is: 0 at the left, 1 at the right.
    number_height: float
    family_height: float
    form: str
    badge: int  # How many sides the shape behind the number has, or 0.
    badge_fill: Colour | None  # None for the banner's colour.
    family: str  # row, badges, or column
    separator: str
    others_only: bool
    scores: int
    score_height: float
    scores_in_a_column: bool
    maze: bool
    apart: bool = False  # The number is in a corner of the artwork, and the banner at the foot.
    arrangement: str | None = None  # A key of ARRANGEMENTS: the numbers are on a corner plate.
    foil: bool = False
    both_ends: bool = False

    def colour_of(self, number: int) -> str:
        return list(BANNERS)[(number - 1) // 3 % len(BANNERS)]


def random_style(seed: str, face: str) -> Style:
    rng = Random(seed)
    banner = rng.choice(["top", "top", "top", "bottom", "bottom", "side"])
    tall = rng.uniform(3.8, 7)
    badge = 0 if banner == "side" else rng.choice([0, 0, 0, 5, 6, ROUND])
    return Style(
        seed=seed,
        face=face,
        size=rng.choice([(63, 88), (63, 88), (56, 87), (60, 80), (86, 60)]),
        border=rng.choice([WHITE, WHITE, BLACK, BLACK, None]),
        banner=banner,
        across=rng.choice([0, 1] if banner == "side" else [0, 0, 0.5, 1, 1]),
        number_height=tall,
        family_height=min(rng.uniform(1.9, 3), tall / 1.6),
        form=rng.choice(
            ["{}", "{:02}"] + ["{}", "N°{}", "{}/72"] * (not badge and banner != "side")
        ),
        badge=badge,
        badge_fill=rng.choice([None, None, BLACK, WHITE]),
        family="column" if banner == "side" else rng.choice(["row", "row", "badges"]),
        separator=rng.choice(["  ", "/", " - ", " · ", "-"]),
        others_only=rng.random() < 0.25,
        scores=rng.choice([1, 2, 3, 3]),
        score_height=tall * rng.uniform(0.75, 1.1),
        scores_in_a_column=rng.random() < 0.3,
        maze=rng.random() < 0.35,
    )


def apart(style: Style) -> Style:
    """The same set with its number on a plain badge, away from the banner."""
    rng = Random(f"{style.seed} apart")
    badge = {"badge": rng.choice([5, 6, ROUND]), "badge_fill": rng.choice([BLACK, WHITE, GOLD])}
    family = rng.choice(["row", "badges"])
    form, across = rng.choice(["{}", "{:02}"]), rng.choice([0, 1])
    return replace(
        style, apart=True, banner="top", family=family, form=form, across=across, **badge
    )


def varied(style: Style, index: int) -> Style:
    """Return the set with its family arranged otherwise, and maybe square, foil or reversible."""
    rng = Random(f"{style.seed} varied")
    return replace(
        style,
        arrangement=list(ARRANGEMENTS)[index % len(ARRANGEMENTS)],
        size=(70, 70) if index % 4 == 2 else rng.choice([(63, 88), (56, 87), (60, 80)]),
        foil=index % 5 == 3,
        both_ends=index % 4 == 0,
        number_height=rng.uniform(4.5, 7),
        family_height=rng.uniform(2, 2.8),
        form=rng.choice(["{}", "{}", "{:02}"]),
        badge=rng.choice([0, 4, ROUND]),
        banner="top",
        across=0,
        others_only=False,
        scores=1 if index % 4 == 0 else style.scores,
        scores_in_a_column=False,
    )


def draw_card(style: Style, number: int, family: tuple[int, ...], scale: float) -> Pen:
    """The pen holds an RGBA picture, and marks that start with the card's own number."""
    rng = Random(f"{style.seed} {number}")
    pixels = tuple(round(side * scale) for side in style.size)
    pen = Pen(_artwork(rng, pixels), scale)
    printer = Random(style.seed)
    colours = {name: _as_printed(colour, printer) for name, colour in BANNERS.items()}
    colour = colours[style.colour_of(number)]
    if style.maze:
        _maze(pen, style, rng)
    if style.arrangement:
        _plated(pen, style, number, family, colour, rng)
    else:
        _scores(pen, style, colour, rng)
        _heading(pen, style, number, family, colour, rng)
    if style.foil:
        _foil(pen, rng)
    whole = (0, 0, pixels[0] - 1, pixels[1] - 1)
    if style.border:
        pen.draw.rounded_rectangle(whole, 3 * scale, None, style.border, round(BORDER * scale))
    shape = Image.new("L", pixels)
    ImageDraw.Draw(shape).rounded_rectangle(whole, 3 * scale, 255)
    pen.image.putalpha(shape)
    return pen


def _as_printed(colour: Colour, printer: Random) -> Colour:
    return tuple(min(255, max(0, level + printer.randint(-10, 10))) for level in colour)


def _artwork(rng: Random, pixels: tuple[int, int]) -> Image.Image:
    picture = photograph_of(rng.choice(ARTWORK))
    picture = ImageOps.mirror(picture) if rng.random() < 0.5 else picture
    centre = (rng.random(), rng.random())
    return ImageOps.fit(picture, pixels, Image.Resampling.BILINEAR, rng.uniform(0, 0.2), centre)


def _maze(pen: Pen, style: Style, rng: Random) -> None:
    width, height = style.size
    for _ in range(12):
        x, y = rng.uniform(8, width - 16), rng.uniform(0.35, 0.6) * height
        pen.line([(x, y), rng.choice([(x + 14, y), (x, y + 9)])], GOLD, 1.6)


def _badge(pen: Pen, centre: complex, radius: float, sides: int, fill: Colour, rim: Colour) -> None:
    for reach, colour in ((radius, rim), (radius - 0.35, fill)):
        turns = (math.tau * at / sides - math.pi / 2 for at in range(sides))
        corners = [centre + cmath.rect(reach, turn) for turn in turns]
        pen.polygon([(corner.real, corner.imag) for corner in corners], colour)


def _centred(pen: Pen, text: str, centre: complex, ink: Ink) -> None:
    pen.text(text, centre.real - ink.width(text) / 2, centre.imag - ink.height / 2, ink)


def _radius(ink: Ink) -> float:
    return 0.68 * math.hypot(ink.width("88"), ink.height)


def _ink_on(fill: Colour) -> Colour:
    return BLACK if fill[0] + 2 * fill[1] > 580 else WHITE


def _scores(pen: Pen, style: Style, colour: Colour, rng: Random) -> None:
    width, height = style.size
    ink = Ink(style.face, style.score_height, WHITE)
    ink = Ink(style.face, ink.height * min(1, 7 / _radius(ink)), WHITE)
    radius, away = _radius(ink), -1 if style.across else 1
    x = width / 2 + away * (width / 2 - radius - 3)
    y = radius + 4 if style.banner == "bottom" else height - radius - 6
    y -= FOOT * style.apart
    step = -away * (2 * radius + 4)
    if style.scores_in_a_column or style.banner == "side":
        step = (2 * radius + 4) * (1j if style.banner == "bottom" else -1j)
    for at in range(min(style.scores, 2 if height < width else 3)):
        centre = complex(x, y) + at * step
        _badge(pen, centre, radius, 6, BLACK, colour)
        _centred(pen, str(rng.randint(1, rng.choice([10, 72, 99]))), centre, ink)
        caption = Ink(style.face, 1.4, WHITE, BLACK)
        _centred(pen, SCORES[at].upper(), centre + (radius + 1.3) * 1j, caption)


def _heading(
    pen: Pen, style: Style, number: int, family: tuple[int, ...], colour: Colour, rng: Random
) -> None:
    """The banner, the number, the family under it, and a name that may hold digits."""
    width, height = style.size
    fill = (style.badge and style.badge_fill) or colour
    large = Ink(style.face, style.number_height, _ink_on(fill))
    small = Ink(style.face, style.family_height, _ink_on(colour))
    digits = "{:02}" if "02" in style.form else "{}"
    labels = [digits.format(n) for n in family if n != number or not style.others_only]
    head = 2 * _radius(large) if style.badge else large.height
    under = {"row": small.height, "badges": 2 * _radius(small), "column": 6 * small.height}
    row = {
        "row": small.width(style.separator.join(["88"] * len(labels))),
        "badges": (2 * _radius(small) + 0.6) * len(labels),
        "column": 0,
    }
    wide = max(large.width(style.form.format(88)), head, row[style.family])
    tall = head + 1.8 + under[style.family]
    x = MARGIN + wide / 2 + style.across * (width - 2 * MARGIN - wide)
    top = height - MARGIN - tall if style.banner == "bottom" else MARGIN
    # A badge overhangs a narrow banner, and so does a family in badges of its own.
    depth = MARGIN + (head * 0.6 if style.badge else head + 1)
    depth = MARGIN + tall + 2 if style.family == "row" else depth
    side = (x - wide / 2 - MARGIN, 0, x + wide / 2 + 2, height)
    boxes = {
        "top": (0, 0, width, depth),
        "bottom": (0, top - 2.5, width, height),
        "side": (side[0] + 2.5, 0, width, height) if style.across else side,
    }
    pen.box((0, height - FOOT, width, height) if style.apart else boxes[style.banner], colour)
    if style.apart and style.family == "row":
        small = replace(small, colour=WHITE, edge=BLACK)
    centre = complex(x, top + head / 2)
    if style.badge:
        _badge(pen, centre, head / 2, style.badge, fill, WHITE)
    _number(pen, style, digits.format(number), centre, large)
    _family(pen, style, labels, complex(x, top + head + 1.8), small, colour)
    name = f"{rng.choice(WORDS).upper()} {rng.choice(['', 'K-21', 'MK 2', '50', 'R7'])}".strip()
    room = width - 2 * MARGIN - wide - 4
    if style.across != 0.5 and room > 10:
        edge = BLACK if style.banner == "side" else None
        tallest = min(2.6, room / Ink(style.face, 1, WHITE).width(name))
        ink = Ink(style.face, tallest, WHITE if edge else _ink_on(colour), edge)
        middle = MARGIN + room / 2 if style.across else width - MARGIN - room / 2
        _centred(pen, name, complex(middle, height - FOOT / 2 if style.apart else top + 2), ink)


def _plated(
    pen: Pen, style: Style, number: int, family: tuple[int, ...], colour: Colour, rng: Random
) -> None:
    """Draw the scores and the corner plate, with a band at the foot or the plate again."""
    width, height = style.size
    if not style.both_ends:
        _scores(pen, replace(style, apart=True), colour, rng)
        pen.box((0, height - FOOT + 3, width, height), colour)
        name = Ink(style.face, 2.2, _ink_on(colour))
        _centred(pen, rng.choice(WORDS).upper(), complex(width / 2, height - 5), name)
        _plate(pen, style, number, family, colour)
        return
    middle, score = complex(width, height) / 2, Ink(style.face, 4, WHITE)
    _badge(pen, middle, _radius(score), 6, BLACK, colour)
    _centred(pen, str(rng.randint(1, 72)), middle, score)
    for _ in range(2):
        _plate(pen, style, number, family, colour)
        pen.image.paste(pen.image.rotate(180))


def _plate(pen: Pen, style: Style, number: int, family: tuple[int, ...], colour: Colour) -> None:
    places, side = ARRANGEMENTS[style.arrangement]
    large = Ink(style.face, style.number_height, _ink_on(colour))
    small = Ink(style.face, style.family_height, WHITE if style.badge else _ink_on(colour))
    cell = 2 * _radius(small) + 0.4
    reach = cell * complex(max(p.real for p in places) + 0.5, max(p.imag for p in places) + 0.5)
    own = complex(large.width("88"), large.height) / 2
    apart = side * (1.5 + ((own + reach).real if side == 1 else (own + reach).imag))
    low = complex(max(own.real, (reach - apart).real), max(own.imag, (reach - apart).imag))
    centre = complex(MARGIN, MARGIN) + low
    far = complex(max(own.real, (apart + reach).real), max(own.imag, (apart + reach).imag))
    pen.box((0, 0, (centre + far).real + 2, (centre + far).imag + 2), colour)
    _number(pen, style, style.form.format(number), centre, large)
    for member, place in zip(family, places, strict=True):
        at = centre + apart + cell * place
        if style.badge:
            _badge(pen, at, cell / 2, max(style.badge, 6), BLACK, colour)
        pen.centred_number(style.form.format(member), at.real, at.imag, small)


def _foil(pen: Pen, rng: Random) -> None:
    """Lay shifting rainbow streaks over the card."""
    streaks = Image.frombytes("RGB", (14, 2), rng.randbytes(14 * 2 * 3))
    side = 2 * max(pen.image.size)
    sheen = streaks.resize((side, side), Image.Resampling.BICUBIC).rotate(rng.uniform(20, 70))
    sheen = sheen.crop((side // 4, side // 4, *(side // 4 + each for each in pen.image.size)))
    pen.image.paste(Image.blend(pen.image, sheen, 0.3))


def _number(pen: Pen, style: Style, digits: str, centre: complex, ink: Ink) -> None:
    before, after = style.form.replace(":02", "").split("{}")
    top = centre.imag - ink.height / 2
    left = pen.text(before, centre.real - ink.width(before + digits + after) / 2, top, ink)
    pen.text(after, pen.number(digits, left, top, ink), top, ink)


def _family(
    pen: Pen, style: Style, labels: list[str], top: complex, ink: Ink, colour: Colour
) -> None:
    left = top.real - ink.width(style.separator.join(labels)) / 2
    for at, label in enumerate(labels):
        if style.family == "row":
            left = pen.text(style.separator if at else "", left, top.imag, ink)
            left = pen.number(label, left, top.imag, ink)
        elif style.family == "column":
            pen.centred_number(label, top.real, top.imag + (2 * at + 1) * ink.height, ink)
        else:
            radius = _radius(ink)
            centre = top + (at - (len(labels) - 1) / 2) * (2 * radius + 0.6) + radius * 1j
            _badge(pen, centre, radius, style.badge or ROUND, colour, WHITE)
            pen.centred_number(label, centre.real, centre.imag, ink)
