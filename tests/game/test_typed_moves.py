import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.errors import FamillesError
from collection.game.table import seat_players
from collection.game.typed import read_move

PLAYERS = seat_players(["Tom", "Léa", "Jean-Luc", "Violette", "R2", "bot:expert"])


@pytest.mark.parametrize(
    ("text", "target", "card"),
    [
        ("12", None, 12),
        (" 012 ? ", None, 12),
        ("n°12", None, 12),
        ("nº 12", None, 12),
        ("#12", None, 12),
        ("le 12", None, 12),
        ("１２", None, 12),
        ("\ufeff12\r", None, 12),
        ("Léa 12", 1, 12),
        ("LEA12", 1, 12),
        ("12 léa", 1, 12),
        ("L 12", 1, 12),
        ("Léa", 1, None),
        ("l", 1, None),
        ("jean luc 7", 2, 7),
        ("jean 7", 2, 7),
        ("R2 7", 4, 7),
        ("r2 2", 4, 2),
        ("bot 7", 5, 7),
        ("bot:expert 7", 5, 7),
        ("Violette 12", 3, 12),
        ("« As-tu la carte violette numéro 12 ? »", None, 12),
        ("Léa, as-tu la carte violette numéro 12\u202f?", 1, 12),
        ("Violette, as-tu la carte violette numéro 12 ?", 3, 12),
        ("as-tu la carte bleu ciel numero 40", None, 40),
        ("Est-ce que tu as le 12, s’il te plaît ?", None, 12),
        ("je demande le 12 à Léa", 1, 12),
        ("Léa, do you have the light green card number 35?", 1, 35),
        ("Tom 12", 0, 12),
    ],
)
def test_a_move_is_read_as_a_child_types_it(text, target, card):
    assert read_move(text, PLAYERS, asker=0, card_names={}) == (target, card)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("12 13", "one card at a time"),
        ("Léa Violette 12", "more than one player"),
        ("Lae 12", "Nobody here"),
        ("bonjour", "did not understand"),
        ("!!", "did not understand"),
        ("9" * 5000, "did not understand"),
    ],
)
def test_what_is_unclear_is_never_guessed(text, refusal):
    with pytest.raises(FamillesError, match=refusal):
        read_move(text, PLAYERS, asker=0, card_names={})


@pytest.mark.parametrize(
    ("names", "text", "move"),
    [
        (["Léa", "Léa B"], "léa b 3", (2, 3)),
        (["Léa", "Léa B"], "léa 3", (1, 3)),
        (["2", "3"], "2", (None, 2)),
        (["2", "3"], "3 2", (2, 2)),
        (["2", "3"], "2 3", (1, 3)),
        (["Joueur 1", "Joueur 2"], "joueur 2 1", (2, 1)),
        (['[red]Léa; "R2"', "🙂"], '[red]Léa; "R2" 5', (1, 5)),
        (['[red]Léa; "R2"', "🙂"], "🙂 5", (2, 5)),
    ],
)
def test_awkward_names_can_be_asked(names, text, move):
    assert read_move(text, seat_players(["Tom", *names]), asker=0, card_names={}) == move


@given(st.text("012 léaRTomnbot:²٣½-°?🙂\x1b\u200b\ufffd"))
def test_any_text_is_a_move_or_a_worded_refusal(text):
    try:
        move = read_move(text, PLAYERS, asker=0, card_names={})
    except FamillesError:
        return
    assert move != (None, None)


def test_bots_get_names_that_no_person_has():
    players = seat_players(["vega", "Sophie", "bot", "ROBOT: Expert"])
    assert [(player.name, player.label) for player in players[2:]] == [
        ("Pollux", "bot:child"),
        ("Rigel", "bot:expert"),
    ]


def test_two_people_cannot_share_a_name():
    with pytest.raises(FamillesError, match="Two players"):
        seat_players(["Léa", "LEA"])
