"""Scanning: read photos, let the user settle what is in doubt, then record one change."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from collection.actions.scan.families import Lesson, learn, mark_contradictions, witnesses
from collection.actions.scan.repeats import as_known, mark_repeats, mark_same
from collection.actions.scan.review import Scan
from collection.cards.catalog import Triple
from collection.cards.change import Kind, Outcome, Whose
from collection.cards.holdings import Holdings
from collection.cards.scan.errors import IncompleteRecount
from collection.cards.scan.sightings import PhotoStatus, ScannedPhoto, ScanReport, Sighting, Verdict
from collection.scanner.photo.fingerprint import example_photos
from collection.scanner.photo.folders import find_photos
from collection.scanner.photo.pictures import colour_rows
from collection.scanner.scan import Source, read_photo, read_photos
from collection.store import photos as memory
from collection.store.database import Store
from collection.store.editor import Editor
from collection.store.reader import Reader

# A card's picture is replaced only by one with this much more detail.
BETTER_PICTURE = 1.25


def photos_at(paths: Iterable[Path]) -> list[Source]:
    return [Source(str(path), error or path) for path, error in find_photos(paths).items()]


def examples() -> list[Source]:
    return [Source(path.name, path) for path in example_photos()]


def uploaded(name: str, data: bytes) -> list[Source]:
    return [Source(name, data)]


def thumbnail(jpeg: bytes, width: int) -> list[list[list[int]]]:
    """The picture as rows of colours, for a face that cannot show a JPEG."""
    return colour_rows(jpeg, width)


def start_scan(
    store: Store,
    owner: Whose,
    sources: Sequence[Source],
    *,
    again: bool = False,
    recount: bool = False,
    previews: bool = False,
    after_each: Callable[[], object] = lambda: None,
) -> Scan:
    """Reads the photos and changes nothing. `previews` keeps what `annotated` draws on."""
    with store.reading() as reader:
        catalog = reader.catalog()
        reader.owner_to_be(owner)  # a name that cannot be used is refused before the wait
    photos = []
    for photo in read_photos(sources, catalog, previews=previews):
        photos.append(photo)
        after_each()
    return review(store, Scan(owner, photos, again, recount))


def review(store: Store, scan: Scan) -> Scan:
    """Raises the doubts that only the catalog and earlier photos can."""
    with store.reading() as reader:
        photos = mark_contradictions(scan.photos, reader.catalog())
        if not scan.again:
            photos = mark_repeats(photos, _known_photos(reader, scan))
    return replace(scan, photos=photos)


def read_frame(store: Store, frame: bytes) -> ScannedPhoto:
    """One picture from a webcam. It is compared with no other, and nothing changes."""
    with store.reading() as reader:
        catalog = reader.catalog()
    photo = replace(read_photo(Source("webcam", frame), catalog), fingerprint=b"")
    return mark_contradictions([photo], catalog)[0]


def scan_of_frame(owner: Whose, frame: ScannedPhoto, cards: Iterable[Sighting]) -> Scan:
    """The cards of a frame that have just come into view, ready for `record_scan`."""
    return Scan(owner, [replace(frame, cards=tuple(cards))], again=True)


def unproven_families(store: Store, scan: Scan) -> tuple[Triple, ...]:
    """Those to ask about, once the doubtful cards are settled: one yes overturns the assumption."""
    with store.reading() as reader:
        return _lesson(reader, scan).unproven


def rehearse_scan(store: Store, scan: Scan) -> ScanReport:
    """What `record_scan` would do."""
    _check_recount(scan)
    with store.reading() as reader:
        owner, lesson = reader.owner_to_be(scan.owner), _lesson(reader, scan)
        before = reader.holdings(owner)
        outcome = Outcome(owner, before, _after(before, scan), lesson.catalog, not owner.id)
        return _report(reader, scan, lesson, outcome if scan.cards else None, dry_run=True)


def record_scan(store: Store, scan: Scan) -> ScanReport:
    """The cards, the families learnt and the memory of the photos, as one change."""
    _check_recount(scan)
    if not scan.cards:
        return replace(rehearse_scan(store, scan), dry_run=False)
    names = [PurePath(photo.name).name for photo in scan.photos if photo.status is PhotoStatus.READ]
    with store.changing(Kind.SCAN, ", ".join(names)) as editor:
        # Another scan may have recorded one of these photos while this one waited for answers.
        known = [] if scan.again else _known_photos(editor, scan)
        scan = replace(scan, photos=[mark_same(photo, known) for photo in scan.photos])
        lesson = _lesson(editor, scan)
        report = _report(editor, scan, lesson, None, dry_run=False)
        return replace(report, outcome=_store(editor, scan, lesson)) if scan.cards else report


def record_answer(store: Store, scan: Scan, photo: int, card: int, number: int) -> ScanReport:
    """Once the scan is recorded: one more of its cards, as a change of its own."""
    return _record_later(store, scan, photo, lambda draft: draft.answer(photo, card, number))


def record_copies(store: Store, scan: Scan, photo: int) -> ScanReport:
    """Once the scan is recorded: the cards that were held back as a retake."""
    return _record_later(store, scan, photo, lambda draft: draft.count_as_copies(photo))


def _record_later(store: Store, scan: Scan, at: int, settle: Callable[[Scan], None]) -> ScanReport:
    draft = replace(scan, photos=list(scan.photos))  # A refused change leaves the question open.
    settle(draft)
    pairs = zip(scan.photos[at].cards, draft.photos[at].cards, strict=True)
    settled = replace(draft.photos[at], cards=tuple(new for old, new in pairs if new != old))
    report = record_scan(store, Scan(scan.owner, [settled], again=True, vouched=scan.vouched))
    scan.photos = draft.photos
    return report


def _check_recount(scan: Scan) -> None:
    if scan.recount and (not scan.cards or not all(map(_gave_cards, scan.photos))):
        raise IncompleteRecount


def _gave_cards(photo: ScannedPhoto) -> bool:
    repeated = photo.status is PhotoStatus.ALREADY_SCANNED or photo.retaken
    return bool(repeated or photo.counted or photo.having(Verdict.STAND_IN))


def _known_photos(reader: Reader, scan: Scan) -> list[memory.KnownPhoto]:
    owner = reader.find_owner(scan.owner)
    return memory.known_photos(reader, owner) if owner and not scan.recount else []


def _lesson(reader: Reader, scan: Scan) -> Lesson:
    earlier = memory.unproven_families(reader)
    return learn(reader.catalog(), scan.photos, earlier, vouched=scan.vouched)


def _after(before: Holdings, scan: Scan) -> Holdings:
    return scan.cards if scan.recount else before + scan.cards


def _report(
    reader: Reader, scan: Scan, lesson: Lesson, outcome: Outcome | None, *, dry_run: bool
) -> ScanReport:
    photos = tuple(scan.photos)
    return ScanReport(photos, outcome, reader.catalog(), lesson.catalog, lesson.unproven, dry_run)


def _store(editor: Editor, scan: Scan, lesson: Lesson) -> Outcome:
    owner = editor.owner_or_new(scan.owner)
    editor.set_catalog(lesson.catalog)
    for photo in scan.photos:
        if photo.counted:
            unproven = [each for each in witnesses(photo) if each[1] in lesson.unproven]
            known = replace(as_known(photo), name=PurePath(photo.name).name)
            memory.remember_photo(editor, owner, known, unproven, recount=scan.recount)
    _keep_pictures(editor, scan.photos)
    return editor.set_holdings(owner, _after(editor.holdings(owner), scan))


def _keep_pictures(editor: Editor, photos: list[ScannedPhoto]) -> None:
    best = memory.picture_details(editor)
    seen = [
        (_detail(photo, card), card) for photo in photos for card in photo.counted if card.whole
    ]
    for detail, card in sorted(seen, key=lambda pair: -pair[0]):
        if card.number and card.picture and detail > BETTER_PICTURE * best.get(card.number, 0):
            memory.keep_picture(editor, card.number, detail, card.picture)
            best[card.number] = detail


def _detail(photo: ScannedPhoto, card: Sighting) -> int:
    """Any real card's picture beats an example's."""
    return 1 if photo.example else round(max(math.dist(card.quad[1], c) for c in card.quad[::2]))
