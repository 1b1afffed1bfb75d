"""`swap`, with another owner, a file or a friend's message."""

import re
import shlex

import pexpect
import pytest

SWAP = {"give": [4, 50], "get": [33, 61], "families_gained": {"me": 2, "them": 1}}
MINE = {4: 2, 31: 1, 32: 1, 50: 2, 62: 1, 63: 1}
TOMS = {5: 1, 6: 1, 33: 2, 61: 3}
MINE_AFTER = {4: 1, 31: 1, 32: 1, 33: 1, 50: 1, 61: 1, 62: 1, 63: 1}
TOMS_AFTER = {4: 1, 5: 1, 6: 1, 33: 1, 50: 1, 61: 2}
TOM = ("--owner", "Tom d'à côté")


@pytest.fixture(autouse=True)
def collections(familles):
    familles("collection", "add", "4x2 31 32 50x2 62 63")
    familles("collection", "add", "5 6 33x2 61x3", *TOM)


def swap_json(result):
    return {key: result.json[key] for key in SWAP}


def test_a_proposal_names_the_families_and_changes_nothing(familles, owned):
    out = familles("swap", "--with", "tom d'a cote").out
    assert re.search("give 4 and 50.*Tom d'à côté.*would complete 4-5-6", out)
    assert re.search("get 33 and 61.*would complete 31-32-33 and 61-62-63", out)
    assert "familles catalog check" in out
    assert (owned(), owned(*TOM)) == (MINE, TOMS)


def test_a_family_is_said_to_be_completed_once_it_is_checked(familles):
    familles("catalog", "family", 4, 5, 6)
    assert "that completes 4-5-6" in familles("swap", "--with", TOM[1]).out


def test_max_caps_the_size(familles):
    proposal = familles("swap", "--with", TOM[1], "--max", 1, "--json").json
    assert (proposal["give"], proposal["get"]) == ([4], [33])


def test_apply_settles_both_sides_and_one_undo_takes_it_back(familles, owned):
    assert swap_json(familles("swap", "--with", TOM[1], "--apply", "--json")) == SWAP
    assert (owned(), owned(*TOM)) == (MINE_AFTER, TOMS_AFTER)
    familles("collection", "undo")
    assert (owned(), owned(*TOM)) == (MINE, TOMS)


@pytest.mark.parametrize("sides", [("--with", TOM[1]), (*TOM, "--with", "me")])
def test_the_printed_line_records_the_swap(familles, owned, sides):
    line = familles("swap", *sides).out.splitlines()[-1].partition(": familles ")[2]
    assert familles(*shlex.split(line)).status == 0
    assert (owned(), owned(*TOM)) == (MINE_AFTER, TOMS_AFTER)


@pytest.mark.parametrize(
    "message",
    [
        "Doubles : 33, 61\nManquantes : 4, 49, 50",
        "manquantes: 4 49 50 doubles: 33 61x2",
        "Salut, ça va ?\n\nMes doubles :\n33, 61\n\nIl me manque :\n4, 50\n49\n\nMerci, Tom",
        "[12/03/2026 18:04] Tom: Doubles : 33 et 61\n[12/03/2026 18:05] Tom: Je cherche 4, 49, 50",
        "Salut, voici mes doubles :\n33, 61, 61\nEt puis, je cherche :\n4, 49, 50",
        "🔁\n33, 61, 61\n❌\n4, 49, 50",
        "Doubles :\n33, 61\nManquantes :\n4, 50\n3, 49",
        "Spares\t33\t61\r\nMissing\t4\t49\t50\r\n",
        "J'ai : 5, 6, 33x2, 61x2",
        "Doubles;Manquantes\n33;4\n61;49\n;50",
    ],
)
def test_a_friends_message(familles, message):
    assert swap_json(familles("swap", "-", "--json", stdin=message)) == SWAP


@pytest.mark.parametrize("language", ["en", "fr"])
def test_missing_and_spares_are_read_on_the_friends_side(familles, owned, language):
    lists = [familles("collection", c, *TOM, "--lang", language).out for c in ("missing", "spares")]
    assert swap_json(familles("swap", "-", "--json", "--apply", stdin="".join(lists))) == SWAP
    assert (owned(), owned(*TOM)) == (MINE_AFTER, TOMS)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json", "txt"])
def test_a_friends_export(familles, tmp_path, kind):
    familles("collection", "export", tmp_path / f"tom.{kind}", *TOM)
    assert swap_json(familles("swap", tmp_path / f"tom.{kind}", "--json")) == SWAP


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("33, 61", "no list of doubles and no list of missing"),
        ("", "no list of doubles and no list of missing"),
        ("Doubles : 4, 33\nManquantes : 4", "card 4 both"),
        ("Doubles : 33\nManquantes : 99", "Line 2"),
        ("1 " * 600_000, "1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_message_that_is_not_enough_says_why(familles, message, cause):
    result = familles("swap", "-", stdin=message)
    assert result.status == 1
    assert cause in result.err


def test_what_was_understood_comes_before_the_proposal(familles):
    message = "J'ai en trop : 33, 61\nJe cherche : 4, 49\nRDV à 16h30"
    read = {"spares": [33, 61], "missing": [4, 49], "ignored": ["RDV à 16h30"]}
    assert familles("swap", "-", "--json", stdin=message).json["read"] == read
    understood, _, _ = familles("swap", "-", stdin=message).out.partition("Fair swap")
    for line in ("doubles: 33, 61", "missing cards: 4, 49", "Passed over: “RDV à 16h30”"):
        assert line in understood


@pytest.mark.parametrize(
    ("message", "could", "said"),
    [
        ("Doubles : 31, 33, 61", ([], [33, 61]), "for their missing cards"),
        ("Manquantes : 4, 31", ([4], []), "for their doubles"),
    ],
)
def test_one_list_gives_what_can_be_said_and_records_nothing(familles, owned, message, could, said):
    assert said in familles("swap", "-", "--promise", "Lina", stdin=message).out
    answer = familles("swap", "-", "--apply", "--json", stdin=message).json
    assert (answer["could_give"], answer["could_get"]) == could
    assert (answer["give"], answer["get"], owned()) == ([], [], MINE)
    assert familles("swap", "--pending", "--json").json == {"promises": []}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("message", "spares", "missing"),
    [
        ("Doubles : 33, 61\nManquantes : 4, 49, 50", [4, 50], [33, 61]),
        ("Doubles : 33, 61", [], [33, 61]),
        ("Manquantes : 4, 49", [4], []),
    ],
)
def test_our_reply_is_read_on_the_friends_side(familles, language, message, spares, missing):
    out = familles("swap", "-", "--lang", language, stdin=message).out
    (reply,) = re.findall(r"^Message .*:\n((?:.+\n)+)", out, re.MULTILINE)
    read = familles("swap", "-", "--json", *TOM, stdin=reply).json["read"]
    assert (read["spares"], read["missing"]) == (spares, missing)


def test_where_no_swap_is_possible_nothing_enters_the_history(familles):
    history = familles("collection", "history").out
    result = familles("swap", "-", "--apply", stdin="Doubles : aucun\nManquantes : 4")
    assert result.status == 0
    assert "your friend has no double" in result.out
    assert familles("collection", "history").out == history


def test_cards_of_unknown_family_are_swapped_too_after_the_others(familles):
    for family in ((4, 5, 7), (61, 62, 63)):
        familles("catalog", "family", *family, "--yes")
    both, one = (familles("swap", "--with", TOM[1], "--json", "--max", n).json for n in (2, 1))
    assert (both["give"], both["get"], one["give"], one["get"]) == ([4, 50], [33, 61], [4], [61])


def test_a_haggled_swap_need_not_be_fair(familles, owned):
    assert familles("swap", "--give", "4", "--give", "50", "--get", "70").status == 0
    assert owned() == MINE | {4: 1, 50: 1, 70: 1}


@pytest.mark.parametrize("flags", [(), ("--json",), ("--promise", "Lina")])
@pytest.mark.parametrize(
    ("before", "card", "cause"),
    [
        ([], 62, "last copy of card 62"),
        (["swap --give 4 --get 9 --promise Zoé"], 4, "promised"),
        (["collection add 5x2 6x2", "deck build --duplicates"], 4, "deck would lose 4-5-6"),
    ],
)
def test_a_script_needs_a_yes_to_give_what_cannot_be_spared(
    familles, owned, before, card, cause, flags
):
    for line in before:
        assert familles(*line.split()).status == 0
    cards, swap = owned(), ("swap", "--give", card, "--get", 3)
    refused = familles(*swap, *flags)
    assert (refused.status, cause in refused.err, owned()) == (1, True, cards)
    assert familles(*swap, "--yes").status == 0
    assert owned().get(card, 0) == cards[card] - 1


def test_a_terminal_asks_before_a_last_copy_goes(terminal, owned):
    for answer, left in (("n", True), ("y", False)):
        child = terminal("swap", "--give", 62, "--get", 70)
        child.expect(r"(?s)last copy of card 62.*\[y/N\]")
        child.sendline(answer)
        child.expect(pexpect.EOF)
        assert (62 in owned()) == left


def test_a_gift_is_a_swap_with_one_side(familles, owned):
    assert familles("swap", "--give", 4, "--with", TOM[1], "--json").json["get"] == []
    assert familles("swap", "--get", 70, "--json").json["give"] == []
    assert (owned(), owned(*TOM)) == (MINE | {4: 1, 70: 1}, TOMS | {4: 1})


def test_two_partners_are_a_group(familles):
    assert "--group" in familles("swap", "--with", "me", "--with", TOM[1]).err


@pytest.mark.parametrize(("give", "get"), [("9", "33"), ("4x3", "33"), ("4", "70"), ("9", "9")])
def test_cards_that_are_not_there_cannot_be_given(familles, owned, give, get):
    result = familles("swap", "--give", give, "--get", get, "--with", TOM[1])
    assert result.status == 1
    assert "Not there to give" in result.err
    assert (owned(), owned(*TOM)) == (MINE, TOMS)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("", 2),
        ("a.csv --with me", 2),
        ("--with me --with me", 2),
        ("--with me --singles", 2),
        ("--with me --apply --promise Tom", 2),
        ("--group --max 2", 2),
        ("--group --slips slips.txt", 2),
        ("--done 1 --cancel 1", 2),
        ("--done 1", 1),
        ("--cancel 1", 1),
        ("--pending --slips slips.pdf", 1),
        ("--give 4 50 --get 33", 2),
        ("--with me --max 0", 2),
        ("--with me", 1),
        ("--with nobody", 1),
        ("no-such-file.csv", 1),
    ],
)
def test_wrong_requests(familles, owned, words, status):
    assert familles("swap", *words.split()).status == status
    assert owned() == MINE


def test_a_copy_that_another_albums_deck_borrows_is_asked_about(familles):
    familles("collection", "add", "1x2 2x2")
    familles("collection", "add", "3x2", "--owner", "Tom")
    familles("deck", "build", "--with", "Tom", "--duplicates")
    refused = familles("swap", "--give", 3, "--get", 70, "--owner", "Tom")
    assert (refused.status, "would lose 1-2-3" in refused.err) == (1, True)
