"""One test for each rule and ruling."""

from collections import Counter
from random import Random

import pytest

from collection.game import rules
from collection.game.rules import Deal, Drew, Game, LaidDown, WentOut, shuffle_and_deal
from collection.game.simulation import runs_of_three


def deal(hands, pile=(), first=0):
    copies = Counter(card for cards in (*hands, pile) for card in cards)
    families = tuple(family for family in runs_of_three(24) for _ in range(copies[family[0]]))
    dealt = Deal(families, tuple(map(tuple, hands)), tuple(pile), first)
    assert dealt.is_valid
    return Game(dealt)


def test_each_player_is_dealt_six_and_the_rest_is_the_pile():
    dealt = shuffle_and_deal(runs_of_three(24), 3, Random(1))
    assert [len(hand) for hand in dealt.hands] == [6, 6, 6]
    assert len(dealt.pile) == 54
    assert dealt.is_valid


def test_who_starts_is_drawn_by_lot():
    starters = {shuffle_and_deal(runs_of_three(8), 3, Random(seed)).first for seed in range(30)}
    assert starters == {0, 1, 2}


def test_a_family_whole_in_a_dealt_hand_is_laid_down_at_once():
    game = deal([[4, 5], [1, 2, 3, 6]])
    assert game.events == [LaidDown(1, (1, 2, 3))]
    assert game.hands[1] == [6]


def test_a_hit_hands_the_card_over_and_keeps_the_turn():
    game = deal([[10, 1], [12, 2]], pile=[3, 11])
    game.ask(target=1, card=12)
    assert (game.view(0).hand, game.view(1).hand, game.asker) == ((1, 10, 12), (2,), 0)


def test_a_miss_draws_and_passes_the_turn_to_the_left_whoever_was_asked():
    game = deal([[10], [1], [2]], pile=[3, 11, 12])
    game.ask(target=2, card=12)
    assert (game.view(0).hand, game.asker) == ((3, 10), 1)


def test_drawing_the_card_asked_for_keeps_the_turn_and_shows_it_to_all():
    game = deal([[10, 1], [2, 3]], pile=[12, 11])
    game.ask(target=1, card=12)
    assert game.asker == 0
    assert game.view(1).events[-1] == Drew(0, 12, "lucky")


def test_any_other_drawn_card_stays_secret():
    game = deal([[10, 1], [2, 3]], pile=[11, 12])
    game.ask(target=1, card=12)
    assert [game.view(seat).events[-1].card for seat in (0, 1, None)] == [11, None, None]


def test_another_drawn_card_that_completes_a_family_lays_it_down_and_the_turn_passes():
    game = deal([[10, 1, 2], [11]], pile=[3, 12])
    game.ask(target=1, card=12)
    assert (game.scores, game.asker) == ([1, 0], 1)


def test_with_no_pile_a_miss_passes_the_turn():
    game = deal([[1], [2], [3]])
    game.ask(target=1, card=3)
    assert (game.view(0).hand, game.asker) == ((1,), 1)


def test_empty_hands_draw_at_once_the_asker_first():
    game = deal([[3], [1, 2]], pile=[4, 5, 6], first=1)
    game.ask(target=0, card=3)
    assert game.events[-2:] == [Drew(1, 4, "refill"), Drew(0, 5, "refill")]
    assert game.asker == 1


def test_a_hand_emptied_by_the_deal_draws_too():
    assert deal([[1, 2, 3], [4]], pile=[5, 6]).view(0).hand == (5,)


def test_an_empty_hand_with_no_pile_is_out_skipped_and_not_to_be_asked():
    game = deal([[1, 4], [2], [3], [5, 6]])
    assert WentOut(1) in game.ask(target=1, card=2)
    with pytest.raises(rules.IllegalQuestion, match="no card left"):
        game.ask(target=1, card=3)
    game.ask(target=3, card=3)
    assert game.asker == 2


def test_an_asker_who_goes_out_passes_the_turn():
    game = deal([[1, 2], [4, 5], [3, 6]])
    game.ask(target=2, card=3)
    assert game.asker == 1


@pytest.mark.parametrize(
    ("target", "card", "refusal"),
    [
        (1, 4, "already have"),
        (1, 7, "card of its family"),
        (1, 1, "on the table"),
        (1, 40, "not in this game"),
        (0, 5, "That is you"),
        (2, 5, "not at this table"),
        (-1, 5, "not at this table"),
    ],
)
def test_an_illegal_question_is_refused_and_costs_nothing(target, card, refusal):
    game = deal([[1, 2, 3, 4], [5, 7]], pile=[6, 8, 9])
    before = game.view(0)
    with pytest.raises(rules.IllegalQuestion, match=refusal):
        game.ask(target, card)
    assert (game.view(0), game.moves) == (before, [])


def test_the_game_ends_when_every_family_is_down_and_most_families_wins():
    game = deal([[1, 2, 4, 5], [3, 6]])
    game.ask(target=1, card=3)
    assert game.winners == []
    game.ask(target=1, card=6)
    assert (game.over, game.scores, game.winners) == (True, [2, 0], [0])
    with pytest.raises(rules.IllegalQuestion, match="is over"):
        game.ask(target=1, card=6)


def test_a_tie_is_a_shared_win():
    assert deal([[1, 2, 3], [4, 5, 6]]).winners == [0, 1]


def test_with_duplicates_a_question_wins_one_copy():
    game = deal([[1, 1], [2, 2, 3]], pile=[3])
    game.ask(target=1, card=2)
    assert (game.view(0).hand, game.view(1).hand) == ((1, 1, 2), (2, 3))
    game.ask(target=1, card=3)
    assert (game.view(0).hand, game.scores) == ((1,), [1, 0])


def test_two_whole_copies_in_a_dealt_hand_are_both_laid_down():
    assert deal([[1, 1, 2, 2, 3, 3], [4, 5]], pile=[6]).scores == [2, 0]


@pytest.mark.parametrize(
    ("families", "players", "refusal"),
    [
        (3, 2, rules.TooFewCards),
        (24, 1, rules.WrongPlayerCount),
        (48, 13, rules.WrongPlayerCount),
    ],
)
def test_a_game_that_cannot_be_dealt_is_refused(families, players, refusal):
    with pytest.raises(refusal):
        shuffle_and_deal(runs_of_three(families), players, Random(1))


def test_six_each_may_leave_no_pile():
    assert shuffle_and_deal(runs_of_three(4), 2, Random(1)).pile == ()
