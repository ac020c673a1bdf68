"""Any explorer can fill the screen, and leaves the page as it found it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lib.explorers import LossExplorer, UpdatingExplorer
from tests.explorers.driving import KINDS, PHONE, above_tick, press, readouts, slider, value_of

FITS = """() => {
  const screen = document.querySelector(".explorer-screen");
  const { width, height } = screen.getBoundingClientRect();
  const charts = screen.querySelector(".explorer-charts").getBoundingClientRect();
  const stage = screen.querySelector(".explorer-stage").getBoundingClientRect();
  return width === innerWidth && height === innerHeight && screen.scrollWidth <= innerWidth &&
    charts.bottom <= Math.min(innerHeight, stage.bottom + 2) && charts.height > 0.85 * stage.height;
}"""


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (390, 844), (844, 390)], ids=str)
def test_the_charts_fit_the_screen(show, size):
    # A page for each: the browser leaves full screen a moment late, and would close the next one.
    for kind in KINDS:
        page = show(kind())
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        press(page, "Full screen")
        page.wait_for_function(f"document.fullscreenElement && ({FITS})()", timeout=15_000)
        press(page, "Close")
        expect(page.locator("dialog")).to_have_count(0)


def test_a_drag_lands_where_it_points_and_escape_returns_to_the_page(show):
    page = show(LossExplorer(), theme="dark", width=1280)
    press(page, "Full screen")
    page.wait_for_function(f"document.fullscreenElement && ({FITS})()")
    expect(page.locator(".explorer-screen")).to_have_css("background-color", "rgb(20, 24, 30)")
    rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    assert Axe().run(page, options=rules).violations_count == 0
    page.mouse.click(*above_tick(page, "0.2"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Full screen")).to_be_focused()
    page.wait_for_function("!document.fullscreenElement")
    assert value_of(page, "estimate") == pytest.approx(0.2, abs=0.002)


def test_a_phone_that_cannot_go_full_screen_fills_its_window(show):
    page = show(LossExplorer(), UpdatingExplorer(), **PHONE)
    page.evaluate("delete Element.prototype.requestFullscreen")
    toggle = page.get_by_role("button", name="Full screen").last
    toggle.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    toggle.tap()
    page.wait_for_function(FITS)
    slider(page.get_by_role("dialog"), "successes").press("Home")
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("dialog")).to_have_count(0)
    assert (readouts(page)["posterior"], page.evaluate("scrollY")) == ("Beta(2, 38)", top)
