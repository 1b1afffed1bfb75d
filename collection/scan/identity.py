"""Which physical card each view shows: across copies of a photo, retakes and second readings."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from collection.core.cards import check_card
from collection.scan.review import (
    Counted,
    NoSuchQuestion,
    Photo,
    Review,
    View,
    new_id,
    number_only,
)
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.vision.retakes import look_alike, same_cards

# Cards that were moved between two photos are known by their numbers. Two unrelated photos of 24
# cards share about 6, so a retake must share this many, and this much of the smaller photo.
RETAKE_CARDS, RETAKE_SHARE = 4, 0.75


def add_photo(review: Review, photo: Photo, *, again: bool = False, named: bool = False) -> None:
    """Put a photo that was just read in the review. With `again`, its cards are all new ones."""
    copies = [other for other in _others(review, photo) if not again and _is_copy(photo, other)]
    review.photos[photo.key] = photo
    review.new.append(photo)
    review.just_read.add(photo.key)
    if not again:
        _identify(review, photo, range(len(photo.views)), copies, named=named)
    if original := next((c for c in copies if c.counted or c in review.new), None):
        photo.info = replace(photo.info, status=PhotoStatus.ALREADY_SCANNED, earlier=original.name)
        sharing = filter(None, map(review.counted_by, photo.views))
        photo.same_as = list(dict.fromkeys([original.key, *(other.key for other, _ in sharing)]))
    else:
        for copy in copies:
            copy.shown = False  # It added nothing, so this reading takes its place.


def give_number(
    review: Review,
    photo: Photo,
    place: int,
    number: int,
    taught: Sighting | None = None,
    *,
    adds: bool = True,
) -> None:
    """Count a card as the number that the user gives. `taught` is what naming it has shown."""
    if place not in review.questions(photo).unsettled:
        raise NoSuchQuestion
    view = photo.views[place]
    as_read = view.seen.number == check_card(number) and view.seen.doubt is not Doubt.CONTRADICTS
    card = taught or (view.seen if as_read else number_only(view.seen, number))
    photo.choice, counted_before = None, view.count
    review.count(Counted(photo, place, card, as_read and not taught, bool(taught), adds))
    if counted_before:
        return
    _identify(review, photo, [place])
    if elsewhere := review.counted_by(view):
        review.uncount(photo, place)
        review.repeats.append((number, elsewhere[0].name))
        review.taught += [Counted(photo, place, taught, named=True)] if taught else []
        view.seen = replace(card, verdict=Verdict.SURE, doubt=None, hindrance=None)


def merge_reading(review: Review, photo: Photo, reading: ScannedPhoto, lesson: int) -> None:
    """Take what a second reading adds to the first. `lesson` is the change that taught it."""
    review.just_read.add(photo.key)
    if not reading.cards:
        return
    # A giant photo may have been kept at a smaller size.
    zoom = photo.info.size[0] / reading.size[0]
    unmatched, changed = dict(enumerate(photo.views)), []
    cards = [card.scaled(zoom) for card in reading.cards]
    # An outline drawn for the wrong design may lie on a neighbour, so the number's place decides.
    placed = {at for at, v in unmatched.items() if any(map(v.seen.is_same_print, cards))}
    for card in cards:
        near = [at for at, view in unmatched.items() if view.seen.is_same_print(card)] or [
            at for at, view in unmatched.items() if at not in placed and _overlap(view.seen, card)
        ]
        if near:
            place = min(near, key=lambda at: math.dist(photo.views[at].seen.middle, card.middle))
            if not _is_better(review, card, unmatched.pop(place)):
                continue
        elif any(_overlap(v.seen, card) and card.number in (None, v.number) for v in photo.views):
            continue
        else:
            place = len(photo.views)
            photo.views.append(View(Sighting(Verdict.UNREADABLE, card.quad)))
        view = photo.views[place]
        view.first_seen, view.seen, view.lesson = view.first_seen or view.seen, card, lesson
        changed.append(place)
    photo.info = replace(photo.info, status=PhotoStatus.READ)
    _identify(review, photo, [place for place in changed if not photo.views[place].count])
    _match_close_ups(review, photo)


def _overlap(one: Sighting, other: Sighting) -> bool:
    return one.covers(other) or other.covers(one)


def _is_better(review: Review, card: Sighting, view: View) -> bool:
    if view.count:  # Its number changes only if the user says so, when asked again.
        return card.is_read and view.count.design in review.dropped
    guess = view.seen.number is None or view.seen.doubt is Doubt.NEW_DESIGN
    return not view.seen.is_read and (card.is_read or (guess and card.doubt != view.seen.doubt))


def _match_close_ups(review: Review, photo: Photo) -> None:
    """Take a later close-up's card, which taught the set, to have been picked from this table."""
    others = list(review.photos.values())
    ids = Counter(view.card_id for other in others for view in other.views)
    for later in others[others.index(photo) + 1 :] if len(photo.views) > 1 else ():
        if len(later.views) == 1 and (card := later.views[0]).count and ids[card.card_id] == 1:
            alike = (v for v in photo.views if v.sure == card.sure and v.lesson and not v.count)
            if view := next((view for view in alike if not review.counted_by(view)), None):
                view.card_id = card.card_id


def _others(review: Review, photo: Photo) -> list[Photo]:
    """Return the photos that this one may repeat, the newest first.

    One that was taken back is among them, since its scan can be brought back.
    """
    others = (other for other in reversed(review.photos.values()) if other is not photo)
    read = (PhotoStatus.READ, PhotoStatus.NO_CARDS)
    return [o for o in others if o.changes or o.counted or (o.shown and o.info.status in read)]


def _is_copy(photo: Photo, other: Photo) -> bool:
    # From a stand, two cards of one design give photos that differ only by their numbers.
    ours, theirs = (Counter(v.number for v in each.views if v.number) for each in (photo, other))
    sure = min(sum(bool(view.sure) for view in each.views) for each in (photo, other))
    agree = 2 * (ours & theirs).total() >= sure
    return agree and look_alike(photo.info.fingerprint, other.info.fingerprint)


def _identify(
    review: Review,
    photo: Photo,
    places: Iterable[int],
    copies: Sequence[Photo] = (),
    *,
    named: bool = False,
) -> None:
    """Give these views the ids of the cards that other photos show too, or else new ones."""
    others, wanted = _others(review, photo), set()
    by_card = defaultdict(list)
    for view in (v for other in review.photos.values() if other is not photo for v in other.views):
        by_card[view.card_id].append(view)
    for place in places:
        view = photo.views[place]
        twins = by_card[view.card_id]
        if not twins or any(view.sure and twin.sure not in (None, view.sure) for twin in twins):
            view.card_id = new_id()
            wanted.add(place)
    held = review.after

    def counts_anew(other: Photo, match: View) -> bool:
        """Return True for a counted card that has left the album."""
        return bool(match.count and other not in copies and match.count.number not in held)

    matches = [
        (place, other.views[to])
        for other in (others if wanted else ())
        for place, to in (
            (_picked_from(photo, other) if named else {})
            or _pairs(photo, other, is_copy=other in copies)
        ).items()
        if not counts_anew(other, other.views[to])
    ]
    for place, match in sorted(matches, key=lambda pair: not pair[1].count):
        if place in wanted and all(view.card_id != match.card_id for view in photo.views):
            photo.views[place].card_id = match.card_id
            wanted.remove(place)


def _picked_from(close_up: Photo, table: Photo) -> dict[int, int]:
    """Map a named card to a counted one of its number: it may have been picked up to teach."""
    counted = [view.sure if view.count else 0 for view in table.views]
    number = close_up.views[0].sure
    return {0: counted.index(number)} if len(counted) > 1 and number in counted else {}


def _pairs(photo: Photo, other: Photo, *, is_copy: bool) -> dict[int, int]:
    """Map the place of each card that the other photo shows too to its place there."""
    ours, theirs = photo.views, other.views
    if len(ours) == len(theirs) == 1 and not is_copy and ours[0].number != (theirs[0].number or 0):
        return {}  # Cards of one design, laid one by one on the same spot, look alike.
    by_scene = same_cards(_scene(photo), _scene(other))
    pairs = dict(by_scene)
    free: dict[int | None, list[int]] = defaultdict(list)  # by number, the counted ones first
    for to in sorted(range(len(theirs)), key=lambda to: not theirs[to].count):
        if theirs[to].number and to not in by_scene.values():
            free[theirs[to].number].append(to)
    for at in sorted(range(len(ours)), key=lambda at: not ours[at].sure):
        if at not in pairs and (alike := free[ours[at].number]):
            pairs[at] = alike.pop(0)
    # A card that is misread, or not read, may be one more that they share.
    unsure = any(not view.sure and at not in pairs for at, view in enumerate(ours))
    numbered = sum(bool(view.number) for view in theirs)
    enough = len(by_scene) > 1 or len(pairs) + (unsure and len(pairs) < numbered) >= RETAKE_CARDS
    clear = (at for at, v in enumerate(ours) if v.sure or v.seen.doubt not in (None, Doubt.UNCLEAR))
    known = len({*pairs, *clear})
    moved = enough and len(pairs) >= RETAKE_SHARE * min(known, numbered)
    stand_ins = {at for at, view in enumerate(ours) if view.seen.verdict is Verdict.STAND_IN}
    found = pairs if is_copy or moved else by_scene
    return {at: to for at, to in found.items() if at not in stand_ins}


def _scene(photo: Photo) -> ScannedPhoto:
    """Return the photo with the user's answers as sure cards."""
    cards = [view.seen for view in photo.views]
    for place, view in enumerate(photo.views):
        if view.count and (view.seen.verdict, view.seen.number) != (Verdict.SURE, view.number):
            cards[place] = replace(view.seen, verdict=Verdict.SURE, number=view.number)
    return replace(photo.info, cards=tuple(cards))
