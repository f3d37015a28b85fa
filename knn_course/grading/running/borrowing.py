"""Did an answer leave the work to the package? Watch the calls that it makes into it.

Using a helper is honest. An answer is borrowed if

    it reaches for the exercises' own solutions;
    it calls something that the exercise puts off limits;
    a function hands its input, untouched, to the package and returns what comes back; or
    a value to find by hand comes from the package.

This runs in the student's process, so it catches shortcuts, and not a determined cheat.
"""

import ast
import inspect
import pkgutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, Self

import numpy as np

from ...exercises.outcomes import MAX_CELLS, leaves, same

PACKAGE = str(Path(__file__).parents[2])
SOLUTIONS, ANY = "the solutions", "the package"
FOR_STUDENTS = ("check", "hint", "answered")
GRADER = ("grading", "exercises.outcomes")  # the modules that call the student's code
HARMLESS = ("datasets", "_support.display", "plots")
BEHIND = {"nearest": ["neighbors", "fast.shortlist"], "KDTree": ["kdtree"]}  # other ways in


def resolve(names: Iterable[str]) -> list[tuple[str, Any]]:
    """The functions, classes and objects that each name stands for."""
    found = []
    for name in names:
        for path in [name, *BEHIND.get(name, [])]:
            try:
                target = pkgutil.resolve_name(f"knn_course.{path}")
            except (ImportError, AttributeError):  # named under an older release; none can call it
                continue
            members = _offered(target) if isinstance(target, ModuleType) else [target]
            found += [(name, member) for member in members]
    return found


def _offered(module: ModuleType) -> list[Any]:
    exported = getattr(module, "__all__", [])
    return [
        value
        for name, value in vars(module).items()
        if name in exported or getattr(value, "__module__", None) == module.__name__
    ]


class Watch:
    """Notes the outermost calls into the package, during a `with` block.

    `used` gets ANY, SOLUTIONS and names that are off limits. While the package has seen no data
    but `inputs` and its own results, those results are kept for `echoes`.
    """

    def __init__(self, off_limits: list[tuple[str, Any]], inputs: Sequence[Any] = ()) -> None:
        self.off_limits, self.used, self._inside = off_limits, set[str](), False
        self._inputs, self._untouched = inputs, bool(inputs)
        self._known: set[tuple[Any, ...]] | None = None
        self._results: dict[Any, list[Any]] = defaultdict(list)

    def __enter__(self) -> Self:
        sys.settrace(self._called)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(None)

    def echoes(self, answer: Any) -> bool:
        """Is the answer just what one of the package's functions returned, call after call?"""
        results = self._results.values() if self._untouched else []
        return any(same(leaves(answer), result, 1e-4) for result in results if result)

    def _called(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._inside or not frame.f_code.co_filename.startswith(PACKAGE):
            return None
        module = frame.f_globals.get("__name__", "").removeprefix("knn_course.")
        if module.startswith(GRADER):
            return None
        if module.startswith("exercises"):
            self.used.add(SOLUTIONS)
        elif frame.f_code.co_name != "<module>":
            self._note_off_limits(frame)
            if not module.startswith(HARMLESS):
                self._note_work(frame)
        self._inside, frame.f_trace_lines = True, False
        return self._returned

    def _note_off_limits(self, frame: FrameType) -> None:
        owner = frame.f_locals.get("self")
        for name, target in self.off_limits:
            if inspect.isclass(target):
                hit = isinstance(owner, target)
            else:
                code = getattr(inspect.unwrap(target), "__code__", None)
                hit = code is frame.f_code or (owner is target and owner is not None)
            self.used |= {name} if hit else set()

    def _note_work(self, frame: FrameType) -> None:
        self.used.add(ANY)
        if self._untouched:
            if self._known is None:  # the inputs, and their rows
                rows = [row for x in self._inputs if _is_data(x) for row in x]
                self._known = set(map(_flat, [*self._inputs, *rows]))
            data = filter(_is_data, frame.f_locals.values())
            self._untouched = all(_flat(value) in self._known for value in data)

    def _returned(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "return":
            self._inside = False
            if self._untouched and self._known is not None:
                for i, part in enumerate(result if isinstance(result, tuple) else [result]):
                    self._known.add(_flat(part))
                    self._results[frame.f_code, i] += _flat(part)
        return self._returned


def _is_data(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray) and getattr(value, "ndim", 1) > 0


def _flat(value: Any) -> tuple[Any, ...]:
    """The numbers and words in a value. Unlike `plain`, this runs none of the student's code."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.ravel()[:MAX_CELLS].tolist()
    if isinstance(value, list | tuple):
        return tuple(leaf for item in value[:MAX_CELLS] for leaf in _flat(item))
    return (value,) if isinstance(value, int | float | str) else ()


def imports_solutions(node: ast.AST) -> bool:
    """Does the statement import more from the exercises than a student needs?"""
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            if any(alias.name.startswith("knn_course.exercises.") for alias in part.names):
                return True
        elif isinstance(part, ast.ImportFrom) and ".exercises" in (part.module or ""):
            names = [alias.name for alias in part.names]
            if part.module != "knn_course.exercises" or not {*names} <= {*FOR_STUDENTS, "*"}:
                return True
    return False
