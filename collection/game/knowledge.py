"""What a player can prove about other hands, and where the other cards probably are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from collection.core.catalog import Triple
from collection.game.rules import Asked, Drew, Event, Gave, LaidDown, Missed, PlayerView, Question

PILE = -1
# Before any evidence, how often a player is thought to overlook a sure card.
_OVERSIGHT = 0.1
# A card named by a clue is mostly counted through that clue, not as a free card of the hand.
_CLUE_SHARE = 0.75
# No weight reaches zero without proof, so no card is ever looked for in the wrong hands only.
_LEAST_SCALE = 0.02


class Clue(NamedTuple):
    """Whoever asked that question holds at least one of these cards."""

    cards: frozenset[int]
    question: Asked


class Knowledge:
    """What is certain about the hands. It counts copies, since a deck may hold a family twice.

    A copy is *placed* once it is known who holds it, and *loose* until then.
    """

    def __init__(self, view: PlayerView, start: int = 0, *, public: bool = False) -> None:
        """Start from before `view.events[start]`. If `public`, ignore the viewer's own hand."""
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
        """Return the questions about loose cards that are not known misses."""
        wanted = [card for card in view.wanted if self.loose[card]]
        return [Question(t, card) for t in view.targets for card in self._may_hold(view, t, wanted)]

    def _may_hold(self, view: PlayerView, seat: int, cards: list[int]) -> list[int]:
        accounted_for = sum(self.placed[seat].values()) + len(self.clues[seat])
        if accounted_for == view.hand_sizes[seat]:
            hinted = {card for clue in self.clues[seat].values() for card in clue.cards}
            return [card for card in cards if card in hinted]
        ruled_out = self.ruled_out[seat]
        return [card for card in cards if card not in ruled_out]

    def _by_elimination(self, view: PlayerView, sure: list[Question]) -> list[Question]:
        """With no pile, return the questions about cards that only one player may hold."""
        questions = self.open_questions(view)
        holders = Counter(question.card for question in questions)
        return [q for q in questions if holders[q.card] == 1 and q not in sure]

    def _asked(self, event: Asked) -> None:
        seat, family = event.player, self.family_of[event.card]
        self._rule_out(seat, event.card)
        if family not in self.clues[seat] and self.placed[seat].keys().isdisjoint(family):
            cards = frozenset(c for c in family if self.loose[c]) - self.ruled_out[seat]
            self._add_clue(seat, family, Clue(cards, event))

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

    def _add_clue(self, seat: int, family: Triple, clue: Clue) -> None:
        if len(clue.cards) == 1:
            self._place(seat, min(clue.cards), clue.question)
        else:
            self.clues[seat][family] = clue

    def _rule_out(self, seat: int, card: int) -> None:
        self.ruled_out[seat].add(card)
        self._remove_from_clue(seat, card)

    def _remove_from_clue(self, seat: int, card: int) -> None:
        clue = self._pop_clue(seat, card)
        if clue:
            self._add_clue(seat, self.family_of[card], Clue(clue.cards - {card}, clue.question))

    def _pop_clue(self, seat: int, card: int) -> Clue | None:
        family = self.family_of[card]
        clue = self.clues[seat].get(family)
        return self.clues[seat].pop(family) if clue and card in clue.cards else None

    def _place(self, seat: int, card: int, evidence: Event | None) -> None:
        """Record that a loose copy is in that hand."""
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
                    self._remove_from_clue(seat, card)

    def _take_away(self, seat: int, card: int) -> None:
        placed = self.placed[seat]
        if card not in placed:
            self._place(seat, card, None)
        placed[card] -= 1
        if not placed[card]:
            del placed[card]


def _copies_in_play(view: PlayerView, start: int) -> dict[int, int]:
    """Count the copies of each card that were not yet laid down before `view.events[start]`."""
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


class Odds:
    """Weighs each loose card in each hand, against one unit for each card of the pile.

    A card drawn unseen adds a unit to every weight of that hand. A miss wipes one weight out.
    A player who misses wears down the cards with which they would have had a sure question.
    All this is public; the viewer's own hand comes in only through the cards asked about.
    """

    def __init__(self, view: PlayerView) -> None:
        self.public = Knowledge(view, public=True)
        self._sizes = _dealt_sizes(view)
        self._pile = 3 * len(view.families) - sum(self._sizes)
        self._weights = {
            seat: dict.fromkeys(self.public.loose, float(size))
            for seat, size in enumerate(self._sizes)
            if seat != view.seat
        }
        self._scales: dict[int, float] = {}
        self._sure_taken = [0] * len(self._sizes)
        self._sure_left = [0] * len(self._sizes)

    def learn(self, events: Sequence[Event]) -> None:
        starts = [at for at, event in enumerate(events) if at == 0 or type(event) is Asked]
        for start, end in pairwise([*starts, len(events)]):
            self._learn_move(events[start:end])
        sizes = self._sizes
        self._scales = {s: self._scale(s, sizes[s]) for s in self._weights if sizes[s]}

    def of_last_card(self, card: int) -> dict[int, float]:
        """Return the chance of each place (a seat, or PILE) for a family's last card."""
        places = self._places(card)
        hinted = {seat: places[seat] for seat, _ in self._clues(card) if seat in places}
        places = hinted or places
        total = sum(places.values())
        return {place: weight / total for place, weight in places.items()}

    def of_two_cards(self, first: int, second: int) -> list[tuple[int, int, float]]:
        """Return each pair of places for the two cards that a family lacks, with its chance."""
        seconds = self._places(second).items()
        pairs = [(a, b, v * w) for a, v in self._places(first).items() for b, w in seconds]
        for seat, cards in self._clues(first):
            may_first, may_second = first in cards, second in cards
            fitting = [
                p for p in pairs if (may_first and p[0] == seat) or (may_second and p[1] == seat)
            ]
            # With two copies of a family, a clue may be about a copy of the viewer's own card.
            pairs = fitting or pairs
        total = sum([weight for _, _, weight in pairs])
        return [(a, b, weight / total) for a, b, weight in pairs if weight]

    def _clues(self, card: int) -> list[tuple[int, frozenset[int]]]:
        family, clues = self.public.family_of[card], self.public.clues
        return [(seat, clues[seat][family].cards) for seat in self._scales if family in clues[seat]]

    def _places(self, card: int) -> dict[int, float]:
        places = {}
        for seat, scale in self._scales.items():
            if card in self.public.placed[seat]:
                return {seat: 1.0}
            if weight := self._weights[seat].get(card, 0.0) * scale:
                places[seat] = weight
        if self._pile:
            places[PILE] = self._pile
        return places

    def _scale(self, seat: int, size: int) -> float:
        """Return the factor that makes that seat's weights add up to its unexplained cards."""
        loose, clues, weights = self.public.loose, self.public.clues, self._weights[seat]
        free = size - sum(self.public.placed[seat].values()) - len(clues[seat])
        hinted = sum([weights[card] for clue in clues[seat].values() for card in clue.cards])
        total = sum([w * loose[card] for card, w in weights.items()]) - _CLUE_SHARE * hinted
        unexplained = sum(loose.values()) - sum(map(len, clues))
        return max(_LEAST_SCALE, free * unexplained / total) if total > 1e-9 else 1.0

    def _learn_move(self, move: Sequence[Event]) -> None:
        if type(move[0]) is Asked:
            self._weigh_question(move[0], hit=type(move[1]) is Gave)
        self.public.learn(move)
        missed, drawn = None, []
        for event in move:
            if type(event) is Gave:
                self._sizes[event.player] -= 1
                self._sizes[event.target] += 1
            elif type(event) is Missed:
                missed = event.card
            elif type(event) is Drew:
                self._pile -= 1
                self._sizes[event.player] += 1
                drawn.append(event)
            elif type(event) is LaidDown:
                self._sizes[event.player] -= 3
                drawn.clear()  # the card just drawn, if any, is now on the table
        for draw in drawn:
            if draw.why != "lucky" and draw.player in self._weights:
                self._drew_unseen(draw.player, missed if draw.why == "miss" else None)

    def _weigh_question(self, question: Asked, *, hit: bool) -> None:
        asker, target, card = question.player, question.target, question.card
        for seat in (asker,) if hit else (asker, target):
            if seat in self._weights:
                self._weights[seat][card] = 0.0
        if hit:
            self._sure_taken[asker] += card in self.public.placed[target]
        elif asker in self._weights:
            self._discount_after_miss(asker, self.public.family_of[card])

    def _discount_after_miss(self, seat: int, asked: Triple) -> None:
        """Learn from a miss how careful that player is.

        Someone who pays attention does not miss while a sure card is there for the taking.
        """
        family_of, placed, clues = self.public.family_of, self.public.placed, self.public.clues
        own = {family_of[card] for card in placed[seat]} | clues[seat].keys()
        easy = {family_of[card] for s, cards in enumerate(placed) if s != seat for card in cards}
        self._sure_left[seat] += not own.isdisjoint(easy)
        own.add(asked)
        keys = {card for family in easy - own for card in family}
        keys.update(*(clue.cards for held in clues for f, clue in held.items() if f not in own))
        left = self._sure_left[seat] + _OVERSIGHT
        careless = left / (left + self._sure_taken[seat] + 1)
        weights = self._weights[seat]
        for card in keys & weights.keys():
            weights[card] *= careless

    def _drew_unseen(self, seat: int, missed: int | None) -> None:
        scale, loose = self._scale(seat, self._sizes[seat] - 1), self.public.loose
        self._weights[seat] = {c: w * scale + 1 for c, w in self._weights[seat].items() if loose[c]}
        if missed is not None:
            # The card asked for would have been shown.
            self._weights[seat][missed] = 0.0


def _dealt_sizes(view: PlayerView) -> list[int]:
    sizes = list(view.hand_sizes)
    for event in view.events:
        if type(event) is Gave:
            sizes[event.player] += 1
            sizes[event.target] -= 1
        elif type(event) is Drew:
            sizes[event.player] -= 1
        elif type(event) is LaidDown:
            sizes[event.player] += 3
    return sizes
