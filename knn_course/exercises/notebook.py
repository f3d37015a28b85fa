"""An exercise as notebook cells: its statement, a cell for the answer, and a cell that checks it.

Every cell carries nbgrader's metadata (schema 3). The cells come in three forms:

    lesson     `check` only reports, so that the notebook runs to its end unanswered
    homework   `check` raises if a function is wrong; a value is judged only when it is graded
    key        the solution and the worked steps, with nbgrader's marks around what is secret
"""

import hashlib
import inspect
from typing import Any

from .._support import checks
from . import source
from .catalog import find
from .definition import Exercise
from .text import literal
from .variants import PUBLIC, Cases, Question, filled, variant

Cell = dict[str, Any]
IMPORTS = "import numpy as np\n\nfrom knn_course.exercises import answered, check, hint"


def cells(exercise: Exercise | str, seed: int | str = PUBLIC, form: str = "lesson") -> list[Cell]:
    """The cells of one variant, as the dicts that a notebook file holds.

    >>> statement, answer, test = cells("euclidean_distance")
    >>> print(test["source"])
    check("euclidean_distance", euclidean_distance)
    """
    checks.choice(form, dict.fromkeys(["lesson", "homework", "key"]), "form")
    exercise = exercise if isinstance(exercise, Exercise) else find(exercise)
    name = exercise.name
    asked = variant(exercise, PUBLIC if exercise.kind == "function" else seed)
    answer = source.stub(asked)
    if form == "key":
        answer = f"### BEGIN SOLUTION\n{_worked(asked)}{source.key(asked)}\n### END SOLUTION"
    return [
        cell("markdown", f"{name}-statement", statement(asked, form), locked=True),
        cell("code", name, answer, solution=True),
        cell("code", f"{name}-test", _test(exercise, seed, form), True, points=exercise.points),
    ]


def cell(
    kind: str, name: str, text: str, locked: bool = False, solution: bool = False, points: float = 0
) -> Cell:
    """One cell. A locked cell is the instructor's, and a solution is the student's."""
    marks: dict[str, Any] = {"grade": points > 0, "grade_id": name, "locked": locked}
    marks |= {"points": points} if points else {}
    marks |= {"schema_version": 3, "solution": solution, "task": False}
    made: Cell = {"cell_type": kind, "id": hashlib.sha256(name.encode()).hexdigest()[:12]}
    made |= {"metadata": {"nbgrader": marks}, "source": text}
    return made | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def statement(asked: Cases | Question, form: str = "lesson") -> str:
    """The exercise in Markdown: a heading, the task, and the rules that go with it."""
    exercise = asked.exercise
    worth = f"{exercise.points:g} point{'s' * (exercise.points != 1)}"
    parts = [f"### `{exercise.name}` ({exercise.kind}, {exercise.difficulty}, {worth})"]
    task = inspect.cleandoc(exercise.statement)
    if isinstance(asked, Cases):
        parts += [task, _example(asked)]
    else:
        rounding = f"Give numbers to {exercise.decimals} decimal{'s' * (exercise.decimals != 1)}."
        parts += [filled(task, asked.given), rounding * source.has_fractions(asked)]
    if form != "lesson" and exercise.off_limits:
        names = ", ".join(f"`{name}`" for name in exercise.off_limits)
        parts.append(f"These parts of `knn_course` are off limits here: {names}.")
    if exercise.lesson is None:  # students lack the file, so `hint` cannot find it
        parts += [
            f"<details><summary>Hint {i}</summary>\n\n{text}\n\n</details>"
            for i, text in enumerate(exercise.hints, 1)
        ]
    return "\n\n".join(filter(None, parts))


def _example(asked: Cases) -> str:
    """A small call and its result, though not the smallest, which tends to be trivial."""
    i = len(asked.cases) // 5
    names = list(inspect.signature(asked.exercise.solution).parameters)[: len(asked.cases[i])]
    lines = [f"{name} = {literal(value)}" for name, value in zip(names, asked.cases[i])]
    lines.append(
        f"{asked.exercise.name}({', '.join(names)})  # {literal(asked.expected[i].value, 4)}"
    )
    return "\n".join(["For example:", "", *(f"    {line}" for line in lines)])


def _worked(asked: Cases | Question) -> str:
    """The worked steps, as comments, which nbgrader strips along with the solution."""
    steps = asked.steps if isinstance(asked, Question) else []
    return "".join(f"# {line}".rstrip() + "\n" for line in "\n".join(steps).splitlines())


def _test(exercise: Exercise, seed: int | str, form: str) -> str:
    name = exercise.name
    seeded = f", seed={literal(seed)}" * (seed != PUBLIC)
    if form == "lesson":
        return f'check("{name}", {name}{seeded})'
    if exercise.kind != "function":
        visible = f"answered({name})"
    elif exercise.lesson is not None:
        visible = f'check("{name}", {name}, strict=True)'
    else:
        visible = f"assert callable({name})  # compare it with the example above"
    if form == "homework":
        return visible
    hidden = [f'check("{name}", {name}{seeded}, strict=True)']
    if exercise.lesson is None:
        hidden[:0] = [
            "from knn_course.exercises import load",
            f"load({literal(str(exercise.file))})",
        ]
    return "\n".join([visible, "### BEGIN HIDDEN TESTS", *hidden, "### END HIDDEN TESTS"])
