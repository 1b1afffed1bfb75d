"""Random short lines of text, and where the numbers are in them."""

import string
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

import cv2
import numpy as np

from collection.vision.pyramid import Pixels
from training.faces import DIGIT_HEIGHT, STRIP_HEIGHT, Face

SEPARATORS = "-----–—··••///////|||,,;.+&*~_>"
PREFIXES = ["N°", "N°", "N° ", "n°", "n° ", "No", "No.", "Nº", "#", "#"]
LETTERS = string.ascii_lowercase + "eeeaaiioossnrtlléèà"
# Alone, these cannot be told from a digit.
LOOKALIKES = "OoIlQDgq"
MARGIN = 30


class Role(Enum):
    NUMBER = auto()  # One or two digits that stand by themselves.
    DECOY = auto()  # Letters and longer numbers, which must not be read.
    FILLER = auto()


Token = tuple[str, Role]


@dataclass(frozen=True)
class Span:
    """A number, or a decoy when `digits` is empty, between two columns of a strip."""

    digits: str
    left: float
    right: float
    after_slash: bool = False


def random_tokens(rng: Random) -> list[Token]:
    makers = [_lone_number, _run, _prefixed, _out_of, _phrase, _long_number]
    return rng.choices(makers, [23, 35, 14, 6, 17, 5])[0](rng)


def _number(rng: Random) -> Token:
    draw = rng.random()
    if draw < 0.005:
        return "0", Role.NUMBER
    if draw < 0.27:
        return str(rng.randint(1, 9)), Role.NUMBER
    if draw < 0.33:
        return f"0{rng.randint(0, 9)}", Role.NUMBER
    return str(rng.randint(10, 99 if draw < 0.58 else 72)), Role.NUMBER


def _lone_number(rng: Random) -> list[Token]:
    return [_number(rng)]


def _run(rng: Random) -> list[Token]:
    mark = rng.choice(SEPARATORS)
    separator = rng.choices(
        [mark, f" {mark} ", f"{mark} ", " " * rng.randint(1, 5), " et "], [42, 26, 5, 26, 1]
    )[0]
    single_digits = rng.random() < 0.13
    tokens: list[Token] = []
    for _ in range(rng.choice([2, 3, 3, 3, 4])):
        number = (str(rng.randint(1, 9)), Role.NUMBER) if single_digits else _number(rng)
        tokens += [number, (separator, Role.FILLER)]
    tokens.pop()
    draw = rng.random()
    if draw < 0.08:
        opening, closing = rng.choice(["()", "[]"])
        return [(opening, Role.FILLER), *tokens, (closing, Role.FILLER)]
    if draw < 0.2:
        return [(_word(rng), Role.DECOY), (rng.choice([" ", " : ", ": "]), Role.FILLER), *tokens]
    return tokens


def _prefixed(rng: Random) -> list[Token]:
    return [(rng.choice(PREFIXES), Role.DECOY), _number(rng)]


def _out_of(rng: Random) -> list[Token]:
    total = ("72", Role.NUMBER) if rng.random() < 0.4 else _number(rng)
    return [_number(rng), (rng.choice(["/", "/", " / "]), Role.FILLER), total]


def _word(rng: Random) -> str:
    word = "".join(rng.choices(LETTERS, k=rng.choice([1, 2, 2, 3, 4, 5, 6, 8])))
    word = rng.choice([str.upper, str.upper, str.capitalize, str.lower])(word)
    return word + "e" if all(letter in LOOKALIKES for letter in word) else word


def _phrase(rng: Random) -> list[Token]:
    tokens: list[Token] = []
    for _ in range(rng.randint(1, 3)):
        tokens += [
            _number(rng) if rng.random() < 0.15 else (_word(rng), Role.DECOY),
            (" ", Role.FILLER),
        ]
    return tokens[:-1]


def _long_number(rng: Random) -> list[Token]:
    digits = rng.choice([rng.randint(100, 999), rng.randint(1970, 2030), rng.randint(1000, 999999)])
    return [(str(digits), Role.DECOY)]


def typeset(tokens: list[Token], face: Face, rng: Random) -> tuple[Pixels, list[Span]]:
    """Return the line's ink in a strip, and the numbers and decoys in it."""
    tracking = rng.choice([0, 0, rng.uniform(-0.04, 0.1)]) * DIGIT_HEIGHT
    space = max(rng.uniform(0.2, 0.6) * DIGIT_HEIGHT, _least_space(face)) + max(tracking, 0)
    strip = np.zeros((STRIP_HEIGHT, 4000), np.uint8)
    pen, spans, previous = float(MARGIN), [], ""
    for text, role in tokens:
        edges = []
        for character in text:
            glyph = face.glyphs.get(character)
            if glyph is None:
                pen += space
                continue
            left = max(round(pen) + glyph.left, 0)
            target = strip[:, left : left + glyph.ink.shape[1]]
            np.maximum(target, glyph.ink[:, : target.shape[1]], out=target)
            edges.append((left, left + glyph.ink.shape[1]))
            pen += glyph.advance + tracking
        if role is Role.NUMBER:
            after_slash = "/" in previous and "/" in face.glyphs
            spans.append(Span(text, edges[0][0], edges[-1][1], after_slash))
        elif role is Role.DECOY:
            spans += _decoys(edges, rng)
        previous = text
    return _restyle(strip[:, : round(pen) + MARGIN], rng), spans


def _least_space(face: Face) -> float:
    """Numbers must be further apart than the digits of "11", or a line has no one reading."""
    digits = [face.glyphs[digit] for digit in string.digits]
    lefts, rights = [digit.left for digit in digits], [digit.right for digit in digits]
    spread = max(lefts) - min(lefts) + max(rights) - min(rights)
    return min(spread + 0.17 * DIGIT_HEIGHT, 0.6 * DIGIT_HEIGHT)


def _decoys(edges: list[tuple[int, int]], rng: Random) -> list[Span]:
    """Return pieces of one or two characters, which a spotter might take for a number."""
    if not edges:
        return []
    first = rng.choice([0, max(len(edges) - 2, 0), rng.randrange(len(edges))])
    piece = edges[first : first + rng.choice([1, 2, 2])]
    return [Span("", piece[0][0], piece[-1][1])]


def _restyle(strip: Pixels, rng: Random) -> Pixels:
    """Make the ink bolder or slanted, at random."""
    if rng.random() < 0.22:
        strip = cv2.dilate(strip, np.ones(rng.choice([(3, 3), (1, 3), (3, 1), (2, 2)]), np.uint8))
    if rng.random() < 0.06:
        lean = rng.uniform(0.1, 0.25)
        shear = np.array([[1, -lean, lean * STRIP_HEIGHT / 2], [0, 1, 0]])
        strip = cv2.warpAffine(strip, shear, strip.shape[::-1])
    return strip
