"""An assignment: its exercises, its students, and the secret from which its variants follow.

It is stored in the keys folder, with a copy of each file of the instructor's own, and with the
answers as they were on the day. So a later release that draws other tables still grades it.
"""

import hmac
import inspect
import json
import secrets
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...exercises import Exercise, catalog, source
from ...exercises.variants import Cases, Question, draws, filled, variant
from .. import storage
from .roster import Student

MANIFEST = "assignment.json"
CLASS = ""  # in place of a student's id: the variant that the whole class shares


@dataclass
class Assignment:
    """What `assign` decides, and `grade` needs. `answers` is by student, then by exercise."""

    title: str
    exercises: list[Exercise]
    students: list[Student]
    varied: bool
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    points: dict[str, float] = field(default_factory=dict)
    answers: dict[str, dict[str, Any]] = field(default_factory=dict, repr=False)
    keys: Path | None = None  # the folder that it was loaded from

    def __post_init__(self) -> None:
        self.points = self.points or {exercise.name: exercise.points for exercise in self.exercises}

    @property
    def id(self) -> str:
        """A public name that tells this assignment's notebooks from any other's."""
        return self._derived("id")[:8]

    @property
    def owners(self) -> list[str]:
        """Those who have a variant of their own."""
        return [student.id for student in self.students] if self.varied else [CLASS]

    @cached_property
    def notebook_names(self) -> dict[str, str]:
        """The file name of each owner's notebook, which is also that of its key."""
        title = storage.file_names([self.title])[self.title]
        names = storage.file_names(self.owners).items()
        return {
            owner: f"{title}-{name}.ipynb" if owner else f"{title}.ipynb" for owner, name in names
        }

    def seed(self, owner: str) -> str:
        """The seed of a variant. It tells nothing of the secret, or of another's seed."""
        return self._derived(f"variant:{owner}")

    def variant(self, exercise: Exercise, owner: str) -> Cases | Question:
        """A student's question, or a function's grading cases, which are the same for all."""
        return variant(exercise, self.seed(CLASS if exercise.kind == "function" else owner))

    def as_handed_out(self, exercise: Exercise, owner: str) -> Question | None:
        """The question that the owner's key shows, solved by this release; None if it is unknown.

        It may differ from `variant`, which passes over the draws that hide a known mistake: a
        release that computes other values passes over other draws.
        """
        key = self._key_text(owner)
        for given in draws(exercise, self.seed(owner)) if key else []:
            if exercise.kind == "experiment":
                mark = source.last_line(exercise, given)
            else:
                mark = filled(inspect.cleandoc(exercise.statement), given)
            if f"{mark}\n" in key:
                return Question(exercise, given)
        return None

    def _key_text(self, owner: str) -> str:
        if self.keys is None:
            return ""
        try:
            cells = json.loads((self.keys / self.notebook_names[owner]).read_bytes())["cells"]
            return "".join("".join(cell["source"]) + "\n" for cell in cells)
        except (OSError, ValueError, KeyError):  # grading needs only the manifest
            return ""

    def _derived(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256").hex()[:32]


def record_answers(assignment: Assignment, owner: str) -> None:
    """Note the answers to one variant's questions."""
    variants = [assignment.variant(exercise, owner) for exercise in assignment.exercises]
    questions = [asked for asked in variants if isinstance(asked, Question)]
    assignment.answers[owner] = {asked.exercise.name: asked.answer for asked in questions}


def stored(assignment: Assignment, keys: Path) -> dict[Path, str | bytes]:
    """The files from which `load` gets the assignment back."""
    own = dict.fromkeys(e.file for e in assignment.exercises if e.lesson is None)
    copies = {file: f"own_{i}.py" for i, file in enumerate(own, 1)}
    manifest = {
        "title": assignment.title,
        "secret": assignment.secret,
        "varied": assignment.varied,
        "exercises": [
            {"name": e.name, "points": assignment.points[e.name], "file": copies.get(e.file)}
            for e in assignment.exercises
        ],
        "students": [asdict(student) for student in assignment.students],
        "answers": assignment.answers,
    }
    files: dict[Path, str | bytes] = {keys / n: file.read_bytes() for file, n in copies.items()}
    return files | {keys / MANIFEST: storage.as_json(manifest)}


def load(keys: Path) -> Assignment:
    """The assignment that a keys folder holds."""
    if not (keys / MANIFEST).is_file():
        raise ValueError(f"{keys} has no {MANIFEST}. Name the keys folder that `assign` wrote.")
    manifest = storage.read_json(keys / MANIFEST)
    try:
        listed = manifest["exercises"]
        own = {name: catalog.read(keys / name) for name in {e["file"] for e in listed} if name}
        return Assignment(
            manifest["title"],
            [catalog.find(entry["name"], own.get(entry["file"])) for entry in listed],
            [Student(**student) for student in manifest["students"]],
            manifest["varied"],
            manifest["secret"],
            {entry["name"]: entry["points"] for entry in listed},
            manifest["answers"],
            keys,
        )
    except (KeyError, TypeError) as error:
        raise ValueError(f"{keys / MANIFEST} is damaged: {error!r}.") from None
