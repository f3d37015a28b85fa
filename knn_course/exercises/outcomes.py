"""What an answer gave, as plain data, and when two such values count as the same.

Arrays, tuples and NumPy's scalars all become what JSON can hold. So a list is as good an answer
as an array, and `check` in a notebook judges the very same data as the grader does.
"""

import contextlib
import copy
import io
import math
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_CELLS, MAX_DEPTH, MAX_TEXT = 20_000, 12, 1_000  # no exercise needs a larger answer
UNANSWERED = "NotImplementedError"


@dataclass(frozen=True)
class Outcome:
    """The value that a call returned, or the name and message of what it raised."""

    value: Any = None
    error: str = ""
    message: str = ""
    printed: str = ""
    overwrites: bool = False  # did the call change its arguments?


def plain(value: Any) -> Any:
    """The value as nested lists and dicts of numbers and text; `...` means no answer yet.

    >>> plain({"rows": np.arange(2), "nearest": (np.str_("ash"), np.float32(0.5))})
    {'rows': [0, 1], 'nearest': ['ash', 0.5]}
    """
    budget = iter(range(MAX_CELLS))

    def convert(item: Any, depth: int) -> Any:
        huge = isinstance(item, np.ndarray) and item.size > MAX_CELLS
        if huge or next(budget, None) is None or depth > MAX_DEPTH:
            raise ValueError(f"the answer is too large: over {MAX_CELLS:,} values, or too nested")
        if item is ...:
            raise NotImplementedError
        if isinstance(item, np.generic | np.ndarray) and item.ndim == 0:
            item = item.item()
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, str):
            return str(item)[:MAX_TEXT]
        if isinstance(item, Real | Decimal):
            return (
                int(item) if isinstance(item, Integral) and abs(int(item)) < 2**63 else float(item)
            )
        if isinstance(item, Mapping):
            return {_key(convert(k, depth + 1)): convert(v, depth + 1) for k, v in item.items()}
        if isinstance(item, set | frozenset):
            cells = [convert(cell, depth + 1) for cell in item]
            return sorted(cells, key=lambda c: (0, c) if isinstance(c, Real) else (1, repr(c)))
        if hasattr(item, "__array__") and np.ndim(item) > 0:
            item = np.asarray(item)
        if isinstance(item, Sequence | Iterator | np.ndarray):
            return [convert(cell, depth + 1) for cell in item]
        raise TypeError(f"numbers or text are needed, not something of type {type(item).__name__}")

    return convert(value, 0)


def _key(value: Any) -> str:
    """A dict's key as JSON needs it. As in Python, 1.0 is the same key as 1."""
    if isinstance(value, list):
        return "[" + ", ".join(repr(v) if isinstance(v, str) else _key(v) for v in value) + "]"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


class Head(io.StringIO):
    """A stream that keeps only the start of what is written to it."""

    def write(self, text: str) -> int:
        super().write(text[: max(MAX_TEXT - self.tell(), 0)])
        return len(text)


def call(function: Callable[..., Any], arguments: Sequence[Any] = ()) -> Outcome:
    """Call a function on a copy of the arguments. Warnings and prints never count against it."""
    printed, copies = Head(), copy.deepcopy(arguments)
    before = list(map(_snapshot, copies))
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        try:
            value = plain(function(*copies))
            overwrites = list(map(_snapshot, copies)) != before
            return Outcome(value, printed=printed.getvalue(), overwrites=overwrites)
        except (Exception, SystemExit) as error:
            return Outcome(None, type(error).__name__, _told(error, function), printed.getvalue())


def _snapshot(argument: Any) -> Any:
    """What an array, a list, a set or a dict holds at this moment."""
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.tobytes()
    return repr(argument) if isinstance(argument, list | set | dict) else None


def _told(error: BaseException, function: Callable[..., Any]) -> str:
    """An error's message, with the line of the function's own file at which it arose."""
    file = getattr(getattr(function, "__code__", None), "co_filename", __file__)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename == file != __file__ and frame.line]
    return (str(error).strip() + (f", at `{lines[-1]}`" if lines else ""))[:MAX_TEXT]


def same(a: Any, b: Any, tolerance: float = 1e-9, exact_text: bool = False) -> bool:
    """Does the plain value a equal the right value b, but for rounding and the case of letters?

    >>> same([0.1 + 0.2, "Ash"], [0.3, "ash"]), same([1], 1), same("Ash", "ash", exact_text=True)
    (True, False, False)
    """
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(same(x, y, tolerance, exact_text) for x, y in zip(a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[k], b[k], tolerance, exact_text) for k in a)
    if isinstance(a, str) and isinstance(b, str):
        return a == b if exact_text else a.strip().casefold() == b.strip().casefold()
    if isinstance(a, float | int) and isinstance(b, float | int):
        if isinstance(b, int) or (tolerance == 1 and b.is_integer()):  # a count needs no rounding
            tolerance = min(tolerance, 1e-9)
            if abs(a - b) >= 0.5:
                return False
        margin = tolerance * (1 + 1e-6)  # in floats, 0.08 - 0.079 is a little over 0.001
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=margin) or (a != a and b != b)
    return a is None and b is None


def alike(a: Outcome, b: Outcome, tolerance: float, exact_text: bool = False) -> bool:
    """Did two calls go the same way? Python raises at 1/0 where NumPy gives inf or NaN."""
    if a.error or b.error:
        return a.error == b.error or (_undefined(a) and _undefined(b))
    return same(a.value, b.value, tolerance, exact_text)


def _undefined(outcome: Outcome) -> bool:
    numbers = [cell for cell in leaves(outcome.value) if isinstance(cell, float)]
    return outcome.error == "ZeroDivisionError" or not all(map(math.isfinite, numbers))


def rounded(value: Any, decimals: int) -> Any:
    """A plain value, with its numbers rounded."""
    if isinstance(value, list):
        return [rounded(item, decimals) for item in value]
    return round(value, decimals) if isinstance(value, float) else value


def leaves(value: Any) -> list[Any]:
    """The numbers and words in a plain value, in order."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in leaves(item)]
    return [value]
