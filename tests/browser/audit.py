"""Accessibility checks with axe, at both sizes, for any browser test."""

import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from collection.web import site

SIZES = {"phone": {"width": 360, "height": 700}, "computer": {"width": 1280, "height": 800}}
FRENCH_AND_STILL = {"locale": "fr-FR", "reduced_motion": "reduce"}
LINKS = "links => links.filter(link => link.origin === location.origin).map(link => link.href)"

CONTENT_TYPE = "link => fetch(link).then(answer => answer.headers.get('content-type'))"

FAULTS = """async within => {
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`));
}"""


class Audit:
    def __init__(self):
        self.faults, self._seen = set(), set()

    def look(self, page):
        """Check the page as it stands, then each dialog that it can open."""
        page.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")
        self.check(page)
        for name in page.locator("[data-open]").evaluate_all("all => all.map(b => b.dataset.open)"):
            if name not in self._seen:
                self._seen.add(name)
                page.evaluate("id => document.getElementById(id).showModal()", name)
                self.check(page, "dialog[open]")
                page.evaluate("id => document.getElementById(id).close()", name)

    def explore(self, page, link):
        """Look at one page of each kind that can be reached from this link."""
        waiting = [link]
        while waiting:
            link = waiting.pop(0)
            kind = re.sub(r"\d+", "N", urlsplit(link).path)
            if kind in self._seen:
                continue
            self._seen.add(kind)
            if page.evaluate(CONTENT_TYPE, link).startswith("text/html"):
                page.goto(link)
                self.look(page)
                waiting += page.locator("a[href]").evaluate_all(LINKS)

    def check(self, page, within=None):
        where = urlsplit(page.url).path
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for size in SIZES.values():
            page.set_viewport_size(size)
            self.faults |= {f"{where} {fault}" for fault in page.evaluate(FAULTS, within)}


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    assert not audit.faults, "\n".join(sorted(audit.faults))


@pytest.fixture
def go(visit, server, familles):
    """Return a function that opens a path on the computer. The album has four families."""
    familles("collection", "add", "1-14", "42x2")
    page = visit(f"{server.site.entrance(site.LOOPBACK)}&owner=1", "computer", **FRENCH_AND_STILL)

    def go_to(path):
        page.goto(server.site.link(path, site.LOOPBACK))
        return page

    return go_to
