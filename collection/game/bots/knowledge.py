"""What can be proved about other hands from the events that a player recalls."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from collection.game.events import Asked, Drew, Event, Gave, LaidDown, Missed, Question, Triple
from collection.game.view import PlayerView


class Clue(NamedTuple):
    """Whoever asked that question holds at least one of these cards."""

    cards: frozenset[int]
    question: Asked


class Knowledge:
    """Facts only, never guesses. It counts copies, since a deck may hold a family twice.

    A copy is *placed* once it is known who holds it, and *loose* until then.
    """

    def __init__(self, view: PlayerView, start: int = 0, *, public: bool = False) -> None:
        """Recalls `view.events[start:]`. If `public`, only what the whole table knows."""
        seats = range(len(view.hand_sizes))
        self.family_of = view.family_of
        self.seat = None if public else view.seat
        self.loose = _copies_in_play(view, start)
        self.placed: list[dict[int, int]] = [{} for _ in seats]
        self.ruled_out: list[set[int]] = [set() for _ in seats]
        self.clues: list[dict[Triple, Clue]] = [{} for _ in seats]
        self.evidence: dict[tuple[int, int], Event] = {}
        if self.seat is not None:
            self.placed[self.seat] = Counter(_hand_before(view, start))
            for card, copies in self.placed[self.seat].items():
                self.loose[card] -= copies

    def learn(self, events: Iterable[Event]) -> None:
        missed = None
        for event in events:
            if isinstance(event, Asked):
                self._asked(event)
            elif isinstance(event, Missed):
                self._rule_out(event.target, event.card)
                missed = event.card
            elif isinstance(event, Drew):
                self._drew(event, missed)
            elif isinstance(event, Gave):
                self._take_away(event.player, event.card)
                self._add(event.target, event.card, event)
            elif isinstance(event, LaidDown):
                for card in event.cards:
                    self._take_away(event.player, card)

    def sure_questions(self, view: PlayerView) -> list[Question]:
        wanted, targets = view.wanted, view.targets
        sure = [Question(t, card) for card in wanted for t in targets if card in self.placed[t]]
        if view.pile_size == 0:
            sure += self._by_elimination(view, sure)
        return sure

    def open_questions(self, view: PlayerView) -> list[Question]:
        """The questions about loose cards that are not known misses."""
        wanted = [card for card in view.wanted if self.loose[card]]
        return [Question(t, card) for t in view.targets for card in self._may_hold(view, t, wanted)]

    def unexplained(self, view: PlayerView, seat: int) -> int:
        """How many cards of that hand neither a placed card nor a clue accounts for."""
        return view.hand_sizes[seat] - sum(self.placed[seat].values()) - len(self.clues[seat])

    def _may_hold(self, view: PlayerView, seat: int, cards: list[int]) -> list[int]:
        if self.unexplained(view, seat) == 0:
            hinted = {card for clue in self.clues[seat].values() for card in clue.cards}
            return [card for card in cards if card in hinted]
        ruled_out = self.ruled_out[seat]
        return [card for card in cards if card not in ruled_out]

    def _by_elimination(self, view: PlayerView, sure: list[Question]) -> list[Question]:
        """With no pile, a loose card that only one player may hold."""
        questions = self.open_questions(view)
        holders = Counter(question.card for question in questions)
        return [q for q in questions if holders[q.card] == 1 and q not in sure]

    def _asked(self, event: Asked) -> None:
        seat, family = event.player, self.family_of[event.card]
        self._rule_out(seat, event.card)
        if family not in self.clues[seat] and self.placed[seat].keys().isdisjoint(family):
            cards = frozenset(c for c in family if self.loose[c]) - self.ruled_out[seat]
            self._note(seat, family, Clue(cards, event))

    def _drew(self, event: Drew, missed: int | None) -> None:
        seat = event.player
        if event.card is not None and (event.why == "lucky" or seat == self.seat):
            self._add(seat, event.card, event)
            self._use_up(event.card)
        elif event.why == "miss" and missed is not None:
            # The card asked for would have been shown.
            self.ruled_out[seat] = {missed}
        else:
            self.ruled_out[seat] = set()

    def _note(self, seat: int, family: Triple, clue: Clue) -> None:
        if len(clue.cards) == 1:
            self._place(seat, min(clue.cards), clue.question)
        else:
            self.clues[seat][family] = clue

    def _rule_out(self, seat: int, card: int) -> None:
        self.ruled_out[seat].add(card)
        self._strike(seat, card)

    def _strike(self, seat: int, card: int) -> None:
        clue = self._pop_clue(seat, card)
        if clue:
            self._note(seat, self.family_of[card], Clue(clue.cards - {card}, clue.question))

    def _pop_clue(self, seat: int, card: int) -> Clue | None:
        family = self.family_of[card]
        clue = self.clues[seat].get(family)
        return self.clues[seat].pop(family) if clue and card in clue.cards else None

    def _place(self, seat: int, card: int, evidence: Event | None) -> None:
        """A loose copy turns out to be in that hand."""
        self._pop_clue(seat, card)
        self._add(seat, card, evidence)
        self._use_up(card)

    def _add(self, seat: int, card: int, evidence: Event | None) -> None:
        self.placed[seat][card] = self.placed[seat].get(card, 0) + 1
        if evidence:
            self.evidence[seat, card] = evidence

    def _use_up(self, card: int) -> None:
        self.loose[card] -= 1
        if self.loose[card] == 0:
            family = self.family_of[card]
            for seat, clues in enumerate(self.clues):
                if family in clues:
                    self._strike(seat, card)

    def _take_away(self, seat: int, card: int) -> None:
        placed = self.placed[seat]
        if card not in placed:
            self._place(seat, card, None)
        placed[card] -= 1
        if not placed[card]:
            del placed[card]


def _copies_in_play(view: PlayerView, start: int) -> dict[int, int]:
    """How many copies of each card were not yet laid down before `view.events[start]`."""
    families = Counter(view.families)
    families.update([event.cards for event in view.events[start:] if isinstance(event, LaidDown)])
    families.subtract([family for laid in view.laid for family in laid])
    return {card: copies for family, copies in families.items() for card in family}


def _hand_before(view: PlayerView, start: int) -> list[int]:
    hand = list(view.hand)
    for event in reversed(view.events[start:]):
        if isinstance(event, Gave) and event.target == view.seat:
            hand.remove(event.card)
        elif event.player != view.seat:
            continue
        elif isinstance(event, Gave):
            hand.append(event.card)
        elif isinstance(event, LaidDown):
            hand += event.cards
        elif isinstance(event, Drew) and event.card is not None:
            hand.remove(event.card)
    return sorted(hand)


class Bookmark:
    """How far a bot has read, so that it need not go over the whole game for each move."""

    def __init__(self) -> None:
        self._view: PlayerView | None = None

    def advance(self, view: PlayerView) -> tuple[Event, ...] | None:
        """The events since the last view, or None if this view does not follow from it."""
        last, self._view = self._view, view
        if last is None or last.family_of is not view.family_of or last.seat != view.seat:
            return None
        read = len(last.events)
        return view.events[read:] if view.events[:read] == last.events else None
