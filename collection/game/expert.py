"""The strongest bot: it weighs what each question may win against what it gives away."""

from random import Random

from collection.game.events import Question
from collection.game.knowledge import Bookmark
from collection.game.odds import PILE, Odds
from collection.game.view import PlayerView

W = dict(HIT=0.0, STRAND=0.1, STRAND_SEEN=0.0, SHOW1=0.1, SHOW2=0.03, SEEN=0.0, MISS_KNOWN=0.1, PAIR=0.0, SINGLE=1.0, CLUED=0.5)


class ExpertBot:
    def __init__(self) -> None:
        self._bookmark = Bookmark()

    def choose(self, view: PlayerView, rng: Random) -> Question:
        news = self._bookmark.advance(view)
        if news is None:
            self._odds, news = Odds(view), view.events
        self._odds.learn(news)
        odds = self._odds
        me = view.seat
        best = []
        for family in view.hand_families:
            cards = [c for c in family if c not in view.hand]
            layouts = odds.layouts(cards)
            shown = not odds.public.placed[me].keys().isdisjoint(family)
            clued = family in odds.public.clues[me]
            hidden = 0 if shown else W["CLUED"] if clued else 1
            if len(cards) == 1:
                for (seat,), p in layouts:
                    if seat != PILE:
                        best.append((p * (1 + W["PAIR"]) - (1 - p) * W["SHOW2"] * (not shown and not clued) + W["SEEN"] * shown * p, Question(seat, cards[0])))
                continue
            for i in (0, 1):
                hit = {}
                win = {}
                other = 0.0
                for seats, p in layouts:
                    if seats[1 - i] != PILE:
                        other += p
                    if seats[i] != PILE:
                        hit[seats[i]] = hit.get(seats[i], 0) + p
                        if seats[1 - i] != PILE and p > win.get(seats[i], 0):
                            win[seats[i]] = p
                for seat, p in hit.items():
                    w = win.get(seat, 0)
                    s = W["SINGLE"] * w - (p - w) * (W["STRAND_SEEN"] if shown else W["STRAND"]) - (1 - p) * W["SHOW1"] * hidden - hidden * W["MISS_KNOWN"] * (other - w)
                    best.append((s, Question(seat, cards[i])))
        if not best:
            return rng.choice(view.questions)
        top = max(best)[0]
        return rng.choice([q for s, q in best if s == top])
