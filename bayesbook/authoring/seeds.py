"""Measures the Monte Carlo error of a chapter's PyMC results, by running it with other seeds,
and holds both a fresh run and the prose to that error."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from statistics import mean, stdev

from nbformat import NotebookNode

from bayesbook.authoring import stored
from bayesbook.authoring.decimals import Number, find_numbers, last_place, rounds_to
from bayesbook.authoring.kernels import execute, without_pymc
from bayesbook.authoring.pages import Page, code_cells
from bayesbook.authoring.sources import claims, is_figure, plain_text, printed_by
from bayesbook.authoring.stored import StoredCell
from bayesbook.authoring.ties import find_source, read_ties
from bayesbook.errors import UserError

OTHER_SEEDS = 5
ERRORS_ALLOWED = 6  # six runs give only a rough standard deviation, and a chapter has many numbers
SEED = re.compile(r"\brandom_seed *=(?!=)")
Outputs = list[list[NotebookNode]]  # of each stored cell


def sample(
    page: Page, run: int = 0, python: str | None = None, last_line: float = math.inf
) -> NotebookNode:
    """Run the cells up to a line. Run 0 has the page's own seeds, and any other has new ones."""
    code = [cell.source for cell in code_cells(page.source)]
    if run:
        code = [SEED.sub(rf"\g<0>{1000 * run} + ", source) for source in code]
    code[-page.stored_count] = stored.ASK_FOR_PYMC + code[-page.stored_count]
    left_out = sum(line > last_line for line in lines_of(page))
    return execute(page, code[: len(code) - left_out], python)


def outputs_of(page: Page, executed: NotebookNode) -> Outputs:
    return [stored.worth_storing(page, cell) for cell in stored.stored_cells(page, executed)]


def run_to_sync(page: Page, *, resample: bool, draft: bool) -> NotebookNode:
    """The page with its outputs. PyMC runs only if the stored results will not do."""
    if not page.is_stored:
        stored.discard(page)
    elif resample or not is_current(page, draft=draft):
        return renew(page, draft=draft)
    return without_pymc(page)


def is_current(page: Page, *, draft: bool) -> bool:
    try:
        return is_measured(stored.read(page)) or draft
    except UserError:
        return False


def renew(page: Page, *, draft: bool) -> NotebookNode:
    """Run the page and store its results, with their errors unless this is a draft."""
    executed = sample(page)
    outputs = outputs_of(page, executed)
    cells = with_errors_if_unchanged(page, outputs)
    stored.write(page, cells)  # kept as a draft, if a later run fails
    if not draft and not is_measured(cells):
        others = [outputs_of(page, sample(page, run + 1)) for run in range(OTHER_SEEDS)]
        for line, ours, *theirs in zip(lines_of(page), outputs, *others, strict=True):
            if odd := [printed(each) for each in theirs if words(each) != words(ours)]:
                raise UserError(
                    f"{page}:{line}: another seed changes more than the numbers that this cell "
                    f"prints. It gave\n{printed(ours)}\nand then\n{odd[0]}"
                )
        cells = [
            StoredCell(ours, [" ".join(map(str, values(each))) for each in theirs])
            for ours, *theirs in zip(outputs, *others, strict=True)
        ]
        stored.write(page, cells)
    stored.fill_in(page, executed)
    return executed


def with_errors_if_unchanged(page: Page, outputs: Outputs) -> list[StoredCell]:
    """While the page prints the same its errors stand, so redrawing a figure costs one run."""
    try:
        old = [each for each in stored.read(page, even_if_stale=True) if printed(each.outputs)]
    except UserError:
        old = []
    if [printed(each.outputs) for each in old] != list(filter(None, map(printed, outputs))):
        return [StoredCell(each, []) for each in outputs]
    errors = (each.other_seeds for each in old)
    return [StoredCell(each, next(errors) if printed(each) else []) for each in outputs]


def is_measured(cells: list[StoredCell]) -> bool:
    return all(cell.other_seeds or not values(cell.outputs) for cell in cells)


def measured(page: Page) -> list[StoredCell]:
    if not is_measured(cells := stored.read(page)):
        raise UserError(f"{page}: its PyMC results are a draft. Run `bayesbook sync {page}`.")
    return cells


def verify(
    page: Page, executed: NotebookNode | None = None, python: str | None = None
) -> list[str]:
    """What a fresh run, or `executed`, prints that the stored results' errors do not allow.

    Among hundreds of numbers one may stray by chance, so it must do so under a second seed too.
    """
    cells = measured(page)
    first = dict(moved(page, cells, executed or sample(page, python=python)))
    if not first:
        return []
    last_line = max(line for line, _ in first)
    second = dict(moved(page, cells, sample(page, OTHER_SEEDS + 1, python, last_line)))
    return [fault for place, fault in first.items() if place in second]


def moved(
    page: Page, cells: list[StoredCell], executed: NotebookNode
) -> Iterator[tuple[tuple[int, int], str]]:
    for line, cell, fresh in zip(lines_of(page), cells, outputs_of(page, executed), strict=True):
        if words(fresh) != words(cell.outputs):
            fault = f"printed\n{printed(fresh)}\nwhere this is stored:\n{printed(cell.outputs)}"
            yield (line, -1), f"{page}:{line}: {fault}"
            continue
        for index, (now, runs) in enumerate(zip(values(fresh), runs_of(cell), strict=True)):
            allowed = ERRORS_ALLOWED * stdev(runs) + min(map(last_place, runs))
            if abs(now - mean(runs)) > allowed:
                fault = f"printed {now} where {runs[0]} is stored, give or take {allowed:.2g}"
                yield (line, index), f"{page}:{line}: {fault}"


def prose_problems(page: Page, executed: NotebookNode) -> Iterator[str]:
    """No seed may move a quoted number by more than one unit in its last digit."""
    if not page.is_stored:
        return
    runs: dict[str, tuple[Decimal, ...]] = {}
    for cell, kept in zip(stored.stored_cells(page, executed), measured(page), strict=True):
        sources, known = printed_by(cell), runs_of(kept)
        in_log: list[tuple[Decimal, ...]] = [()] * (len(sources) - len(known))
        runs |= zip((source.place for source in sources), in_log + known, strict=False)
    ties = read_ties(page)
    for claim in claims(page, executed):
        source = find_source(claim, ties)
        if source is None or source.place not in runs or not source.gives(claim.number):
            continue
        start, seen = f"{page}:{claim.line}: {claim.number.text}", runs[source.place]
        if not seen:
            yield f"{start} comes from PyMC's log, which is not checked. Print it"
        elif not survives(claim.number, seen):
            yield f"{start} has too many digits: other seeds give {min(seen)} to {max(seen)}"


def survives(quoted: Number, runs: tuple[Decimal, ...]) -> bool:
    size = quoted.value if rounds_to(abs(runs[0]), quoted.value) else quoted.magnitude  # per cent
    unit = last_place(size.normalize() if quoted.is_whole else size)  # 400 is to the hundred
    return all(abs(value - size.copy_sign(runs[0])) <= unit for value in runs)


def lines_of(page: Page) -> list[int]:
    lines = [line for line, cell in page.numbered_cells() if cell.cell_type == "code"]
    return lines[-page.stored_count :]


def printed(outputs: list[NotebookNode]) -> str:
    return "\n".join(
        each.get("text") or plain_text(each)
        for each in outputs
        if not is_figure(each) and "log" not in each.get("metadata", {})
    )


def words(outputs: list[NotebookNode]) -> str:
    """What is printed, with # for each number and no layout."""
    text = printed(outputs)
    for number in reversed(list(find_numbers(text))):
        text = f"{text[: number.position]}#{text[number.end :]}"
    return re.sub(r"[\s-]", "", text)


def values(outputs: list[NotebookNode]) -> list[Decimal]:
    numbers = find_numbers(printed(outputs))
    return [-each.value if each.signs == (-1,) else each.value for each in numbers]


def runs_of(cell: StoredCell) -> list[tuple[Decimal, ...]]:
    """For each number that the cell prints, its value in every run."""
    others = (map(Decimal, numbers.split()) for numbers in cell.other_seeds)
    return list(zip(values(cell.outputs), *others, strict=True))
