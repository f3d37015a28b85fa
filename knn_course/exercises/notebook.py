"""An exercise as notebook cells: its statement, a cell for the answer, and a cell that checks it.

Every cell carries nbgrader's metadata (schema 3). The cells come in three forms:

    lesson     `check` judges every answer
    homework   the statement also gives the rules; a value is judged only when it is graded
    key        a source for nbgrader: the solution, with nbgrader's marks around what is secret
"""

import hashlib
import inspect
from typing import Any

import numpy as np

from .._support import checks
from . import off_limits, source
from .catalog import find
from .definition import Exercise
from .text import literal
from .variants import EXAMPLE_DECIMALS, PUBLIC, Cases, Question, filled, variant

Cell = dict[str, Any]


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
        cell("code", f"{name}-test", test(exercise, seed, form), True, points=exercise.points),
    ]


def cell(
    kind: str, name: str, text: str, locked: bool = False, solution: bool = False, points: float = 0
) -> Cell:
    """One cell. A locked cell is the instructor's, and a solution is the student's."""
    import nbformat  # it is slow to load, and `check` does without it

    marks: dict[str, Any] = {"grade": points > 0, "grade_id": name, "locked": locked}
    marks |= {"points": points} if points else {}
    marks |= {"schema_version": 3, "solution": solution, "task": False}
    new_cell = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    cell_id = hashlib.sha256(name.encode()).hexdigest()[:12]
    return new_cell(text, id=cell_id, metadata={"nbgrader": marks})


def statement(asked: Cases | Question, form: str = "lesson") -> str:
    """The exercise in Markdown: a heading, the task, and the rules that go with it."""
    exercise = asked.exercise
    return paragraphs(heading(exercise), task(asked), *notes(exercise, form))


def paragraphs(*texts: str) -> str:
    """Markdown made of those texts that are not empty."""
    return "\n\n".join(filter(None, texts))


def heading(exercise: Exercise) -> str:
    """An exercise's name, kind and worth."""
    worth = f"{exercise.points:g} point{'s' * (exercise.points != 1)}"
    return f"### `{exercise.name}` ({exercise.kind}, {exercise.difficulty}, {worth})"


def task(asked: Cases | Question) -> str:
    """What to do, with a function's example or a question's own numbers."""
    exercise = asked.exercise
    text = inspect.cleandoc(exercise.statement)
    reminder = inspect.cleandoc(exercise.reminder)
    if isinstance(asked, Cases):
        return paragraphs(text, _example(asked), _hands_off(asked), reminder)
    rounding = f"Give numbers to {exercise.decimals} decimal{'s' * (exercise.decimals != 1)}."
    rounding = rounding if source.has_fractions(asked) else ""
    return paragraphs(filled(text, asked.given), reminder, rounding)


def notes(exercise: Exercise, form: str) -> list[str]:
    """What is off limits; and the hints, if students lack the file in which `hint` finds them."""
    made = []
    if form != "lesson" and exercise.off_limits:
        names = off_limits.in_full(exercise.off_limits)
        ours, others = names[: len(exercise.off_limits)], names[len(exercise.off_limits) :]
        rule = f"Off limits here: {off_limits.in_words(ours)} from `knn_course`"
        made.append(f"{rule}, and {off_limits.in_words(others)}." if others else f"{rule}.")
    if exercise.lesson is None:
        made += [
            f"<details><summary>Hint {i}</summary>\n\n{text}\n\n</details>"
            for i, text in enumerate(exercise.hints, 1)
        ]
    return made


def _example(asked: Cases) -> str:
    i = asked.example
    names = list(inspect.signature(asked.exercise.solution).parameters)[: len(asked.cases[i])]
    lines = [f"{name} = {literal(value)}" for name, value in zip(names, asked.cases[i])]
    result = literal(asked.expected[i].value, EXAMPLE_DECIMALS)
    lines.append(f"{asked.exercise.name}({', '.join(names)})  # {result}")
    tie = " (where there is a tie, any fair choice will do)" if asked.exercise.accepts else ""
    return "\n".join([f"For example{tie}:", "", *(f"    {line}" for line in lines)])


def _hands_off(asked: Cases) -> str:
    """The rule against changing the arguments, where it applies."""
    can_change = any(isinstance(x, np.ndarray | list | set | dict) for x in asked.cases[0])
    is_kept = not any(outcome.overwrites for outcome in asked.expected)
    return "Your function must leave its arguments as they are." if can_change and is_kept else ""


def _worked(asked: Cases | Question) -> str:
    """The worked steps, as comments, which nbgrader strips along with the solution."""
    steps = asked.steps if isinstance(asked, Question) else []
    return "".join(f"# {line}".rstrip() + "\n" for line in "\n".join(steps).splitlines())


def test(exercise: Exercise, seed: int | str, form: str) -> str:
    """The code of the cell below an answer."""
    name = exercise.name
    if form == "lesson":
        seeded = "" if seed == PUBLIC else f", seed={literal(seed)}"
        return f'check("{name}", {name}{seeded})'
    call = f'check("{name}", {name}' if exercise.kind == "function" else f"answered({name}"
    if form == "homework":
        return f"{call})"
    hidden = [f'check("{name}", {name}, seed={literal(seed)}, strict=True)']
    if exercise.lesson is None:
        hidden[:0] = [
            "from knn_course.exercises import load",
            f"load({literal(str(exercise.file))})",
        ]
    visible = f"{call}, strict=True)"
    return "\n".join([visible, "### BEGIN HIDDEN TESTS", *hidden, "### END HIDDEN TESTS"])
