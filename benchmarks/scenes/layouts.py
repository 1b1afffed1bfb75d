"""The design that all the cards of one photo share. Lengths are in millimetres."""

from dataclasses import dataclass, replace
from random import Random

from benchmarks.scenes.pen import Colour, Ink

WHITE: Colour = (246, 245, 240)
BLACK: Colour = (20, 19, 24)
MARGIN = 5.5
SEPARATORS = ["  ", "   ", " - ", "-", " – ", "/", " / ", " • ", " · ", ", ", " | "]


@dataclass(frozen=True)
class Layout:
    face: str
    size: tuple[float, float] = (63, 88)
    border: Colour | None = WHITE
    number_height: float = 8
    family_height: float = 3.2
    form: str = "{}"
    padded: bool = False
    backing: str = "banner"
    light_ink: bool = True
    across: float = 0.5
    down: float = 0.0
    gap: float = 2.5
    column: bool = False
    separator: str = " - "
    cells: str | None = None
    others_only: bool = False
    own_highlighted: bool = False
    other_numbers: bool = False
    caption: str | None = None
    unplanned: str | None = None

    def digits(self, number: int) -> str:
        return f"{number:02}" if self.padded else str(number)

    def shown(self, number: int, family: tuple[int, ...]) -> list[int]:
        return [card for card in family if card != number or not self.others_only]


def random_layout(rng: Random, faces: list[str]) -> Layout:
    family_height = rng.uniform(1.8, 4.2)
    ratio = rng.uniform(1.0, 1.25) if rng.random() < 0.15 else rng.uniform(1.4, 4.0)
    far = rng.random() < 0.25
    layout = Layout(
        face=rng.choice(faces),
        size=rng.choice([(63, 88), (63, 88), (56, 87), (54, 80), (60, 80), (86, 58)]),
        border=rng.choice([WHITE, WHITE, BLACK, None]),
        number_height=min(12, family_height * ratio),
        family_height=family_height,
        form=rng.choice(["{}", "{}", "{}", "{}", "N°{}", "n° {}", "{}/72"]),
        padded=rng.random() < 0.25,
        backing=rng.choice(["banner", "banner", "plate", "disc", "artwork"]),
        light_ink=rng.random() < 0.55,
        across=rng.choice([0, 0.5, 1]),
        down=rng.choice([0, 0, 1, rng.random()]),
        gap=rng.uniform(10, 70) if far else family_height * rng.uniform(0.6, 1.8),
        column=rng.random() < 0.2,
        separator=rng.choice(SEPARATORS),
        cells=rng.choice([None, None, None, None, None, "boxes", "discs"]),
        others_only=rng.random() < 0.2,
        own_highlighted=rng.random() < 0.25,
        other_numbers=rng.random() < 0.5,
    )
    return _fitted(layout)


def _fitted(layout: Layout) -> Layout:
    """Shrinks a number that would run off its card."""
    widest = Ink(layout.face, layout.number_height, BLACK).width(layout.form.format("88"))
    shrink = min(1, (layout.size[0] - 2 * MARGIN) / widest)
    return replace(layout, number_height=layout.number_height * shrink)
