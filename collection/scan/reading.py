"""Handing photos to the scanner, with what is known of the set. Nothing here changes the data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from collection.album import pictures as memory
from collection.core.cards import check_card
from collection.core.catalog import Catalog
from collection.scan.families import mark_contradictions
from collection.scan.recording import Arrival
from collection.scan.shots import Share
from collection.store.database import Store
from collection.vision.learning.design import WELL_KNOWN
from collection.vision.photo.folders import find_photos
from collection.vision.photo.pictures import colour_rows
from collection.vision.results import ScannedPhoto, Taught, Teaching, Verdict
from collection.vision.retakes import example_photos
from collection.vision.scan import Source, read_photo, read_photos
from collection.vision.teaching import teach


def photos_at(paths: Iterable[Path]) -> list[Source]:
    return [Source(str(path), error or path) for path, error in find_photos(paths).items()]


def examples() -> list[Source]:
    return [Source(path.name, path) for path in example_photos()]


def thumbnail(jpeg: bytes, width: int) -> list[list[list[int]]]:
    """The picture as rows of colours, for a face that cannot show a JPEG."""
    return colour_rows(jpeg, width)


def read_all(
    store: Store, sources: Sequence[Source], after_each: Callable[[], object] = lambda: None
) -> list[Arrival]:
    """Read photos that come together. What one teaches of a new set serves the others."""
    catalog, samples = _knowledge(store)
    photos = []
    for photo in read_photos(sources, catalog, samples, previews=True):
        photos.append(photo)
        after_each()
    photos = mark_contradictions(photos, catalog)
    if len(samples) < WELL_KNOWN:
        photos = _read_together(sources, photos, catalog, samples)
    return [Arrival(photo, _file(source)) for photo, source in zip(photos, sources, strict=True)]


def read_frame(store: Store, frame: bytes) -> ScannedPhoto:
    catalog, samples = _knowledge(store)
    photo = read_photo(Source("webcam", frame), catalog, samples)
    return mark_contradictions([photo], catalog)[0]


def read_named(
    store: Store, source: Source, number: int, card: Share | None = None, place: Share | None = None
) -> Teaching:
    """The photo with that one card. `card` points at the card, and `place` at its own number."""
    catalog, samples = _knowledge(store)
    lesson = teach(
        source, check_card(number), catalog, samples, card=card, place=place, preview=True
    )
    if not lesson.photo.cards:
        return lesson
    (seen,) = lesson.photo.cards
    if seen.family and catalog.overlapping(seen.family):
        seen = replace(seen, family=None)
    if lesson.result is not Taught.LEARNT:
        seen = replace(seen, sample=None)
    if lesson.result not in (Taught.LEARNT, Taught.NO_OUTLINE):
        seen = replace(seen, family=None, colour=None)
    if lesson.result is Taught.NOT_OF_THE_SET and not lesson.photo.example:
        seen = replace(seen, verdict=Verdict.STAND_IN)
    return replace(lesson, photo=replace(lesson.photo, cards=(seen,)))


def _knowledge(store: Store) -> tuple[Catalog, list[bytes]]:
    with store.reading() as transaction:
        return transaction.catalog(), list(memory.samples(transaction).values())


def _file(source: Source) -> Path | None:
    return source.content if isinstance(source.content, Path) else None


def _read_together(
    sources: Sequence[Source], photos: list[ScannedPhoto], catalog: Catalog, known: list[bytes]
) -> list[ScannedPhoto]:
    """The photos, those with unread cards read again with what the others have taught."""

    def read(photo: ScannedPhoto) -> int:
        return sum(card.is_read for card in photo.cards)

    taught = {
        c.number: (at, c.sample) for at, p in enumerate(photos) for c in p.counted if c.sample
    }
    teachers = {at for at, _sample in taught.values()}
    again = [at for at, p in enumerate(photos) if read(p) < len(p.cards) and teachers - {at}]
    samples = [*known, *(sample for _at, sample in taught.values())]
    second = read_photos([sources[at] for at in again], catalog, samples, previews=True)
    better = {
        at: new for at, new in zip(again, second, strict=True) if read(new) > read(photos[at])
    }
    return mark_contradictions([better.get(at, old) for at, old in enumerate(photos)], catalog)
