"""Cards held up to a webcam one after another: each counts once, however long it stays in view."""

import math
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field, replace

from collection.core.changes import OwnerRef
from collection.scan.review import ScanReport
from collection.store.database import Store
from collection.vision.results import PhotoStatus, ScannedPhoto, Sighting, Verdict

# A card has left only after both: a slow computer reads few frames, and a fast one many.
GONE_SECONDS = 1.2
GONE_FRAMES = 3
# How long it has not left while something like it, too blurred for an outline, is in view.
BLURRED_SECONDS = 10
# In lengths of a card: how far it may slide, blurred, from where it was last seen.
SLIDE = 2


@dataclass(frozen=True)
class _Held:
    copies: int
    where: Sighting
    seen_at: float
    beside: tuple[Sighting, ...] = ()  # shapes that were in view with it, and so are not it
    frames_unseen: int = 0


@dataclass(frozen=True)
class Viewfinder:
    """What is in view and already counted. Immutable, so that a refused change counts nothing."""

    held: dict[int, _Held] = field(default_factory=dict)
    last_read: Counter[int] = field(default_factory=Counter)

    def after(
        self, cards: tuple[Sighting, ...], now: float, blurred: Container[int] = ()
    ) -> tuple["Viewfinder", list[Sighting]]:
        """The next state, and the cards to count: those read for sure in two frames running.

        `blurred` holds the counted cards that the frame seems to show, with no outline.
        """
        sure = [card for card in cards if card.verdict is Verdict.SURE]
        read = Counter(card.number for card in sure if card.number)
        held = {
            number: still
            for number, card in self.held.items()
            if (still := _follow(number, card, cards, now, blurred=number in blurred))
        }
        new: list[Sighting] = []
        for number, copies in (read & self.last_read).items():
            counted = held[number].copies if number in held else 0
            if more := [card for card in sure if card.number == number][counted:copies]:
                held[number] = _Held(copies, more[0], now)
                new += more
        return Viewfinder(held, read), new


def _follow(
    number: int, held: _Held, cards: tuple[Sighting, ...], now: float, *, blurred: bool
) -> _Held | None:
    """The card in this frame, or None once it has left. A blur near its place is still it."""
    unread = [card for card in cards if card.verdict is not Verdict.SURE]
    if seen := next((card for card in cards if card.number == number), None):
        return _Held(held.copies, seen, now, tuple(card for card in unread if card is not seen))
    length = max(math.dist(held.where.quad[1], corner) for corner in held.where.quad[::2])
    blurs = [card for card in unread if not any(_stays(card, thing) for thing in held.beside)]
    nearest = min(blurs, key=lambda card: math.dist(card.middle, held.where.middle), default=None)
    if nearest and math.dist(nearest.middle, held.where.middle) <= SLIDE * length:
        return _Held(held.copies, nearest, now, held.beside)
    unseen, patience = held.frames_unseen + 1, BLURRED_SECONDS if blurred else GONE_SECONDS
    gone = unseen >= GONE_FRAMES and now - held.seen_at >= patience
    return None if gone else replace(held, frames_unseen=unseen)


def _stays(shape: Sighting, earlier: Sighting) -> bool:
    return shape.covers(earlier) and earlier.covers(shape)


class Webcam:
    """One sitting in front of the camera."""

    def __init__(self, store: Store, owner: OwnerRef) -> None:
        self._store = store
        self.owner = owner
        self._viewfinder = Viewfinder()
        self._last_read: dict[int, tuple[ScannedPhoto, Sighting]] = {}

    def look(self, jpeg: bytes, now: float) -> tuple[ScannedPhoto, ScanReport | None]:
        """What the frame shows, and the change that it made, if any."""
        from collection.scan.blurs import still_shows
        from collection.scan.reading import read_frame
        from collection.scan.recording import Arrival, Scan, record_scan

        frame = read_frame(self._store, jpeg)
        self._last_read |= {card.number: (frame, card) for card in frame.counted if card.number}
        sought = self._viewfinder.held if frame.status is PhotoStatus.NO_CARDS else ()
        blurred = [number for number in sought if still_shows(frame, *self._last_read[number])]
        viewfinder, new = self._viewfinder.after(frame.cards, now, blurred)
        # A frame is compared with no other photo, now or later.
        photo = replace(frame, cards=tuple(new), fingerprint=b"", scene=b"")
        scan = Scan(self.owner, [Arrival(photo)], again=True)
        report = record_scan(self._store, scan) if new else None
        self._viewfinder = viewfinder
        return frame, report
