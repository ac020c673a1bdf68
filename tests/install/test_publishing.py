"""An instructor's course, from `bayesbook new` to a site, a graded class and a later release."""

import csv
import os
import re
import sys
from zipfile import ZipFile

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup

from bayesbook.addresses import Addresses
from bayesbook.launch import ARCHIVE, COLAB_BRANCH, EDITION, standalone
from tests.authoring.scratch import cell, chapter
from tests.conftest import ANOTHER_USER, unavailable
from tests.install.environments import ROOT, Environment, address, clone, commit_all, run, write

pytestmark = pytest.mark.installs

# Few chapters, since other tests build the whole book. Two are out of their usual order.
HER_FILES = {
    "_toc.yml": """\
format: jb-book
root: book/index
parts:
  - caption: First weeks
    numbered: 1
    chapters:
      - file: book/rainfall
      - file: book/conjugacy
      - file: book/posterior
  - caption: The course
    chapters:
      - file: book/policies
      - file: book/homework/updating
      - file: book/glossary
      - file: book/references
""",
    "book/policies.md": "# Policies\n\nHomework counts 30%. See [minimax rules](minimax.md).\n",
    "book/rainfall.md": chapter(
        "# Rainfall", cell("from lib import Beta\nprint(Beta(3, 5).mean())"), "The mean is 0.375."
    ),
    "book/schedule.csv": "Week,Date,Chapters,Assignments\n1,12 Jan,rainfall posterior,updating\n",
}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def course(instructor):
    """Her copy, with her edits committed."""
    folder = instructor.home / "course"
    instructor.run("bayesbook", "new", folder)
    run("git", "init", "--initial-branch", "main", cwd=folder)
    commit_all(folder)
    edit(folder / "_config.yml", "The bayesbook contributors", "Ada Lovelace")
    edit(folder / "_config.yml", 'course: ""', "course: STAT 510")
    write(folder, HER_FILES)
    instructor.run("bayesbook", "sync", "book/rainfall.md", cwd=folder)
    commit_all(folder)
    return folder


class Runner:
    """Runs a workflow's own `run` steps as its container does: as root, in another's HOME."""

    def __init__(self, folder, course, instructor):
        if not hasattr(os, "geteuid") or os.geteuid() != 0:
            unavailable("the workflow's container runs as root")
        run("git", "clone", "--bare", course, "origin", cwd=folder)
        self.origin, home = folder / "origin", folder / "home"
        self.workspace = clone(self.origin, "main", folder / "workspace", "--depth", "1")
        home.mkdir()
        (self.workspace / ".venv").symlink_to(instructor.bin.parent)  # to save a second download
        run("chown", "-R", ANOTHER_USER, home, self.workspace, cwd=folder)
        self.variables = instructor.variables | {
            "HOME": str(home),
            "CI": "true",
            "GITHUB_REPOSITORY": "ada/stat-510",
            "GITHUB_WORKSPACE": str(self.workspace),
        }
        workflow = (self.workspace / ".github/workflows/book.yml").read_text()
        self.jobs = yaml.safe_load(workflow)["jobs"]

    def run(self, job, status=0):
        if "container" not in self.jobs[job]:  # there the job's user owns the checkout
            run("chown", "-R", "0", self.workspace, cwd=self.origin)
        script = "\n".join(step.get("run", "") for step in self.jobs[job]["steps"])
        options = {"cwd": self.workspace, "variables": self.variables, "status": status}
        return run("sh", "-ec", script, **options)


@pytest.fixture(scope="module")
def runner(tmp_path_factory, course, instructor, require_program):
    require_program("make")
    runner = Runner(tmp_path_factory.mktemp("runner"), course, instructor)
    runner.log = runner.run("book")
    runner.run("colab")
    return runner


@pytest.fixture(scope="module")
def her_site(runner):
    return runner.workspace / "_build/html"


def article(site, name):
    return BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser").article


def test_a_push_publishes_without_the_tests_or_their_packages(runner, instructor):
    assert runner.jobs["pages"]["needs"] == "colab"
    assert runner.jobs["colab"]["needs"] == "book"
    for branch in (EDITION, COLAB_BRANCH):
        files = run("git", "ls-tree", "-r", "--name-only", branch, cwd=runner.origin).split()
        assert "book/rainfall.ipynb" in files
        assert "book/minimax.ipynb" not in files
    assert not {"pytest-xdist", "pymc"} & set(instructor.run("pip", "list").split())


def test_the_site_follows_her_contents(runner, her_site):
    front = article(her_site, "book/index")
    chapters = [link["href"] for link in front.select("#a-map-of-the-book table a")]
    assert chapters == ["rainfall.html", "conjugacy.html", "posterior.html"]
    terms = article(her_site, "book/glossary").select("dt")
    assert terms
    assert all(term.a["href"].startswith(("conjugacy", "posterior")) for term in terms)
    assert "no other rule dominates" not in (her_site / "searchindex.js").read_text("utf-8")
    assert re.search(r"book/minimax is not in _toc.yml.*book/policies", runner.log)
    assert [link["href"] for link in article(her_site, "schedule").select("a")] == [
        "book/rainfall.html",
        "book/posterior.html",
        "book/homework/updating.html",
    ]
    for path in her_site.rglob("*.html"):
        for link in re.findall(r'href="([\w./-]+\.html)', path.read_text("utf-8")):
            assert (path.parent / link).is_file(), (path, link)

    with ZipFile(her_site / ARCHIVE) as archive:
        landing, glossary = (
            archive.read(f"{EDITION}/{name}.ipynb").decode()
            for name in ("start-here", "book/glossary")
        )
    listed = re.findall(r"\d\. \[[^]]+\]\(book/([\w-]+)", landing)
    assert listed == ["rainfall", "conjugacy", "posterior"]
    assert "Admissible" not in glossary


@pytest.mark.parametrize(
    ("file", "old", "new", "report"),
    [
        ("book/conjugacy.md", "mean 0.275", "mean 0.276", "book/conjugacy.md"),
        (
            "lib/__init__.py",
            "__all__ =",
            "Beta.mean = lambda _: 0.2751\n__all__ =",
            "no longer gives",
        ),
    ],
)
def test_a_changed_number_stops_the_workflow(runner, file, old, new, report):
    path = runner.workspace / file
    before = path.read_bytes()
    edit(path, old, new)
    try:
        printed = runner.run("book", status=2)
    finally:
        path.write_bytes(before)
    assert report in printed
    assert "Building the site" not in printed


def test_her_edits_leave_only_tests_that_do_not_read_the_book(course):
    collect = ["-m", "pytest", "--collect-only", "--quiet", "tests/site", "tests/authoring"]
    collected = run(sys.executable, *collect, cwd=course)
    assert "test_build.py" in collected
    assert "test_book.py" not in collected
    assert "test_pages.py" not in collected


def test_she_assigns_and_grades_and_hears_what_needs_a_dropped_chapter(course, instructor):
    def bayesbook(command):
        return instructor.run("bayesbook", *command.split(), cwd=course)

    (course / "roster.csv").write_text("id,name\ns1,Solved\ns2,Absent\n")
    assert "no problems" in bayesbook("check-questions updating")
    printed = bayesbook("assign updating --out week-1")
    assert "needs book/grids" in printed
    assert "book/conjugacy" not in printed
    bayesbook("solution week-1 s1 --out submissions/s1.ipynb")
    bayesbook("grade week-1 submissions --roster roster.csv")
    with (course / "week-1/results/grades.csv").open(encoding="utf-8-sig") as file:
        solved, absent = csv.DictReader(file)
    assert (solved["status"], absent["status"]) == ("pending", "missing")
    assert re.search(r"linear \(.*\) needs book/", bayesbook("exam shrinkage.linear --out final"))


def test_a_later_release_merges_as_the_manual_says(course, repository, tmp_path):
    upstream = clone(repository, "main", tmp_path / "upstream")
    edit(upstream / "book/glossary.md", "# Glossary", "# A revised glossary")
    edit(upstream / "_config.yml", "language: en", "language: en-GB")
    commit_all(upstream)
    hers = clone(course, "main", tmp_path / "hers")
    manual = (ROOT / "docs/publishing.md").read_text("utf-8").partition("## Taking a later")[2]
    once, each_time = re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)[:2]
    script = (once + each_time).replace("https://github.com/OWNER/NAME", str(upstream))
    run("sh", "-ec", script.replace("make check html", ""), cwd=hers)
    assert "A revised glossary" in (hers / "book/glossary.md").read_text("utf-8")
    assert re.search("Ada Lovelace.*en-GB", (hers / "_config.yml").read_text(), re.DOTALL)
    assert {name: (hers / name).read_text("utf-8") for name in HER_FILES} == HER_FILES


def test_a_reader_without_lib_runs_the_notebooks(her_site, published, serve, tmp_path):
    reader = Environment(tmp_path)
    with ZipFile(her_site / ARCHIVE) as archive:
        archive.extractall(tmp_path / "unpacked")
    folder = tmp_path / "unpacked" / EDITION
    reader.install("ipykernel", "nbclient", "--requirement", folder / "pyproject.toml")

    def printed_by(path):
        reader.run("jupyter", "execute", "--inplace", path)
        cells = nbformat.read(path, 4).cells
        return {c.id: "".join(o.get("text", "") for o in c.get("outputs", [])) for c in cells}

    first = printed_by(folder / "book/rainfall.ipynb")
    assert f"Installing lib from {folder}" in first["install-lib"]
    assert "0.375\n" in first.values()
    assert printed_by(folder / "book/rainfall.ipynb") == first | {"install-lib": ""}
    assert "jupyter-book" not in reader.run("pip", "list")

    (tmp_path / "lib").mkdir()
    code = ["import lib  # the bare folder", "from lib import Beta\nprint(Beta(2, 8).mean())"]
    bare, use = map(nbformat.v4.new_code_cell, code)
    for addresses in (Addresses(address(published)), Addresses(site=serve(her_site))):
        reader.run("pip", "uninstall", "--yes", "bayesbook")
        download = standalone(nbformat.v4.new_notebook(cells=[use]), addresses)
        download["cells"].insert(0, bare)
        nbformat.write(nbformat.from_dict(download), tmp_path / "download.ipynb")
        printed = printed_by(tmp_path / "download.ipynb")
        assert EDITION in printed["install-lib"]
        assert printed[use.id] == "0.2\n"
