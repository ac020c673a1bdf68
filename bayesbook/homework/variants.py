"""Draws a question's numbers, keeping only those on which every known mistake can be seen."""

import itertools
import json
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bayesbook.errors import UserError
from bayesbook.homework.embedded.verdicts import (
    is_rounding,
    judge,
    matches,
    tolerances,
    widened,
    within,
)
from bayesbook.homework.issued import Key, Target
from bayesbook.homework.questions import (
    Counterexample,
    Function,
    Number,
    Numbers,
    Question,
    plain,
    usual_tolerance,
)

MAX_FAILURES = 500  # in a row
PRACTICE_SEED = "practice"
PRACTICE_VARIANTS = 20  # these are public, so they are never graded
VARIED_ANSWERS = 13  # among the practice variants
FEWEST_TO_COMPARE = 10


@dataclass(frozen=True)
class Variant:
    numbers: dict[str, Any]
    keys: dict[str, Key]  # by the name of the part


def practice_variant(question: Question) -> Variant:
    return next(vetted_variants(question, PRACTICE_SEED))


def practice_pool(question: Question) -> list[Variant]:
    """Every variant that may be published. The first is `practice_variant`."""
    count = PRACTICE_VARIANTS if draw_numbers(question, Random(0)) else 1
    return list(itertools.islice(vetted_variants(question, PRACTICE_SEED), count))


def graded_pool(question: Question, seed: str, size: int) -> list[Variant]:
    """Different variants, with no public numbers or answers, on which no constant would pass."""
    public = practice_pool(question)
    if public[0].numbers:
        shown = practice_pool(question.practice) if question.practice else public
        numbers = [each.numbers for each in public + shown]
        variants = vetted_variants(question, f"graded {seed}", numbers, answers_to_avoid(shown))
        pool = list(itertools.islice(variants, size))
    else:
        pool = public * size
    for part in question.parts:
        if isinstance(part, Number):
            refuse_constant(question, part, [each.keys[part.name] for each in public + pool])
    return pool


def answers_to_avoid(shown: list[Variant]) -> set[str]:
    """A part may use only some of the numbers, so that different sets give it the same answer.

    A part whose published answers often repeat has few to give, and must keep them all.
    """
    by_part = ({answer_of(each.keys[name]) for each in shown} for name in shown[0].keys)
    return set().union(*(answers for answers in by_part if len(answers) >= VARIED_ANSWERS))


def answer_of(key: Key) -> str:
    return json.dumps(key["right"]["answers"])


def refuse_constant(question: Question, part: Number, keys: list[Key]) -> None:
    """Any answer that earns points on most variants is likely to be among the first few."""
    for key in keys[:FEWEST_TO_COMPARE]:
        answer = key["right"]["answers"][0]
        if isinstance(part, Function):
            answer = answer[: part.returns] * (len(answer) // part.returns)
        for guess in (answer, [float(f"{number:.2g}") for number in answer]):
            if sum(earns_points(guess, each, part) for each in keys) > len(keys) / 2:
                shown = ", ".join(f"{number:g}" for number in guess[: part.form()["size"]])
                raise UserError(
                    f"Question {question.name}: most students would earn points for {part.name} "
                    f"by answering {shown}. Make the answer depend more on the numbers drawn."
                )


def earns_points(guess: list[float], key: Key, part: Number) -> bool:
    """A guess that is nowhere near the key need not be compared with each mistake."""
    right, method = key["right"], key.get("method")
    is_near = matches(guess, right) or bool(method and is_rounding(guess, right, method))
    return is_near and judge(guess, key, [*part.mistakes]).share > 0


def vetted_variants(
    question: Question,
    seed: str,
    excluded: Sequence[dict[str, Any]] = (),
    published: Collection[str] = (),
) -> Iterator[Variant]:
    rng = Random(f"{seed} {question.name}")
    seen = {json.dumps(numbers) for numbers in excluded}
    failures = 0
    while failures < MAX_FAILURES:
        numbers = draw_numbers(question, rng)
        failures += 1
        if json.dumps(numbers) in seen:
            reason = "its numbers repeat"
            continue
        seen.add(json.dumps(numbers))
        keys = {}
        for part in question.parts:
            if isinstance(part, Number):
                keys[part.name] = worked_out(question, part, numbers)
                if reason := flaw(part, keys[part.name]):
                    break
                if published and answer_of(keys[part.name]) in published:
                    reason = f"the answer to {part.name} is among the practice answers"
                    break
        else:
            failures = 0
            yield Variant(numbers, keys)
    raise UserError(
        f"Question {question.name}: {MAX_FAILURES} draws in a row were unusable, the last because "
        f"{reason}. Widen or move the ranges in its `draw`."
    )


def draw_numbers(question: Question, rng: Random) -> dict[str, Any]:
    try:
        return {name: plain(value) for name, value in question.draw(rng).items()}
    except Exception as error:
        raise UserError(f"Question {question.name}: `draw` raised {error!r}.") from error


def worked_out(question: Question, part: Number, numbers: dict[str, Any]) -> Key:
    try:
        return part.key_for(Numbers(**numbers))
    except Exception as error:
        raise UserError(
            f"Question {question.name}: the key or a mistake of {part.name} raised {error!r} "
            f"for {numbers}."
        ) from error


def flaw(part: Number, key: Key) -> str:
    """Why a variant cannot be used, or nothing."""
    names = ["the key", *(f'"{message}"' for message in part.mistakes)]
    targets = list(zip(names, [key["right"], *key["mistakes"]], strict=True))
    for name, target in targets:
        if not target["answers"] or any(map(math.isnan, target["answers"][0])):
            return f"in {part.name}, {name} has no value"
    if isinstance(part, Counterexample):  # its targets cannot overlap
        return ""
    if part.kind != "whole" and matches([0] * len(key["right"]["answers"][0]), key["right"]):
        return f"in {part.name}, an answer of 0 would pass"
    targets = [(name, widened(target, key["right"])) for name, target in targets]
    for (name, target), (other_name, other) in itertools.combinations(targets, 2):
        if not well_apart(target, other):
            return f"in {part.name}, {name} is too close to {other_name}"
    return ""


def well_apart(first: Target, second: Target) -> bool:
    """Whether, in some number, there is a gap between what the two accept."""
    [ones], [others] = first["answers"], second["answers"]
    allowed = tolerances(first, len(ones)), tolerances(second, len(others))
    return any(
        not within(one, other, mine + theirs + min(mine, usual_tolerance(one)))
        for one, other, mine, theirs in zip(ones, others, *allowed, strict=False)
    )
