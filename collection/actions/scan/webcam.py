"""Cards held up to a webcam one after another: each counts once, however long it stays in view."""

from collections import Counter
from dataclasses import dataclass, field, replace

from collection.cards.change import Whose
from collection.cards.scan.sightings import ScannedPhoto, ScanReport, Sighting, Verdict
from collection.store.database import Store

# A card has left only after both: a slow computer reads few frames, and a fast one many.
GONE_SECONDS = 1.2
GONE_FRAMES = 3


@dataclass(frozen=True)
class _Held:
    copies: int
    where: Sighting
    seen_at: float
    frames_unseen: int = 0


@dataclass(frozen=True)
class Viewfinder:
    """What is in view and already counted. Immutable, so that a refused change counts nothing."""

    held: dict[int, _Held] = field(default_factory=dict)
    last_read: Counter[int] = field(default_factory=Counter)

    def after(self, cards: tuple[Sighting, ...], now: float) -> tuple["Viewfinder", list[Sighting]]:
        """The next state, and the cards to count: those read for sure in two frames running."""
        sure = [card for card in cards if card.verdict is Verdict.SURE]
        read = Counter(card.number for card in sure if card.number)
        held = {
            number: still
            for number, card in self.held.items()
            if (still := _follow(number, card, cards, now))
        }
        new: list[Sighting] = []
        for number, copies in (read & self.last_read).items():
            counted = held[number].copies if number in held else 0
            if more := [card for card in sure if card.number == number][counted:copies]:
                held[number] = _Held(copies, more[0], now)
                new += more
        return Viewfinder(held, read), new


def _follow(number: int, held: _Held, cards: tuple[Sighting, ...], now: float) -> _Held | None:
    """A card that blurs where it was last read has not left."""
    for card in cards:
        if card.number == number:
            return _Held(held.copies, card, now)
    if any(card.verdict is not Verdict.SURE and _covers(held.where, card) for card in cards):
        return _Held(held.copies, held.where, now)
    unseen = held.frames_unseen + 1
    gone = unseen >= GONE_FRAMES and now - held.seen_at >= GONE_SECONDS
    return None if gone else replace(held, frames_unseen=unseen)


def _covers(place: Sighting, card: Sighting) -> bool:
    """Whether the middle of `card` is within the box round `place`."""
    axes = zip(zip(*place.quad, strict=True), zip(*card.quad, strict=True), strict=True)
    return all(min(box) <= sum(corners) / len(corners) <= max(box) for box, corners in axes)


class Webcam:
    """One sitting in front of the camera."""

    def __init__(self, store: Store, owner: Whose) -> None:
        self._store = store
        self.owner = owner
        self._viewfinder = Viewfinder()

    def look(self, jpeg: bytes, now: float) -> tuple[ScannedPhoto, ScanReport | None]:
        """What the frame shows, and the change that it made, if any."""
        from collection.actions.scan.recording import read_frame, record_scan, scan_of_frame

        frame = read_frame(self._store, jpeg)
        viewfinder, new = self._viewfinder.after(frame.cards, now)
        report = record_scan(self._store, scan_of_frame(self.owner, frame, new)) if new else None
        self._viewfinder = viewfinder
        return frame, report
