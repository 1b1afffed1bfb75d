"""Swaps, promises and a group's plan, through the web app."""

import html
import re

import pytest

MESSAGE = "Salut !\nDoubles : 3, 60\nManquantes : 12, 50\nRDV à 16h30 <b>"
MINE = {1: 1, 2: 1, 12: 2, 50: 2}


@pytest.fixture(autouse=True)
def album(familles):
    familles("collection", "add", "1, 2, 12x2, 50x2")


def ticked(page, name):
    return [*map(int, re.findall(rf'name="{name}\[\]" value="(\d+)" checked', page))]


def hidden(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


@pytest.fixture
def proposed(web):
    """The fields of the proposal's form."""
    page = web.submit("/swap/propose", text=MESSAGE)["result"]
    return {name: ticked(page, name) for name in ("give", "get")} | {"stamp": hidden(page, "stamp")}


def test_a_message_is_shown_as_it_was_understood(web):
    page = web.submit("/swap/propose", text=MESSAGE)["result"]
    lists = [ticked(page, name) for name in ("spares", "missing", "give", "get")]
    assert lists == [[3, 60], [12, 50], [12, 50], [3, 60]]
    assert "RDV à 16h30 &lt;b&gt;" in page
    assert "Doubles" in web.submit("/swap/propose", text="Salut !")["problem"]


def test_the_proposal_follows_a_correction_and_the_answer_follows_a_tick(web, proposed):
    corrected = web.submit("/swap/follow", spares=[3, 60], missing=[50])["proposal"]
    assert (ticked(corrected, "give"), ticked(corrected, "get")) == ([50], [3])
    fields = proposed | {"give": [12], "spares": [3, 60], "missing": [12, 50]}
    haggled = web.submit("/swap/follow", **fields)["proposal"]
    assert "you give 1, and get 2" in haggled
    assert "I give you: 12\nYou give me: 3, 60" in haggled


def test_a_haggled_swap_is_recorded_as_it_is_ticked(web, owned, proposed):
    answer = web.submit("/swap/record", **proposed | {"give": [12], "get": [3]})
    assert owned() == {1: 1, 2: 1, 3: 1, 12: 1, 50: 2}
    assert 'data-card="3"' in answer["packet"]
    web.submit("/history/revert", change=answer["undo"], answer="true")
    assert owned() == MINE


def test_one_list_alone_has_nothing_to_record(web):
    page = web.submit("/swap/propose", text="Doubles : 3, 60")["result"]
    assert "Of use to you: 3 and 60" in page
    assert "We have swapped" not in page


@pytest.mark.parametrize("first", [{}, {"promise": True, "label": "Lina"}])
def test_one_proposal_on_two_devices_counts_once(web, serve, device, owned, proposed, first):
    assert "problem" not in web.submit("/swap/record", **proposed, **first)
    once, other = owned(), device(serve(lan=False))
    for again in ({}, {"answer": "agreed"}, {"promise": True, "label": "Zoé"}):
        assert "have changed since" in other.submit("/swap/record", **proposed, **again)["problem"]
    assert owned() == once


def test_a_stale_proposal_is_refused_and_made_anew(web, familles, owned, proposed):
    familles("collection", "remove", 50)
    assert "have changed since" in web.submit("/swap/record", **proposed)["problem"]
    assert owned() == MINE | {50: 1}
    fresh = web.submit("/swap/follow", **proposed, spares=[3, 60], missing=[12, 50])["proposal"]
    assert (ticked(fresh, "give"), ticked(fresh, "get")) == ([12], [3])


def test_a_gift_of_a_last_copy_is_asked_about(web, owned):
    asked = web.submit("/swap/typed", give="1")
    assert (asked["question"], owned()) == (["This is the last copy of card 1."], MINE)
    web.submit("/swap/typed", give="1", answer=asked["choices"][0][1])
    assert 1 not in owned()


def test_a_promise_waits_in_both_faces_until_it_is_done_or_off(web, familles, owned):
    web.submit("/swap/typed", give="12", get="3", promise=True, label="<Lina>")
    familles("swap", "--give", 50, "--promise", "Zoé")
    lina, zoe = (each["id"] for each in familles("swap", "--pending", "--json").json["promises"])
    page = web.page("/swap")
    assert all(text in page for text in ("&lt;Lina&gt;", "Zoé", "Spares (0)", "4-11, 13-49"))
    web.submit("/history/revert", change=web.submit("/swap/cancel", id=zoe)["undo"])
    assert "Zoé" in web.page("/swap")
    web.submit("/swap/cancel", id=zoe)
    assert ["problem" in web.submit("/swap/done", id=lina) for _ in range(2)] == [False, True]
    assert owned() == MINE | {3: 1, 12: 1}
    assert "Promised swaps" not in web.page("/swap")


def test_cards_of_unknown_family_can_be_ticked_and_swapped(web, familles, owned):
    familles("catalog", "family", 20, 31, 45, "--yes")
    page = web.submit("/swap/propose", text=MESSAGE)["result"]
    assert (ticked(page, "give"), ticked(page, "get")) == ([12, 50], [3, 60])
    web.submit("/swap/record", give=[12], get=[60], stamp=hidden(page, "stamp"))
    assert owned() == MINE | {12: 1, 60: 1}


def test_a_family_that_needs_a_promised_card_says_so(web, familles):
    familles("collection", "add", 40)
    familles("swap", "--give", 12, "--get", 41, "--promise", "Lina")
    page = web.submit("/swap/propose", text="Doubles : 42\nManquantes : 50")["result"]
    assert "once 41 has come" in page


@pytest.fixture
def members(web, familles):
    familles("collection", "add", "3x2 10 11", "--owner", "Tom")
    familles("collection", "add", "70", "--owner", "Zoé")
    return ticked(web.page("/swap/group", owner=1), "members")


@pytest.fixture
def plan(web, members):
    """The fields of the plan's form."""
    page = web.submit("/swap/group", members=members)["result"]
    return {name: hidden(page, name) for name in ("sides", "stamp")}


def test_a_group_with_no_plan_says_why(web, members):
    assert "at least two" in web.submit("/swap/group", members=members[:1])["problem"]
    assert "No swap in this group" in web.submit("/swap/group", members=members[1:])["result"]


def test_a_plan_is_recorded_once_whatever_other_cards_came(web, familles, owned, plan):
    familles("collection", "add", 71, "--owner", "Tom")
    recorded = [web.submit("/swap/group/record", **plan) for _ in range(2)]
    assert "have changed since" in recorded[1]["problem"]
    assert "have changed since" in web.submit("/swap/group/print", **plan)["problem"]
    assert (owned()[3], owned("--owner", "Tom")[12]) == (1, 1)
    web.submit("/history/revert", change=recorded[0]["undo"], answer="true")
    assert (owned(), 12 in owned("--owner", "Tom")) == (MINE, False)


def test_printing_keeps_the_plan_and_any_device_records_that_one(web, familles, owned, plan):
    links = {web.submit("/swap/group/print", **plan)["download"] for _ in range(2)}
    assert [web.get(link).content[:4] for link in links] == [b"%PDF"]
    familles("collection", "add", 3)
    page = web.page("/swap/group", owner=1)
    assert all(text in page for text in (*links, "It is done", 'data-card="12"'))
    assert "problem" not in web.submit("/swap/group/record", **plan)
    assert (owned(), "It is done" in web.page("/swap/group", owner=1)) == (
        MINE | {3: 2, 12: 1},
        False,
    )


def test_a_plan_in_which_a_card_comes_from_nobody_is_refused(web, owned, plan):
    sides = plan["sides"].replace("[12], [3]", "[50], [3]")
    assert sides != plan["sides"]
    assert "problem" in web.submit("/swap/group/record", **plan | {"sides": sides})
    assert owned() == MINE


def test_a_classes_import_and_swap_are_in_the_history_of_any_album(web, familles, tmp_path):
    (tmp_path / "class.txt").write_text("Adam : 4 5 9x2\nInès : 7 8 6x2\n", encoding="utf-8")
    familles("collection", "import", tmp_path / "class.txt", "--group")
    familles("swap", "--group", "--with", "Adam", "--with", "Inès", "--apply")
    assert re.findall(r'id="change-(\d+)"', web.page("/history", owner=1)) == ["3", "2", "1"]
    assert re.findall(r'id="change-(\d+)"', web.page("/history", owner=1, own=1)) == ["1"]
