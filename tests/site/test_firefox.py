"""A short pass in a second browser: the pages that have explorers, search, menu and slides."""

import os

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.conftest import ANOTHER_USER
from tests.site.pages import PAGES
from tests.site.test_pages import CUT_OFF, MATHEMATICS_FAULTS


@pytest.fixture(scope="module")
def as_in_the_workflow(tmp_path_factory):
    """GitHub's containers run as root, in a home that another user owns."""
    with pytest.MonkeyPatch.context() as patch:
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            home = tmp_path_factory.mktemp("anothers")
            os.chown(home, ANOTHER_USER, ANOTHER_USER)
            patch.setenv("HOME", str(home))
        yield


@pytest.fixture(scope="module")
def firefox(require_program, tmp_path_factory, site, as_in_the_workflow):
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # the site is opened from disk
    # As root, Firefox refuses a home that another user owns.
    own_home = {**os.environ, "HOME": str(tmp_path_factory.mktemp("home"))}
    service = webdriver.FirefoxService(require_program("geckodriver"), env=own_home)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(500, 900)  # the narrowest that Firefox allows
        yield driver


def wait_for(firefox, selector):
    return WebDriverWait(firefox, 90).until(
        lambda _: firefox.find_element(By.CSS_SELECTOR, selector)
    )


def test_pages_are_typeset_and_their_explorers_answer_the_keyboard(firefox, site):
    names = [name for name in PAGES if "data-explorer" in (site / name).read_text("utf-8")]
    assert names
    for name in names:
        firefox.get((site / name).as_uri())
        wait_for(firefox, "html[data-ready]")
        for explorer in firefox.find_elements(By.CSS_SELECTOR, "[data-explorer]"):
            firefox.execute_script("arguments[0].scrollIntoView()", explorer)
            sliders = WebDriverWait(explorer, 90).until(
                lambda panel: panel.find_elements(By.CSS_SELECTOR, "input[type=range]")
            )
            before = explorer.get_attribute("innerHTML")
            sliders[0].send_keys(Keys.END, Keys.ARROW_LEFT)
            WebDriverWait(explorer, 90).until(
                lambda panel, before=before: panel.get_attribute("innerHTML") != before
            )
            assert "NaN" not in explorer.get_attribute("innerHTML"), name
        for check in (MATHEMATICS_FAULTS, CUT_OFF):
            assert firefox.execute_script(f"return ({check})()") == [], name


def test_a_search_opens_at_the_match_and_the_menu_opens(firefox, site):
    firefox.get(f"{(site / 'search.html').as_uri()}?q=shortest+interval")
    wait_for(firefox, "#search-results a").click()
    assert wait_for(firefox, "html[data-ready] :is(h2, h3) mark").text == "shortest"
    wait_for(firefox, ".menu-button").click()
    assert wait_for(firefox, "#chapters [aria-current]").is_displayed()


def test_a_clicker_turns_the_slides(firefox, site):
    firefox.get((site / "book/ward.slides.html").as_uri())
    wait_for(firefox, "html[data-presenting] body").send_keys(Keys.PAGE_DOWN)
    assert wait_for(firefox, ".title + .present h2").text
