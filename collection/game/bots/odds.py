"""Where the cards that a player lacks probably are."""

from collections.abc import Sequence
from itertools import pairwise

from collection.game.bots.knowledge import Knowledge
from collection.game.events import Asked, Drew, Event, Gave, LaidDown, Missed, Triple
from collection.game.view import PlayerView

PILE = -1

# Before any evidence, how often a player is thought to overlook a sure card.
_OVERSIGHT = 0.1
# A card named by a clue is mostly counted through that clue, not as a free card of the hand.
_CLUE_SHARE = 0.75
# No weight reaches zero without proof, so no card is ever looked for in the wrong hands only.
_LEAST_SCALE = 0.02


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
        """The chance of each place (a seat, or PILE) for the one card that a family lacks."""
        places = self._places(card)
        hinted = {seat: places[seat] for seat, _ in self._clues(card) if seat in places}
        places = hinted or places
        total = sum(places.values())
        return {place: weight / total for place, weight in places.items()}

    def of_two_cards(self, first: int, second: int) -> list[tuple[int, int, float]]:
        """Each pair of places for the two cards that a family lacks, with its chance."""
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
        """What makes that seat's weights add up to the cards of its hand that are unexplained."""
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
            self._wear_down(asker, self.public.family_of[card])

    def _wear_down(self, seat: int, asked: Triple) -> None:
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
