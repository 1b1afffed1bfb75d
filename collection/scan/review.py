"""An album's photos, the questions that they raise, and what each answer counts.

A `View` is one card as one photo shows it. Views of the same physical card share a `card_id`, and
the card counts once, through whichever of them is first read for sure or answered.
"""

import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from collection.core.cards import Holdings, check_card
from collection.core.catalog import Catalog, Triple
from collection.core.changes import Outcome, Owner
from collection.core.errors import FamillesError
from collection.core.language import N_
from collection.scan.families import Evidence, Witness, weigh
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict

# Stands for the change that is being made, whose number is not known until it is saved.
THIS_CHANGE = 2**62


class NoSuchQuestion(FamillesError):
    message = N_("This card is not waiting for an answer.")


class IncompleteRecount(FamillesError):
    message = N_(
        "Nothing was changed: a recount would lose the cards that could not be read. "
        "Take those photos again, or leave them out."
    )


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Count:
    """A view's card is in the album under this number, for as long as the change stands."""

    number: int
    change: int = THIS_CHANGE
    design: str | None = None  # the design that read it, unless the user gave the number
    unproven: Triple | None = None  # the family on it, if the catalog did not have that


@dataclass
class View:
    seen: Sighting
    card_id: str = field(default_factory=new_id)
    skipped: bool = False
    # After a second reading: the first one, and the change that taught the scanner better.
    first_seen: Sighting | None = None
    lesson: int | None = None
    count: Count | None = None

    @property
    def number(self) -> int | None:
        """Return its number as counted, or else as read, for sure or not."""
        if self.count:
            return self.count.number
        return None if self.seen.verdict is Verdict.STAND_IN else self.seen.number

    @property
    def may_be_other_end(self) -> bool:
        return self.seen.doubt is Doubt.TWIN and not self.count

    @property
    def sure(self) -> int | None:
        return self.number if self.count or self.seen.verdict is Verdict.SURE else None


class Choice(NamedTuple):
    """The number given for a card is printed on it at several points, of which one is its own."""

    place: int
    number: int
    points: tuple[tuple[float, float], ...]  # in shares of the photo's width and height


@dataclass(eq=False)
class Photo:
    """A card's place is its index in `views`, and never changes."""

    info: ScannedPhoto  # without its cards
    views: list[View]
    key: str = field(default_factory=new_id)
    at: int = field(default_factory=lambda: int(time.time()))
    shown: bool = True  # until it is put away
    due: int = 0  # 1 while it waits to be read, and 1 more for each try
    same_as: list[str] = field(default_factory=list)  # the photos that it is known to repeat
    choice: Choice | None = None
    # Each change that has counted some of its cards, and whether that change stands.
    changes: dict[int, bool] = field(default_factory=dict)
    # Until it is saved: where it was read from, and the copy of it to keep for a second reading.
    file: Path | None = None
    original: bytes | None = field(default=None, repr=False)

    @classmethod
    def of(cls, scanned: ScannedPhoto, file: Path | None = None) -> "Photo":
        return cls(replace(scanned, cards=()), [View(card) for card in scanned.cards], file=file)

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def scanned(self) -> ScannedPhoto:
        """Return the photo with its cards as they were read."""
        return replace(self.info, cards=tuple(view.seen for view in self.views))

    @property
    def counted(self) -> Holdings:
        return Holdings(view.count.number for view in self.views if view.count)

    @property
    def standing_changes(self) -> list[int]:
        return [change for change, stands in self.changes.items() if stands]

    @property
    def taken_back(self) -> bool:
        return bool(self.changes) and not self.counted and any(view.sure for view in self.views)

    @property
    def may_hold_more(self) -> bool:
        """Return True if the scanner might read more of it once it knows the set better."""
        open_views = (view for view in self.views if not view.seen.is_read or view.lesson)
        readable = self.info.status in (PhotoStatus.READ, PhotoStatus.NO_CARDS)
        return readable and (not self.views or any(open_views))

    def waits_for_its_design(self, view: View) -> bool:
        """Return True for a doubtful card among cards unlike the set, until those get a yes."""
        peers = [each for each in self.views if each.seen.design == view.seen.design]
        unlike = [each for each in peers if each.seen.doubt is Doubt.UNLIKE]
        return bool(unlike) and view not in unlike and not any(each.sure for each in peers)

    @property
    def needs_lesson(self) -> bool:
        """Return True if so little is read that the design, and not the photo, may be the cause."""
        legible = (Doubt.CONTRADICTS, Doubt.TWIN, Doubt.UNLIKE)
        read = sum(bool(v.count or v.seen.is_read or v.seen.doubt in legible) for v in self.views)
        guessed = any(v.seen.doubt is Doubt.NEW_DESIGN and not v.count for v in self.views)
        return self.may_hold_more and (guessed or 2 * read < max(1, len(self.views)))

    @property
    def needs_close_up(self) -> bool:
        """Return True if a lesson is the only way forward: no card is sure, and some are unread."""
        all_legible = self.views and all(view.number for view in self.views)
        return self.needs_lesson and not (all_legible or any(view.sure for view in self.views))


class State(Enum):
    SETTLED = auto()
    RETAKEN = auto()  # another photo has counted it, unless this one shows a double
    OFFERED = auto()  # read for sure, and waiting for a yes
    UNLIKE = auto()  # read, but unlike the known set
    GUESSED = auto()  # of a new design, which naming one card would teach
    DOUBTFUL = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Questions:
    """A photo's open questions. The lists hold places."""

    photo: Photo
    scanned: ScannedPhoto  # with each card as it stands now
    retaken: list[int]
    offered: list[int]
    unlike: list[int]
    guessed: list[int]
    doubtful: list[int]
    unread: list[int]
    families: list[Triple]

    def __bool__(self) -> bool:
        """Return True if the photo asks anything. Unread and taken-back cards ask nothing."""
        offered = self.offered and not self.photo.taken_back
        cards = self.retaken or offered or self.unlike or self.guessed or self.doubtful
        return bool(cards or self.families or self.choice)

    @property
    def unsettled(self) -> list[int]:
        """Return the places of the cards that may still be given a number."""
        return [*self.offered, *self.unlike, *self.guessed, *self.doubtful, *self.unread]

    @property
    def choice(self) -> Choice | None:
        choice = self.photo.choice
        return choice if choice and choice.place in self.unsettled else None

    @property
    def needs_lesson(self) -> bool:
        unread = self.guessed or self.doubtful or self.unread or not self.photo.views
        return self.photo.needs_lesson and bool(unread)

    @property
    def card_to_name(self) -> int | None:
        """Return the one card whose number would let the scanner read the others."""
        if self.guessed:
            return max(self.guessed, key=lambda at: self.scanned.cards[at].whole)
        is_close_up = self.needs_lesson and len(self.photo.views) < 2 and not self.doubtful
        return 0 if is_close_up else None

    def cards_at(self, places: Iterable[int]) -> Holdings:
        return Holdings(filter(None, (self.scanned.cards[place].number for place in places)))


@dataclass(frozen=True)
class Counted:
    """A card that the pending change counts or learns from."""

    photo: Photo
    place: int
    card: Sighting  # without family, colour and sample if its reading is not to be trusted
    as_read: bool = True
    named: bool = False  # The user gave its number in order to teach the set.
    adds: bool = True  # False where it stands for a copy that the album already has


@dataclass
class Review:
    """One album and its photos. Answers change only this value, until it is saved."""

    owner: Owner
    holdings: Holdings
    catalog: Catalog
    photos: dict[str, Photo] = field(default_factory=dict)  # the oldest first
    witnesses: list[Witness] = field(default_factory=list)  # of unproven families, in any album
    dropped: dict[str, int] = field(default_factory=dict)  # design → the change that dropped it
    version: object = None  # differs once another program has changed the photos
    # The pending change:
    recount: bool = False
    new: list[Photo] = field(default_factory=list)
    just_read: set[str] = field(default_factory=set)  # their keys, and those of photos read again
    counted: list[Counted] = field(default_factory=list)
    taught: list[Counted] = field(default_factory=list)  # named cards that were counted before
    removed: Counter[int] = field(default_factory=Counter)  # counted before, and now corrected
    repeats: list[tuple[int, str]] = field(default_factory=list)  # a card, and who counted it
    vouched: set[Triple] = field(default_factory=set)
    denied: set[Triple] = field(default_factory=set)

    @property
    def after(self) -> Holdings:
        """Return the album's cards once the pending change is made."""
        kept = Holdings() if self.recount else self.holdings.beyond(Holdings(self.removed))
        return kept + Counter(each.card.number or 0 for each in self.counted if each.adds)

    @property
    def typed(self) -> Holdings:
        """Return the album's cards that no photo accounts for."""
        counts = (view.count for photo in self.photos.values() for view in photo.views)
        return Holdings(Counter(self.after) - Counter(count.number for count in counts if count))

    @property
    def evidence(self) -> Evidence:
        """Return what the counted cards prove of the families and their colours."""
        cards = [each.card for each in self.counted if not each.photo.info.example]
        return weigh(self.catalog, cards, self.witnesses, self.vouched, self.denied)

    @property
    def outcome(self) -> Outcome:
        catalog = self.evidence.catalog
        return Outcome(self.owner, self.holdings, self.after, catalog, not self.owner.id)

    def photo(self, key: str) -> Photo:
        if key not in self.photos or not self.photos[key].shown:
            raise NoSuchQuestion
        return self.photos[key]

    def counted_by(self, view: View) -> tuple[Photo, int] | None:
        """Return the other photo that has counted this view's card, and the number."""
        for photo in self.photos.values():
            for other in photo.views:
                if other.card_id == view.card_id and other.count and other is not view:
                    return photo, other.count.number
        return None

    def scanned_with(self, photo: Photo) -> list[Photo]:
        """Return the other photos whose cards were added by the same changes, as in one command."""
        others = (other for other in self.photos.values() if other is not photo)
        return [other for other in others if {*other.standing_changes} & {*photo.standing_changes}]

    def shown(self) -> list[Questions]:
        """Return the photos to show: those with a question first, then the newest."""
        asked = [self.questions(photo) for photo in reversed(self.photos.values()) if photo.shown]
        return sorted(asked, key=lambda each: not each and each.card_to_name is None)

    def questions(self, photo: Photo) -> Questions:
        places: dict[State, list[int]] = defaultdict(list)
        cards, earlier = [], photo.info.earlier
        for place, view in enumerate(photo.views):
            elsewhere = None if view.count else self.counted_by(view)
            state = self._state(photo, view, elsewhere[0] if elsewhere else None)
            places[state].append(place)
            cards.append(_as_it_stands(view, state, elsewhere[1] if elsewhere else None))
            if elsewhere and (state is State.RETAKEN or not earlier):
                earlier = elsewhere[0].name
        if photo.info.status is PhotoStatus.ALREADY_SCANNED:
            cards = [view.seen for view in photo.views]
        unproven = {view.count.unproven for view in photo.views if view.count}
        return Questions(
            photo,
            replace(photo.info, cards=tuple(cards), earlier=earlier),
            retaken=places[State.RETAKEN],
            offered=places[State.OFFERED],
            unlike=places[State.UNLIKE],
            guessed=places[State.GUESSED],
            doubtful=places[State.DOUBTFUL],
            unread=places[State.UNREAD],
            families=sorted(family for family in unproven if family and self._is_open(family)),
        )

    def _state(self, photo: Photo, view: View, elsewhere: Photo | None) -> State:
        if not photo.shown or view.skipped or view.seen.verdict is Verdict.STAND_IN:
            return State.SETTLED
        if view.count:
            suspect = view.count.change < self.dropped.get(view.count.design or "", 0)
            return State.DOUBTFUL if suspect else State.SETTLED
        if elsewhere:
            return State.RETAKEN if self._asks_about(photo, elsewhere) else State.SETTLED
        if view.sure:
            return State.OFFERED
        if photo.taken_back or self._originals(photo):
            return State.SETTLED
        if view.seen.verdict is Verdict.UNREADABLE:
            return State.UNREAD
        if photo.waits_for_its_design(view):
            return State.SETTLED
        special = {Doubt.UNLIKE: State.UNLIKE, Doubt.NEW_DESIGN: State.GUESSED}
        return special.get(view.seen.doubt or Doubt.UNCLEAR, State.DOUBTFUL)

    def _asks_about(self, photo: Photo, other: Photo) -> bool:
        """Return True if it is for this photo to ask whether the other shows the same cards."""
        if other.key in photo.same_as or photo.key in other.same_as or photo.taken_back:
            return False
        # Where each has counted cards of the other, only the later one asks.
        counted = {view.card_id for view in photo.views if view.count}
        other_asks = other.shown and any(view.card_id in counted for view in other.views)
        keys = list(self.photos)
        return not other_asks or keys.index(photo.key) > keys.index(other.key)

    def with_originals(self, photos: Iterable[Photo]) -> list[Photo]:
        """Return the photos, and before each copy the shown photo that holds its questions."""
        return list(dict.fromkeys(p for photo in photos for p in (*self._originals(photo), photo)))

    def _originals(self, photo: Photo) -> list[Photo]:
        """Return the shown photo that this one is a copy of, if there is one."""
        keys = photo.same_as[:1] if photo.info.status is PhotoStatus.ALREADY_SCANNED else []
        return [self.photos[key] for key in keys if key in self.photos and self.photos[key].shown]

    def _is_open(self, family: Triple) -> bool:
        """Return True if nothing has yet proven this family or ruled it out."""
        catalog = self.evidence.catalog
        return not (
            catalog.is_family(family) or catalog.overlapping(family) or family in self.denied
        )

    def offered(self, photos: Iterable[Photo]) -> Holdings:
        """Return the cards that these photos offer, each physical card once."""
        views = (p.views[place] for p in photos for place in self.questions(p).offered)
        return Holdings({view.card_id: view.number or 0 for view in views}.values())

    def typed_among(self, cards: Holdings) -> Holdings:
        """Return those of these cards that may be in the album already, having been typed."""
        return cards.beyond(cards.beyond(self.typed))

    def may_be_typed(self, photo: Photo, place: int, number: int) -> bool:
        """Return True if giving a card this number might add one that has been typed."""
        counts = {at: view.count.number for at, view in enumerate(photo.views) if view.count}
        return number in self.typed and counts.get(place) != number

    def count(self, counted: Counted, design: str | None = None) -> None:
        """Count a view. `design` is the one that read it, unless the user gave the number."""
        view, number = counted.photo.views[counted.place], check_card(counted.card.number or 0)
        if view.count and view.count.number == number:
            counted = replace(counted, adds=False)
        elif view.count:
            self.removed[view.count.number] += 1
        family = None if counted.photo.info.example else counted.card.family
        unproven = None if family is None or self.catalog.is_family(family) else family
        view.count = Count(number, design=design, unproven=unproven)
        self.counted.append(counted)

    def _count_as_read(self, photo: Photo, place: int, *, adds: bool = True) -> None:
        card = photo.views[place].seen
        self.count(Counted(photo, place, card, adds=adds), card.design)

    def uncount(self, photo: Photo, place: int) -> None:
        """Take a card out of the pending change."""
        photo.views[place].count = None
        self.counted = [c for c in self.counted if (c.photo, c.place) != (photo, place)]

    def count_sure(self, photo: Photo) -> None:
        """Count the photo's sure cards, but for those that another photo has counted.

        A card that was seen before is only offered if it was refused as unlike the set, or if it
        was not read and may have been typed since.
        """
        if photo.info.status is not PhotoStatus.READ:
            return
        typed = Counter(self.typed)
        saved = [view for p in self.photos.values() if p not in self.new for view in p.views]
        missed = {view.card_id for view in saved if not view.sure or view.lesson}
        refused = {v.card_id for v in saved if v.skipped and v.seen.doubt is Doubt.UNLIKE}
        for place, view in enumerate(photo.views):
            left_out = view.skipped or view.card_id in refused
            if not view.sure or view.count or left_out or self.counted_by(view):
                continue
            if view.card_id in missed and typed[view.sure]:
                typed[view.sure] -= 1
            else:
                self._count_as_read(photo, place)

    def accept(self, photo: Photo, places: Collection[int], *, but_typed: bool = False) -> None:
        """Add cards that wait for a yes, or only those that have not been typed."""
        questions, typed = self.questions(photo), Counter(self.typed if but_typed else ())
        waiting = [place for place in (*questions.unlike, *questions.offered) if place in places]
        if not waiting:
            raise NoSuchQuestion
        for place in waiting:
            number = photo.views[place].number or 0
            self._count_as_read(photo, place, adds=typed[number] < 1)
            typed[number] -= 1

    def skip(self, photo: Photo, places: Iterable[int]) -> None:
        """Leave these cards out. One that is in the album stays in question until it is named."""
        for place in set(places) & set(self.questions(photo).unsettled):
            photo.views[place].skipped = not photo.views[place].count
        photo.shown = bool(photo.views)  # One with no card in it has nothing else to show.

    def same_cards(self, photo: Photo) -> None:
        """Take the answer that the photo shows the very cards that others have counted."""
        photo.same_as += [other.key for other in self._repeated(photo)]

    def doubles(self, photo: Photo) -> None:
        """Take the answer that the photo's cards are other copies, and count them."""
        if photo.info.status is PhotoStatus.ALREADY_SCANNED:
            others = [other for other in self.photos.values() if other is not photo]
            photo.info, photo.same_as = replace(photo.info, status=PhotoStatus.READ), []
        else:
            others = self._repeated(photo)
        photo.info = replace(photo.info, earlier=None)
        shared = {view.card_id for other in others for view in other.views}
        for place, view in enumerate(photo.views):
            if view.card_id in shared:
                view.card_id = new_id()
                if view.sure and not view.count:
                    self._count_as_read(photo, place)

    def _repeated(self, photo: Photo) -> list[Photo]:
        """Return the photos that have counted the cards which this one asks about."""
        found = [self.counted_by(photo.views[at]) for at in self.questions(photo).retaken]
        if not found:
            raise NoSuchQuestion
        return list(dict.fromkeys(other for other, _number in filter(None, found)))

    def answer_family(self, family: Triple, *, printed: bool) -> None:
        """Take the answer to whether a card really shows a family that is not an assumed run."""
        (self.vouched if printed else self.denied).add(family)

    def drop_design(self, design: str) -> None:
        """Stop trusting a design. The cards that it has added are asked about again."""
        self.dropped[design] = THIS_CHANGE
        for photo in self.photos.values():
            for place, view in enumerate(photo.views):
                if view.count and view.count.design == design:
                    photo.shown = True
                    if view.count.change == THIS_CHANGE:
                        self.uncount(photo, place)
                if view.sure and not view.count and view.seen.design == design:
                    view.seen = replace(view.seen, verdict=Verdict.DOUBTFUL, doubt=Doubt.NEW_DESIGN)

    @property
    def to_check_again(self) -> list[Photo]:
        """Return the photos with cards that were added by a design that is now being dropped."""
        dropped = {design for design, change in self.dropped.items() if change == THIS_CHANGE}
        counts = ((p, v.count) for p in self.photos.values() for v in p.views if v.count)
        return list({p: c for p, c in counts if c.design in dropped and c.change != THIS_CHANGE})

    def start_recount(self) -> None:
        """Let the photos that follow replace the album's cards, and its earlier photos."""
        self.recount, self.photos = True, {}

    def finish_recount(self) -> None:
        """Keep the album's copy of each card left in doubt, and refuse a photo that gave none."""
        for photo in self.photos.values():
            if not any(view.sure or view.seen.is_read for view in photo.views):
                raise IncompleteRecount
            for place, view in enumerate(photo.views):
                in_doubt = view.number and not (view.count or view.skipped or self.counted_by(view))
                if in_doubt and self.holdings.beyond(self.after)[view.number or 0]:
                    self.count(Counted(photo, place, number_only(view.seen), as_read=False))
        if not self.counted:
            raise IncompleteRecount


def number_only(card: Sighting, number: int | None = None) -> Sighting:
    """Return the card with nothing that the catalog or the scanner could learn from."""
    return replace(card, number=number or card.number, family=None, colour=None, sample=None)


def _as_it_stands(view: View, state: State, counted_elsewhere: int | None) -> Sighting:
    """Return the card as it is to be shown, given the answers and the other photos."""
    card = view.seen
    if view.count and state is State.DOUBTFUL:
        return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.UNCLEAR)
    if number := view.count.number if view.count else counted_elsewhere:
        family = card.family if card.number == number else None
        card = replace(card, number=number, family=family, hindrance=None)
        if view.count:
            return replace(card, verdict=Verdict.SURE, doubt=None)
        return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.RETAKE)
    return replace(card, verdict=Verdict.DOUBTFUL, doubt=Doubt.NOT_ADDED) if view.sure else card
