from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.scenes.simple import table_photo
from collection.vision.results import Doubt
from collection.web.site import LOOPBACK
from tests.web.scan.doubts import doubt
from tests.web.serving import wait_until


def jpeg(cards, **options):
    data = BytesIO()
    Image.fromarray(table_photo(cards, size=(640, 480), **options)).save(data, "JPEG", quality=92)
    return data.getvalue()


def test_a_dropped_photo_is_scanned(visit, server, owned):
    page = visit(size="computer")
    page.goto(server.site.link("/scan"))
    expect(page.locator("#webcam")).to_be_hidden()
    drop = """(bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "été & co.jpg"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, list(jpeg([12])))
    expect(page.locator(".review")).to_contain_text("été & co.jpg")
    assert owned() == {12: 1}


def test_a_card_held_up_to_the_webcam_counts_once(launch, visit, server, owned, tmp_path, audit):
    film = tmp_path / "film.mjpeg"
    film.write_bytes(jpeg([12]) * 5)
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with launch(*flags, f"--use-file-for-fake-video-capture={film}") as browser:
        page = visit(server.site.entrance(LOOPBACK), size="computer", using=browser)
        page.get_by_role("link", name="Scan").click()
        page.get_by_role("link", name="Use the webcam").click()
        expect(page.locator("#counted .card")).to_have_count(1)
        for _ in range(5):
            page.wait_for_event("response")
        expect(page.locator("#outlines text")).to_have_text("12")
        page.reload()
        offer = page.get_by_role("button", name="A double?")
        expect(offer).to_be_visible()
        assert owned() == {12: 1}
        offer.click()
        expect(page.locator("#counted .double")).to_have_count(1)
        audit.check(page)
    assert owned() == {12: 2}


def choose(page, *photos):
    files = [
        {"name": f"{at}.jpg", "mimeType": "image/jpeg", "buffer": jpeg(cards)}
        for at, cards in enumerate(photos)
    ]
    page.locator("#photos").set_input_files(files)


def test_a_scanned_packet_shows_whose_it_is_and_its_new_cards_first(visit, server, familles):
    familles("collection", "add", 10, "--owner", "Zoé")
    page = visit()
    page.goto(server.site.link("/scan?owner=2"))
    expect(page.locator("#destination")).to_contain_text("Zoé")
    choose(page, [10, 11], [31])
    expect(page.locator("#packet .pulled .tag")).to_have_text(["New!", "New!", "Double"])
    expect(page.locator("#packet .pulled img")).to_have_count(3)


def test_every_kind_of_question_passes_axe(visit, server, familles, monkeypatch, audit):
    familles("collection", "add", 70, "--owner", "Zoé")
    page = visit(reduced_motion="reduce")
    page.goto(server.site.link("/scan?owner=2"))
    kinds = {Doubt.UNCLEAR: 10, Doubt.TWIN: 20, Doubt.UNLIKE: 31, Doubt.NEW_DESIGN: 45}
    for asked, (kind, card) in enumerate(kinds.items(), 1):
        with monkeypatch.context() as patch:
            doubt(patch, [card], kind)
            choose(page, [card])
            expect(page.locator(".doubt")).to_have_count(asked)
    audit.look(page)


def test_a_file_that_cannot_be_read_is_not_blamed_on_the_network(visit, server, owned):
    page = visit(script="File.prototype.arrayBuffer = () => Promise.reject(new Error())")
    page.goto(server.site.link("/scan"))
    choose(page, [10])
    expect(page.locator("#notice")).to_contain_text(
        page.evaluate("document.body.dataset.unreadable")
    )
    assert owned() == {}


def test_five_photos_are_all_read_after_a_tap_on_album(visit, server, owned):
    page, held = visit(), []
    page.goto(server.site.link("/scan"))
    page.route("**/scan/photos?*", lambda route: held.append(route), times=1)  # a slow Wi-Fi
    choose(page, [10], [20], [31], [45], [58])
    page.locator("nav a[href='/album']").tap()
    wait_until(lambda: page.wait_for_timeout(10) or held)
    held[0].continue_()
    page.wait_for_url("**/album")
    wait_until(lambda: owned() == dict.fromkeys([10, 20, 31, 45, 58], 1))


@pytest.mark.parametrize("apart", [0.25, 0.7])
def test_two_taps_on_yes_are_one_answer(visit, server, familles, owned, apart):
    familles("catalog", "family", 26, 38, 59, "--yes")
    page = visit()
    page.goto(server.site.link("/scan"))
    choose(page, [26, 26])
    yes = page.get_by_role("button", name="Yes, 26")
    expect(yes).to_have_count(2)
    expect(page.locator(".review")).to_be_focused()
    yes.first.evaluate("button => button.scrollIntoView({ block: 'center' })")
    mouse, began = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000 + 1

    def tap(box, when):
        """At the time that it says, however slow this machine is."""
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when}
            mouse.send("Input.dispatchMouseEvent", press | place)

    box = yes.first.bounding_box()
    tap(box, began)
    expect(yes).to_have_count(1)
    assert yes.bounding_box()["y"] == pytest.approx(box["y"], abs=box["height"] / 2)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    tap(box, began + apart)
    page.wait_for_timeout(300)
    assert (sent, owned()) == ([], {26: 1})
    tap(box, began + 2)
    expect(yes).to_have_count(0)
    assert owned() == {26: 2}


def test_a_card_that_was_typed_meanwhile_is_a_double_or_the_same(
    visit, server, familles, owned, monkeypatch
):
    doubt(monkeypatch, [12])
    page = visit()
    page.goto(server.site.link("/scan"))
    choose(page, [12])
    expect(page.locator(".doubt")).to_have_count(1)
    familles("collection", "add", 37)
    page.locator(".doubt input[type=number]").fill("37")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="The same card").press("Enter")
    expect(page.locator(".doubt")).to_have_count(0)
    assert owned() == {37: 1}
