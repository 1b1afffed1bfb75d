"""Says whether a grouping is surely a card, worth a question, or neither.

A wrong card is far worse than a question, so each rule here only ever takes certainty away.
"""

import math
from itertools import combinations
from statistics import median

from collection.core.cards import CARDS
from collection.vision.digits.reader import (
    CLEAR,
    LIKELY,
    Number,
    is_beyond_doubt,
    reads_at_any_size,
)
from collection.vision.digits.spotter import Pyramid
from collection.vision.layout.findings import Findings, nearest
from collection.vision.layout.grouping import (
    AMPLE_SUPPORT,
    LARGER,
    Candidate,
    Grouping,
    is_rising,
    leftovers,
)
from collection.vision.layout.hiding import is_at_the_edge, may_be_half_hidden
from collection.vision.layout.rules import Rule

# With two others like it, a card's layout is no accident.
_ENOUGH_SUPPORT = 2
# A head is borne out by its family. Nothing bears out the members of a family that is new.
_WHOLE_HEAD, _WHOLE_MEMBER = 0.75, 0.96


def judge(grouping: Grouping, findings: Findings) -> Rule | None:
    """The first rule that keeps a grouping from being a sure card, if any does."""
    card, pyramid = grouping.card, findings.pyramid
    others = [n for n in leftovers(findings.numbers, [card]) if n.confidence > LIKELY]
    if len(card.values) < 3 and not _lacks_one_member(grouping, findings):
        return Rule.NO_FAMILY
    if _in_a_grid(grouping, others):
        return Rule.GRID
    if _lost_in_a_crowd(grouping, others):
        return Rule.CROWD
    if not _laid_out_as_a_card(grouping, findings):
        return Rule.ODD_LAYOUT if _is_plain_family(card) else Rule.CHANCE
    if may_be_half_hidden(card, pyramid, findings.is_family):
        return Rule.HALF_HIDDEN
    if _may_be_stray_digits(grouping):
        return Rule.STRAY_DIGITS
    if _may_be_a_headless_column(grouping, findings):
        return Rule.HEADLESS_COLUMN
    if _may_have_another_head(grouping, others):
        return Rule.ANOTHER_HEAD
    if not (_family_bears_it_out(grouping) or _has_one_member_misread(card, findings)):
        return Rule.WEAK_FAMILY
    if is_at_the_edge(card.head, pyramid):
        return Rule.EDGE_OF_PHOTO
    # The family cannot tell 16 from 18 above "16 17 18".
    return None if is_beyond_doubt(pyramid, card.head, _WHOLE_HEAD) else Rule.UNCLEAR


def family_is_clear(card: Candidate, pyramid: Pyramid) -> bool:
    """Whether the family was read well enough to teach the catalog."""
    members = card.line.members
    if len(card.values) < 3:
        return False
    if card.listed:
        return all(member.confidence > LIKELY for member in members)
    orderly = card.line.rising and not card.line.has_an_outsider
    return orderly and all(
        is_beyond_doubt(pyramid, member, _WHOLE_MEMBER) and reads_at_any_size(pyramid, member)
        for member in members
    )


def lone_heads(findings: Findings, cards: list[Candidate]) -> list[Number]:
    """Numbers printed like the other cards' own, whose family is hidden or illegible."""
    models = [card for card in findings.models if card in cards and card.ratio > 1.5]
    if not models:
        return []
    known = [card.head for card in cards]
    room = max(0.7 * _spacing(known), 3 * findings.head_height)
    alike = [n for n in leftovers(findings.strays, cards) if _looks_like_a_head(n, models)]
    # Where scores are printed as tall as heads, a number's size says nothing.
    if sum(_distance(number, known) < room for number in alike) >= 2:
        return []
    heads: list[Number] = []
    for number in sorted(alike, key=lambda number: -number.upright):
        if _distance(number, known + heads) > room:
            heads.append(number)
    return heads


def _looks_like_a_head(number: Number, models: list[Candidate]) -> bool:
    like = nearest(models, number.pose).head.pose
    return (
        number.confidence > 0.95
        and number.pose.as_tall(like, 1.15)
        and not number.after_slash
        # Artwork is full of shapes like a digit.
        and not number.one_digit
    )


def _distance(number: Number, others: list[Number]) -> float:
    centre = number.pose.centre
    return min((abs(centre - n.pose.centre) for n in others if n is not number), default=math.inf)


def _spacing(heads: list[Number]) -> float:
    """The usual distance between neighbouring cards. A number much nearer is on the same card."""
    return median(_distance(head, heads) for head in heads)


def _in_a_grid(grouping: Grouping, others: list[Number]) -> bool:
    """Whether it is part of a grid. Calendars and rulers are full of runs of three."""
    card = grouping.card
    attested = _is_beyond_chance(grouping)
    if attested and is_compact(card):
        return False
    return (
        _line_has_a_twin(card, others)
        or (not (attested and card.ratio > LARGER) and _line_goes_on(card, others))
        or (not attested and _head_has_a_neighbour(card.head, others))
    )


def _line_goes_on(card: Candidate, others: list[Number]) -> bool:
    line, stride = card.line, card.line.stride
    ends = (line.places[0] - stride, line.places[-1] + stride)
    return any(
        abs(line.pose.locate(other.pose.centre) - end) < 0.3 + 0.15 * abs(stride)
        for other in others
        if other.pose.as_tall(line.pose, 1.2) and other.pose.parallel(line.pose)
        for end in ends
    )


def _line_has_a_twin(card: Candidate, others: list[Number]) -> bool:
    """Another row just under a row, or another column just beside a column."""
    line = card.line
    along = line.stride / abs(line.stride)
    alike = [n for n in others if n.pose.as_tall(line.pose, 1.2) and n.pose.parallel(line.pose)]
    shifts = [
        (line.pose.locate(other.pose.centre) - place) / along
        for place in line.places
        for other in alike
    ]
    beside = [shift.imag for shift in shifts if abs(shift.real) < 0.5 and abs(shift.imag) < 5]
    return any(abs(one - other) < 0.4 for one, other in combinations(beside, 2))


def _may_be_stray_digits(grouping: Grouping) -> bool:
    """Whether its single digits may have met by chance, with no like card to vouch for them.

    On a sudoku they are of one size. In artwork, any streak passes for a faint one.
    """
    card, members = grouping.card, grouping.card.line.members
    faint = len(members) == 2 and any(member.confidence < CLEAR for member in members)
    chance = card.ratio < LARGER or faint
    return chance and max(card.values) < 10 and grouping.support < _ENOUGH_SUPPORT


def _head_has_a_neighbour(head: Number, others: list[Number]) -> bool:
    for other in others:
        place = head.pose.locate(other.pose.centre)
        beside = abs(place.imag) < 0.4 and abs(place.real) < 4
        total = place.real > 0 and (other.value == len(CARDS) or other.after_slash)
        alike = other.pose.as_tall(head.pose, 1.2) and other.pose.parallel(head.pose)
        if beside and alike and not total:
            return True
    return False


def _lost_in_a_crowd(grouping: Grouping, others: list[Number]) -> bool:
    """Whether it is among many like numbers, as on a receipt, where some line up by chance."""
    if _is_beyond_chance(grouping) or (grouping.card.checked and is_compact(grouping.card)):
        return False
    line = grouping.card.line.pose
    alike = [n.pose for n in others if n.pose.as_tall(line, 1.3) and n.pose.parallel(line)]
    return sum(abs(line.locate(pose.centre)) < 15 for pose in alike) >= 6


def _is_plain_family(card: Candidate) -> bool:
    line = card.line
    return card.listed and line.regular and len(line.members) == 3 and card.confidence > CLEAR


def _is_beyond_chance(grouping: Grouping) -> bool:
    """Whether enough cards share its layout. Numbers of one size need more of them."""
    card = grouping.card
    enough = _ENOUGH_SUPPORT if card.ratio > LARGER else AMPLE_SUPPORT
    return card.checked and grouping.support >= enough


def _lacks_one_member(grouping: Grouping, findings: Findings) -> bool:
    """Whether it is a card with one of three members unread.

    Where cards print only the two others, a head that is one of them was misread.
    """
    card = grouping.card
    print_three = any(len(m.line.members) == 3 and card.resembles(m) for m in findings.models)
    return print_three and card.ratio > LARGER and _is_beyond_chance(grouping)


def _is_attested(grouping: Grouping) -> bool:
    return grouping.support >= _ENOUGH_SUPPORT or is_compact(grouping.card)


def is_compact(card: Candidate) -> bool:
    """A large number right above its family: nothing else looks like that."""
    gap = card.offset.imag - card.line.span.imag / 2 - card.ratio / 2
    return card.line.regular and card.ratio > LARGER and gap < 4 and abs(card.offset.real) < 4


def _laid_out_as_a_card(grouping: Grouping, findings: Findings) -> bool:
    card = grouping.card
    legible = median(member.confidence for member in card.line.members) > LIKELY
    if not (legible or card.listed or grouping.support):
        return False
    if _is_attested(grouping):
        return True
    whole_line = card.line.regular and len(card.line.members) == 3
    rivals = any(
        other.support >= _ENOUGH_SUPPORT and not card.resembles(other.card)
        for other in findings.groupings
    )
    return card in findings.models and (whole_line or card.listed) and not rivals


def _may_be_a_headless_column(grouping: Grouping, findings: Findings) -> bool:
    """Whether it may be the column 10, 11, 12 under a hidden head, and not card 10."""
    card = grouping.card

    def ambiguous(each: Candidate) -> bool:
        return len(each.line.members) == 2 and is_rising(each.numbers)

    if not ambiguous(card) or card.ratio > 1.6:
        return False
    stride = card.line.stride
    if abs(card.offset - 1.5 * stride) > 0.4 * abs(stride):
        return False
    return sum(card.resembles(other) and not ambiguous(other) for other in findings.models) < 2


def _may_have_another_head(grouping: Grouping, others: list[Number]) -> bool:
    """Whether a card alone in its layout has a more prominent number above its family."""
    card = grouping.card
    if _is_attested(grouping) or (grouping.support and _is_plain_family(card)):
        return False
    line, head = card.line.pose, card.head.pose
    return any(
        line.locate(other.pose.centre).imag < 0
        and abs(line.locate(other.pose.centre)) < abs(card.offset)
        and other.pose.height > 1.1 * head.height
        and other.pose.parallel(line)
        and not other.after_slash
        for other in others
        if other.confidence > CLEAR
    )


def _has_one_member_misread(card: Candidate, findings: Findings) -> bool:
    """Whether its twin and one of its kin stand right under the head, whatever the third is."""
    family = findings.catalog.family_of(card.head.value)
    read = {member.value for member in card.line.members if member.confidence > LIKELY}
    kin = read & set(family.cards if family else ())
    whole = len(card.line.members) == 3 and not card.head.one_digit
    return whole and is_compact(card) and card.head.value in kin and len(kin) > 1


def _family_bears_it_out(grouping: Grouping) -> bool:
    card = grouping.card
    if len(card.values) < 3:
        # One member is unread, and might be the whole of a half-hidden head.
        return not card.head.one_digit and all(n.confidence > CLEAR for n in card.line.members)
    if not (card.checked and card.vouches):
        return False
    least = min(member.confidence for member in card.line.members)
    if grouping.support >= _ENOUGH_SUPPORT:
        echoes = [m.confidence for m in card.line.members if m.value == card.head.value]
        return card.listed or max(echoes) > LIKELY
    return least > LIKELY if card.listed else least > CLEAR and card.line.rising
