"""Which cards of different photos are one and the same, as far as their numbers allow."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from collection.scan.shots import Link, Shot

Spot = tuple[str, int]  # a photo's key, and a place in it
# Two unrelated photos of 24 cards share about 6 numbers, so a retake shares most of the smaller.
RETAKE_SHARE = 0.75


def spot_groups(shots: Mapping[str, Shot]) -> dict[Spot, set[Spot]]:
    """For a card that is in several photos, all of its spots."""
    groups: dict[Spot, set[Spot]] = {}
    for shot in shots.values():
        for link in _standing(shot, shots):
            ends = [(shot.key, link.place), (link.other, link.other_place)]
            group = {spot for end in ends for spot in groups.get(end, [end])}
            if not _joins_copies({key for key, _place in group}, shots):
                groups |= dict.fromkeys(group, group)
    return groups


def shares_most(shot: Shot, other: Shot, places: Collection[int]) -> bool:
    """Whether these places of a photo, which the other shows too, are most of the smaller one."""
    return len(places) >= RETAKE_SHARE * min(len({*shot.sure, *places}), len(other.numbers))


def link_to_its_count(shots: Mapping[str, Shot], spot: Spot, number: int) -> Shot | None:
    """Link a card that the user has just numbered to the shot of its table that has counted it."""
    (key, place), groups = spot, spot_groups(shots)
    shot, order = shots[key], list(shots)
    for other in shots.values():
        shared = {
            at: to
            for at in range(len(shot.photo.cards))
            for there, to in groups.get((key, at), ())
            if there == other.key != key
        }
        free = [to for to, n in other.counts.items() if n == number and to not in shared.values()]
        if not free:
            continue
        # The later photo holds the link, so that it goes if its cards turn out to be other copies.
        later, link = (
            (shot, Link(place, other.key, free[0]))
            if order.index(key) > order.index(other.key)
            else (other, Link(free[0], key, place))
        )
        same_table = link in later.links if _are_lone(shot, other) else len(shared) > 1
        if same_table and not later.apart and shares_most(shot, other, {*shared, place}):
            later.links.append(link._replace(told=True))
            return other
    return None


def _standing(shot: Shot, shots: Mapping[str, Shot]) -> Iterator[Link]:
    """Its links, less those that were made between unread cards and that their numbers belie."""
    by_photo: dict[str, list[Link]] = defaultdict(list)
    for link in () if shot.apart else shot.links:
        by_photo[link.other].append(link)
    for key, links in by_photo.items():
        if not (other := shots.get(key)):
            continue
        ours, theirs = shot.sure, other.sure
        read = [link for link in links if link.place in ours and link.other_place in theirs]
        belied = [link for link in read if ours[link.place] != theirs[link.other_place]]
        if _are_lone(shot, other):
            # Cards of one design, laid one by one on the same spot, look alike.
            alike = bool(shot.numbers) and shot.numbers == other.numbers
        else:
            alike = not belied or len(read) - len(belied) > 2 * len(belied)
        yield from (link for link in links if (alike or link.told) and link not in belied)


def _joins_copies(keys: set[str], shots: Mapping[str, Shot]) -> bool:
    """Whether two of these photos show other copies, by the user's word. A third resembles both."""
    apart = (shots[key] for key in keys if shots[key].apart)
    return any(link.other in keys for shot in apart for link in shot.links)


def _are_lone(shot: Shot, other: Shot) -> bool:
    return len(shot.photo.cards) == len(other.photo.cards) == 1
