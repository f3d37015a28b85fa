"""An exercise is defined once, by a decorator on its solution.

    @write_function   the student writes the function; it is tried on seeded cases
    @by_hand          the student works out a value from a small seeded table
    @experiment       the student runs the package, and reports a value
    @multiple_choice  the student picks one of a few options; see `choice`

The solution's name is the exercise's name, and its signature and docstring make the stub. A known
mistake is a wrong solution, filed under the message for a student who makes it. A function's
mistake whose message is marked `minor` costs only half of the points.
"""

import inspect
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from .._support import checks
from .._support.bundled_files import label

Rng = np.random.Generator
Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call
Given = dict[str, Any] | None  # the values that a statement speaks of; None asks for a new draw
Worked = Generator[str, None, Any]  # yields the steps of the key, and returns the answer
Decorator = Callable[[Function], "Exercise"]

DIFFICULTIES = {"easy": 2, "medium": 3, "hard": 5}  # with the points that each is worth
SEARCHES = ("nearest", "KDTree", "OneNN", "KNNClassifier", "KNNRegressor")  # for `off_limits`


class minor(str):
    """The message of a mistake that leaves the method sound, such as a forgotten special case.

    `accepts(answer, *arguments)` says if an answer is right but for the slip, if that has many
    forms.
    """

    accepts: Function | None

    def __new__(cls, message: str, accepts: Function | None = None) -> Self:
        slip = super().__new__(cls, message)
        slip.accepts = accepts
        return slip


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    """All there is to know about one exercise. docs/exercises.md explains each field."""

    kind: str
    solution: Function
    statement: str
    draw: Function
    difficulty: str
    hints: Sequence[str]
    mistakes: Mapping[str, Function]
    points: float = 0
    accepts: Callable[..., Any] | None = None
    also_right: Sequence[Function] = ()
    edge_cases: Sequence[Case] = ()
    off_limits: Sequence[str] = ()
    decimals: int = 2
    rare_mistakes: Mapping[str, Function] = field(default_factory=dict)
    any_size: Sequence[str] = ()
    shares: Sequence[str] = ()
    reminder: str = ""

    def __post_init__(self) -> None:
        usual = checks.choice(self.difficulty, DIFFICULTIES, f"The difficulty of {self.name}")
        checks.positive(self.points or usual, f"The points of {self.name}")
        object.__setattr__(self, "points", self.points or usual)
        if isinstance(self.hints, str) or isinstance(self.off_limits, str):
            raise ValueError(f"{self.name}: hints and off_limits are lists, even of one item.")
        if self.kind == "by hand" and not inspect.isgeneratorfunction(self.solution):
            raise ValueError(f"{self.name} must yield the steps of its key, then return.")

    @property
    def name(self) -> str:
        """The name of the exercise, and of the function or variable that answers it."""
        return self.solution.__name__

    @property
    def file(self) -> Path:
        """The file that holds the definition."""
        return Path(inspect.getfile(inspect.unwrap(self.solution)))

    @property
    def lesson(self) -> int | str | None:
        """The number of its lesson or the letter of its appendix; None for an instructor's own."""
        if self.file.parent != Path(__file__).parent / "bank":
            return None
        return label(re.sub("^(lesson|appendix_)", "", self.file.stem))

    @property
    def all_mistakes(self) -> dict[str, Function]:
        """The mistakes that every draw must show, and the rare ones that it need not."""
        return {**self.mistakes, **self.rare_mistakes}

    @property
    def tolerance(self) -> float:
        """How far off a number may be. Rounding along the way may cost the last decimal."""
        return 1e-9 if self.kind == "function" else 10.0**-self.decimals

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Run the solution, so that one definition can build on another."""
        return finish(self.solution(*arguments, **named))[0]

    def __repr__(self) -> str:
        return f"<exercise {self.name}: {self.kind}, {self.difficulty}>"


def finish(result: Any) -> tuple[Any, list[str]]:
    """The answer and the steps of a solution, whether or not it shows its work."""
    steps: list[str] = []
    while inspect.isgenerator(result):
        try:
            steps.append(str(next(result)))
        except StopIteration as end:
            result = end.value
    return result, steps


def write_function(statement: str, *, cases: Callable[[Rng, int], Case], **more: Any) -> Decorator:
    """Define a function to write. `cases(rng, size)` makes one call's arguments, size 1 to 8."""
    return lambda solution: Exercise("function", solution, statement, cases, **more)


def by_hand(statement: str, *, given: Callable[[Rng], Given], **more: Any) -> Decorator:
    """Define a calculation. `given(rng)` makes the values, which fill each `{{name}}`."""
    return lambda solution: Exercise("by hand", solution, statement, given, **more)


def experiment(statement: str, *, given: Callable[[Rng], Given], **more: Any) -> Decorator:
    """Define an experiment. `given(rng)` makes the settings, which fill each `{{name}}`."""
    return lambda solution: Exercise("experiment", solution, statement, given, **more)
