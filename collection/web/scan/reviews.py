"""The photos just scanned, kept in memory while someone looks them over."""

import secrets
from dataclasses import dataclass, field
from threading import RLock

from collection.actions.scan.review import Scan
from collection.cards.catalog import Triple
from collection.cards.scan.sightings import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

MOST_KEPT = 60


@dataclass
class Review:
    """Of one photo."""

    scan: Scan
    unproven: list[Triple]
    upload: bytes | None = None  # only of a photo scanned before, to count it again if asked
    skipped: set[int] = field(default_factory=set)  # places in `photo.cards`
    token: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def photo(self) -> ScannedPhoto:
        return self.scan.photos[0]

    @property
    def doubtful(self) -> list[tuple[int, Sighting]]:
        return [(q.card, q.sighting) for q in self.scan.questions if q.card not in self.skipped]

    @property
    def unread(self) -> list[tuple[int, Sighting]]:
        return [(at, card) for at, card in self._open() if card.verdict is Verdict.UNREADABLE]

    @property
    def retaken(self) -> list[int]:
        return [at for at, card in self._open() if card.doubt is Doubt.RETAKE]

    def _open(self) -> list[tuple[int, Sighting]]:
        cards = self.photo.cards if self.photo.status is PhotoStatus.READ else ()
        return [(at, card) for at, card in enumerate(cards) if at not in self.skipped]


class Reviews:
    """Hold `lock` to settle a question, so that a double tap settles it once."""

    def __init__(self) -> None:
        self.lock = RLock()
        self._kept: dict[str, Review] = {}

    def add(self, review: Review) -> None:
        with self.lock:
            self._kept[review.token] = review
            if len(self._kept) > MOST_KEPT:
                self.forget(min(self._kept.values(), key=lambda kept: bool(kept.doubtful)))

    def forget(self, review: Review) -> None:
        with self.lock:
            self._kept.pop(review.token, None)

    def find(self, token: str) -> Review:
        if review := self._kept.get(token):
            return review
        raise Refusal(_("This photo has been put away. Its sure cards are in the album."))

    def of(self, owner: int) -> list[Review]:
        """Those with a question first, then the newest."""
        with self.lock:
            theirs = [kept for kept in reversed(self._kept.values()) if kept.scan.owner == owner]
        return sorted(theirs, key=lambda kept: not (kept.doubtful or kept.retaken or kept.unproven))
