"""The album and the check of the families, by finger on a phone."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

HEAP = json.loads((Path(__file__).parents[1] / "data/heap.json").read_text(encoding="utf-8"))
FAMILY_OF = {card: family["cards"] for family in HEAP["families"] for card in family["cards"]}
LONGER_THAN_A_DOUBLE_TAP = 1000
# Keeps every text that the page ever shows, however briefly.
WATCH = """new MutationObserver(() => window.saw?.(document.body?.innerText ?? ""))
  .observe(document, { subtree: true, childList: true, characterData: true })"""


def open_album(visit, server, path="/album"):
    page = visit()
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(server.site.link(path))
    return page


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_typed_heap_is_checked_in_few_taps_with_no_false_claim(visit, familles):
    page, texts, taps = visit(script=WATCH, reduced_motion="reduce"), [], []
    page.context.expose_function("saw", lambda text: texts.append(text))

    def tap(selector):
        # As a hand would: the page takes two taps on one spot, at a test's speed, for a double tap.
        spot = middle(page, selector)
        if taps and max(abs(a - b) for a, b in zip(spot, taps[-1], strict=True)) < 200:
            page.wait_for_timeout(
                LONGER_THAN_A_DOUBLE_TAP * (not selector.startswith("[data-number"))
            )
        page.locator(selector).tap()
        taps.append(spot)

    tap(".door-album")
    tap("[data-open=paste]")
    page.locator("#paste textarea").fill(" ".join(map(str, HEAP["cards"])))
    tap("#paste .primary")
    page.wait_for_url("**/check*")
    before_the_check, costs = len(taps), []
    while page.locator("#answer").count():
        card, so_far = int(page.locator("#answer").get_attribute("data-turn")), len(taps)
        for other in set(FAMILY_OF[card]) - {card}:
            tap(f"[data-number='{other}']")
        if not costs:
            expect(page.locator("#question")).to_contain_text("34-35-48, and not 34-35-36")
            tap("#question .primary")
            page.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP)
        expect(page.locator(f"#numbers-{card}")).to_have_count(0)
        costs.append(len(taps) - so_far)
    assert (max(costs), len(taps) - before_the_check) == (3, 39)

    whole = [f["cards"] for f in HEAP["families"] if set(f["cards"]) <= set(HEAP["cards"])]
    assert familles("collection", "list", "--json").json["complete_families"] == whole
    expect(page.locator("#checked .family")).to_have_count(len(whole))
    claims = {
        claim for text in texts for claim in re.findall(r"Famil\w+ (.*) (?:is|are) complete", text)
    }
    assert claims == {"-".join(map(str, family)) for family in whole}
    assert not any("Complete!" in text for text in texts)


def test_a_run_is_the_only_question_and_its_colour_is_kept(visit, server, familles):
    familles("collection", "add", "1-12")
    page = open_album(visit, server)
    expect(page.get_by_text("Would be complete", exact=True)).to_have_count(4)
    page.locator("#to-check a").tap()
    page.locator("#with-colour summary").tap()
    for choice in ("number='2'", "number='3'", "colour='green'"):
        page.locator(f"[data-{choice}]").press("Enter")
    expect(page.locator("#checked")).to_contain_text("4 complete families")
    assert familles("catalog", "show", "--json").json["families"][0]["colour"] == "green"
    page.locator("#back").tap()
    expect(page.locator("#numbers-1")).to_be_visible()


def test_a_slow_double_tap_answers_one_card_only(visit, server, familles):
    familles("collection", "add", "1 2")
    familles("catalog", "family", 60, 65, 70)
    page = open_album(visit, server, "/check")
    page.locator("[data-number='17']").tap()
    spot = middle(page, "[data-number='22']")
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(500)
    page.touchscreen.tap(*spot)
    expect(page.locator("#numbers-2")).to_be_visible()
    expect(page.locator("[data-number][aria-pressed=true]")).to_have_count(0)


def test_nothing_covers_or_moves_a_card_after_a_tap(visit, server, owned):
    page = open_album(visit, server)
    page.locator("#card-17").evaluate("card => card.scrollIntoView({ block: 'nearest' })")
    spots = {card: middle(page, f"#card-{card}") for card in (13, 14, 15, 17)}
    for card, spot in spots.items():
        page.touchscreen.tap(*spot)
        expect(page.locator(f"#card-{card} .missing")).to_have_count(0)
        expect(page.locator("#notice")).to_be_hidden()
    assert owned() == dict.fromkeys(spots, 1)


def test_enter_on_the_switch_changes_no_card(visit, server, owned):
    page = open_album(visit, server)
    page.get_by_label("Add", exact=True).press("Enter")
    page.locator("#card-5").tap()
    expect(page.locator("#said")).to_contain_text("Added 5")
    assert owned() == {5: 1}


def test_a_paste_whose_answer_is_lost_counts_once(visit, server, familles, owned, complaints):
    familles("collection", "add", 40)
    page = open_album(visit, server)

    def lose_the_answer(route):
        route.fetch(
            url=f"{server.url}/album/list",
            headers={**route.request.all_headers(), "origin": server.url},
        )
        route.abort()

    page.route("**/album/list", lose_the_answer, times=1)
    page.locator("[data-open=paste]").tap()
    page.locator("#paste textarea").fill("1 2")
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#paste .problem")).to_contain_text("does not answer")
    assert owned() == {1: 1, 2: 1, 40: 1}
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Added 1 and 2")
    assert owned() == {1: 1, 2: 1, 40: 1}
    assert "ERR_FAILED" in complaints.pop()


def test_a_page_stays_on_its_album_when_that_is_renamed_or_deleted(
    visit, server, familles, owned, complaints
):
    familles("collection", "add", 1, "--owner", "Tom")
    page = open_album(visit, server)
    familles("collection", "rename", "me", "Léa")
    page.locator("#card-5").tap()
    expect(page.locator("[data-open=owners]")).to_have_text("Léa")
    assert owned("--owner", "Léa") == {5: 1}
    familles("collection", "delete", "Léa", "--yes")
    expect(page.locator("main")).to_contain_text("This album has been deleted")
    page.close()
    assert all("404" in complaint for complaint in complaints)
    complaints.clear()


def test_a_name_then_the_family_saves_both_and_the_history_takes_them_back(visit, server, familles):
    page = open_album(visit, server, "/card/12")
    page.get_by_label("Its name").fill("Pilote")
    page.get_by_role("button", name="Confirm the family").tap()
    expect(page.locator(".card .name")).to_have_text("Pilote")
    page.goto(server.site.link("/history"))
    expect(page.locator("#change-1")).to_contain_text("10-11-12 confirmed; card 12 named “Pilote”")
    page.locator("#change-1 button").tap()
    expect(page.locator("#change-1 s")).to_be_visible()
    assert "names" not in familles("catalog", "show", "--json").json


def test_a_backup_is_saved_and_restored_by_its_buttons(visit, server, familles, owned):
    familles("collection", "add", 1)
    page = open_album(visit, server, "/backup")
    with page.expect_download() as download:
        page.locator("#backup").tap()
    familles("collection", "add", 2)
    page.locator("#restore").set_input_files(download.value.path())
    page.get_by_role("button", name="Restore the backup").press("Enter")
    expect(page.locator("#notice")).to_contain_text("The backup is restored")
    assert owned() == {1: 1}
