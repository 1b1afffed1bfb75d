"""Where the rest of a card should be, given a part of it."""

from dataclasses import replace
from typing import NamedTuple

from collection.vision.digits.spotter import Pose
from collection.vision.layout.grouping import FARTHEST, Candidate, Line, same_stride

# How much perspective changes the size of print from one card to its neighbours.
_SIZE_CHANGE = 1.3
# Numbers of one digit stand closer together than those of two.
_STRIDE_SHARES = (1, 0.75)


class Expected(NamedTuple):
    """Numbers of this pose's height and angle, within `span` such heights around it."""

    pose: Pose
    span: complex


def just_under(head: Pose) -> list[Expected]:
    """For an unknown layout: print much smaller than the head, and a little smaller."""
    return [
        Expected(_under(head, ratio, -1 + (ratio / 2 + 4.5) * 1j), 16 + 10j) for ratio in (3.2, 1.6)
    ]


def far_under(head: Pose, height: float) -> Expected:
    """For an unknown layout: print of this height, anywhere down the card."""
    middle = _under(head, head.height / height, 0.55j * FARTHEST.imag)
    return Expected(middle, 36 + 1.1j * FARTHEST.imag)


def family_under(head: Pose, model: Candidate) -> list[Expected]:
    if not head.as_tall(model.head.pose, _SIZE_CHANGE):
        return []
    return [Expected(_under(head, model.ratio, model.offset), model.line.span + _slack(model))]


def members_under(head: Pose, model: Candidate, seen: list[Pose]) -> list[Pose]:
    """Where each member may be: placed as on the model, or in step with one already seen."""
    poses = []
    for middle, span in family_under(head, model):
        line = model.line
        poses += [replace(middle, centre=middle.point(place)) for place in line.places]
        for member in seen:
            place = middle.locate(member.centre)
            inside = abs(place.real) < span.real / 2 and abs(place.imag) < span.imag / 2
            if inside and member.as_tall(middle, _SIZE_CHANGE) and member.parallel(middle):
                steps = [count * share for count in (-2, -1, 1, 2) for share in _STRIDE_SHARES]
                poses += [replace(member, centre=member.point(n * line.stride)) for n in steps]
    return poses


def card_around(line: Line, model: Candidate) -> list[Expected]:
    """The rest of a line that looks like a family, and its head."""
    pose, like = line.pose, model.line
    if not (pose.as_tall(like.pose, _SIZE_CHANGE) and same_stride(line.stride, like.stride)):
        return []
    head = Pose(pose.point(-model.offset), pose.height * model.ratio, pose.angle)
    return [
        Expected(pose, 1.5 * like.span + 4 + 3j),
        Expected(head, (like.span + _slack(model)) / model.ratio + 2 + 1.5j),
    ]


def _under(head: Pose, ratio: float, offset: complex) -> Pose:
    return Pose(head.point(offset / ratio), head.height / ratio, head.angle)


def _slack(model: Candidate) -> complex:
    """How far to look round a place. A small error in angle or height grows with the distance."""
    return (5 + 3.5j) + (0.3 + 0.2j) * abs(model.offset)
