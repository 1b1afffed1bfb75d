"""Which cards of a photo are those of others: the same photo, a retake, or a close-up."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace

from collection.scan.links import shares_most
from collection.scan.review import Review
from collection.scan.shots import Link, Shot
from collection.vision.results import PhotoStatus, Verdict
from collection.vision.retakes import look_alike, same_cards

# The fewest numbers that tell a retake whose cards were moved.
RETAKE_CARDS = 4


def relate(shot: Shot, review: Review, batch: Container[str], *, named: bool = False) -> None:
    """Mark a photo that has just been read as a repeat, and link its cards to earlier ones."""
    others = _others(shot, review)
    twins = [other for other in others if _is_same_photo(shot, other)]
    counted = [twin for twin in twins if (twin.counts and not twin.taken_back) or twin.key in batch]
    for twin in () if counted else twins:
        twin.shown = False  # This reading takes its place, and its questions.
    for other in others:
        pairs = _pairs(shot, other, same_photo=other in twins)
        if named and other not in twins and len(other.photo.cards) > 1:
            # The user asks for this card: only another close-up of it can have counted it.
            pairs = {at: to for at, to in pairs.items() if to not in other.counts}
        shot.links += [Link(at, other.key, to) for at, to in pairs.items()]
    _link_to_the_counts(shot, review)
    if counted:
        shot.photo = replace(
            shot.photo, status=PhotoStatus.ALREADY_SCANNED, earlier=counted[0].name
        )


def relate_again(shot: Shot, review: Review) -> None:
    """Link the cards that a second reading has brought out, to retakes and to later close-ups."""
    others = _others(shot, review)
    for other in others:
        pairs = {} if other.apart else _pairs(shot, other, same_photo=False)
        found = (Link(at, other.key, to) for at, to in pairs.items() if at in shot.read_late)
        shot.links += [link for link in found if link not in shot.links]
    for other in others:
        # The card that taught the set was most likely picked from this very table.
        close_up = len(other.photo.cards) == 1 and other.at >= shot.at
        if close_up and other.counts and (other.key, 0) not in review.same_cards():
            counted = review.counted_spots()
            free = [at for at, card in shot.numbers.items() if card == other.counts[0]]
            free = [at for at in free if (shot.key, at) not in counted]
            if free and len(shot.photo.cards) > 1:
                shot.links.append(Link(free[0], other.key, 0))


def _link_to_the_counts(shot: Shot, review: Review) -> None:
    """Link each card to the photo that counted it, since those in between may not be kept."""
    groups = review.same_cards()
    for place in range(len(shot.photo.cards)):
        for key, to in sorted(groups.get((shot.key, place), ())):
            if (other := review.shots.get(key)) and to in other.counts:
                shot.links = list(dict.fromkeys([*shot.links, Link(place, key, to)]))
                shot.photo = replace(shot.photo, earlier=other.name)


def _others(shot: Shot, review: Review) -> list[Shot]:
    seen = (PhotoStatus.READ, PhotoStatus.NO_CARDS)
    others = (other for other in review.shots.values() if other is not shot)
    return [other for other in others if other.status in seen or other.counts]


def _is_same_photo(shot: Shot, other: Shot) -> bool:
    # From a stand, two cards of one design give photos that differ only by their numbers.
    ours, theirs = Counter(shot.sure.values()), Counter(other.sure.values())
    agree = 2 * (ours & theirs).total() >= min(ours.total(), theirs.total())
    marks = shot.photo.fingerprint, other.photo.fingerprint
    return agree and all(marks) and look_alike(*marks)


def _pairs(shot: Shot, other: Shot, *, same_photo: bool) -> dict[int, int]:
    """For each card of a photo that the other shows too, its place there."""
    by_scene = _by_scene(shot, other)
    pairs, theirs = dict(by_scene), other.numbers
    for at, number in sorted(shot.numbers.items(), key=lambda card: card[0] not in shot.sure):
        free = (to for to in theirs if theirs[to] == number and to not in pairs.values())
        if at not in pairs and (alike := sorted(free, key=lambda to: to not in other.counts)):
            pairs[at] = alike[0]
    # A card that is misread, or not read, may be one more that they share.
    unsure = (at for at, card in enumerate(shot.photo.cards) if not card.is_read)
    one_more = any(at not in pairs for at in unsure) and len(pairs) < len(theirs)
    enough = len(by_scene) > 1 or len(pairs) + one_more >= RETAKE_CARDS
    moved = enough and shares_most(shot, other, pairs)
    return pairs if same_photo or moved else by_scene


def _by_scene(shot: Shot, other: Shot) -> dict[int, int]:
    def place(photo: Shot, index: int) -> int:
        return photo.scene_places[index] if photo.scene_places else index

    found = same_cards(shot.photo, other.photo)
    pairs = ((place(shot, at), place(other, to)) for at, to in found.items())
    ours, theirs = shot.sure, other.sure
    return {
        at: to
        for at, to in pairs
        if not (at in ours and to in theirs and ours[at] != theirs[to])
        and Verdict.STAND_IN not in (shot.photo.cards[at].verdict, other.photo.cards[to].verdict)
    }
