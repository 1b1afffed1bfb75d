"""Forms on a bad network: a tap counts once, a new tap is a new request, and warnings go."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import wait_until


@pytest.fixture(autouse=True)
def network_errors_are_expected(complaints):
    yield
    complaints[:] = [line for line in complaints if "Failed to load resource" not in line]


class Network:
    """The phone's Wi-Fi, which may fail after the computer has received a request."""

    def __init__(self, page, server):
        self.page, self._server = page, server

    def lose_the_next_answer(self, path):
        def deliver_then_fail(route):
            headers = {**route.request.all_headers(), "origin": self._server.url}
            route.fetch(url=f"{self._server.url}{path}", headers=headers)
            self.page.route("**", lambda later: later.abort())
            route.abort()

        self.page.route(f"**{path}", deliver_then_fail, times=1)

    def go_down(self):
        self.page.route("**", lambda route: route.abort())

    def come_back(self):
        self.page.unroute("**")

    def come_back_unnoticed(self, path):
        """Let one form through, before the page's own retries have succeeded."""
        self.page.route(f"**{path}", lambda route: route.continue_())


@pytest.fixture
def page(visit, familles):
    familles("collection", "add", 40)
    return visit()


@pytest.fixture
def network(page, server):
    return Network(page, server)


def warning(page):
    return (
        page.get_by_text("does not answer").filter(visible=True).and_(page.locator(":not(.unseen)"))
    )


@pytest.fixture
def lost_paste(page, server, network, owned):
    """30 and 31 have been pasted and added, but the page has not heard so."""
    page.goto(server.site.link("/album"))
    page.locator("#add").press("Enter")
    page.locator("[data-open=paste]").press("Enter")
    page.locator("#paste textarea").fill("30 31")
    network.lose_the_next_answer("/album/list")
    page.locator("#paste .primary").press("Enter")
    expect(warning(page)).to_have_count(1)
    assert owned() == {30: 1, 31: 1, 40: 1}


def test_a_lost_answer_comes_by_itself_and_a_new_paste_then_counts(
    lost_paste, page, network, familles, owned
):
    network.come_back()
    expect(page.locator("#packet")).to_be_visible()
    assert owned() == {30: 1, 31: 1, 40: 1}
    familles("collection", "undo")
    page.locator("#packet[open] #packet-close").press("Enter")
    page.locator("#add").press("Enter")
    page.locator("[data-open=paste]").press("Enter")
    expect(warning(page)).to_have_count(0)
    page.locator("#paste textarea").fill("30 31")
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#packet")).to_be_visible()
    assert owned() == {30: 1, 31: 1, 40: 1}


@pytest.mark.parametrize("undone", [False, True])
def test_pasting_again_under_the_warning_leaves_one_copy_of_each(
    lost_paste, page, network, familles, owned, undone
):
    if undone:
        familles("collection", "undo")
    network.come_back_unnoticed("/album/list")
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#packet")).to_be_visible()
    page.wait_for_timeout(300)  # for a second request, if there were one
    assert owned() == {30: 1, 31: 1, 40: 1}


def test_taps_in_vain_do_not_pile_up_and_the_warning_goes(page, server, network, owned):
    page.goto(server.site.link("/album?adding=1"))
    network.go_down()
    for _ in range(3):
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            page.locator("#card-5").press("Enter")
        expect(warning(page)).to_have_count(1)
    network.come_back()
    expect(warning(page)).to_have_count(0)
    page.locator("#card-6").press("Enter")
    wait_until(lambda: page.wait_for_timeout(20) or 6 in owned())
    assert owned() == {5: 1, 6: 1, 40: 1}


def choose_backup(page, server, content):
    page.goto(server.site.link("/backup"))
    file = {"name": "all.familles", "mimeType": "application/octet-stream", "buffer": content}
    page.locator("#restore").set_input_files(file)


def test_the_warning_goes_on_a_page_that_never_asks_the_server(page, server):
    page.route("**/backup/restore*", lambda route: route.abort())
    page.route("**/forms.js", lambda r: r.abort() if r.request.method == "HEAD" else r.continue_())
    choose_backup(page, server, b"12")
    expect(warning(page)).to_have_count(1)
    page.unroute("**/forms.js")
    expect(warning(page)).to_have_count(0)


def test_a_file_that_cannot_be_read_is_not_blamed_on_the_wifi(page, server):
    page.add_init_script("File.prototype.arrayBuffer = () => Promise.reject(new DOMException())")
    choose_backup(page, server, b"12")
    expect(page.locator("#notice")).to_contain_text("could not be read")


def test_too_large_a_file_is_refused_in_words(page, server):
    page.add_init_script("File.prototype.arrayBuffer = async () => new ArrayBuffer(11 * 2 ** 20)")
    page.goto(server.site.link("/backup"))
    reply = page.evaluate(
        "import('/static/js/forms.js').then(({ post }) => post('/phones', new File([], 'x')))"
    )
    assert "too large" in reply["problem"]
