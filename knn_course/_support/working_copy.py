"""A student's own copy of the lessons: without outputs, renewed if untouched, and never lost.

An edition of a lesson is a fingerprint of the text of its cells, and each copy carries the one
that it was made from. While its cells still have that fingerprint, it holds no work.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from .bundled_files import lessons

STAMP = "knn_course_edition"
UNSTAMPED = {  # the editions of release 0.1.0, whose copies do not say which they are
    "01_distances.ipynb": "a061b251e6da2eef",
    "02_nearest_neighbor.ipynb": "82296d4caed701ff",
    "03_k_neighbors.ipynb": "d91cb38998a717b9",
    "04_choosing_k.ipynb": "cb65b803f322827f",
    "05_weighted_neighbors.ipynb": "41b1db982bb5f26a",
    "06_how_good_can_it_be.ipynb": "50f24f59102f07f3",
    "07_curse_of_dimensionality.ipynb": "d253419a8215602a",
    "08_irrelevant_attributes.ipynb": "60fd2a6cf654535c",
    "09_editing.ipynb": "d642ab2ce4bc0db8",
    "10_fast_search.ipynb": "10537bd92d23da4d",
    "11_local_models.ipynb": "443c9f1da3be3447",
    "12_beyond_vectors.ipynb": "129163e3789c57e3",
    "13_case_based_reasoning.ipynb": "0c989c7149cc40d1",
    "14_density_estimation.ipynb": "c6ada89aefb35291",
    "15_your_own_data.ipynb": "ee44040d981182e4",
    "16_numerical_traps.ipynb": "0d03ae1b40135088",
}


class Copy(NamedTuple):
    """The edition that a file was made from, if that is known, and whether it holds work."""

    edition: str
    is_changed: bool


def update(folder: Path) -> Iterator[str]:
    """Bring a folder up to date, and say what becomes of each lesson."""
    for lesson in lessons().values():
        yield f"{lesson.name}: {_update(lesson, folder / lesson.name)}"
    for name in sorted(UNSTAMPED.keys() - {lesson.name for lesson in lessons().values()}):
        if not _examine(folder / name).is_changed:
            (folder / name).unlink()
            yield f"{name}: removed, since it has another name now, and you had not changed it"


def _update(lesson: Path, target: Path) -> str:
    """Put the lesson under the first of its names that is free, or that holds no work."""
    edition, content = _for_a_student(lesson)
    path, tries = target, count(1)
    while True:
        found = _examine(path)
        if found.edition == edition:
            news = "kept yours, with your work" if found.is_changed else "up to date"
            break
        if not found.is_changed or _holds_at_most(path, content):
            news = "renewed" if os.path.lexists(path) else "copied"
            _write(path, content)
            break
        path = target.with_stem(f"{target.stem}.new{next(tries)}")
    return news if path == target else f"kept yours; the new edition is beside it, as {path.name}"


def _for_a_student(lesson: Path) -> tuple[str, bytes]:
    """A lesson's edition, and its file without the outputs, which would give away the answers."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    edition = notebook["metadata"][STAMP] = fingerprint(notebook)
    return edition, (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def fingerprint(notebook: dict[str, Any]) -> str:
    """Running a lesson does not change this, nor does an empty cell that Jupyter adds."""
    cells = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in notebook["cells"]]
    text = json.dumps([cell for cell in cells if cell[1]])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _examine(path: Path) -> Copy:
    """What a file is. One that cannot be read as a notebook may hold anything."""
    try:
        notebook = json.loads(path.read_bytes())
        now = fingerprint(notebook)
        edition = notebook["metadata"].get(STAMP) or UNSTAMPED.get(path.name, "")
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Copy("", is_changed=True)
    return Copy(edition, is_changed=now != edition)


def _holds_at_most(path: Path, content: bytes) -> bool:
    """Is there no such file, or only a copy of the content that was cut short?"""
    return content.startswith(path.read_bytes()) if path.is_file() else not os.path.lexists(path)


def _write(path: Path, content: bytes) -> None:
    """Write a file whole, or not at all."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
