"""Cards drawn in Pillow's own typeface, which neither training nor the benchmark uses."""

import cmath
import io
import math
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from collection.core.catalog import Catalog, shipped_catalog
from collection.vision.results import Verdict
from collection.vision.scan import Source, read_photo

TABLE, PAPER, INK = 110, 235, 25


def read_cards(grey, catalog=None):
    stream = io.BytesIO()
    Image.fromarray(grey).save(stream, "BMP")
    photo = read_photo(Source("photo", stream.getvalue()), catalog or shipped_catalog())
    return [card for card in photo.cards if card.number]


def is_sure(card):
    return card.verdict is Verdict.SURE


def sheet(*lines, size=(320, 440), paper=PAPER, ink=INK):
    """Each line is its text, the x and y of its middle, and its type size."""
    picture = Image.new("L", size, paper)
    for text, x, y, points in lines:
        ImageDraw.Draw(picture).text((x, y), text, ink, ImageFont.load_default(points), "mm")
    return picture


def card(number, family, **look):
    return sheet((number, 160, 70, 64), (family, 160, 135, 28), **look)


def column(number, *family, points=64):
    kin = [(each, 160, 135 + 42 * row, 28) for row, each in enumerate(family)]
    return sheet((number, 160, 70, points), *kin)


def table(*cards, turn=0, gap=30):
    width = sum(each.width + gap for each in cards) + 60
    photo = Image.new("L", (width, max(each.height for each in cards) + 60), TABLE)
    left = 30
    for each in cards:
        photo.paste(each, (left, 30))
        left += each.width + gap
    photo = photo.rotate(-turn, Image.Resampling.BICUBIC, expand=True, fillcolor=TABLE)
    return np.asarray(photo.filter(ImageFilter.GaussianBlur(0.7)))


def sure(photo, catalog=None):
    return sorted((r.number, r.family) for r in read_cards(photo, catalog) if is_sure(r))


LAYOUTS = {
    "dashes": card("23", "22 - 23 - 24"),
    "slashes": card("23", "22/23/24"),
    "spaces": card("23", "22   23   24"),
    "commas": card("23", "22, 23, 24"),
    "light on dark": card("23", "22 - 23 - 24", paper=40, ink=240),
    "prefixed": card("N°23", "22 - 23 - 24"),
    "out of 72": card("23/72", "22 - 23 - 24"),
    "two others": card("23", "22 - 24"),
    "column": column("23", "22", "23", "24"),
    "column of two": column("23", "22", "24"),
    "one size": sheet(("23", 160, 70, 28), ("22 - 23 - 24", 160, 115, 28)),
    "far corners": sheet(("23", 60, 50, 64), ("22 - 23 - 24", 220, 410, 24)),
    "staggered": sheet(
        ("23", 160, 70, 64), ("22", 100, 140, 28), ("23", 160, 165, 28), ("24", 220, 140, 28)
    ),
    "other numbers": sheet(
        ("23", 160, 70, 64),
        ("22 - 23 - 24", 160, 135, 28),
        ("Force 45", 100, 300, 26),
        ("2018", 240, 400, 20),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reads_each_layout(layout):
    readings = read_cards(table(LAYOUTS[layout]))
    assert [(r.number, r.family, is_sure(r)) for r in readings] == [(23, (22, 23, 24), True)]


@pytest.mark.parametrize("turn", [0, 37, 90, 180, 250])
def test_reads_numbers_that_are_also_numbers_upside_down(turn):
    cards = card("68", "67 - 68 - 69"), card("6", "4 - 5 - 6"), card("09", "07 - 08 - 09")
    readings = sorted(read_cards(table(*cards, turn=turn)), key=lambda r: r.number)
    assert [(r.number, is_sure(r)) for r in readings] == [(6, True), (9, True), (68, True)]
    tops = [complex(*r.quad[1]) - complex(*r.quad[0]) for r in readings]
    assert all(math.cos(cmath.phase(top) - math.radians(turn)) > 0.99 for top in tops)


def test_says_where_the_numbers_are():
    (reading,) = read_cards(table(card("23", "22 - 23 - 24")))
    assert reading.centre == pytest.approx((193, 102), abs=7)
    corners = (30, 30), (350, 30), (350, 470), (30, 470)
    assert np.abs(np.array(reading.quad) - corners).max() < 8


def test_counts_each_copy_of_cards_that_touch():
    double = card("40", "40 - 41 - 42")
    found = sure(table(double, double, card("41", "40 - 41 - 42"), gap=0))
    assert [number for number, _ in found] == [40, 40, 41]


def test_reads_a_family_that_the_catalog_does_not_know():
    assert sure(table(card("31", "5 - 31 - 62"))) == [(31, (5, 31, 62))]


@pytest.mark.parametrize(("left", "family"), [(130, [(13, 37, 60)]), (60, [])])
def test_a_number_that_stands_off_from_the_two_others_makes_no_new_family(left, family):
    kin = ("13", left, 135, 28), ("37", 190, 135, 28), ("60", 250, 135, 28)
    photo = table(sheet(("60", 190, 70, 64), *kin))
    assert [each.family for each in read_cards(photo) if each.family] == family


@pytest.mark.parametrize(
    ("number", "family"), [(32, "1 - 32 - 33"), (39, "7 - 8 - 39"), (62, "51 - 62 - 63")]
)
def test_what_a_cover_leaves_of_a_member_makes_no_new_family(number, family):
    assert sure(table(card(str(number), family))) == [(number, None)]


def test_two_other_numbers_are_sure_only_if_the_catalog_agrees():
    photo = table(card("31", "5 - 62"))
    assert [(r.family, is_sure(r)) for r in read_cards(photo)] == [((5, 31, 62), False)]
    assert sure(photo, Catalog({(5, 31, 62): "red"})) == [(31, (5, 31, 62))]


def test_a_number_cannot_be_one_of_its_two_others():
    cards = card("23", "22 - 24"), card("40", "41 - 42"), card("57", "55 - 56")
    found = sure(table(*cards, card("35", "35 - 36")))
    assert [number for number, _ in found] == [23, 40, 57]


def test_asks_about_cards_of_one_type_size_whose_two_others_are_unknown():
    printed = ("21", "45  69"), ("58", "10  34"), ("33", "19  57")
    cards = [sheet((number, 160, 70, 28), (kin, 160, 115, 28)) for number, kin in printed]
    readings = read_cards(table(*cards))
    assert sorted((r.number, is_sure(r)) for r in readings) == [
        (21, False),
        (33, False),
        (58, False),
    ]


def test_finds_small_print_in_a_large_photo():
    photo = Image.new("L", (4000, 3000), TABLE)
    photo.paste(sheet(("23", 160, 70, 70), ("22 - 23 - 24", 160, 125, 18)), (2500, 900))
    assert sure(np.asarray(photo)) == [(23, (22, 23, 24))]


def test_a_card_whose_family_is_hidden_is_read_from_the_others():
    cards = card("23", "22 - 23 - 24"), card("40", "40 - 41 - 42"), card("57", "")
    assert sure(table(*cards))[2] == (57, None)


def covered(picture, box, shade=PAPER):
    ImageDraw.Draw(picture).rectangle(box, shade, outline=160)
    return picture


@pytest.mark.parametrize("edge", range(164, 182, 3))
@pytest.mark.parametrize("shade", [60, 190])
def test_a_partly_covered_zero_is_never_a_one(edge, shade):
    photo = table(covered(card("70", "70 - 71 - 72"), (edge, 0, 320, 115), shade))
    assert {number for number, _ in sure(photo)} <= {70}


@pytest.mark.parametrize("shade", [60, 190])
def test_a_zero_that_the_cover_stops_short_of_is_read(shade):
    photo = table(covered(card("70", "70 - 71 - 72"), (225, 0, 320, 115), shade))
    assert sure(photo) == [(70, (70, 71, 72))]


def test_reads_a_single_digit_that_is_part_of_its_kin_when_nothing_hides_it():
    assert sure(table(card("4", "4 - 49 - 59"))) == [(4, (4, 49, 59))]


def calendar():
    days = [(str(day), 50 + day % 7 * 60, 120 + day // 7 * 50, 26) for day in range(1, 32)]
    return sheet(("Mars 2", 150, 55, 48), *days, size=(470, 370))


def months():
    page = Image.new("L", (470, 740))
    for top in (0, 370):
        page.paste(calendar(), (0, top))
    return page


def sudoku(seed):
    rng = Random(seed)
    cells = [(x, y) for x in range(9) for y in range(9) if rng.random() < 0.4]
    digits = [(str(rng.randint(1, 9)), 40 + 50 * x, 40 + 50 * y, 34) for x, y in cells]
    return sheet(*digits, size=(480, 480))


TRAPS = {
    "a number that is not of its family": card("35", "22 - 23 - 24"),
    "a 49 under a darker card": covered(card("49", "4 - 49 - 59"), (161, 0, 320, 110), 150),
    "a 49 under a card of the same shade": covered(card("49", "4 - 49 - 59"), (161, 0, 320, 110)),
    "a column whose tens are hidden": covered(column("34", "34", "35", "36"), (0, 0, 159, 440)),
    "a column whose head is hidden": column("", "22", "23", "24"),
    "what a card would leave of 25 and its twin": card("5", "5 - 26 - 27"),
    "a number past the last card": card("74", "73 - 74 - 75"),
    "four in a row": card("23", "22  23  24  25"),
    "a family above the number": sheet(("22 - 23 - 24", 160, 70, 28), ("23", 160, 135, 64)),
    "the total of a hidden number": card("/72", "70 - 71 - 72"),
    "a calendar": calendar(),
    "two months of a calendar": months(),
    **{f"sudoku {seed}": sudoku(seed) for seed in range(4)},
}


@pytest.mark.parametrize("trap", TRAPS)
def test_is_not_sure_of(trap):
    assert sure(table(TRAPS[trap])) == []


# The cards of the traps above, uncovered or put right.
UNTRAPPED = {
    49: card("49", "4 - 49 - 59"),
    34: column("34", "34", "35", "36"),
    22: column("22", "22", "23", "24"),
    25: card("25", "25 - 26 - 27"),
    23: card("23", "22  23  24"),
    71: card("71/72", "70 - 71 - 72"),
}


@pytest.mark.parametrize("number", UNTRAPPED)
def test_is_sure_of_the_same_card_without_the_trap(number):
    assert [found for found, _ in sure(table(UNTRAPPED[number]))] == [number]


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (5000, 2), (31, 33), (600, 800)])
def test_finds_nothing_in_noise_of_any_shape(shape):
    noise = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
    assert read_cards(noise) == []


def test_threads_do_not_disturb_each_other():
    photos = [table(card(str(n), f"{n} - {n + 1} - {n + 2}")) for n in (13, 25, 37, 52)]
    with ThreadPoolExecutor(4) as pool:
        assert [found[0][0] for found in pool.map(sure, photos)] == [13, 25, 37, 52]


def test_the_models_fit_in_five_megabytes():
    models = list((files("collection.vision") / "models").iterdir())
    assert sorted(model.name for model in models) == ["reader.onnx", "spotter.onnx"]
    assert sum(len(model.read_bytes()) for model in models) < 5_000_000
