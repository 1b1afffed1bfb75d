"""A small invented set, drawn in Pillow's own typeface: a banner, artwork and a score."""

import io
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from collection.core.catalog import shipped_catalog
from collection.vision.results import Verdict
from collection.vision.scan import Source, read_photo
from collection.vision.teaching import teach

RED, BLUE, GREEN, YELLOW = (200, 36, 40), (32, 88, 190), (36, 145, 72), (238, 202, 36)
WIDTH, HEIGHT, GAP = 250, 350, 45
NUMBER, FAMILY, SCORE = (70, 290), (70, 326), (180, 215)


def write(picture, text, middle, points, ink="white"):
    ImageDraw.Draw(picture).text(middle, str(text), ink, ImageFont.load_default(points), "mm")


def card(number, *, family=True, score=88, banner=RED, own=None):
    """`own` is printed instead of the number, and "" leaves its place bare."""
    rng = Random(number)
    patches = Image.frombytes("RGB", (5, 7), rng.randbytes(5 * 7 * 3))
    picture = patches.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    draw, (x, y) = ImageDraw.Draw(picture), SCORE
    draw.rectangle((0, 260, WIDTH, HEIGHT), banner)
    draw.ellipse((x - 34, y - 34, x + 34, y + 34), "black")
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), None, "white", 6)
    ink = "black" if banner == YELLOW else "white"
    write(picture, score, SCORE, 40)
    write(picture, number if own is None else own, NUMBER, 42, ink)
    if family:
        first = (number - 1) // 3 * 3 + 1
        write(picture, f"{first} - {first + 1} - {first + 2}", FAMILY, 20, ink)
    return picture


def other_game(number):
    """Its number is where the set has its own."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), "white")
    ImageDraw.Draw(picture).regular_polygon((125, 150, 70), 4, 45, RED)
    write(picture, number, NUMBER, 42, "black")
    return picture


def table(*cards):
    width = max([WIDTH, *(each.width for each in cards)])
    size = (max(len(cards), 2) * (width + GAP) + GAP, HEIGHT + 4 * GAP)
    photo = Image.new("RGB", size, (70, 66, 60))
    for at, each in enumerate(cards):
        photo.paste(each, (GAP + at * (width + GAP), 2 * GAP))
    return photo.filter(ImageFilter.GaussianBlur(0.7))


def share(photo, point):
    """A point of the first card, in shares of the photo's width and height."""
    return (GAP + point[0]) / photo.width, (2 * GAP + point[1]) / photo.height


def source(photo):
    stream = io.BytesIO()
    photo.save(stream, "JPEG", quality=90)
    return Source("photo.jpg", stream.getvalue())


def read(photo, samples=()):
    return read_photo(source(photo), shipped_catalog(), samples)


def named(photo, number, samples=(), **points):
    return teach(source(photo), number, shipped_catalog(), samples, **points)


def sure(scanned):
    return [each.number for each in scanned.having(Verdict.SURE)]


def samples_of(scanned):
    return [each.sample for each in scanned.having(Verdict.SURE) if each.sample]
