from random import Random

import pytest

from collection.game.bots import LEVELS, Hint, Why, hint_for, make_bot
from collection.game.length import expected_questions
from collection.game.rules import Deal, Game
from collection.game.simulation import Match, Tally, runs_of_three


def after(hands, top, questions):
    """Twelve families; the pile starts with `top`, and goes on from card 36 downwards."""
    known = {card for cards in (*hands, top) for card in cards}
    pile = (*top, *(card for card in range(36, 0, -1) if card not in known))
    game = Game(Deal(tuple(runs_of_three(12)), tuple(map(tuple, hands)), pile, first=0))
    for question in questions:
        game.ask(*question)
    return game.view(game.asker)


def choices(level, view):
    return {make_bot(level).choose(view, Random(seed)) for seed in range(200)}


def test_random_asks_any_legal_question():
    view = after([[1, 4, 5], [7], [8]], [], [])
    assert choices("random", view) == {(target, card) for target in (1, 2) for card in (2, 3, 6)}


@pytest.mark.parametrize("level", ["child", "memory"])
def test_she_asked_for_1_and_i_hold_2_so_she_has_3(level):
    assert choices(level, after([[3, 7], [2, 4]], [], [(1, 1)])) == {(0, 3)}


def test_memory_recalls_what_child_has_forgotten():
    questions = [(1, 1), (0, 5), (1, 8), (0, 5), (1, 8), (0, 5), (1, 8)]
    view = after([[3, 7], [2, 4]], [10, 13, 16, 19, 22, 25, 28], questions)
    assert choices("memory", view) == {(0, 3)}
    assert len(choices("child", view)) > 1


@pytest.mark.parametrize("level", ["child", "memory"])
def test_a_known_miss_is_not_asked(level):
    # Seat 0 asked seat 2 for card 2, in vain: neither has it.
    view = after([[1, 7], [3, 4], [10]], [], [(2, 2), (0, 1)])
    assert choices(level, view) == {(target, card) for target in (0, 2) for card in (5, 6)}


def test_expert_takes_a_sure_family():
    view = after([[3, 7], [2, 4], [1, 10]], [], [(2, 1), (1, 8)])
    assert choices("expert", view) <= {(0, 1), (0, 3)}


def test_expert_holds_back_a_sure_hit_while_the_third_card_is_out_of_reach():
    view = after([[3, 7], [2, 4, 5]], [], [(1, 1)])
    assert choices("expert", view) == {(0, 6)}


@pytest.mark.parametrize(
    ("strong", "weak"), [("child", "random"), ("memory", "child"), ("expert", "memory")]
)
def test_each_level_beats_the_one_below(strong, weak):
    match = Match([LEVELS[strong], *[LEVELS[weak]] * 2], runs_of_three(16), seed=3)
    assert match.play(range(60)).interval(0)[0] > 1 / 3


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_stalls_a_game_of_many_players_and_no_pile(level):
    tally = Match([LEVELS[level]] * 5, runs_of_three(10), seed=1).play(range(10))
    assert tally.questions < 10 * 300


def test_a_match_rotates_the_seats_and_can_be_played_in_parts():
    # On four families the starter nearly always wins, so only rotation makes this even.
    match = Match([LEVELS["memory"]] * 2, runs_of_three(4), seed=1)
    whole = match.play(range(100))
    assert whole == match.play(range(30)) + match.play(range(30, 100))
    assert sum(whole.wins) == 100
    assert 45 < whole.wins[0] < 55


def test_the_interval_is_wilsons():
    assert Tally((81, 182), games=263).interval(0) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_announced_length_is_near_that_of_real_games():
    tally = Match([LEVELS["child"]] * 3, runs_of_three(12), seed=1).play(range(20))
    assert expected_questions(12, 3) == pytest.approx(tally.questions / 20, rel=0.2)


@pytest.mark.parametrize(
    ("hands", "top", "questions", "hint"),
    [
        ([[11, 7], [12, 4]], [], [(1, 10)], Hint((0, 11), Why.ASKED, they_asked=10)),
        ([[2, 7], [3, 4], [1, 10]], [], [(2, 1), (1, 8)], Hint((0, 1), Why.WAS_GIVEN)),
        ([[2, 7], [3, 4]], [1], [(1, 1), (1, 8)], Hint((0, 1), Why.DREW)),
        ([[1, 2, 7], [4]], [], [], Hint((1, 3), Why.LAST_CARD)),
    ],
)
def test_a_hint_gives_its_reason(hands, top, questions, hint):
    assert hint_for(after(hands, top, questions)) == hint
