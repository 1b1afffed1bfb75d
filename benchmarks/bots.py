"""Every bot level against every other, the speed of `expert`, and the length of a game.

    python -m benchmarks.bots [--games N] [--lengths]

`--lengths` measures only the length of a game. The status is 1 if a target is missed.
"""

import argparse
import os
import platform
import time
from functools import cache
from random import Random

from collection.deck.building import fair_hand
from collection.game.bots import LEVELS
from collection.game.length import expected_minutes, expected_questions
from collection.game.rules import Asked, Drew, Game, Gave, Missed, Question, shuffle_and_deal
from collection.game.simulation import Match, runs_of_three

SEED = 20_261  # used for nothing but this report

# Who, against whom, how many of them, families, and the least and most share of wins.
TARGETS = [
    ("child", "model child", 1, 24, 0.45, 0.55),
    ("memory", "random", 1, 24, 0.83, 1),
    ("memory", "random", 3, 24, 0.98, 1),
    ("expert", "memory", 1, 24, 0.80, 1),
    ("expert", "memory", 3, 24, 0.80, 1),
    ("expert", "memory", 1, 8, 1 / 2, 1),
    ("expert", "memory", 3, 8, 1 / 4, 1),
    ("expert", "memory", 5, 24, 1 / 6, 1),
]
# Players and families.
LENGTHS = [(2, 4), (2, 10), (2, 16), (2, 24), (3, 12), (4, 16), (6, 12), (8, 12), (12, 24)]


class YoungPlayer:
    """A model of a child, which shares no reasoning with the product's bots.

    It takes a card that the last two questions gave away, or else avoids the misses they showed.
    """

    def choose(self, view, rng):
        holder, lacks = {}, set()
        for event in view.events[view.start_of_last_questions(2) :]:
            if isinstance(event, Asked):
                lacks.add((event.player, event.card))
                others = set(view.family_of[event.card]) - {event.card, *view.hand}
                if len(others) == 1 and event.player != view.seat:
                    holder[others.pop()] = event.player
            elif isinstance(event, Gave):
                holder[event.card] = event.target
            elif isinstance(event, Missed):
                lacks.add((event.target, event.card))
                missed = (event.player, event.card)
            elif isinstance(event, Drew) and event.why == "lucky":
                holder[event.card] = event.player
            elif isinstance(event, Drew):
                kept = {missed} if event.why == "miss" else set()
                lacks = {lack for lack in lacks if lack[0] != event.player or lack in kept}
        sure = [Question(holder[card], card) for card in view.wanted if card in holder]
        untried = [question for question in view.questions if question not in lacks]
        return rng.choice(
            [q for q in sure if q.target in view.targets] or untried or view.questions
        )


PLAYERS = {**LEVELS, "model child": YoungPlayer}


@cache
def measure(levels, families, games):
    """Return the tally of a match, and the CPU seconds that it took."""
    start = time.process_time()
    match = Match([PLAYERS[level] for level in levels], runs_of_three(families), SEED)
    return match.play(range(games)), time.process_time() - start


def wins(tally, player=0):
    low, high = tally.interval(player)
    return f"{100 * tally.share(player):.1f} ({100 * low:.1f}–{100 * high:.1f})"


def table(*rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def against_targets(games):
    rows, all_met = [], True
    for level, rival, rivals, families, least, most in TARGETS:
        tally, seconds = measure((level, *[rival] * rivals), families, games)
        met = least <= tally.share(0) <= most
        all_met &= met
        aim = f"{100 * least:.0f} to {100 * most:.0f}" if most < 1 else f"{100 * least:.0f} or more"
        aim += "" if met else ", **missed**"
        rows.append(
            [f"`{level}`", f"{rivals} × {rival}", families, wins(tally), aim, f"{seconds:.0f}"]
        )
    return table(["Bot", "Against", "Families", "Wins, %", "Aim, %", "CPU s"], *rows), all_met


def all_against_all(games):
    def cell(level, rival, rivals):
        if level == rival:
            return ""
        if rivals == 3:
            return wins(measure((level, rival, rival, rival), 24, games // 4)[0])
        pair = tuple(other for other in reversed(LEVELS) if other in (level, rival))
        return wins(measure(pair, 24, games)[0], pair.index(level))

    rows = [
        [f"`{level}` against {name}", *(cell(level, rival, rivals) for rival in LEVELS)]
        for rivals, name in ((1, "one"), (3, "three"))
        for level in LEVELS
    ]
    return table(["Wins, %", *(f"`{level}`" for level in LEVELS)], *rows)


def expert_move_times(players):
    """Yield the CPU ms of each move. The bot is new each time, as when a saved game is loaded."""
    for number in range(3):
        rng = Random(f"{SEED}/{number}")
        game = Game(shuffle_and_deal(runs_of_three(24), players, rng))
        while (seat := game.asker) is not None:
            view, start = game.view(seat), time.process_time()
            question = LEVELS["child" if seat else "expert"]().choose(view, rng)
            if seat == 0:
                yield 1000 * (time.process_time() - start)
            game.ask(*question)


def speed():
    times = {players: sorted(expert_move_times(players)) for players in (2, 4, 12)}
    rows = [[players, f"{ms[len(ms) // 2]:.1f}", f"{ms[-1]:.1f}"] for players, ms in times.items()]
    text = table(["Players", "Median `expert` move, CPU ms", "Slowest"], *rows)
    return text, all(ms[-1] < 50 for ms in times.values())


def lengths(games):
    rows = []
    for players, families in LENGTHS:
        bots, hand = [LEVELS["child"]] * players, fair_hand(families, players)
        tally = Match(bots, runs_of_three(families), SEED, hand).play(range(games))
        estimates = expected_questions(families, players), expected_minutes(families, players)
        rows.append([players, families, round(tally.questions / games), *estimates])
    return table(["Players", "Families", "Mean questions", "Estimate", "Minutes"], *rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--lengths", action="store_true")
    options = parser.parse_args()
    games, few = max(4, options.games), max(1, options.games // 50)
    if options.lengths:
        print(lengths(few))
        return
    (targets, strong), (moves, quick) = against_targets(games), speed()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    report = "\n\n".join(
        [
            f"{games:,} games a line, on one core ({machine}, Python {platform.python_version()}):",
            targets,
            f"Every level against every other, on 24 families: {games:,} games against one, "
            f"{games // 4:,} against three.",
            all_against_all(games),
            "One move, over three games against `child` bots:",
            moves,
            f"The length of a game between `child` bots, over {few} games a line:",
            lengths(few),
        ]
    )
    print(report)
    raise SystemExit(0 if strong and quick else 1)


if __name__ == "__main__":
    main()
