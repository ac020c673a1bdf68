"""What the browser tests of the real book share."""

from bayesbook.authoring.outline import parts_of
from bayesbook.authoring.pages import site_map
from tests.conftest import ROOT

LISTED = list(site_map(ROOT))
PAGES = [f"{name}.html" for name in LISTED]
DECKS = [
    page.docname
    for part in parts_of(ROOT)
    for page in part.pages
    if part.is_numbered and page.docname != "book/practice"  # which has only problems
]


def settle(page):
    """Wait until the mathematics is typeset and fitted to the column, and colours have changed."""
    page.wait_for_selector("html[data-ready]")
    page.evaluate("""async () => {
      await document.fonts.ready;
      for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
      const fades = document.getAnimations().filter((each) => each instanceof CSSTransition);
      await Promise.allSettled(fades.map((fade) => fade.finished));
    }""")
    return page


def open_folds(page):
    page.eval_on_selector_all("details", "(folds) => folds.forEach((fold) => (fold.open = true))")
    settle(page)
