"""Handing photos to the scanner: files, uploads, named cards and webcam frames."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image

from collection.album.albums import add_cards
from collection.core.cards import Holdings, check_card
from collection.core.changes import Outcome, OwnerRef
from collection.core.errors import FamillesError
from collection.scan import storage
from collection.scan.families import mark_contradictions
from collection.scan.identity import add_photo, give_number, merge_reading
from collection.scan.recording import Report, album_of_photo, known_samples, open_review, record
from collection.scan.review import (
    THIS_CHANGE,
    Choice,
    Counted,
    NoSuchQuestion,
    Photo,
    Review,
    View,
)
from collection.store.database import Store, UnusableFolder
from collection.vision.errors import PhotoError, PhotoLost, PhotoOutOfMemory
from collection.vision.photos import find_photos, open_photo
from collection.vision.pictures import preview
from collection.vision.results import (
    Doubt,
    PhotoStatus,
    ScannedPhoto,
    Sighting,
    Taught,
    Teaching,
    Verdict,
)
from collection.vision.scan import Source, read_photos
from collection.vision.teaching import teach

Share = tuple[float, float]  # a point, in shares of a photo's width and height
# A photo that has brought the program down this often is not tried again at the next start.
MOST_TRIES = 3
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def photos_at(paths: Iterable[Path]) -> list[Source]:
    return [Source(str(path), error or path) for path, error in find_photos(paths).items()]


def read_all(
    store: Store,
    review: Review,
    sources: Sequence[Source],
    *,
    previews: bool = True,
    on_read: Callable[[], object] = lambda: None,
) -> list[ScannedPhoto]:
    """Read photos that come together, with what the store and the review know of the set."""
    catalog, samples = review.catalog, _samples(store, review)
    photos = list(read_photos(sources, catalog, samples, previews=previews, on_read=on_read))
    if samples or any(card.sample for photo in photos for card in photo.counted):
        photos = [_unlike_the_set(photo) if photo.example else photo for photo in photos]
    return mark_contradictions(photos, catalog)


def _unlike_the_set(example: ScannedPhoto) -> ScannedPhoto:
    """Put an example's invented cards in doubt. The scanner compares them with no design."""
    cards = (
        replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.UNLIKE) if card.is_read else card
        for card in example.cards
    )
    return replace(example, cards=tuple(cards))


def _samples(store: Store, review: Review) -> list[bytes]:
    with store.reading() as transaction:
        stored = known_samples(transaction, review)
    pending = (each.card.sample for each in (*review.counted, *review.taught))
    return [*stored, *filter(None, pending)]


def add_files(
    review: Review, sources: Sequence[Source], read: Sequence[ScannedPhoto], *, again: bool = False
) -> None:
    """Put photos that were just read in the review, and count their sure cards."""
    for source, scanned in zip(sources, read, strict=True):
        photo = Photo.of(scanned, _file(source))
        add_photo(review, photo, again=again)
        review.count_sure(photo)


def _file(source: Source) -> Path | None:
    return source.content if isinstance(source.content, Path) else None


def keep_only_questions(review: Review, *, prepare: bool) -> None:
    """Put away the new photos that leave nothing open, and `prepare` the others to be kept."""
    for photo in review.new:
        questions = review.questions(photo)
        photo.shown = bool(questions or questions.unread)
        if not (prepare and photo.shown and photo.file):
            continue
        # A file that is gone by now is not shown or read again, and its cards still count.
        with suppress(OSError, PhotoError):
            if not photo.info.preview:
                photo.info = replace(photo.info, preview=preview(open_photo(photo.file)))
            if photo.may_hold_more:
                photo.original = without_metadata(photo.file.read_bytes())


def add_named_file(
    store: Store, review: Review, source: Source, number: int, again: bool = False
) -> Teaching:
    """Add a photo of one card whose number the user gives, and learn the set from it."""
    check_card(number)
    lesson = _teach(store, review, source, number)
    if lesson.result in (Taught.LEARNT, Taught.OTHER_NUMBER) and _samples(store, review):
        (as_read,) = read_all(store, review, [source], previews=False)
        for card in as_read.cards:
            if card.covers(lesson.photo.cards[0]) and _contradicts(number, card, lesson):
                # The number may be a slip: it must teach a design to stand in this one's place.
                without = replace(review, dropped=review.dropped | {card.design or "": THIS_CHANGE})
                if (other := _teach(store, without, source, number)).result is Taught.LEARNT:
                    review.drop_design(card.design or "")
                    lesson = other
    photo = Photo.of(lesson.photo, _file(source))
    add_photo(review, photo, again=again, named=True)
    for view in (view for view in photo.views if view.sure):
        named = Counted(photo, 0, view.seen, named=True)
        if photo.info.status is PhotoStatus.READ and not review.counted_by(view):
            review.count(named)
        else:
            review.taught.append(named)
    return lesson


def name_card(
    store: Store,
    review: Review,
    photo: Photo,
    place: int,
    number: int,
    *,
    adds: bool = True,
    tapped: int | None = None,
    may_ask: bool = True,
) -> Teaching | None:
    """Count a card as the number that the user gives, and learn its design if that is needed.

    What it teaches is used at once on its own photo, and on those of the same command. Where the
    number is twice on the card and `may_ask`, nothing is counted until one is `tapped`. Unless
    it `adds`, the card stands for a copy that was typed.
    """
    questions, source = review.questions(photo), _source(store, photo)
    check_card(number)
    if not photo.views and source and place == 0:
        whole = ((0, 0), (photo.info.size[0], 0), photo.info.size, (0, photo.info.size[1]))
        photo.views.append(View(Sighting(Verdict.UNREADABLE, whole)))
        photo.info = replace(photo.info, status=PhotoStatus.READ)
    elif place not in questions.unsettled:
        raise NoSuchQuestion
    seen = photo.views[place].seen
    contradicted = _contradicts(number, seen)
    is_news = questions.needs_lesson and seen.number != number
    if not source or not (contradicted or is_news or seen.doubt is Doubt.NEW_DESIGN):
        if contradicted:
            review.drop_design(seen.design or "")
        give_number(review, photo, place, number, adds=adds)
        return None
    (width, height), choice, point = photo.info.size, questions.choice, None
    if tapped is not None and choice and choice[:2] == (place, number):
        point = dict(enumerate(choice.points)).get(tapped)
    middle = seen.middle[0] / width, seen.middle[1] / height
    lesson = _teach(store, review, source, number, middle, point)
    if lesson.photo.error:
        raise lesson.photo.error
    if _contradicts(number, seen, lesson):
        review.drop_design(seen.design or "")
        if seen.doubt is not Doubt.NEW_DESIGN:  # The design was known, and misled this lesson too.
            lesson = _teach(store, review, source, number, middle, point)
    if lesson.photo.cards[0].verdict is Verdict.STAND_IN:
        review.skip(photo, [place])
    elif lesson.places and may_ask:
        photo.choice = Choice(place, number, lesson.places)
    else:
        give_number(review, photo, place, number, lesson.photo.cards[0], adds=adds)
        if lesson.result is Taught.LEARNT:
            _read_the_rest(store, review, dict.fromkeys([photo, *review.new]))
    return lesson


def _contradicts(number: int, card: Sighting, lesson: Teaching | None = None) -> bool:
    """Return True if the user's number shows that the card's design reads the wrong place.

    It does not if the lesson has found that number in the design's own place after all.
    """
    misread = (
        lesson and lesson.result is Taught.LEARNT and lesson.photo.cards[0].design == card.design
    )
    return card.design_contradicted_by(number) and not misread


def _read_the_rest(store: Store, review: Review, photos: Iterable[Photo]) -> None:
    """Read these photos again with what was just learnt, and count the cards that it brings."""
    unfinished = (p for p in photos if p.may_hold_more and (len(p.views) > 1 or not p.counted))
    waiting = {photo: source for photo in unfinished if (source := _source(store, photo))}
    read = read_all(store, review, list(waiting.values()), previews=False)
    for photo, reading in zip(waiting, read, strict=True):
        merge_reading(review, photo, reading, THIS_CHANGE)
        review.count_sure(photo)


def _source(store: Store, photo: Photo) -> Source | None:
    path = photo.file or storage.waiting_file(store, photo.key)
    return Source(photo.name, path) if path.exists() else None


def _teach(
    store: Store,
    review: Review,
    source: Source,
    number: int,
    card: Share | None = None,
    place: Share | None = None,
) -> Teaching:
    """Return the photo with the named card alone, and only what can be trusted of that card."""
    catalog, samples = review.catalog, _samples(store, review)
    lesson = teach(source, number, catalog, samples, card=card, place=place, preview=card is None)
    if not lesson.photo.cards:
        return lesson
    seen = lesson.photo.cards[0]
    if seen.family and catalog.overlapping(seen.family):
        seen = replace(seen, family=None)
    if lesson.result is not Taught.LEARNT:
        seen = replace(seen, sample=None)
    if lesson.result not in (Taught.LEARNT, Taught.NO_OUTLINE):
        seen = replace(seen, family=None, colour=None)
    if lesson.result is Taught.NOT_OF_THE_SET and not lesson.photo.example:
        seen = replace(seen, verdict=Verdict.STAND_IN)
    return replace(lesson, photo=replace(lesson.photo, cards=(seen,)))


def receive(store: Store, whose: OwnerRef, name: str, data: bytes, sorting: str = "") -> str:
    """Keep an uploaded photo until `read_due` reads it, and return its key.

    `sorting` names the sorting that it belongs to, and ends the album's other sortings.
    """
    photo = Photo(ScannedPhoto(name, PhotoStatus.ARRIVED), [], due=1)
    try:
        photo.original = without_metadata(data)
    except PhotoError as error:
        photo = Photo(ScannedPhoto(name, PhotoStatus.FAILED, error=error), [])
    with store.writing() as transaction:
        owner = transaction.owner(whose)
        if sorting:
            storage.end_other_sortings(transaction, owner, sorting)
        storage.save_photos(transaction, [photo], owner, sorting=sorting or None)
        try:
            if photo.original:
                storage.write_waiting_file(store, photo.key, photo.original)
        except OSError as error:
            raise UnusableFolder(store.path.parent, error) from error
    return photo.key


def read_due(store: Store, key: str) -> None:
    """Read a photo that is due. A new one's sure cards are added; an old one's are only offered."""
    with store.writing() as transaction:
        if not (row := storage.find_row(transaction, key)) or not row.due:
            return
        row.due = tries = row.due + 1
        sorting, lesson = bool(row.sorting), storage.last_lesson(transaction)
    try:
        album = album_of_photo(store, key)
    except FamillesError:  # It was put away, or its album deleted.
        album = None
    review = open_review(store, album, sorting=sorting)
    if album and (photo := review.photos.get(key)):
        source = _source(store, photo) or Source(photo.name, PhotoLost())
        if tries > MOST_TRIES + 1:
            source = Source(photo.name, PhotoOutOfMemory())
        first = photo.info.status is PhotoStatus.ARRIVED
        (reading,) = read_all(store, review, [source], previews=first)

        def take_in(review: Review) -> None:
            stored = review.photos.get(key)
            if stored and stored.info.status is PhotoStatus.ARRIVED:
                new = replace(Photo.of(reading), key=key, at=stored.at, due=stored.due)
                add_photo(review, new)
                if not sorting:
                    review.count_sure(new)
            elif stored and not first:
                merge_reading(review, stored, reading, lesson)

        record(store, album, take_in, sorting=sorting)
    with store.writing() as transaction:
        storage.finish_reading(transaction, key)


def without_metadata(data: bytes) -> bytes:
    """Return the photo as a JPEG that says nothing of where, when or by what it was taken."""
    if not data.startswith(b"\xff\xd8\xff"):
        photo, jpeg = open_photo(data), BytesIO()
        grey, colour = Image.fromarray(photo.grey), Image.fromarray(photo.colour)
        _luma, *chroma = colour.convert("YCbCr").resize(grey.size).split()
        Image.merge("YCbCr", [grey, *chroma]).save(jpeg, "JPEG", quality=95)
        return jpeg.getvalue()
    # Encoding a JPEG again would be slow and would blur it, so its segments are filtered instead.
    kept, at = [data[:2]], 2
    while (marker := _JPEG_MARKER.search(data, at)) and marker[0] != b"\xff\xd9":
        start = marker.start()
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        kept += [data[at:start], _anonymous(data[start:end])]
        at = end
    # What follows the picture's end may be a second picture or a video, with a location too.
    return b"".join([*kept, data[at : marker.end() if marker else None]])


def _anonymous(segment: bytes) -> bytes:
    """Return what a viewer needs of a JPEG's segment: the picture, its colours and its way up."""
    kind, content = segment[1], segment[4:]
    if content.startswith(b"Exif\0\0"):
        exif, upright = Image.Exif(), Image.Exif()
        with suppress(Exception):  # Damaged notes raise all kinds of errors, and spoil no picture.
            exif.load(content)
            upright[ExifTags.Base.Orientation] = int(exif[ExifTags.Base.Orientation])
            content = upright.tobytes()
            return segment[:2] + (len(content) + 2).to_bytes(2) + content
    is_note = 0xE0 <= kind <= 0xEF or kind == 0xFE
    return b"" if is_note and not content.startswith((b"JFIF", b"ICC_PROF", b"Adobe")) else segment


@dataclass(frozen=True)
class Frame:
    """What one webcam frame showed and did."""

    scanned: ScannedPhoto
    report: Report | None = None
    seen_again: list[int] = field(default_factory=list)  # to offer as doubles
    unsure: list[int] = field(default_factory=list)  # to offer too
    unknown_design: bool = False


class Webcam:
    """Counts a number once in a sitting, when it is read for sure in two frames running."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: set[tuple[str, int | None, Verdict]] = set()
        # By number: the key and the frame of a doubtful card that is on offer.
        self._unsure: dict[int | None, tuple[str, ScannedPhoto] | None] = {}

    def look(self, whose: OwnerRef, sitting: str, jpeg: bytes) -> Frame:
        review = open_review(self._store, whose)
        (frame,) = read_all(self._store, review, [Source("webcam", jpeg)], previews=False)
        if frame.error:
            raise frame.error
        steady = [
            card for card in frame.cards if (sitting, card.number, card.verdict) in self._last
        ]
        self._last = {(sitting, card.number, card.verdict) for card in frame.cards}
        # Each card is stored as a photo of its own, so a sitting outlives a reload or a restart.
        prefix = f"{sitting}-{review.owner.id}"
        guesses = [card for card in steady if card.doubt is Doubt.NEW_DESIGN]
        # Of two readings of one number, the sure one comes last, and stays.
        read = [c for kind in (Verdict.DOUBTFUL, Verdict.SURE) for c in steady if c.verdict is kind]
        cards = {f"{prefix}-{card.number}": card for card in read if card not in guesses}
        with self._store.reading() as transaction:
            counted = [key for key in cards if storage.find_row(transaction, key)]
        new = [key for key, card in cards.items() if card.is_read and key not in counted]
        unsure = cards.keys() - {*counted, *new}
        alone = {
            key: replace(frame, cards=(card,), fingerprint=b"", scene=b"")
            for key, card in cards.items()
        }
        for key, card in cards.items():
            self._unsure[card.number] = (key, alone[key]) if key in unsure else None

        def count(review: Review) -> None:
            for key in new:
                _count_webcam_card(review, key, alone[key])

        return Frame(
            frame,
            record(self._store, whose, count) if new else None,
            sorted(cards[key].number or 0 for key in counted),
            sorted(cards[key].number or 0 for key in unsure),
            unknown_design=bool(guesses),
        )

    def add(self, whose: OwnerRef, number: int) -> Outcome:
        """Add an offered card. A doubtful one now counts for its sitting, as a sure one does."""
        if offer := self._unsure.pop(number, None):
            with self._store.reading() as transaction:
                counted = storage.find_row(transaction, offer[0])
            if not counted:
                report = record(self._store, whose, lambda now: _count_webcam_card(now, *offer))
                if report.outcome:
                    return report.outcome
        return add_cards(self._store, whose, Holdings([number]))


def _count_webcam_card(review: Review, key: str, alone: ScannedPhoto) -> None:
    add_photo(review, photo := replace(Photo.of(alone), key=key), again=True)
    (card,) = alone.cards
    if card.is_read:
        review.count_sure(photo)
    else:
        give_number(review, photo, 0, card.number or 0)
    photo.shown = bool(review.questions(photo))
