import json

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.album.catalog_file import catalog_from_json, catalog_to_json
from collection.core.catalog import shipped_catalog
from collection.core.files import shipped_path


def shown(familles, *options):
    return familles("catalog", "show", "--json", *options).json


def test_the_shipped_catalog_assumes_everything_and_names_nothing(familles):
    document = json.loads(shipped_path("catalog/cards.json").read_bytes())
    assert document["cards"] == catalog_to_json(catalog_from_json(document))["cards"]
    assert {(card["status"], card["name"]) for card in document["cards"]} == {("assumed", None)}
    families = shown(familles)["families"]
    assert families[3] == {"cards": [10, 11, 12], "colour": "violet", "status": "assumed"}
    assert len({family["colour"] for family in families}) == 24


def test_a_family_that_agrees_with_the_assumption_leaves_it_standing(familles):
    familles("catalog", "family", 12, 10, 11)
    catalog = shown(familles)
    assert [family["status"] for family in catalog["families"]].count("confirmed") == 1
    assert (len(catalog["families"]), catalog["unknown"]) == (24, [])
    assert "confirmed_colours" not in catalog


def test_one_that_contradicts_it_makes_every_other_card_unknown(familles):
    result = familles("catalog", "family", 1, 25, 49, "--colour", "Bleue")
    assert "69 cards now have no known family" in result.out
    assert "familles collection undo" in result.out
    catalog = shown(familles)
    assert catalog["families"] == [{"cards": [1, 25, 49], "colour": "blue", "status": "confirmed"}]
    assert len(catalog["unknown"]) == 69
    assert "again assumed" in familles("collection", "undo").out


def test_overlapping_families_need_a_yes(familles):
    familles("catalog", "family", 1, 2, 3)
    refused = familles("catalog", "family", 3, 4, 5)
    assert refused.status == 1
    assert "1-2-3" in refused.err
    assert "--yes" in refused.err
    familles("catalog", "family", 3, 4, 5, "--yes")
    assert [family["cards"] for family in shown(familles)["families"]] == [[3, 4, 5]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("1 1 2", "three different"), ("1 2 73", "“73”"), ("1 2 3 --colour plaid", "“plaid”")],
)
def test_what_is_not_a_family_is_refused(familles, line, cause):
    assert cause in familles("catalog", "family", *line.split()).err


@given(st.permutations(range(1, 73)), st.integers(0, 24))
def test_any_catalog_gives_24_colours_and_reads_back(cards, count):
    catalog = shipped_catalog().named(12, "=1+1")
    for at in range(count):
        catalog = catalog.confirm(cards[3 * at : 3 * at + 3], "violet" if at == 0 else None)
    assert len({family.colour for family in catalog.with_made_up_families()}) == 24
    assert catalog_from_json(catalog_to_json(catalog)) == catalog


def test_a_checked_catalog_can_be_given_to_another_user(familles, tmp_path):
    file, other = tmp_path / "catalog.json", ("--home", tmp_path / "other")
    familles("catalog", "family", 1, 25, 49, "--colour", "gold")
    familles("catalog", "name", 12, "[b]Droïde")
    familles("catalog", "export", file)
    assert "--force" in familles("catalog", "export", file).err
    familles("catalog", "family", 1, 2, 3, *other)
    assert "--yes" in familles("catalog", "import", file, *other).err
    familles("catalog", "import", file, "--yes", *other)
    assert shown(familles, *other) == shown(familles)
    assert "12 = [b]Droïde" in familles("catalog", "show", *other).out


def test_a_checklist_gives_names_and_confirms_its_families(familles, tmp_path):
    rows = ["Numéro;Nom;Famille;Couleur", "3;Pilote;Escadron;violet", "17;Garde;Escadron;violet"]
    (tmp_path / "liste.csv").write_text("\n".join([*rows, "44;Robot;Escadron;violet"]), "cp1252")
    assert familles("catalog", "import", tmp_path / "liste.csv").status == 0
    catalog = shown(familles)
    assert catalog["families"] == [
        {"cards": [3, 17, 44], "colour": "violet", "status": "confirmed"}
    ]
    assert [each["name"] for each in catalog["names"]] == ["Pilote", "Garde", "Robot"]


def test_a_catalog_is_known_by_its_contents_whatever_its_name(familles, tmp_path):
    document = catalog_to_json(shipped_catalog().named(12, "Droïde"))
    (tmp_path / "catalog.txt").write_text(json.dumps(document, indent=1), "utf-16")
    familles("catalog", "import", tmp_path / "catalog.txt")
    assert shown(familles)["names"] == [{"number": 12, "name": "Droïde"}]


def test_no_output_file_replaces_the_database(familles, store, owned):
    familles("collection", "add", 1)
    assert familles("catalog", "export", store.path, "--force").status == 1
    assert owned() == {1: 1}


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda cards: cards.pop(11), "card 12 is not listed"),
        (lambda cards: cards.append(cards[11]), "card 12 is listed twice"),
        (lambda cards: cards[11].update(number=99), "“99” is not a card number"),
        (lambda cards: cards[11].update(family=[1, 2, 3]), "family of card 12"),
        (lambda cards: cards[11].update(family=[12, 13, 14]), "card 12 does not say the same"),
        (lambda cards: cards[9].update(status="confirmed"), "card 10 does not say the same"),
        (lambda cards: cards[11].update(status=["sure"]), "status of card 12"),
        (lambda cards: cards[11].update(colour="plaid"), "colour of card 12"),
        (lambda cards: cards[11].update(name="x" * 61), "name of card 12"),
    ],
)
def test_a_broken_catalog_is_refused_with_the_card_at_fault(familles, tmp_path, edit, fault):
    document = catalog_to_json(shipped_catalog())
    edit(document["cards"])
    (tmp_path / "broken.json").write_text(json.dumps(document))
    result = familles("catalog", "import", tmp_path / "broken.json")
    assert result.status == 1
    assert fault in result.err


@pytest.mark.parametrize("version", ["1", 1.0, None])
def test_a_catalog_whose_format_was_retyped_is_not_called_foreign(familles, tmp_path, version):
    document = catalog_to_json(shipped_catalog()) | {"format": version}
    (tmp_path / "retyped.json").write_text(json.dumps(document))
    assert "format must be" in familles("catalog", "import", tmp_path / "retyped.json").err


def test_reset_forgets_the_catalog_and_keeps_the_cards(familles, owned):
    fresh = shown(familles)
    familles("collection", "add", 1)
    familles("catalog", "family", 1, 25, 49)
    familles("catalog", "reset")
    assert (shown(familles), owned()) == (fresh, {1: 1})


def test_check_asks_once_for_each_family_that_anyone_owns(familles, terminal):
    familles("collection", "add", "10 11 12")
    familles("collection", "add", "31 40", "--owner", "Tom")
    assert "catalog family A B C" in familles("catalog", "check").err
    for answers in (
        [(10, "10-11"), (10, "10-11-12"), (40, "41 42")],  # two runs are all that is needed
        [(31, "32 50"), (None, "y")],
    ):
        child = terminal("catalog", "check")
        for card, answer in answers:
            child.expect_exact(f"on card {card}?" if card else "[y/N]")
            child.sendline(answer)
        child.expect(pexpect.EOF)
    confirmed = [f["cards"] for f in shown(familles)["families"] if f["status"] == "confirmed"]
    assert confirmed == [[10, 11, 12], [31, 32, 50], [40, 41, 42]]


def test_one_run_is_followed_by_a_card_far_from_it_and_can_be_taken_back(familles, terminal):
    familles("collection", "add", "1-6 20 68")
    child = terminal("catalog", "check")
    for card, answer in [(1, "2 3"), (68, "annuler"), (1, "2 et 3"), (68, ""), (20, "fin")]:
        child.expect_exact(f"on card {card}?")
        child.sendline(answer)
    child.expect(pexpect.EOF)
    assert "familles catalog check" in familles("collection", "list").out


def test_the_check_is_offered_once_and_enter_skips_it(familles, terminal):
    familles("collection", "add", "1-24")
    assert "other numbers" not in familles("deck", "build").out
    child = terminal("deck", "build")
    child.expect_exact("on card 1?")
    child.sendline("")
    child.expect(pexpect.EOF)
    assert "other numbers" not in terminal("deck", "build").read()


def test_the_check_questions_a_slip_and_keeps_a_colour(familles, terminal):
    familles("collection", "add", "3 6 64 9")
    child = terminal("catalog", "check")
    for expected, answer in [
        ("on card 3?", "6 46"),
        ("really 3-6-46, and not 1-2-3?", "n"),
        ("on card 3?", "6 64 violette"),
        ("[y/N]", "y"),
        ("Family 3-6-64 (violet) is complete!", "19 56 ocre"),
        ("“ocre” is not known", "fin"),
    ]:
        child.expect_exact(expected)
        child.sendline(answer)
    child.expect_exact("familles catalog check")
    child.expect(pexpect.EOF)
    assert shown(familles)["confirmed_colours"] == [[3, 6, 64]]
    assert [family["colour"] for family in shown(familles)["families"]] == ["violet"]
