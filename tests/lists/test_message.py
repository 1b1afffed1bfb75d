"""Friends' messages: read right, or refused with the cause. The samples are model-written."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.cards import CARDS
from collection.core.errors import FamillesError
from collection.core.language import speaking
from collection.lists.friend import read_friend
from collection.lists.message import MAX_MESSAGE_CHARACTERS, MessageTooLong, read_message
from collection.swap.messages import reply_message
from collection.swap.swaps import propose_swap

DATA = Path(__file__).parents[1] / "data"
CASES = [
    case
    for name in ("messages.json", "more-messages.json")
    for case in json.loads((DATA / name).read_text(encoding="utf-8"))
]
BOTH = "Doubles : 4, 8\nManquantes : 9, 30\n"


def lists(text):
    read = read_friend(text.encode(), "message.txt")
    return list(read.spares), list(read.missing)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:60])
def test_messages_as_people_write_them(case):
    try:
        found = lists(case["text"])
    except FamillesError:
        assert case["spares"] is None or case.get("may_refuse")
    else:
        assert found == (case["spares"], case["missing"])


def test_a_message_may_hold_any_words_apart_from_the_numbers():
    message = (
        "[25/12/2026 10:31] Tom: Salut ! Ça va ?\n"
        "Alors voici tous mes doubles : 4, 50 (x2)\n"
        "Et il me manque toujours 33 et 61, merci beaucoup !\nÀ bientôt :)"
    )
    assert lists(message) == ([4, 50], [33, 61])


@pytest.mark.parametrize(
    "line",
    ["rdv le 12", "7 réservée", "je propose un rdv le 12", "on se voit à 18h", "06 12 34 56 70"],
)
def test_numbers_that_are_passed_over_are_shown(line):
    read = read_message(BOTH + line)
    assert (read.spares, read.missing, read.ignored) == ((4, 8), (9, 30), (line,))


def test_a_long_range_of_missing_cards_is_one_where_commas_part_the_others():
    assert read_message("Doubles : 3, 9\nManquantes : 50-70").missing == tuple(range(50, 71))


def test_lists_alone_leave_nothing_to_show():
    assert read_message("Salut !\n3 doubles : 4, 8, 12\nManquantes (1) : 9").ignored == ()


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("Je cherche 9", (False, True)),
        ("Doubles : 4", (True, False)),
        ("Doubles : aucun\nJe cherche 9", (True, True)),
    ],
)
def test_a_list_that_is_not_given_is_told_from_an_empty_one(text, given):
    read = read_message(text)
    assert (read.has_spares, read.has_missing) == given


@pytest.mark.parametrize(
    ("text", "spares", "missing"),
    [
        ("J'ai : 1, 2\nJe cherche : 9", [1, 2], [9]),
        ("J'ai : 1, 2x2\nJe cherche : 9", [2], [9]),
        ("J'ai : 1-70", [], [71, 72]),
        ("1-70, 5", [5], [71, 72]),
    ],
)
def test_have_means_spares_only_beside_a_wanted_list_and_without_counts(text, spares, missing):
    assert lists(text) == (spares, missing)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Salut !", "no list of doubles"),
        ("4, 8, 9", "no list of doubles"),
        ("Doubles : 4\nManquantes : 4", "both as held and as missing"),
        ("Doubles : 4, 73", "There is no card “73”"),
        ("Doubles : 2x17", "The count in “2x17”"),
        ("Doubles : 12-45", "Is “12-45” a range"),
        ("Doubles : 7… 41", "a range, or separate cards"),
        ("Doubles : 4, 25/12", "date"),
        ("Doubles : 4 (?), 8", "The note"),
        ("Doubles : 12 / Manquantes : 27", "how many"),
        ("Spares: 12\nMissing: 27", "how many"),
        ("J'ai : 45\nIl me manque : 27", "how many"),
        ("Doubles : 4, 8\nManquantes : 27\nAlbum : 45/72", "how many"),
        ("Nombre de doubles : 12\nNombre de manquantes : 27", "no list of doubles"),
        ("Doubles : 4\nManquantes : 9 et tout le reste", "unclear"),
        ("Doubles : 9-4", "backwards"),
        ("Doubles : 1 à 5 sauf 9", "unclear"),
        ("J'ai tout en double sauf 4 et 8", "unclear"),
        (BOTH + "J'ai déjà la 9", "both as held and as missing"),
        (BOTH + "Autocollants : 15, 16", "Line 3: In “Autocollants : 15, 16”"),
        (BOTH + "Doubles de Tom : 15", "someone else's"),
        (BOTH + "Pokémon\nJe cherche aussi la 15", "names “Pokémon”"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(FamillesError) as refusal:
        read_message(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "Doubles : #12\nManquantes : #27",
        "Doubles : n°12\nManquantes : n°27",
        "Spares (1): 12\nMissing (1): 27",
        "J'échange 12 contre 27",
        "Nombre de doubles : 1\nDoubles : 12\nJe cherche 27",
    ],
)
def test_one_card_each_way_is_told_from_two_totals(text):
    assert lists(text) == ([12], [27])


@pytest.mark.parametrize(
    "text",
    [
        "4, 8 (doubles)\n9, 30 (manquantes)",
        "En double, j'ai : 4, 8\nManque : 9, 30",
        "Spares: 4, 8, 12\nMissing: 9, 30\nI don't have 12 any more",
        "Doubles : 4, 8\nManquantes : 9, 30, 41\nla 41, je l'ai",
        "Doubles : 4, 8\nManquantes : 9, 41 (j'ai), 30",
    ],
)
def test_words_after_the_cards_may_place_them_or_take_them_back(text):
    assert lists(text) == ([4, 8], [9, 30])


def test_a_long_message_is_refused_but_not_a_long_album():
    with pytest.raises(MessageTooLong):
        lists(BOTH + "a" * MAX_MESSAGE_CHARACTERS)
    assert lists("\n".join(map(str, [*CARDS[1:]] * 200))) == ([*CARDS[1:]], [1])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_reply_that_swap_writes_is_read_on_the_friends_side(familles, store, language):
    familles("collection", "add", "10 11 33x2")
    familles("collection", "add", "31 32 12x2", "--owner", "Tom")
    with speaking(language):
        reply = reply_message(propose_swap(store, None, "Tom"))
    result = familles("swap", "-", "--owner", "Tom", "--json", stdin=reply).json
    assert (result["give"], result["get"]) == ([12], [33])


@given(
    st.lists(st.sampled_from(CARDS), min_size=3, unique=True),  # two may be totals
    st.sampled_from([", ", " ", " ; ", "\n", "\n• ", " et ", ", n°"]),
)
def test_any_cards_read_back(cards, joint):
    spares, missing = sorted(cards[::2]), sorted(cards[1::2])
    written = (joint.join(map(str, each)) for each in (spares, missing))
    assert lists("Doubles : {}\nManquantes : {}".format(*written)) == (spares, missing)


PIECES = "4|12|72|0|doubles|cherche|j'ai|pas|sauf|contre|la|à|x2|(|)|,|-|/|:|.|~|❌|\n|bof| "


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12), st.sampled_from(["", " "]))
def test_any_text_is_read_or_refused(pieces, joint):
    with suppress(FamillesError):
        spares, missing = lists(joint.join(pieces))
        assert {*spares, *missing} <= {*CARDS}
