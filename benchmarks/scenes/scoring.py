"""Compares what the scanner said about a photo with what was on the table."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.scenes.scene import Truth


@dataclass(frozen=True)
class Claim:
    """A number that the scanner would add, or ask about, and where it saw it."""

    number: int | None
    family: tuple[int, ...] | None
    sure: bool
    centre: tuple[float, float]
    rule: str | None = None  # what kept it from being sure


@dataclass(frozen=True)
class Outcome:
    # sure, asked or missed: a readable card. bonus or hindered: another card, sure or not.
    # wrong: a sure claim that is false. junk: a question about no card, or a second one about one.
    name: str
    truth: Truth | None
    claim: Claim | None


def judge(truths: list[Truth], claims: list[Claim]) -> Iterator[Outcome]:
    answered: dict[int, Claim] = {}
    for claim in sorted(claims, key=lambda claim: not claim.sure):
        index = _card_at(truths, claim.centre)
        truth = None if index is None else truths[index]
        if truth is None or index in answered:
            yield Outcome("wrong" if claim.sure else "junk", truth, claim)
        elif claim.sure and not _agrees(claim, truth):
            yield Outcome("wrong", truth, claim)
        else:
            answered[index] = claim
    for index, truth in enumerate(truths):
        yield Outcome(_fate(truth, answered.get(index)), truth, answered.get(index))


def _agrees(claim: Claim, truth: Truth) -> bool:
    """A false family counts too, since a scan teaches it to the catalog."""
    return claim.number == truth.number and sorted(claim.family or truth.family) == truth.family


def _fate(truth: Truth, claim: Claim | None) -> str:
    if truth.hindrance:
        return "bonus" if claim and claim.sure else "hindered"
    if claim is None:
        return "missed"
    return "sure" if claim.sure else "asked"


def _card_at(truths: list[Truth], point: tuple[float, float]) -> int | None:
    """The card whose own number is at the point, else the topmost card there."""
    for index, truth in reversed(list(enumerate(truths))):
        if math.dist(truth.centre, point) < truth.family_pixels:
            return index
    under = [
        index
        for index, truth in enumerate(truths)
        if cv2.pointPolygonTest(np.float32(truth.quad), tuple(map(float, point)), False) >= 0
    ]
    return under[-1] if under else None


def outline_counts(outcomes: list[Outcome], unread: list[np.ndarray]) -> Counter[str]:
    """How true "seen but not read" is: `unread` holds the outlines reported so."""
    silent = [np.float32(each.truth.quad) for each in outcomes if each.truth and not each.claim]
    centres = [tuple(map(float, quad.mean(axis=0))) for quad in unread]
    seen = sum(any(cv2.pointPolygonTest(card, at, False) >= 0 for at in centres) for card in silent)
    return Counter(
        {
            "cards not read": len(silent),
            "of which reported as seen": seen,
            "false outlines": max(0, len(unread) - seen),
        }
    )


def rule_counts(outcomes: list[Outcome]) -> Counter[tuple[str, bool]]:
    """Count each rule's questions, by whether the number that it held back was right."""
    asked = [each for each in outcomes if each.claim and each.claim.rule]
    return Counter((e.claim.rule, e.name != "junk" and _agrees(e.claim, e.truth)) for e in asked)


def rule_table(counts: Counter[tuple[str, bool]]) -> str:
    rows = ["| Rule | Wrong cards stopped | Right cards held back |", "| --- " * 3 + "|"]
    rules = sorted({rule for rule, _ in counts})
    return "\n".join(rows + [f"| {r} | {counts[r, False]} | {counts[r, True]} |" for r in rules])


def table(counts: dict[str, Counter[str]]) -> str:
    """One Markdown row for each kind of photo, and their sum."""
    rows = [
        "| Kind | Photos | Cards | Readable | Sure | Asked | Missed | All sure | Wrong | Junk |",
        "| --- " * 10 + "|",
    ]
    for kind, count in (counts | {"all": sum(counts.values(), Counter())}).items():
        readable = count["sure"] + count["asked"] + count["missed"]
        cells = [
            *(kind, count["photos"], readable + count["bonus"] + count["hindered"], readable),
            f"{count['sure']} ({count['sure'] / readable:.1%})" if readable else 0,
            *(count["asked"], count["missed"], count["sure"] + count["bonus"] + count["wrong"]),
            *(count["wrong"], count["junk"]),
        ]
        rows.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(rows)
