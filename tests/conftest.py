import os
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml
from filelock import FileLock
from playwright.sync_api import sync_playwright

from bayesbook.course import COPIED_FROM
from bayesbook.errors import UserError
from bayesbook.site.browser import QUIET_FLAGS, find_browser

ROOT = Path(__file__).parents[1]
OUR_AUTHOR = "The bayesbook contributors"
ANOTHER_USER = 1001  # on GitHub, the owner of the checkout and of HOME
FIXTURES_OF_THE_BOOK = {"site", "repository"}


def is_instructors_copy():
    """Made by `bayesbook new`, or a fork with another author's name."""
    settings = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    return (ROOT / COPIED_FROM).exists() or settings.get("author") != OUR_AUTHOR


def pytest_report_header():
    if is_instructors_copy():
        return "This is a copy of the course, so the tests of the released book are left out."
    return None


def pytest_collection_modifyitems(config, items):
    """A copy's chapters are its owner's to change. `make check` and the build hold those."""

    def reads_the_book(item):
        fixtures = getattr(item, "fixturenames", ())
        return item.get_closest_marker("released_book") or FIXTURES_OF_THE_BOOK & set(fixtures)

    if is_instructors_copy():
        config.hook.pytest_deselected(items=[item for item in items if reads_the_book(item)])
        items[:] = [item for item in items if not reads_the_book(item)]


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def require_program():
    """Find a program on PATH. Without it a test skips for a reader, and fails in CI."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        return unavailable(f"{' or '.join(names)} is not on PATH")

    return find


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A folder for what is made once a run, by whichever worker needs it first."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def site(shared):
    """The html folder of the whole book, built once a run. BAYESBOOK_SITE names one to reuse."""
    if built := os.environ.get("BAYESBOOK_SITE"):
        return Path(built).resolve()
    out, errors = shared / "site", shared / "site-errors.txt"
    with FileLock(shared / "site.lock"):
        if not errors.exists():
            command = [sys.executable, "-m", "bayesbook", "build", "--out", out]
            result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            errors.write_text(result.stdout + result.stderr if result.returncode else "", "utf-8")
    if failure := errors.read_text("utf-8"):
        pytest.fail(f"the book did not build:\n{failure}", pytrace=False)
    return out / "html"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serving(folder):
    handler = partial(QuietHandler, directory=str(folder.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}"
        server.shutdown()


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` is its address on loopback, under a sub-path, without a final slash."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))


@pytest.fixture(scope="session")
def site_url(site, serve):
    return serve(site)


@pytest.fixture(scope="session")
def browser_path():
    try:
        return find_browser()
    except UserError as error:
        return unavailable(str(error))


@pytest.fixture(scope="session")
def browser(browser_path):
    """The headless shell if there is one, since it makes no window for each test."""
    shell = "BAYESBOOK_BROWSER" not in os.environ and shutil.which("chromium-headless-shell")
    path = shell or browser_path
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """`open_page(url, width=1400, **context_options)` is a loaded page with an empty cache.

    Requests that leave loopback are refused. They, failed requests and console errors
    gather in `page.problems`.
    """
    contexts = []

    def is_remote(url):
        address = urlsplit(url)
        return address.scheme in ("http", "https") and address.hostname != "127.0.0.1"

    def open_at(url, width=1400, **options):
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.route(is_remote, lambda route: route.abort())
        page = context.new_page()
        page.problems = problems = []
        page.on("request", lambda r: is_remote(r.url) and problems.append(f"asked for {r.url}"))
        page.on("response", lambda r: r.status >= 400 and problems.append(f"{r.status} {r.url}"))
        page.on(
            "console", lambda message: message.type == "error" and problems.append(message.text)
        )
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(url)
        return page

    yield open_at
    for context in contexts:
        context.close()
