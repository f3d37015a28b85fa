"""An assignment: its exercises, its students, and the secret from which its numbers follow.

It is stored in the keys folder, with a copy of each file of the instructor's own, and with the
answers as they were on the day. So a later release that draws other tables still grades it.

A *copy* is one set of numbers. There is one for the class, or one for each student, or a pool
from which a student's id picks. An *owner* is the id for which a notebook shows its numbers.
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
from ...exercises.homework import version_for
from ...exercises.off_limits import OURS, in_full
from ...exercises.outcomes import same
from ...exercises.text import literal
from ...exercises.variants import Cases, Question, draws, filled, variant
from .. import storage
from .roster import Student

MANIFEST = "assignment.json"
CLASS = ""  # in place of a student's id: the copy that the whole class shares
POOL = 100  # versions of each question, in one notebook for the whole class
ByCopy = dict[str, dict[str, Any]]  # by copy, then by exercise


@dataclass
class Assignment:
    """What `assign` decides, and `grade` needs."""

    title: str
    exercises: list[Exercise]
    students: list[Student]
    varied: bool
    pool: int = 0
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    points: dict[str, float] = field(default_factory=dict)
    off_limits: dict[str, list[str]] = field(default_factory=dict)  # as the handout states them
    answers: ByCopy = field(default_factory=dict, repr=False)
    fingerprints: ByCopy = field(default_factory=dict, repr=False)  # of the given values
    flawed: dict[str, Exercise] = field(default_factory=dict)  # as they were before a rekey
    strict: bool = True  # a function must spare its arguments, and work on numbers of any size
    format: int = storage.FORMAT
    keys: Path | None = None  # the folder that it was loaded from

    def __post_init__(self) -> None:
        self.points = self.points or {e.name: e.points for e in self.exercises}
        self.off_limits = self.off_limits or {e.name: in_full(e.off_limits) for e in self.exercises}
        self._questions: dict[tuple[Exercise, str], Question | None] = {}

    @property
    def id(self) -> str:
        """A public name that tells this assignment's notebooks from any other's."""
        return self._derived("id")[:8]

    @property
    def questions(self) -> list[Exercise]:
        """The exercises that ask for a value."""
        return [exercise for exercise in self.exercises if exercise.kind != "function"]

    def exercise(self, name: str) -> Exercise:
        """The exercise of this name."""
        by_name = {exercise.name: exercise for exercise in self.exercises}
        if name not in by_name:
            raise ValueError(f"{self.title} has no exercise {name!r}, only {', '.join(by_name)}.")
        return by_name[name]

    @property
    def copies(self) -> list[str]:
        """The names of all the sets of numbers."""
        if self.answers:
            return list(self.answers)
        if self.pool:
            return list(map(str, range(self.pool)))
        return [student.id for student in self.students] if self.varied else [CLASS]

    def copy_for(self, owner: str | None, exercise: Exercise) -> str | None:
        """The copy from which an owner has an exercise's numbers; None if there is no such copy."""
        if not self.varied:
            return CLASS
        if owner and self.pool:
            return str(version_for(owner, self.id, exercise.name, self.pool))
        return owner if owner in self.answers else None

    @property
    def stem(self) -> str:
        """The title, as it stands in the names of files."""
        return storage.file_names([self.title])[self.title]

    @cached_property
    def notebook_names(self) -> dict[str, str]:
        """The file name of each notebook to hand out, by its owner."""
        if self.pool or not self.varied:
            return {CLASS: f"{self.stem}.ipynb"}
        names = storage.file_names(self.copies)
        return {owner: f"{self.stem}-{name}.ipynb" for owner, name in names.items()}

    def seed(self, copy: str) -> str:
        """The seed of a copy. It tells nothing of the secret, or of another's seed."""
        return self._derived(f"variant:{copy}")

    def cases(self, exercise: Exercise) -> tuple[Cases, Cases]:
        """A function's practice cases and its grading cases, which are the same for all."""
        public, secret = variant(exercise), variant(exercise, self.seed(CLASS))
        assert isinstance(public, Cases) and isinstance(secret, Cases)
        return public, secret

    def drawn_today(self, exercise: Exercise, copy: str) -> Question:
        """The question that this release draws for a copy."""
        asked = variant(self.flawed.get(exercise.name, exercise), self.seed(copy))
        assert isinstance(asked, Question)
        return asked if asked.exercise is exercise else Question(exercise, asked.given)

    def draw(self, copy: str) -> None:
        """Draw a copy's questions, and note what they were and their answers."""
        asked = {e.name: self.drawn_today(e, copy) for e in self.questions}
        self.answers[copy] = {name: question.answer for name, question in asked.items()}
        self.fingerprints[copy] = {name: _fingerprint(q.given) for name, q in asked.items()}
        self._questions |= {(question.exercise, copy): question for question in asked.values()}

    def as_handed_out(self, exercise: Exercise, copy: str) -> Question | None:
        """The question that a copy shows, solved by this release; None if it is unknown.

        It may differ from `drawn_today`, which passes over the draws that hide a known mistake: a
        release that computes other values passes over other draws.
        """
        if (exercise, copy) not in self._questions:
            given = self._given(self.flawed.get(exercise.name, exercise), copy)
            self._questions[exercise, copy] = None if given is None else Question(exercise, given)
        return self._questions[exercise, copy]

    def as_drawn(self, exercise: Exercise, copy: str) -> Question:
        """Like `as_handed_out`, for work that cannot go on without the question."""
        if (asked := self.as_handed_out(exercise, copy)) is None:
            raise ValueError(
                f"This release cannot tell which numbers {exercise.name} had in the copy {copy!r}. "
                "Use the release that set the homework, or drop the exercise."
            )
        return asked

    def _given(self, exercise: Exercise, copy: str) -> dict[str, Any] | None:
        """Format 1 has no fingerprints, so there the key notebook tells which draw was set."""
        fingerprint = self.fingerprints.get(copy, {}).get(exercise.name)
        key = "" if fingerprint else self._key_text(copy)
        for given in draws(exercise, self.seed(copy)):
            if fingerprint and _fingerprint(given) == fingerprint:
                return given
            if key and f"{_in_key(exercise, given)}\n" in key:
                return given
        today = self.drawn_today(exercise, copy)
        return today.given if same(today.answer, self.answers[copy][exercise.name]) else None

    def _key_text(self, copy: str) -> str:
        if self.keys is None:
            return ""
        try:
            cells = json.loads((self.keys / self.notebook_names[copy]).read_bytes())["cells"]
            return "".join("".join(cell["source"]) + "\n" for cell in cells)
        except (OSError, ValueError, KeyError):  # grading needs only the manifest
            return ""

    def _derived(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256").hex()[:32]


def _fingerprint(given: dict[str, Any]) -> str:
    return storage.digest(literal(given))


def _in_key(exercise: Exercise, given: dict[str, Any]) -> str:
    if exercise.kind == "experiment":
        return source.last_line(exercise, given)
    return filled(inspect.cleandoc(exercise.statement), given)


def stored(assignment: Assignment, keys: Path) -> dict[Path, str | bytes]:
    """The files from which `load` gets the assignment back."""
    own = dict.fromkeys(e.file for e in assignment.exercises if e.lesson is None)
    copies = {file: f"own_{i}.py" for i, file in enumerate(own, 1)}
    exercises = [
        {
            "name": exercise.name,
            "points": assignment.points[exercise.name],
            "file": copies.get(exercise.file),
            "off_limits": assignment.off_limits[exercise.name],
        }
        for exercise in assignment.exercises
    ]
    manifest = {
        "title": assignment.title,
        "secret": assignment.secret,
        "varied": assignment.varied,
        "pool": assignment.pool,
        "strict": assignment.strict,
        "exercises": exercises,
        "students": [asdict(student) for student in assignment.students],
        "answers": assignment.answers,
        "fingerprints": assignment.fingerprints,
    }
    files: dict[Path, str | bytes] = {keys / n: file.read_bytes() for file, n in copies.items()}
    return files | {keys / MANIFEST: storage.as_json(manifest)}


def load(keys: Path) -> Assignment:
    """The assignment that a keys folder holds, as it was set. See also `decisions.load`."""
    if not (keys / MANIFEST).is_file():
        raise ValueError(f"{keys} has no {MANIFEST}. Name the keys folder that `assign` wrote.")
    manifest = storage.read_json(keys / MANIFEST)
    try:
        listed = manifest["exercises"]
        own = {name: catalog.read(keys / name) for name in {e["file"] for e in listed} if name}
        exercises = [catalog.find(entry["name"], own.get(entry["file"])) for entry in listed]
        ours_only = {e.name: [OURS + name for name in e.off_limits] for e in exercises}  # format 1
        return Assignment(
            manifest["title"],
            exercises,
            [Student(**student) for student in manifest["students"]],
            manifest["varied"],
            pool=manifest.get("pool", 0),
            secret=manifest["secret"],
            points={entry["name"]: entry["points"] for entry in listed},
            off_limits={e["name"]: e.get("off_limits", ours_only[e["name"]]) for e in listed},
            answers=manifest["answers"],
            fingerprints=manifest.get("fingerprints", {}),
            strict=manifest.get("strict", False),
            format=manifest["format"],
            keys=keys,
        )
    except (KeyError, TypeError) as error:
        raise ValueError(f"{keys / MANIFEST} is damaged: {error!r}.") from None
