"""Every page of the real book, in Chromium."""

import gzip
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site.pages import PAGES, open_folds, settle

FIRST_LOAD_BYTES = 1_000_000
AXE_OPTIONS = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
    "resultTypes": ["violations"],
    "preload": False,
}

MATHEMATICS_FAULTS = r"""() => {
  const faults = [];
  for (const formula of document.querySelectorAll("article .math")) {
    const spoken = formula.querySelector("mjx-container > mjx-assistive-mml > math");
    const error = formula.querySelector("mjx-merror");
    if (error) faults.push(error.dataset.mjxError);
    else if (!spoken || spoken.closest("[aria-hidden=true]")) faults.push(formula.textContent);
  }
  const prose = document.querySelector("article").cloneNode(true);
  prose.querySelectorAll("mjx-container, pre, code").forEach((element) => element.remove());
  const markup = prose.textContent.match(/.{0,20}(\$(?!\d)|\\[a-z(\[]|:::).{0,20}/g);
  return faults.concat(markup ?? []);
}"""

# Code and tables may scroll in their own boxes. Formulas may not, and nothing may stick out.
CUT_OFF = """() => {
  const faults = [];
  const parts = "article :is(.math > mjx-container > mjx-math, img, pre, table, [data-explorer])";
  for (const part of document.querySelectorAll(parts)) {
    const { left, right } = part.getBoundingClientRect();
    const sticksOut = (left < 0 || right > innerWidth) && !part.parentElement.closest("table");
    if (part.checkVisibility() && (sticksOut || part.closest(".too-wide"))) {
      faults.push(part.parentElement.textContent.slice(0, 80));
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}"""

# Contrast and roles follow from the markup, so axe need see each kind of element, in each kind of
# parent, only once. This removes the blocks that show no new kind, and returns the new kinds.
KEEP_NEW_KINDS = """(scanned) => {
  const kinds = new Set(scanned);
  const named = (element) => [element.localName, ...element.classList].join(".");
  const kind = (element) =>
    [named(element.parentElement), named(element), Boolean(element.textContent.trim())].join(" ");
  const look = (block) => {
    const before = kinds.size;
    kinds.add(kind(block));
    if (block.matches("article, section")) return [...block.children].forEach(look);
    for (const part of block.querySelectorAll(":not(mjx-container *)")) kinds.add(kind(part));
    if (kinds.size === before) block.remove();
  };
  look(document.querySelector("article"));
  return [...kinds].slice(scanned.length);
}"""


def violations(page):
    found = Axe().run(page, options=AXE_OPTIONS).response["violations"]
    return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]


def first_load(page, site):
    """The bytes that the page fetched, as a static host would compress them."""
    urls = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    files = {site.parent / urlsplit(url).path.lstrip("/") for url in [page.url, *urls]}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


@pytest.fixture(scope="module")
def scanned_kinds():
    return set()


def keep_new_kinds(page, scanned_kinds):
    """Cut the page down to what has not been scanned, and say whether anything is left."""
    new = page.evaluate(KEEP_NEW_KINDS, list(scanned_kinds))
    scanned_kinds.update(new)
    return bool(new)


def show_in(page, theme, width):
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.set_viewport_size({"width": width, "height": 844})
    settle(page)


@pytest.mark.parametrize("name", [*PAGES, "search.html?q=prior"])
def test_page(open_page, site, site_url, scanned_kinds, name):
    """One visit serves every check, since typesetting a chapter takes seconds."""
    page = settle(open_page(f"{site_url}/{name}", color_scheme="light"))
    assert first_load(page, site) < FIRST_LOAD_BYTES
    faults = {"mathematics": page.evaluate(MATHEMATICS_FAULTS)}

    open_folds(page)
    show_in(page, "dark", 390)
    faults["cut off"] = page.evaluate(CUT_OFF)
    faults["console and requests"] = list(page.problems)
    if keep_new_kinds(page, scanned_kinds):
        faults["dark and narrow"] = violations(page)
        show_in(page, "light", 1400)
        faults["light and wide"] = violations(page)
    assert {kind: found for kind, found in faults.items() if found} == {}


def test_the_checks_see_faults(open_page, site_url):
    page, scanned_kinds = settle(open_page(f"{site_url}/book/notation.html", width=390)), set()
    keep_new_kinds(page, scanned_kinds)
    page.reload()
    settle(page)
    page.evaluate(r"""() => {
      document.querySelector("article").insertAdjacentHTML("beforeend", `
        <p class="faint" style="color: #ddd">Left as $x$</p>
        <div class="math">\\[\\nonsense\\]</div>
        <div class="math">\\[${"x + ".repeat(30)} y\\]</div>`);
      return MathJax.typesetPromise().then(() => dispatchEvent(new Event("toggle")));
    }""")
    settle(page)
    undefined, dollars = page.evaluate(MATHEMATICS_FAULTS)
    assert "nonsense" in undefined
    assert "$x$" in dollars
    assert any("x+x+x" in fault for fault in page.evaluate(CUT_OFF))
    assert keep_new_kinds(page, scanned_kinds)
    assert "color-contrast" in dict(violations(page))
    assert page.locator("article section p").count() == 0
