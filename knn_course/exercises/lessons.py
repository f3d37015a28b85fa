"""Putting each lesson's exercises at its end: `python -m knn_course.exercises.lessons FILE...`.

`make notebooks` runs this, so the lessons always show the bank's current definitions. It replaces
the cells tagged "exercise", and so refuses a notebook in which an answer has been worked on.
"""

import ast
import json
import sys
from pathlib import Path

from .._support.bundled_files import label
from .catalog import course
from .definition import DIFFICULTIES
from .notebook import Cell, cell, cells

TAG = "exercise"
INTRODUCTION = """## Exercises

Fill in each answer, run its cell, and then run the `check` below it. `check` says whether you are \
right, and names your mistake if it can tell. When you are stuck, `hint("name")` gives a hint, and \
`show_solution("name")` shows the worked solution."""


def lesson_cells(lesson: int | str) -> list[Cell]:
    """The closing cells of a lesson, if it has exercises: its questions, then from easy to hard."""
    own = [exercise for exercise in course().values() if exercise.lesson == lesson]
    own.sort(key=lambda exercise: (exercise.kind != "choice", DIFFICULTIES[exercise.difficulty]))
    made = [
        cell("markdown", "exercises", INTRODUCTION),
        cell("code", "imports", "from knn_course.exercises import check, hint, show_solution"),
        *(each for exercise in own for each in cells(exercise)),
    ]
    return [each | {"metadata": {"tags": [TAG]}} for each in made] if own else []


def refresh(path: Path) -> None:
    """Rewrite a lesson's exercises. Its file name starts with its number or letter."""
    notebook = json.loads(path.read_text(encoding="utf-8"))
    old = [each for each in notebook["cells"] if TAG in each["metadata"].get("tags", [])]
    answers = [
        each for each, following in zip(old, old[1:]) if _text(following).startswith("check(")
    ]
    if not all(_is_blank(_text(answer)) for answer in answers):
        raise ValueError(f"{path} holds answers to exercises, which this would erase.")
    kept = [each for each in notebook["cells"] if each not in old]
    notebook["cells"] = kept + lesson_cells(label(path.name))
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def _is_blank(code: str) -> bool:
    """Is this a stub as handed out: a function that only raises, or a name set to dots?"""
    try:
        body = ast.parse(code).body
    except SyntaxError:
        return False
    match body:
        case [ast.FunctionDef(body=[ast.Expr(ast.Constant()), ast.Raise()])]:
            return True
        case [ast.Assign(value=value)]:
            parts = value.values if isinstance(value, ast.Dict) else [value]
            return all(ast.unparse(part) == "..." for part in parts)
    return False


def _text(each: Cell) -> str:
    return "".join(each["source"])


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(Path(name))
