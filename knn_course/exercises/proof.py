"""Proof that a definition is sound. The tests run it on the bank, and `assign` on your own file."""

import inspect
import pkgutil
from typing import Any

from . import source
from .definition import Exercise
from .notebook import statement
from .variants import PUBLIC, Cases, Question, Verdict, variant


def prove(exercise: Exercise, seed: int | str = PUBLIC) -> None:
    """Raise a ValueError unless the key passes, the stub fails, and each mistake fails in its way.

    >>> from knn_course.exercises import find
    >>> prove(find("euclidean_distance"), seed=7)
    """
    try:
        flaws = _flaws(variant(exercise, seed))
    except Exception as error:
        flaws = [f"{type(error).__name__}: {error}"]
    if flaws:
        raise ValueError(f"The exercise {exercise.name} is unsound. " + " ".join(flaws))


def _flaws(asked: Cases | Question) -> list[str]:
    exercise = asked.exercise
    statement(asked)  # fails if it speaks of a value that is not given
    for name in exercise.off_limits:
        pkgutil.resolve_name(f"knn_course.{name}")
    parameters = inspect.signature(exercise.solution).parameters
    stub = _verdict_on(source.stub(asked), asked)
    demands = {
        "Its key fails.": not _verdict_on(source.key(asked), asked).wrong,
        "Its stub earns credit.": stub.unanswered and stub.credit == 0,
        "any_size must name parameters.": {*exercise.any_size} <= {*parameters},
        "shares must name parts.": {*exercise.shares} <= {*getattr(asked, "parts", [])},
    }
    for i, method in enumerate(exercise.also_right):
        demands[f"also_right[{i}] fails."] = not asked.wrong(asked.follow(method))
    for message, method in exercise.mistakes.items():
        demands[f"This passes: {message}"] = asked.judge(asked.follow(method)).credit < 1
    return [flaw for flaw, met in demands.items() if not met]


def _verdict_on(code: str, asked: Cases | Question) -> Verdict:
    names: dict[str, Any] = {}
    exec(code, names)
    return asked.judge(asked.run(names[asked.exercise.name]))
