"""What holds in every game: any players, any deck (with duplicates too), any hand."""

from collections import Counter
from copy import copy
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from collection.game.bots import LEVELS, Why, hint_for, make_bot
from collection.game.knowledge import Knowledge
from collection.game.rules import Drew, Game, shuffle_and_deal

LONGEST_GAME = 5000


@st.composite
def games(draw, most_families=10):
    """A dealt game, a level for each seat, and the bots' luck."""
    rng = Random(draw(st.integers(0, 2**32)))
    cards = rng.sample(range(1, 73), 3 * rng.randint(2, most_families))
    copies = draw(st.sampled_from([(1,), (1,), (1, 2, 3)]))
    families = [
        cards[at : at + 3] for at in range(0, len(cards), 3) for _ in range(rng.choice(copies))
    ]
    players = min(len(families), rng.choice([2, 2, 3, 4, 6, 12]))
    most = min(8, 3 * len(families) // players)
    hand = rng.choice([most, rng.randint(1, most)])
    levels = draw(st.sampled_from([list(LEVELS), *([level] for level in LEVELS)]))
    game = Game(shuffle_and_deal(families, players, rng, hand))
    return game, [rng.choice(levels) for _ in range(players)], rng


def turns(game, levels, rng):
    """Plays to the end, giving the asker before each question."""
    bots = [make_bot(level) for level in levels]
    while (seat := game.asker) is not None:
        assert len(game.moves) < LONGEST_GAME
        yield seat
        game.ask(*bots[seat].choose(game.view(seat), rng))


def reshuffled(game, seat, rng):
    """The same game to that seat's eyes, with all that it cannot see dealt anew."""
    others = [other for other in game.seats if other != seat]
    hidden = [*game.pile, *(card for other in others for card in game.hands[other])]
    rng.shuffle(hidden)
    twin = Game(game.deal)
    twin.asker, twin.laid, twin.hands = game.asker, game.laid, copy(game.hands)
    for other in others:
        twin.hands[other] = [hidden.pop() for _ in game.hands[other]]
    twin.pile = hidden
    twin.events = [
        replace(event, card=rng.randint(1, 72)) if is_secret(event, seat) else event
        for event in game.events
    ]
    twin.deal = replace(game.deal, hands=(), pile=())
    return twin


def is_secret(event, seat):
    return isinstance(event, Drew) and event.why != "lucky" and event.player != seat


@settings(max_examples=100)
@given(games(most_families=24))
def test_cards_are_conserved_and_every_game_ends(table):
    game = table[0]
    deck = Counter(card for family in game.deal.families for card in family)
    for _ in turns(*table):
        laid = [family for families in game.laid for family in families]
        assert Counter(card for cards in (*game.hands, game.pile, *laid) for card in cards) == deck
        assert not game.pile or all(game.hands)
        assert not any(
            set(game.family_of[card]) <= set(hand) for hand in game.hands for card in hand
        )
    assert sorted(family for laid in game.laid for family in laid) == list(game.deal.families)


@given(games())
def test_a_view_never_holds_another_players_hidden_card(table):
    game, _, rng = table
    for _ in turns(*table):
        seat = rng.choice([None, *game.seats])
        assert reshuffled(game, seat, rng).view(seat) == game.view(seat)


@given(games(most_families=7))
def test_reshuffling_what_a_bot_cannot_see_leaves_its_choice_and_the_hint_unchanged(table):
    game, levels, rng = table
    for seat in turns(*table):
        views = game.view(seat), reshuffled(game, seat, rng).view(seat)
        assert len({make_bot(levels[seat]).choose(view, Random(7)) for view in views}) == 1
        if len(game.moves) % 5 == 0:
            assert hint_for(views[0]) == hint_for(views[1])


@given(games())
def test_a_bot_that_followed_the_game_chooses_as_one_that_joins_it_now(table):
    game = table[0]
    old = {level: make_bot(level) for level in ("memory", "expert")}
    for seat in turns(*table):
        for level, bot in old.items() if seat == 0 else ():
            view = game.view(seat)
            assert bot.choose(view, Random(7)) == make_bot(level).choose(view, Random(7))


@given(games(), st.sampled_from([1, 2, 3, LONGEST_GAME]))
def test_what_is_deduced_is_true_however_little_is_recalled(table, recall):
    game = table[0]
    for seat in turns(*table):
        view = game.view(seat)
        start = view.start_of_last_questions(recall)
        knowledge = Knowledge(view, start)
        knowledge.learn(view.events[start:])
        hits = {(target, card) for target, card in view.questions if card in game.hands[target]}
        sure = set(knowledge.sure_questions(view))
        assert sure <= hits <= sure | set(knowledge.open_questions(view))


@given(games(most_families=7))
def test_a_hint_is_legal_and_one_that_gives_a_proof_is_a_hit(table):
    game = table[0]
    for seat in turns(*table):
        hint = hint_for(game.view(seat))
        assert hint.question in game.view(seat).questions
        if hint.why not in (Why.GUESS, Why.LAST_CARD):
            assert hint.question.card in game.hands[hint.question.target]
