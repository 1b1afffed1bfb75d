"""An album's photos, the questions that they raise, and what each answer counts.

One card on the table may be in several photos. It counts once: through whichever of them is read
for sure, or answered, first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from collection.core.cards import Holdings, check_card
from collection.core.catalog import Catalog, Triple
from collection.core.changes import Outcome, Owner
from collection.core.errors import FamillesError
from collection.core.language import N_
from collection.scan.links import Spot, link_to_its_count, spot_groups
from collection.scan.shots import Choice, Shot
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict


class IncompleteRecount(FamillesError):
    """Replacing the collection would drop the cards of a photo that could not be read."""

    message = N_(
        "Nothing was changed: a recount would lose the cards that could not be read. "
        "Take those photos again, or leave them out."
    )


class NoSuchQuestion(FamillesError):
    """An answer about a card that is not in doubt, or no longer."""

    message = N_("This card is not waiting for an answer.")


@dataclass(frozen=True)
class Count:
    """A card of a photo goes into the album."""

    key: str
    place: int
    card: Sighting
    as_read: bool = True  # A number that the user has corrected teaches nothing.
    named: bool = False  # The user gave its number, to teach the set.
    typed: bool = False  # The album has it already.


@dataclass(frozen=True)
class Repeat:
    """An answer that adds nothing, since another shot of the table has counted that card."""

    count: Count
    counted_in: str


@dataclass(frozen=True)
class Reviewed:
    """A photo as it stands, and its open questions. The lists hold places."""

    shot: Shot
    photo: ScannedPhoto
    doubtful: list[int]
    unread: list[int]
    retaken: list[int]  # counted through an earlier photo, unless they are other copies
    offered: list[int]  # read, and waiting for a yes
    unproven: list[Triple]
    set_is_known: bool

    @property
    def asks(self) -> bool:
        return bool(self.doubtful or self.retaken or self.offered or self.unproven or self.choice)

    @property
    def wants_lesson(self) -> bool:
        empty = not (self.photo.cards or self.shot.skipped)
        return self.shot.wants_lesson and bool(self.unread or self.doubtful or empty)

    @property
    def is_close_up(self) -> bool:
        """Whether it may be the one card whose number the scanner is waiting for."""
        return self.wants_lesson and len(self.photo.cards) < 2

    @property
    def choice(self) -> Choice | None:
        choice = self.shot.choice
        return choice if choice and choice.place in (*self.doubtful, *self.unread) else None

    def cards_at(self, places: Iterable[int]) -> Holdings:
        return Holdings(self.shot.numbers[place] for place in places)


@dataclass(frozen=True)
class ScanReport:
    reviews: tuple[Reviewed, ...]  # of the photos that came with this scan
    outcome: Outcome | None  # None where no card was counted
    catalog_before: Catalog
    catalog_after: Catalog
    unproven: tuple[Triple, ...] = ()  # each printed on one card, against the assumed grouping
    dry_run: bool = False
    due: tuple[str, ...] = ()  # the waiting photos to read again, with what it has taught
    repeats: tuple[Repeat, ...] = ()

    @property
    def photos(self) -> list[ScannedPhoto]:
        return [review.photo for review in self.reviews]


@dataclass
class Review:
    """An answer changes this value alone. One to a question that is not open is refused."""

    owner: Owner
    holdings: Holdings
    catalog: Catalog
    shots: dict[str, Shot]
    set_is_known: bool = False
    counted: list[Count] = field(default_factory=list)
    repeats: list[Repeat] = field(default_factory=list)
    vouched: set[Triple] = field(default_factory=set)
    denied: set[Triple] = field(default_factory=set)

    @property
    def added(self) -> Holdings:
        return Holdings(c.card.number for c in self.counted if c.card.number and not c.typed)

    @property
    def typed(self) -> Holdings:
        """The album's cards that no photo accounts for."""
        scanned = (card for shot in self.shots.values() for card in shot.counts.values())
        return (self.holdings + self.added).beyond(Holdings(scanned))

    @property
    def shown(self) -> list[Reviewed]:
        """The photos to show: those with a question first, then the newest."""
        keys = [key for key, shot in reversed(self.shots.items()) if shot.shown]
        return sorted(self.looks(keys), key=lambda seen: not (seen.asks or seen.is_close_up))

    def look(self, key: str) -> Reviewed:
        if key not in self.shots:
            raise NoSuchQuestion
        return self.looks([key])[0]

    def looks(self, keys: Iterable[str]) -> list[Reviewed]:
        counted = self.counted_spots()
        return [self._reviewed(self.shots[key], counted) for key in keys]

    def same_cards(self) -> dict[Spot, set[Spot]]:
        return spot_groups(self.shots)

    def counted_spots(self) -> dict[Spot, int]:
        """The number of each card that is in the album, through this photo or another."""
        own = {(s.key, at): card for s in self.shots.values() for at, card in s.counts.items()}
        groups = self.same_cards()
        return {twin: card for spot, card in own.items() for twin in groups.get(spot, ())} | own

    def count_sure(self, key: str, *, named: bool = False) -> None:
        """Count the sure cards of a photo, but for those that another has counted.

        One that an earlier shot failed to read is only offered if it may have been typed since.
        """
        counted, groups, typed = self.counted_spots(), self.same_cards(), Counter(self.typed)
        for place, card in enumerate(self.shots[key].photo.cards):
            if card.verdict is not Verdict.SURE or (key, place) in counted:
                continue
            missed = any(at not in self.shots[k].sure for k, at in groups.get((key, place), ()))
            if missed and card.number and typed[card.number] and not named:
                typed[card.number] -= 1
            else:
                self._count(Count(key, place, card, named=named))

    def answer(self, key: str, place: int, number: int, taught: Sighting | None = None) -> None:
        """Count a card that waits as this number. `taught` is it, seen as that card."""
        seen = self._open_card(key, place)
        as_read = seen.number == check_card(number) and seen.doubt is not Doubt.CONTRADICTS
        bare = replace(seen, number=number, family=None, colour=None, sample=None)
        card = taught or (seen if as_read else bare)
        count = Count(key, place, card, as_read and not taught, named=bool(taught))
        if other := link_to_its_count(self.shots, (key, place), number):
            self.repeats.append(Repeat(count, other.name))
        else:
            self._count(count)
        self.shots[key].choice = None

    def ask_where(self, key: str, choice: Choice) -> None:
        self._open_card(key, choice.place)
        self.shots[key].choice = choice

    def skip(self, key: str, places: Iterable[int]) -> None:
        shot = self._open(key).shot
        # A photo in which no card was seen is asked about as if it were one.
        shot.skipped = sorted({*shot.skipped, *places} & set(range(len(shot.photo.cards) or 1)))

    def count_as_copies(self, key: str) -> None:
        """The answer that a photo repeats no other: its cards are other copies."""
        seen = self._open(key)
        if not seen.retaken and seen.photo.status is not PhotoStatus.ALREADY_SCANNED:
            raise NoSuchQuestion
        shot = seen.shot
        shot.apart = True
        for place in sorted(shot.sure.keys() - shot.counts.keys()):
            self._count(Count(key, place, shot.photo.cards[place]))

    def offer(self, keys: Iterable[str]) -> tuple[Holdings, Holdings]:
        """The cards that these photos offer, each once, and those that may have been typed."""
        offered = Holdings(self.shots[key].numbers[place] for key, place in self._offered(keys))
        return offered, offered.beyond(offered.beyond(self.typed))

    def accept(self, keys: Iterable[str], *, but_typed: bool = False) -> None:
        """Add the cards that these photos offer, or only those that have not been typed."""
        spots, typed = list(self._offered(keys)), Counter(self.typed if but_typed else ())
        if not spots:
            raise NoSuchQuestion
        for key, place in spots:
            shot = self.shots[key]
            number = shot.numbers[place]
            self._count(Count(key, place, shot.photo.cards[place], typed=typed[number] > 0))
            typed[number] -= 1
            if shot.taken_back:
                shot.taken_back, shot.change = False, None

    def decline(self, keys: Iterable[str]) -> None:
        for seen in self.looks(keys):
            self.skip(seen.shot.key, seen.offered)

    def answer_family(self, family: Triple, *, printed: bool) -> None:
        """Whether a card really shows this family, which goes against the assumed grouping."""
        (self.vouched if printed else self.denied).add(family)

    def _open(self, key: str) -> Reviewed:
        seen = self.look(key)
        if not seen.shot.shown:
            raise NoSuchQuestion
        return seen

    def _open_card(self, key: str, place: int) -> Sighting:
        seen = self._open(key)
        # A second reading may have turned the question into an offer while the answer was typed.
        offered = [] if seen.shot.taken_back else seen.offered
        if place not in (*seen.doubtful, *seen.unread, *offered):
            raise NoSuchQuestion
        return seen.photo.cards[place]

    def _count(self, count: Count) -> None:
        self.shots[count.key].counts[count.place] = check_card(count.card.number or 0)
        self.counted.append(count)

    def _offered(self, keys: Iterable[str]) -> Iterator[Spot]:
        groups, met = self.same_cards(), set[Spot]()
        for seen in self.looks(key for key in keys if key in self.shots):
            for spot in ((seen.shot.key, place) for place in seen.offered):
                if spot not in met:
                    met |= groups.get(spot, set())
                    yield spot

    def _reviewed(self, shot: Shot, counted: dict[Spot, int]) -> Reviewed:
        cards = [_as_it_stands(shot, at, counted) for at in range(len(shot.photo.cards))]
        asked: dict[Doubt | Verdict, list[int]] = defaultdict(list)
        for at, card in enumerate(cards):
            if shot.shown and at not in shot.skipped and _is_asked(shot, at, card):
                asked[card.doubt or card.verdict].append(at)
        repeated = shot.status is PhotoStatus.ALREADY_SCANNED
        return Reviewed(
            shot,
            replace(
                shot.photo,
                status=shot.status,
                cards=shot.photo.cards if repeated else tuple(cards),
                earlier=None if shot.apart else shot.photo.earlier,
            ),
            doubtful=sorted(asked[Doubt.UNCLEAR] + asked[Doubt.CONTRADICTS] + asked[Doubt.TWIN]),
            unread=asked[Verdict.UNREADABLE],
            retaken=asked[Doubt.RETAKE],
            offered=asked[Doubt.NOT_ADDED],
            unproven=sorted(filter(self._is_unsettled, set(shot.unproven.values()))),
            set_is_known=self.set_is_known,
        )

    def _is_unsettled(self, family: Triple) -> bool:
        return not self.catalog.is_family(family) and not self.catalog.overlapping(family)


def _as_it_stands(shot: Shot, place: int, counted: dict[Spot, int]) -> Sighting:
    card = shot.photo.cards[place]
    if number := counted.get((shot.key, place)):
        family = card.family if card.number == number else None
        card = replace(card, number=number, family=family, hindrance=None)
        if place in shot.counts:
            return replace(card, verdict=Verdict.SURE, doubt=None)
        return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.RETAKE)
    if card.verdict is Verdict.SURE:
        return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.NOT_ADDED)
    return card


def _is_asked(shot: Shot, place: int, card: Sighting) -> bool:
    if card.doubt is Doubt.NOT_ADDED:
        return True
    if shot.taken_back or shot.status is not PhotoStatus.READ:
        return False
    # Only the later photo asks whether it is a retake, and only of what it read by itself.
    held_back = place in shot.sure and place not in shot.read_late and bool(shot.photo.earlier)
    return card.doubt is not Doubt.RETAKE or held_back
