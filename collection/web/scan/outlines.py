"""Where to draw a card's outline and number over its photo."""

import math
from dataclasses import dataclass

from collection.vision.results import Doubt, Sighting, Verdict

# Each verdict has a label of its own, for those who see no colours.
_LABELS = {Verdict.SURE: "{}", Verdict.DOUBTFUL: "{}?", Verdict.STAND_IN: "({})"}


@dataclass(frozen=True)
class Outline:
    """In pixels of the photo, and ready for SVG."""

    verdict: str
    points: str
    box: str  # a view box that shows the whole card
    label: str
    x: int
    y: int
    size: int


def outline(card: Sighting) -> Outline:
    across, down = zip(*card.quad, strict=True)
    left, top = min(across), min(down)
    width = min(math.dist(card.quad[1], corner) for corner in card.quad[::2])
    form = "={}" if card.doubt is Doubt.RETAKE else _LABELS.get(card.verdict, "?")
    return Outline(
        verdict="elsewhere" if card.doubt is Doubt.RETAKE else card.verdict.value,
        points=" ".join(f"{x},{y}" for x, y in card.quad),
        box=f"{left} {top} {max(across) - left} {max(down) - top}",
        label=form.format(card.number or ""),
        x=sum(across) // 4,
        y=sum(down) // 4,
        size=round(width / 2.2),
    )
