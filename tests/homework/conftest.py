import functools
from dataclasses import replace

import pytest
from filelock import FileLock

from bayesbook.addresses import Addresses
from bayesbook.homework.assignments import load_assignment
from bayesbook.homework.issued import read_issued
from bayesbook.homework.issuing import issue, write_issued
from tests.homework.classroom import Course, answered

FIRST_EIGHT = ["seeds", "pipeline", "bone", "crate", "herd", "audit", "surprise", "ferry"]


@pytest.fixture(scope="session")
def issued_once(shared):
    """`issued_once(name)` is that assignment at its full size, as read back from its folder."""

    @functools.cache
    def by_name(name):
        folder = shared / f"issued-{name}"
        with FileLock(shared / f"issued-{name}.lock"):
            if not folder.exists():
                write_issued(issue(load_assignment(name), "tests", Addresses()), folder)
        return read_issued(folder)

    return by_name


@pytest.fixture(scope="session")
def updating():
    """For the tests of grading: a small pool, and 80 + 20 points whatever questions are added."""
    assignment = load_assignment("updating")
    questions = [question for question in assignment.questions if question.name in FIRST_EIGHT]
    return issue(replace(assignment, questions=questions), "tests", Addresses(), pool_size=11)


@pytest.fixture
def course(updating, tmp_path):
    course = Course(updating, tmp_path)
    write_issued(updating, course.folder)
    return course


@pytest.fixture
def unmarked(course):
    """Ada and Bob have every automatic point, and their proofs await a mark."""
    for student_id in ("ada", "bob"):
        course.hand_in(f"{student_id}.ipynb", answered(course.issued, student_id))
    course.grade()
    return course


@pytest.fixture
def marked(unmarked):
    unmarked.mark("ada", "17.5", comment="Très bien; see <b>")
    return unmarked
