"""A photo of the table in, its cards out."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from collection.core.catalog import Catalog
from collection.vision.cards import PhotoReader
from collection.vision.errors import PhotoError
from collection.vision.layout.reading import Reading
from collection.vision.learning.banners import banner_colours
from collection.vision.learning.samples import decode, encode
from collection.vision.outlines import quads
from collection.vision.outlines.hindrances import hindrance
from collection.vision.outlines.placing import Placed, around, place
from collection.vision.outlines.stand_in import is_stand_in
from collection.vision.outlines.twins import without_twins
from collection.vision.photo import pictures
from collection.vision.photo.opening import Photo, open_photo
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.vision.retakes import describe, fingerprint, is_example

# Each photo being read takes about 100 MB.
MOST_AT_ONCE = 4


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes | PhotoError


def read_photos(
    sources: Sequence[Source],
    catalog: Catalog,
    samples: Sequence[bytes] = (),
    *,
    previews: bool,
    on_read: Callable[[], object] = lambda: None,
) -> Iterator[ScannedPhoto]:
    """In order, several at a time: the decoders and OpenCV let go of the interpreter."""
    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1))
    try:
        for photo in pool.map(lambda s: read_photo(s, catalog, samples, preview=previews), sources):
            on_read()
            yield photo
    finally:
        pool.shutdown(cancel_futures=True)


def read_photo(
    source: Source, catalog: Catalog, samples: Sequence[bytes] = (), *, preview: bool = False
) -> ScannedPhoto:
    """The cards of one photo. `samples` are those that earlier sightings gave, oldest first."""
    photo = opened(source)
    if isinstance(photo, ScannedPhoto):
        return photo
    reader, readings, mirrored = read_either_side(photo, catalog, samples)
    readings, twins = without_twins(readings, reader.outlines)
    cards = sightings(reader, place(readings, reader.outlines), twins)
    return scanned(source, photo, cards, mirrored=mirrored, preview=preview)


def samples_of_design(design: str, samples: Sequence[bytes]) -> list[bytes]:
    """Return the samples that teach this design. Forgetting them drops it."""
    return [sample for sample in samples if f'"design": "{design}"'.encode() in sample]


def opened(source: Source) -> Photo | ScannedPhoto:
    """The photo, or the report of why it cannot be opened."""
    if isinstance(source.content, PhotoError):
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=source.content)
    try:
        return open_photo(source.content)
    except PhotoError as error:
        # A new error, since the traceback of this one holds on to the pixels.
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=type(error)())


def read_either_side(
    photo: Photo, catalog: Catalog, samples: Sequence[bytes]
) -> tuple[PhotoReader, list[Reading], bool]:
    """The photo's reader and its cards, and whether they were read in a mirror."""
    known = [sample for sample in map(decode, samples) if sample]
    reader = PhotoReader(photo, catalog, known)
    readings = reader.read()
    if any(reading.sure and reading.family for reading in readings) or not reader.may_show_cards:
        return reader, readings, False
    outlines = [quads.mirrored(outline, photo.grey.shape[1]) for outline in reader.outlines]
    mirror = PhotoReader(photo.mirrored(), catalog, known, outlines)
    in_mirror = mirror.read(briefly=bool(reader.outlines))
    if _is_better(in_mirror, readings):
        return mirror, mirror.read(), True
    return reader, readings, False


def _is_better(in_mirror: list[Reading], direct: list[Reading]) -> bool:
    """Whether the mirror image reads better. A 2 passes for a 5 there, but no family does."""
    sure = [reading for reading in in_mirror if reading.sure]
    backed = sum(each.backed for each in sure) - sum(e.backed and e.sure for e in direct)
    return backed > 0 or (backed == 0 and len(sure) > len(direct))


def scanned(
    source: Source, photo: Photo, cards: list[Sighting], *, mirrored: bool, preview: bool
) -> ScannedPhoto:
    mark = fingerprint(photo.colour)
    if example := is_example(mark):
        cards = [replace(card, sample=None, colour=None) for card in cards]
    if mirrored:
        cards = [_in_a_mirror(card, photo.size[0]) for card in cards]
    return ScannedPhoto(
        source.name,
        PhotoStatus.READ if cards else PhotoStatus.NO_CARDS,
        tuple(cards),
        photo.size,
        example=example,
        fingerprint=mark,
        preview=pictures.preview(photo) if preview else None,
        scene=describe(photo.colour, photo.size, tuple(cards)),
        mirrored=mirrored,
    )


def sightings(
    reader: PhotoReader, cards: list[Placed], twins: Collection[Reading] = ()
) -> list[Sighting]:
    readings = [card.reading for card in cards if card.reading]
    colours = banner_colours(reader.photo, reader.pyramid, reader.lessons.designs, readings)
    return [
        _sighting(
            reader, card, colours.get(card.reading) if card.reading else None, card.reading in twins
        )
        for card in cards
    ]


def _sighting(reader: PhotoReader, card: Placed, colour: str | None, twin: bool) -> Sighting:
    photo, reading = reader.photo, card.reading
    zoom = photo.size[0] / photo.grey.shape[1]
    shown = (card.quad * zoom).clip(0, photo.size)
    quad = tuple((round(x), round(y)) for x, y in shown.tolist())
    if reading is None:
        return Sighting(Verdict.UNREADABLE, quad, hindrance=hindrance(photo.grey, card.quad))
    centre = (reading.centre[0] * zoom, reading.centre[1] * zoom)
    if is_stand_in(photo.grey, reading.centre, reading.height):
        return Sighting(Verdict.STAND_IN, quad, reading.number, reading.family, centre)
    doubt = Doubt.TWIN if twin else None if reading.sure else Doubt.UNCLEAR
    # A card that was read by its place alone would only teach what is known.
    sample = reader.lessons.sample_of(reading) if reading.family or not reading.sure else None
    return Sighting(
        Verdict.DOUBTFUL if doubt else Verdict.SURE,
        quad,
        reading.number,
        reading.family,
        centre,
        doubt=doubt,
        picture=pictures.cut_out(photo, card.quad),
        whole=card.whole,
        close_up=None if reading.sure else pictures.cut_out(photo, around(reading, 2, 1), 160),
        colour=colour,
        sample=encode(sample) if sample else None,
    )


def _in_a_mirror(card: Sighting, width: int) -> Sighting:
    quad = tuple((width - card.quad[at][0], card.quad[at][1]) for at in (1, 0, 3, 2))
    return replace(card, quad=quad, centre=card.centre and (width - card.centre[0], card.centre[1]))
