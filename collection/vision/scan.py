"""Photos in, their cards out."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from statistics import median

import numpy as np

from collection.core.catalog import Catalog
from collection.vision import designs, geometry, looks, pictures, rules
from collection.vision.designs import Sample
from collection.vision.digits import CLEAR
from collection.vision.errors import PhotoError
from collection.vision.finding import CardFinder
from collection.vision.geometry import Frame, Quad, holds
from collection.vision.outlines import find_outlines
from collection.vision.photos import Photo, open_photo
from collection.vision.results import Doubt, Hindrance, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.vision.retakes import fingerprint, is_example, thumbnail
from collection.vision.rules import ENOUGH_CARDS, Card, Rule

# Each photo being read takes about 100 MB.
MOST_AT_ONCE = 4
# So many clear numbers and no outline are a page of figures, which is not worth a mirror.
_A_PAGE_OF_FIGURES = 15
# The longest diagonal of a card, in heights of its number.
_LONGEST_CARD = 30
# The frames round the two ends of one card share at least this much.
_ONE_CARD = 0.3


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes | PhotoError


@dataclass(frozen=True)
class OpenPhoto:
    """A photo with all that can be worked out before the set is known."""

    name: str
    photo: Photo
    outlines: list[Quad]
    fingerprint: bytes
    example: bool
    preview: bytes | None


def read_photos(
    sources: Sequence[Source],
    catalog: Catalog,
    samples: Sequence[bytes] = (),
    *,
    previews: bool,
    on_read: Callable[[], object] = lambda: None,
) -> Iterator[ScannedPhoto]:
    """Yield the photos in order. What one teaches of the set serves all the others.

    Until the set is well known each photo waits for the one before, and after that several are
    read at once: the decoders and OpenCV release the interpreter's lock.
    """
    known: list[Future[list[bytes]]] = [Future() for _ in range(len(sources) + 1)]
    known[0].set_result(list(samples))

    def read(at: int) -> ScannedPhoto:
        try:
            photo = opened(sources[at], preview=previews)
            if _is_well_known(before := known[at].result()):
                known[at + 1].set_result(before)
            result = _read(photo, catalog, before)
            if not known[at + 1].done():
                known[at + 1].set_result(before + [c.sample for c in result.counted if c.sample])
            return result
        finally:
            if not known[at + 1].done():  # After an error, the next photo must not wait for ever.
                known[at + 1].set_result([])

    def read_again(at: int) -> ScannedPhoto:
        first, learnt = photos[at], known[-1].result()
        all_read = first.cards and all(card.is_read for card in first.cards)
        if first.error or all_read or learnt == known[at + 1].result():
            return first
        second = read_photo(sources[at], catalog, learnt, preview=previews)
        return max(first, second, key=lambda photo: sum(card.is_read for card in photo.cards))

    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1))
    try:
        photos = []
        for photo in pool.map(read, range(len(sources))):
            photos.append(photo)
            on_read()
        yield from pool.map(read_again, range(len(sources)))
    finally:
        pool.shutdown(cancel_futures=True)


def _is_well_known(samples: Sequence[bytes]) -> bool:
    return any(design.well_known for design in designs.designs_of(decoded(samples)))


def read_photo(
    source: Source, catalog: Catalog, samples: Sequence[bytes] = (), *, preview: bool = False
) -> ScannedPhoto:
    """Return the cards of one photo. `samples` are those of earlier cards, the oldest first."""
    return _read(opened(source, preview=preview), catalog, samples)


def _read(
    photo: OpenPhoto | ScannedPhoto, catalog: Catalog, samples: Sequence[bytes]
) -> ScannedPhoto:
    if isinstance(photo, ScannedPhoto):
        return photo
    finder = find_either_side(photo, catalog, decoded(samples))
    return report(photo, finder, sightings(finder))


def decoded(samples: Sequence[bytes]) -> list[Sample]:
    return list(designs.decode(tuple(samples)).values())


def samples_of_design(design: str, samples: Sequence[bytes]) -> list[bytes]:
    """Return the samples that teach this design. Forgetting them drops it."""
    return [data for data, each in designs.decode(tuple(samples)).items() if each.design == design]


def opened(source: Source, *, preview: bool) -> OpenPhoto | ScannedPhoto:
    """Return the photo, or the report of why it cannot be opened."""
    if isinstance(source.content, PhotoError):
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=source.content)
    try:
        photo = open_photo(source.content)
    except PhotoError as error:
        # A new error, since the traceback of this one holds on to the pixels.
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=type(error)())
    mark, small = fingerprint(photo.colour), pictures.preview(photo) if preview else None
    return OpenPhoto(source.name, photo, find_outlines(photo), mark, is_example(mark), small)


def find_either_side(photo: OpenPhoto, catalog: Catalog, known: Sequence[Sample]) -> CardFinder:
    """Find the cards in the photo, or in its mirror image if that reads better.

    A 2 passes for a 5 in a mirror, but a whole family does not pass for another.
    """
    known = () if photo.example else known
    finder = CardFinder(photo.photo, photo.outlines, catalog, known)
    backed, _ = _clear_cards(finder.find())
    figures = sum(number.confidence > CLEAR for number in finder.search.numbers)
    whole = any(rules.printed_family(card.reading) for card in finder.cards if card.reading.backed)
    if backed or whole or not (photo.outlines or 0 < figures < _A_PAGE_OF_FIGURES):
        return finder
    far_side = (finder.pyramid.width - 1, 0)
    flipped = [geometry.as_quad(outline * (-1, 1) + far_side) for outline in photo.outlines]
    mirror = CardFinder(photo.photo.mirrored(), flipped, catalog, known)
    if _clear_cards(mirror.find(in_outlines_only=bool(flipped))) > (0, len(finder.cards)):
        mirror.find()
        return mirror
    return finder


def _clear_cards(cards: list[Card]) -> tuple[int, int]:
    """Return how many cards are clear with their family, and how many are clear at all."""
    clear = [card for card in cards if card.rule in (None, Rule.UNLIKE_THE_SET)]
    return sum(card.reading.backed for card in clear), len(clear)


def report(photo: OpenPhoto, finder: CardFinder, cards: Sequence[Sighting]) -> ScannedPhoto:
    mirrored, size = finder.photo is not photo.photo, photo.photo.size
    if photo.example:
        cards = [replace(card, sample=None, colour=None, design=None) for card in cards]
    if mirrored:
        cards = [_mirrored(card, size[0]) for card in cards]
    return ScannedPhoto(
        photo.name,
        PhotoStatus.READ if cards else PhotoStatus.NO_CARDS,
        tuple(cards),
        size,
        example=photo.example,
        fingerprint=photo.fingerprint,
        preview=photo.preview,
        scene=thumbnail(photo.photo.colour),
        mirrored=mirrored,
    )


def _mirrored(card: Sighting, width: int) -> Sighting:
    quad = tuple((width - card.quad[at][0], card.quad[at][1]) for at in (1, 0, 3, 2))
    return replace(card, quad=quad, centre=card.centre and (width - card.centre[0], card.centre[1]))


def sightings(finder: CardFinder) -> list[Sighting]:
    """Return every card of the photo, read or not, row by row."""
    other_ends, maybe_other_ends = _other_ends(finder)
    cards = [card for card in finder.cards if card not in other_ends]
    frames = {card: frame_of(finder, card) for card in cards}
    families = {card: rules.printed_family(card.reading) for card in cards}
    colours = _colours(finder, families)
    seen = [_sighting(finder, card, frames[card], twin=card in maybe_other_ends) for card in cards]
    seen = [
        replace(each, family=families[card], colour=colours.get(card))
        for card, each in zip(cards, seen, strict=True)
    ]
    unread = [outline for outline in finder.outlines if _is_another_card(outline, frames)]
    seen += [
        Sighting(Verdict.UNREADABLE, shown(finder.photo, quad), hindrance=_hindrance(finder, quad))
        for quad in unread
    ]
    return _row_by_row(seen)


def frame_of(finder: CardFinder, card: Card) -> Quad | None:
    """Return the card's corners, if the photo or the other cards of its design show them."""
    find, outline = card.reading.find, finder.outline_of(card.reading.box, card.pose)
    if not card.design.has_edges or (finder.has_another_shape(card.reading) and not find.edged):
        return outline
    peers = [each.reading.find for each in finder.cards if each.design is card.design]
    attested = card.of_the_set and sum(peer.edged and peer.resembles_design for peer in peers) > 1
    return find.frame.quad if find.resembles_design or attested else outline


def shown(photo: Photo, quad: Quad) -> tuple[tuple[int, int], ...]:
    """Return the corners in pixels of the photo as a viewer shows it."""
    corners = (quad * photo.size[0] / photo.grey.shape[1]).clip(0, photo.size)
    return tuple((round(x), round(y)) for x, y in corners.tolist())


def _sighting(finder: CardFinder, card: Card, frame: Quad | None, *, twin: bool) -> Sighting:
    photo, reading, pose = finder.photo, card.reading, card.pose
    first, _, last, _ = (pose.locate(complex(*corner)) for corner in reading.box)
    quad = pose.box(first - 0.7 - 0.7j, last + 0.7 + 0.7j) if frame is None else frame
    centre = pose.centre * photo.size[0] / photo.grey.shape[1]
    seen = Sighting(
        Verdict.STAND_IN, shown(photo, quad), reading.value, centre=(centre.real, centre.imag)
    )
    if reading.is_stand_in:
        return seen
    doubt = Doubt.TWIN if twin else _doubt(card, finder.cards)
    # A card that was read by its place alone would only teach what is known.
    teaches = reading.backed or (doubt is not None and card.of_the_set)
    sample = None
    if teaches and frame is not None and card.design.shows(Frame(frame), pose):
        members = reading.members if reading.backed else ()
        sample = designs.sample_of(photo, frame, card.design.id, reading.value, pose, members)
        sample = replace(
            sample, firm=bool(reading.backed and reading.group and reading.group.compact)
        )
    return replace(
        seen,
        verdict=Verdict.DOUBTFUL if doubt else Verdict.SURE,
        doubt=doubt,
        picture=pictures.cut_out(photo, quad),
        whole=frame is not None,
        close_up=pictures.cut_out(photo, pose.box(-2 - 1j, 2 + 1j), 160) if card.rule else None,
        sample=designs.encode(sample) if sample else None,
        design=card.design.id,
        rule=card.rule,
    )


def _doubt(card: Card, cards: list[Card]) -> Doubt | None:
    if card.rule is Rule.UNLIKE_THE_SET:
        return Doubt.UNLIKE
    # Among cards of a sound design, an odd one is more likely to be covered than new.
    if card.rule is Rule.DESIGN_NOT_EARNED and not any(each.is_final for each in cards):
        return Doubt.NEW_DESIGN
    return Doubt.UNCLEAR if card.rule else None


def _colours(
    finder: CardFinder, families: dict[Card, tuple[int, int, int] | None]
) -> dict[Card, str | None]:
    banners = {
        card: looks.Banner(
            card.design.look,
            looks.card_picture(finder.photo, card.reading.find.frame),
            looks.lightest_ink(finder.pyramid, card.pose),
            family,
        )
        for card, family in families.items()
        if card.design.look and card.reading.find.cells is not None and not card.reading.is_stand_in
    }
    return dict(zip(banners, looks.colour_names(list(banners.values())), strict=True))


def _other_ends(finder: CardFinder) -> tuple[set[Card], set[Card]]:
    """Return the readings that are the other end of a card, and those that may be.

    Merging has dealt with those whose frames are sound.
    """
    lengths = {
        (first, second): abs(first.pose.locate(second.pose.centre))
        for first, second in combinations(finder.cards, 2)
        if _may_be_two_ends(first, second)
    }
    certain, possible = set(), set()
    for (first, second), length in lengths.items():
        ends = [
            {at for at, o in enumerate(finder.outlines) if holds(o, c.pose.centre)}
            for c in (first, second)
        ]
        by_design = (
            sum(geometry.within(length, each, 1.12) for each in lengths.values()) >= ENOUGH_CARDS
        )
        one, other = first.reading.find, second.reading.find
        # A frame that few cards agree on may be only the plate that holds the numbers.
        sound = one.edged and other.edged and len(first.design.numbers) >= ENOUGH_CARDS
        shared = geometry.overlap(one.frame.quad, other.frame.quad)
        two_cards = sound and shared <= _ONE_CARD
        if ends[0] & ends[1] or shared > _ONE_CARD or (by_design and not two_cards):
            certain.add(second)
        elif by_design or not two_cards:
            possible.add(second)
    return certain, possible


def _may_be_two_ends(first: Card, second: Card) -> bool:
    """Return True for one number twice, the second upside down at the far end of a card."""
    one, other = first.reading, second.reading
    if one.value != other.value or not one.pose.turned().parallel(other.pose):
        return False
    if not (one.members or other.members):  # Each was read from a whole card's look and edges.
        return False
    offset = one.pose.locate(other.pose.centre)
    return offset.imag > 0 and abs(offset) < _LONGEST_CARD


def _is_another_card(outline: Quad, frames: dict[Card, Quad | None]) -> bool:
    """Return True if an outline is neither a card that was read, a panel on one, nor a block."""
    middle, whole = outline.mean(axis=0), [quad for quad in frames.values() if quad is not None]
    nearby = geometry.as_quad(middle + 2 * (outline - middle))
    if any(holds(nearby if quad is None else outline, c.pose.centre) for c, quad in frames.items()):
        return False
    sized = not whole or geometry.within(
        geometry.area(outline), median(map(geometry.area, whole)), 1.8
    )
    return sized and sum(geometry.overlap(outline, quad) for quad in whole) < 0.5


def _hindrance(finder: CardFinder, outline: Quad) -> Hindrance:
    """Return the likeliest reason why the card in this outline was not read."""
    clear = [number.pose for number in finder.search.numbers if number.confidence > CLEAR]
    legible = [p for p in clear if any(holds(each, p.centre) for each in finder.outlines)]
    heights = [pose.height for pose in [card.pose for card in finder.cards] or legible]
    # With no number to go by, the print is taken to be 5 mm high on a card of 88 mm.
    digit_pixels = np.percentile(heights or [max(geometry.size(outline)) * 5 / 88], 75)
    fault = pictures.photo_fault(finder.pyramid, outline, float(digit_pixels))
    if any(card.is_final for card in finder.cards):
        return fault or Hindrance.HIDDEN
    # Neither is the cause where numbers can be read, and a white card passes for glare.
    harmless = fault in (Hindrance.GLARE, Hindrance.BLUR) and legible
    return Hindrance.UNKNOWN_DESIGN if harmless or not fault else fault


def _row_by_row(cards: list[Sighting]) -> list[Sighting]:
    rows: list[list[Sighting]] = []
    for card in sorted(cards, key=lambda card: card.middle[1]):
        if not rows or card.middle[1] > max(y for _, y in rows[-1][0].quad):
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card.middle[0])]
