"""Trying changed copies of a student's function.

A copy is changed in one small way at a time, and tried again. If one change makes
every case right, that shows what the slip was, and on which line. The student's own function is
left as it is.
"""

import ast
import inspect
import sys
import textwrap
import time
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..outcomes import call
from ..variants import Cases
from .code import Code, Edit
from .rules import suggestions

# A change may make a loop endless, or a list double in each round.
FIRST_CASE_ROUNDS, OTHER_CASES_ROUNDS = 3_000, 500_000
MAX_BYTES = 1_000_000  # in one variable
PATIENCE = 5  # seconds, after which no further kind of change is tried
MAX_CHARACTERS = 3_000  # no exercise needs a function half as long


class Repair(NamedTuple):
    """The slip, and a sentence that quotes the lines where a change mends it."""

    slip: str
    place: str


def repair(function: Any, asked: Cases, failed: int) -> Repair | None:
    """The first kind of change that makes the function right. `failed` is a case that it fails."""
    text = _source(function)
    if not 0 < len(text) <= MAX_CHARACTERS:
        return None
    code, trials = Code(text), Trials(function, asked, failed)
    deadline = time.monotonic() + PATIENCE
    for slip, changes in suggestions(code):
        if time.monotonic() > deadline:
            break
        mending = [edits for edits in changes if trials.passes(code.edited(edits))]
        if mending:
            return Repair(slip, _place(code, mending))
    return None


def _place(code: Code, mending: list[list[Edit]]) -> str:
    lines = dict.fromkeys(code.line_at(edit.start) for edits in mending for edit in edits)
    quoted = [f"    {line}" for line in list(lines)[:4]]
    return "\n".join(["A small change here makes every case right:", *quoted])


def _source(function: Any) -> str:
    """The `def` of a function and of its helpers in the same notebook, as far as it is known."""
    texts, waiting = {}, [function]
    for each in waiting:
        if not inspect.isfunction(each) or each in texts:
            continue
        if each.__globals__ is not function.__globals__ or each.__name__ == "<lambda>":
            continue
        try:
            text = textwrap.dedent(inspect.getsource(each))
            tree = ast.parse(text)
        except (OSError, SyntaxError):
            continue
        texts[each] = text
        names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
        waiting += map(_outer_names(function).get, names)
    return "\n".join(texts.values()) if inspect.isfunction(function) and function in texts else ""


def _outer_names(function: Callable[..., Any]) -> dict[str, Any]:
    return function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)


class Trials:
    """Tries changed copies of one function on an exercise's cases."""

    def __init__(self, function: Callable[..., Any], asked: Cases, failed: int) -> None:
        self.name, self.asked, self.failed = function.__name__, asked, failed
        self.names = _outer_names(function) | {"_np": np, "_goes_on": self._goes_on}
        self.rounds_left = 0

    def passes(self, text: str) -> bool:
        """Does this code get every case right? Most fail at once, where the original did."""
        names: dict[str, Any] = dict(self.names)
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(compile(_counting_rounds(text), "<repaired>", "exec"), names)
        except Exception:
            return False
        self.rounds_left = FIRST_CASE_ROUNDS
        if not self._is_right(names[self.name], self.failed):
            return False
        self.rounds_left = OTHER_CASES_ROUNDS
        return all(self._is_right(names[self.name], i) for i in range(len(self.asked.cases)))

    def _is_right(self, function: Callable[..., Any], i: int) -> bool:
        return self.asked.is_right(i, call(function, self.asked.cases[i]))

    def _goes_on(self, variables: dict[str, Any]) -> bool:
        self.rounds_left -= 1
        largest = max(map(sys.getsizeof, variables.values()), default=0)
        if self.rounds_left < 0 or largest > MAX_BYTES:
            raise TimeoutError
        return True


def _counting_rounds(text: str) -> ast.Module:
    """The code, with a call to `_goes_on` in each round of each loop."""
    tree = ast.parse(text)
    statement = ast.parse("_goes_on(locals())").body[0]
    assert isinstance(statement, ast.Expr)
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, statement)
        elif isinstance(node, ast.comprehension):
            node.ifs.append(statement.value)
    return tree
