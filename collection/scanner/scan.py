"""A photo of the table in, its cards out."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from collection.cards.catalog import Catalog
from collection.cards.scan.errors import PhotoError
from collection.cards.scan.sightings import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.scanner.layout.reading import read_cards
from collection.scanner.outlines import quads
from collection.scanner.outlines.finding import find_outlines
from collection.scanner.outlines.hindrances import hindrance
from collection.scanner.outlines.placing import Placed, around, place
from collection.scanner.outlines.stand_in import is_stand_in
from collection.scanner.outlines.twins import without_twins
from collection.scanner.photo import pictures
from collection.scanner.photo.fingerprint import fingerprint, is_example
from collection.scanner.photo.opening import Photo, open_photo

# Each photo being read takes about 100 MB.
MOST_AT_ONCE = 4


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes | PhotoError


def read_photos(
    sources: Sequence[Source], catalog: Catalog, *, previews: bool
) -> Iterator[ScannedPhoto]:
    """In order, several at a time: the decoders and OpenCV let go of the interpreter."""
    pool = ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1))
    try:
        yield from pool.map(lambda source: read_photo(source, catalog, preview=previews), sources)
    finally:
        pool.shutdown(cancel_futures=True)


def read_photo(source: Source, catalog: Catalog, *, preview: bool = False) -> ScannedPhoto:
    if isinstance(source.content, PhotoError):
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=source.content)
    try:
        photo = open_photo(source.content)
    except PhotoError as error:
        # A new error, since the traceback of this one holds on to the pixels.
        return ScannedPhoto(source.name, PhotoStatus.FAILED, error=type(error)())
    zoom = photo.grey.shape[1] / photo.colour.shape[1]
    outlines = [quads.as_quad(outline * zoom) for outline in find_outlines(photo.colour)]
    readings, twins = without_twins(read_cards(photo.grey, catalog.is_family), outlines)
    placed = place(readings, outlines)
    mark = fingerprint(photo.colour)
    return ScannedPhoto(
        source.name,
        PhotoStatus.READ if placed else PhotoStatus.NO_CARDS,
        tuple(_sighting(photo, card, twin=card.reading in twins) for card in placed),
        photo.size,
        example=is_example(mark),
        fingerprint=mark,
        preview=pictures.preview(photo) if preview else None,
    )


def _sighting(photo: Photo, card: Placed, *, twin: bool) -> Sighting:
    reading = card.reading
    zoom = photo.size[0] / photo.grey.shape[1]
    shown = (card.quad * zoom).clip(0, photo.size)
    quad = tuple((round(x), round(y)) for x, y in shown.tolist())
    if reading is None:
        return Sighting(Verdict.UNREADABLE, quad, hindrance=hindrance(photo.grey, card.quad))
    centre = (reading.centre[0] * zoom, reading.centre[1] * zoom)
    if is_stand_in(photo.grey, reading.centre, reading.height):
        return Sighting(Verdict.STAND_IN, quad, reading.number, reading.family, centre)
    doubt = Doubt.TWIN if twin else None if reading.sure else Doubt.UNCLEAR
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
    )
