"""The notebooks of an assignment: one folder to hand out, and one of keys to keep.

A notebook says whose it is in a stamp. The stamp is in the text of two cells and in the metadata,
since Colab drops metadata and students delete cells.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import knn_course

from ...exercises import cells
from ...exercises.notebook import IMPORTS, cell
from .. import storage
from .assignment import Assignment, record_answers, stored

STAMP = re.compile(r"knn-course format (\d{1,9}), assignment ([0-9a-f]{8})(?:, for ([\w.~%@-]+))?")
RULES = """\
Run the next cell first. Write each answer in the cell made for it, and keep the name that it has \
there. You may add cells and helper functions. Hand in this notebook, as an `.ipynb` file.

- **Functions** are graded on more cases than you see here. You may use NumPy, and parts of \
`knn_course` as helpers, but an answer that leaves the work to the package earns no points \
by itself.
- **By hand** means without `knn_course`. You may check your result with it in another cell.
- In **experiments**, use the package freely."""


def write(
    assignment: Assignment, out: Path, keys: Path, progress: Callable[[int, int], None]
) -> None:
    """Write both folders, which must be new or empty."""
    storage.require_apart(keys=keys, handout=out)
    storage.require_empty(out)
    storage.require_empty(keys)
    files: dict[Path, str | bytes] = {}
    for done, (owner, file) in enumerate(assignment.notebook_names.items(), 1):
        record_answers(assignment, owner)
        files[keys / file] = notebook(assignment, owner, "key")
        files[out / file] = notebook(assignment, owner, "homework")
        progress(done, len(assignment.owners))
    keys.mkdir(parents=True, exist_ok=True)
    keys.chmod(0o700)
    storage.write_new(stored(assignment, keys) | files)


def notebook(assignment: Assignment, owner: str, form: str) -> str:
    """The text of one variant's notebook, as "homework" or as "key"."""
    stamp = f"knn-course format {storage.FORMAT}, assignment {assignment.id}"
    stamp += f", for {quote(owner, safe='@')}" if owner else ""
    name = next((student.name for student in assignment.students if student.id == owner), "")
    worth = f"{sum(assignment.points.values()):g} points."
    whose = f"This copy is for **{as_text(name or owner)}**; others have other numbers. "
    top = [f"# {as_text(assignment.title)}", whose * bool(owner) + worth, RULES, f"`{stamp}`"]
    made = [
        cell("markdown", "knn-course-title", "\n\n".join(top), locked=True),
        cell("code", "knn-course-setup", f"# {stamp}\n{_imports(assignment)}", locked=True),
    ]
    for exercise in assignment.exercises:
        made += cells(exercise, assignment.seed(owner), form)
    metadata: dict[str, Any] = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "knn_course": {"format": storage.FORMAT, "stamp": stamp},
    }
    made = [one | {"source": one["source"].splitlines(keepends=True)} for one in made]
    content = {"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, indent=1) + "\n"


def as_text(text: str) -> str:
    """Text that Markdown shows as it is.

    >>> as_text("<b>$5")
    '&#60;b&#62;&#36;5'
    """
    return re.sub(r"[^\w ,.'-]|_", lambda match: f"&#{ord(match[0])};", storage.printable(text))


def _imports(assignment: Assignment) -> str:
    """The usual imports, and those of the package's names that the experiments mention."""
    told = " ".join(e.statement for e in assignment.exercises if e.kind == "experiment")
    mentioned = re.findall(r"[`(](\w+)", told) + ["datasets"] * bool(told)
    names = sorted({*mentioned} & {*knn_course.__all__})
    return IMPORTS.replace("\n\n", f"\n\nfrom knn_course import {', '.join(names)}\n", bool(names))
