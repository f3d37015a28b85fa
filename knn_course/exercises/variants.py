"""An exercise and a seed make a variant, which can judge an answer.

A variant is a list of items: calls of a function, or the parts of a value. Each known mistake is
run on the same items, and these are drawn again until every mistake shows, and can be told from
the others. So no student gets a table on which a wrong method happens to work.
"""

import hashlib
import inspect
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from . import slips
from .definition import Case, Exercise, Function, finish, minor
from .outcomes import UNANSWERED, Outcome, alike, call, leaves, plain, rounded, same
from .parts import as_meant, part_names, parts_of
from .text import literal, prose

PUBLIC = 0  # the seed of the lessons, and of `check`
SIZES = [*range(1, 9)] * 3
DRAWS = 1000
EXAMPLE_DECIMALS = 4
MINOR = 0.5  # the share of the points that a minor slip leaves
HUGE = 2.0**40  # a power of 2, so that tied distances stay tied
LIKELY = 0.75  # a mistake must explain this share of the cases that it or the answer gets wrong


@dataclass(frozen=True)
class Verdict:
    """The share of the points earned, the items that are wrong, and any slip that is minor."""

    credit: float
    outcomes: Sequence[Outcome]
    wrong: Sequence[int]
    slip: str = ""

    @property
    def unanswered(self) -> bool:
        """Is the stub still there?"""
        return all(outcome.error == UNANSWERED for outcome in self.outcomes)


class Variant:
    """What the two sorts of variant share."""

    exercise: Exercise
    expected: list[Outcome]

    def run(self, answer: Any) -> list[Outcome]:
        """What a student's answer gives for each item."""
        raise NotImplementedError

    def follow(self, method: Function) -> list[Outcome]:
        """What a solution, right or wrong, from the definition gives for each item."""
        raise NotImplementedError

    def wrong(self, outcomes: Sequence[Outcome]) -> list[int]:
        """The items that are not right under any way of breaking ties."""
        raise NotImplementedError

    def judge(self, outcomes: Sequence[Outcome]) -> Verdict:
        """The verdict on what an answer gave."""
        raise NotImplementedError

    def resembles(self, outcomes: Sequence[Outcome]) -> str:
        """The known mistake that comes closest to these outcomes, if any comes close."""
        raise NotImplementedError

    def alike(self, outcome: Outcome, model: Outcome) -> bool:
        """Are two outcomes the same, as closely as this exercise asks?"""
        return alike(outcome, model, self.exercise.tolerance)

    @cached_property
    def known(self) -> dict[str, tuple[list[Outcome], list[int]]]:
        """For each known mistake, what it gives and which items that gets wrong."""
        runs = {message: self.follow(method) for message, method in self.exercise.mistakes.items()}
        return {message: (run, self.wrong(run)) for message, run in runs.items()}

    def _explains(self, message: str, outcomes: Sequence[Outcome]) -> int:
        """On how many items does the answer go wrong just as this mistake does?"""
        run, wrong = self.known[message]
        return sum(self.alike(outcomes[i], run[i]) for i in wrong)

    def hidden_mistakes(self) -> list[str]:
        """The known mistakes that would pass here, or be taken for others."""
        return [m for m, (run, _) in self.known.items() if self.resembles(run) != m]


class Cases(Variant):
    """Calls to try a function on, the smallest first. For all its points it must get all right."""

    def __init__(self, exercise: Exercise, cases: Sequence[Case]) -> None:
        if not all(isinstance(case, tuple) for case in cases):
            raise ValueError(f"{exercise.name}: each case must be a tuple of arguments.")
        self.exercise = exercise
        self.cases = sorted(cases, key=lambda case: (len(leaves(plain(case))), len(literal(case))))
        self.huge = range(len(cases), len(cases) + len(cases[3::4]) * bool(exercise.any_size))
        self.cases += [self._enlarged(case) for case in self.cases[3::4] if exercise.any_size]
        self.expected = self.run(exercise.solution)
        if failure := next((outcome for outcome in self.expected if outcome.error), None):
            raise ValueError(f"{exercise.name}: {failure.error}: {failure.message}")
        values = leaves([outcome.value for outcome in self.expected])
        sizes = [abs(x) for x in values if isinstance(x, int | float) and 0 < abs(x) < math.inf]
        self._scale = min(max(sizes, default=1), 1)  # the margin shrinks if all values are tiny
        self._tolerance = exercise.tolerance * self._scale

    def _enlarged(self, case: Case) -> Case:
        """A case on which no fixed number can stand in for infinity."""
        names = inspect.signature(self.exercise.solution).parameters
        any_size = self.exercise.any_size
        return tuple(x * HUGE if name in any_size else x for name, x in zip(names, case))

    @cached_property
    def example(self) -> int:
        """The case to show: a small one without a tie, on which most known mistakes go wrong."""
        other_ways = [self.run(way) for way in self.exercise.also_right]

        def merit(i: int) -> tuple[bool, int]:
            has_one_answer = all(self.alike(run[i], self.expected[i]) for run in other_ways)
            return has_one_answer, sum(i in wrong for _, wrong in self.known.values())

        ordinary = self.huge.start
        return max(range(ordinary // 8, ordinary // 2), key=merit)

    @cached_property
    def suspects(self) -> dict[str, list[Outcome]]:
        """What each mistake gives, the rare ones included."""
        rare = {message: self.run(way) for message, way in self.exercise.rare_mistakes.items()}
        return {message: run for message, (run, _) in self.known.items()} | rare

    def alike(self, outcome: Outcome, model: Outcome) -> bool:
        return alike(outcome, model, self._tolerance, exact_text=True)

    def run(self, answer: Any) -> list[Outcome]:
        return [call(answer, case) for case in self.cases]

    def follow(self, method: Function) -> list[Outcome]:
        return self.run(method)

    def wrong(self, outcomes: Sequence[Outcome]) -> list[int]:
        return [i for i, outcome in enumerate(outcomes) if not self.is_right(i, outcome)]

    def is_right(self, i: int, outcome: Outcome) -> bool:
        """Is this a right result for the i-th case?"""
        if self.alike(outcome, self.expected[i]) and not outcome.error:
            return True
        if outcome.error or self.exercise.accepts is None:
            return False
        return call(self.exercise.accepts, (outcome.value, *self.cases[i])).value is True

    def judge(self, outcomes: Sequence[Outcome]) -> Verdict:
        wrong = self.wrong(outcomes)
        if not wrong or self._is_only_rounded(outcomes, wrong):
            spoiled = [i for i, outcome in enumerate(outcomes) if outcome.overwrites]
            if spoiled and not any(outcome.overwrites for outcome in self.expected):
                return Verdict(MINOR, outcomes, spoiled, slips.OVERWRITES)
            return Verdict(1, outcomes, [])
        ordinary = [i for i in wrong if i not in self.huge]
        if not ordinary:
            return Verdict(MINOR, outcomes, wrong, slips.ONLY_SMALL)
        closest = self.resembles(outcomes)
        for slip in [message for message in self.known if isinstance(message, minor)]:
            if closest in ("", slip) and self._is_all_due_to(slip, outcomes, ordinary):
                return Verdict(MINOR, outcomes, wrong, slip if slip.accepts else "")
        return Verdict(0, outcomes, wrong)

    def resembles(self, outcomes: Sequence[Outcome]) -> str:
        wrong = self.wrong(outcomes)
        shares = {
            message: self._explains(message, outcomes) / len({*wrong, *theirs})
            for message, (_, theirs) in self.known.items()
            if wrong
        }
        best = max(shares, key=shares.__getitem__, default="")
        return best if shares.get(best, 0) >= LIKELY else ""

    def _is_only_rounded(self, outcomes: Sequence[Outcome], wrong: list[int]) -> bool:
        """The example shows its result rounded, so an answer may round as much. But not if all
        the right values are so small that this leaves nothing of them."""
        return self._scale >= 0.1 and any(
            all(
                self.alike(outcomes[i], Outcome(rounded(self.expected[i].value, decimals)))
                for i in wrong
            )
            for decimals in range(EXAMPLE_DECIMALS, 9)
        )

    def _is_all_due_to(self, slip: minor, outcomes: Sequence[Outcome], wrong: list[int]) -> bool:
        """Is the answer right wherever this slip does no harm?

        A slip that spoils nearly every case leaves too few to tell by. Then the answer must also
        go wrong in the very same way.
        """
        if slip.accepts:
            tried = (call(slip.accepts, (outcomes[i].value, *self.cases[i])) for i in wrong)
            return all(outcome.value is True for outcome in tried)
        run, spoiled = self.known[slip]
        if not set(wrong) <= set(spoiled):
            return False
        is_special_case = len(spoiled) <= LIKELY * len(self.cases)
        return is_special_case or all(self.alike(outcomes[i], run[i]) for i in wrong)


class Question(Variant):
    """Given values, and the value to find. If that is a dict, each part earns its share."""

    def __init__(self, exercise: Exercise, given: dict[str, Any]) -> None:
        self.exercise, self.given = exercise, given
        answer, self.steps = finish(self.bound(exercise.solution)())
        self.answer = plain(answer)
        self.parts = part_names(self.answer)
        self.expected = self.run(self.answer)

    def bound(self, method: Function) -> partial[Any]:
        """The method, with those of the given values that it names."""
        wanted = inspect.signature(method).parameters
        return partial(method, **{name: self.given[name] for name in wanted if name in self.given})

    def run(self, answer: Any) -> list[Outcome]:
        return parts_of(answer, self.parts)

    def follow(self, method: Function) -> list[Outcome]:
        answer = call(lambda: finish(self.bound(method)())[0])
        if answer.error:
            raise ValueError(f"{self.exercise.name}: {answer.error}: {answer.message}")
        return self.run(self.answer | answer.value if self.parts else answer.value)

    def wrong(self, outcomes: Sequence[Outcome]) -> list[int]:
        wrong = [
            i
            for i, (given, right) in enumerate(zip(outcomes, self.expected, strict=True))
            if given.error or not same(given.value, right.value, self.exercise.tolerance)
        ]
        if wrong and self.exercise.accepts and not any(outcome.error for outcome in outcomes):
            values = [outcome.value for outcome in outcomes]
            whole = dict(zip(self.parts, values)) if self.parts else values[0]
            if call(self.bound(self.exercise.accepts), [whole]).value is True:
                return []
        return wrong

    def judge(self, outcomes: Sequence[Outcome]) -> Verdict:
        outcomes = list(map(as_meant, outcomes, self.expected))
        wrong = self.wrong(outcomes)
        return Verdict(1 - len(wrong) / len(outcomes), outcomes, wrong)

    def resembles(self, outcomes: Sequence[Outcome]) -> str:
        wrong = self.wrong(outcomes)
        made = {
            message: len(theirs)
            for message, (_, theirs) in self.known.items()
            if {*theirs} <= {*wrong} and self._explains(message, outcomes) == len(theirs) > 0
        }
        return max(made, key=made.__getitem__, default="")


def filled(text: str, given: dict[str, Any]) -> str:
    """The text with the given value in place of each `{{name}}`."""
    return re.sub(r"\{\{(\w+)\}\}", lambda match: prose(given[match[1]]), text)


@lru_cache(maxsize=256)
def variant(exercise: Exercise, seed: int | str = PUBLIC) -> Cases | Question:
    """The exercise as one student gets it. The same seed always gives the same variant."""
    hidden = ["(given returned None)"]
    for items in draws(exercise, seed):
        drawn = Cases(exercise, items) if exercise.kind == "function" else Question(exercise, items)
        if not (hidden := drawn.hidden_mistakes()):
            return drawn
    raise ValueError(
        f"{exercise.name}: no draw tells this mistake from the solution and the other mistakes: "
        f"{hidden[0]}"
    )


def draws(exercise: Exercise, seed: int | str) -> Iterator[Any]:
    """The cases, or the given values, that a seed offers, in the order in which they are tried."""
    digest = hashlib.sha256(f"{exercise.name}:{seed}".encode()).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    for _ in range(DRAWS if exercise.kind == "by hand" else DRAWS // 20):
        if exercise.kind == "function":
            yield [*exercise.edge_cases, *(exercise.draw(rng, size) for size in SIZES)]
        elif (given := exercise.draw(rng)) is not None:
            yield given
