"""A scan between its reading and its recording: the questions that it raises, and the answers."""

from dataclasses import dataclass, field, replace

from collection.cards.catalog import Triple
from collection.cards.change import Whose
from collection.cards.holdings import Holdings, check_card
from collection.cards.scan.errors import NoSuchQuestion
from collection.cards.scan.sightings import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict


@dataclass(frozen=True)
class CardQuestion:
    photo: int  # an index into `Scan.photos`
    card: int  # an index into that photo's cards
    sighting: Sighting


@dataclass
class Scan:
    """Nothing is stored until `record_scan`. A question left unanswered adds nothing."""

    owner: Whose
    photos: list[ScannedPhoto]
    again: bool = False
    recount: bool = False
    vouched: set[Triple] = field(default_factory=set)

    @property
    def cards(self) -> Holdings:
        return Holdings(c.number for photo in self.photos for c in photo.counted if c.number)

    @property
    def retakes(self) -> list[int]:
        """The photos that may show cards that another has counted."""
        return [at for at, photo in self._read() if photo.retaken]

    @property
    def questions(self) -> list[CardQuestion]:
        return [
            CardQuestion(at, place, card)
            for at, photo in self._read()
            for place, card in enumerate(photo.cards)
            if card.doubt and _is_open(card)
        ]

    def answer(self, photo: int, card: int, number: int) -> None:
        """Count a doubtful or unreadable card as this number."""
        cards = list(self.photos[photo].cards) if photo in dict(self._read()) else []
        if card not in range(len(cards)) or not _is_open(cards[card]):
            raise NoSuchQuestion
        seen = cards[card]
        # Its family is evidence only if it was read with this number, and contradicts nothing.
        trusted = seen.number == check_card(number) and seen.doubt is not Doubt.CONTRADICTS
        cards[card] = replace(_sure(seen), number=number, family=seen.family if trusted else None)
        unmatched = list(self.photos[photo].unmatched)
        if number in unmatched:  # The earlier shot of this table has counted it.
            unmatched.remove(number)
            cards[card] = replace(cards[card], verdict=Verdict.DOUBTFUL, doubt=Doubt.RETAKE)
        self.photos[photo] = replace(
            self.photos[photo], cards=tuple(cards), unmatched=tuple(unmatched)
        )

    def count_as_copies(self, photo: int) -> None:
        """The answer that a photo is no retake: its cards are other copies."""
        if photo not in self.retakes:
            raise NoSuchQuestion
        seen = self.photos[photo]
        cards = tuple(_sure(card) if card.doubt is Doubt.RETAKE else card for card in seen.cards)
        self.photos[photo] = replace(seen, cards=cards, earlier=None, unmatched=())

    def answer_family(self, family: Triple, *, printed: bool) -> None:
        """Whether a card really shows this family, which goes against the assumed grouping."""
        if printed:
            self.vouched.add(family)
            return
        for at, photo in self._read():
            cards = (replace(c, family=None) if c.family == family else c for c in photo.cards)
            self.photos[at] = replace(photo, cards=tuple(cards))

    def _read(self) -> list[tuple[int, ScannedPhoto]]:
        return [(at, p) for at, p in enumerate(self.photos) if p.status is PhotoStatus.READ]


def _is_open(card: Sighting) -> bool:
    return card.verdict is Verdict.UNREADABLE or card.doubt not in (None, Doubt.RETAKE)


def _sure(card: Sighting) -> Sighting:
    return replace(card, verdict=Verdict.SURE, doubt=None, hindrance=None)
