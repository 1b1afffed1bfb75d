"""One card may be read several times: by its family, and by its place on a known design."""

from dataclasses import replace

from collection.vision.digits.spotter import Pose
from collection.vision.layout.reading import Reading
from collection.vision.layout.rules import Rule
from collection.vision.outlines import quads

# Two outlines are of one card when this share of one lies on the other.
SAME_CARD = 0.6


def with_reading(cards: list[Reading], reading: Reading | None) -> list[Reading]:
    """Of two readings of one card the better stays. If they tie and differ, it is in doubt."""
    if reading is None:
        return cards
    rivals = [other for other in cards if _same_card(reading, other)]
    best = max([*rivals, reading], key=_merit)
    if any(_merit(e) == _merit(best) and e.number != best.number for e in [*rivals, reading]):
        best = replace(best, rule=best.rule or Rule.TWO_READINGS)
    return [other for other in cards if other not in rivals] + [best]


def together(recognised: list[Reading], groupings: list[Reading]) -> list[Reading]:
    """The recognised cards, and the groupings that are other cards or know better."""
    readings = list(recognised)
    for grouped in groupings:
        twin = next((each for each in readings if each.pose.coincides(grouped.pose)), None)
        if twin:
            readings[readings.index(twin)] = _joined(twin, grouped)
        elif not any(_is_part_of(grouped, each) for each in recognised):
            readings.append(grouped)
    return readings


def _merit(reading: Reading) -> tuple[bool, bool]:
    return reading.backed, reading.sure


def lies_on(pose: Pose, card: Reading) -> bool:
    point = (pose.centre.real, pose.centre.imag)
    return card.outline is not None and quads.holds(card.outline, point)


def _same_card(one: Reading, other: Reading) -> bool:
    """Whether two readings are one card. Those that their families bear out may overlap."""
    if one.pose.coincides(other.pose) or _share_a_family(one, other):
        return True
    if one.outline is None or other.outline is None:
        return False
    if one.backed and other.backed and one.number != other.number:
        return False
    return quads.shared_area(one.outline, other.outline) > SAME_CARD * quads.area(one.outline)


def _share_a_family(one: Reading, other: Reading) -> bool:
    return any(m.pose.coincides(n.pose) for m in one.members for n in other.members)


def _is_part_of(grouped: Reading, card: Reading) -> bool:
    """Whether a grouping has taken a score for the head, or is made of the card's other print."""
    if _share_a_family(grouped, card) and (card.backed or lies_on(grouped.pose, card)):
        return True
    return lies_on(grouped.pose, card) and card.sure and not (grouped.sure or grouped.family)


def _joined(recognised: Reading, grouped: Reading) -> Reading:
    """One number, read in both ways."""
    if recognised.number != grouped.number:
        best = max(recognised, grouped, key=_merit)
        contested = _merit(recognised) == _merit(grouped) or (recognised.sure and grouped.sure)
        rule = Rule.TWO_READINGS if contested or not best.backed else best.rule
        return replace(best, rule=rule, outline=recognised.outline)
    if grouped.sure or (grouped.family and not recognised.sure):
        family = grouped.family or recognised.family
        return replace(grouped, family=family, outline=recognised.outline)
    return recognised
