"""Sorting the files by student.

The name that an LMS gave a file outranks the stamp inside it, which a student can edit or copy.
Whatever does not add up is noted for a person.
"""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field

from .. import storage
from ..setting.assignment import CLASS, Assignment
from .handed_in import File
from .senders import Directory

MAX_TRIED = 5  # of one student's files


@dataclass
class Submission:
    """A student's files to grade. `owner` names the variant, and is None if that is unknown."""

    student: str
    name: str
    owner: str | None
    files: list[File] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)
    late: bool = False


def sort_out(files: list[File], assignment: Assignment) -> list[Submission]:
    """One submission for each student of the roster, then one for each other sender."""
    directory, labels = Directory(assignment.students), _labels(files, assignment)
    known: dict[str, list[File]] = defaultdict(list)
    others: dict[str, list[File]] = defaultdict(list)
    found = [_student_of(file, directory, assignment) for file in files]
    by_label = {labels[file.path]: student for file, student in zip(files, found) if student}
    for file, student in zip(files, found):
        student = student or by_label.get(labels[file.path])  # as of a PDF beside the notebook
        (known[student] if student else others[labels[file.path]]).append(file)
    submissions = [
        _choose(
            Submission(s.id, s.name, s.id if assignment.varied else CLASS), known[s.id], assignment
        )
        for s in assignment.students
    ]
    for label, theirs in others.items():
        label += " (unknown)" * (label in directory.ids)
        stranger = Submission(label, "", None if assignment.varied else CLASS)
        stranger.concerns += ["Not matched to anyone on the roster."] * bool(assignment.students)
        submissions.append(_choose(stranger, theirs, assignment))
    return submissions


def _student_of(file: File, directory: Directory, assignment: Assignment) -> str | None:
    stamped = {file.owner} & directory.ids if file.assignment == assignment.id else set()
    named = directory.candidates(file.sender)
    fitting = named & stamped or named or stamped
    return min(fitting) if len(fitting) == 1 else None


def _labels(files: list[File], assignment: Assignment) -> dict[str, str]:
    """What to call each file's sender if no roster says: its own label, less what all share."""
    plain = [file for file in files if not file.sender.by_lms]
    folders = [file.sender.label.rpartition("/")[0] + "/" for file in plain]
    root = os.path.commonprefix(folders).rpartition("/")[0]
    root = root.removesuffix(f"/{assignment.title}")
    if any(f.sender.label.replace(f"/{assignment.title}", "") == root for f in plain):
        root = root.rpartition("/")[0]  # the folder is all that names the student
    homework: dict[str, set[str]] = defaultdict(set)
    for file, folder in zip(plain, folders):
        homework[folder] |= {file.sender.label} if _is_homework(file, assignment) else set()
    labels = {}
    for file, folder in zip(plain, folders):
        own_folder = len(homework[folder]) <= 1 and folder != f"{root}/"
        label = (
            folder[:-1].removesuffix(f"/{assignment.title}") if own_folder else file.sender.label
        )
        labels[file.path] = label.removeprefix(f"{root}/")
    heads = {f.sender.label for f in files if f.sender.by_lms and "_attempt_" in f.path}
    title = os.path.commonprefix([*heads]).rpartition("_")[0] + "_"  # Blackboard's comes first
    return {f.path: labels.get(f.path) or f.sender.label.removeprefix(title) for f in files}


def _is_homework(file: File, assignment: Assignment) -> bool:
    names = re.compile(r"\b(" + "|".join(assignment.points) + r")\b")
    return file.assignment == assignment.id or any(map(names.search, file.cells.values()))


def _choose(submission: Submission, files: list[File], assignment: Assignment) -> Submission:
    """Fill in the files that are worth grading, and what a person should know of them."""
    concerns = submission.concerns
    submission.late = any(file.sender.late for file in files)
    usable = [file for file in files if file.cells and _is_homework(file, assignment)]
    usable = [file for file in usable if file.assignment == assignment.id] or usable
    distinct = {storage.digest(*file.cells.values()): file for file in reversed(usable)}
    submission.files = sorted(distinct.values(), key=lambda file: file.path)[:MAX_TRIED]
    if not files:
        concerns.append("Nothing was handed in.")
    for file in [f for f in files if not usable or (f.problem and ".ipynb" in f.path)][:MAX_TRIED]:
        concerns.append(f"{file.path} was not graded: {file.problem or 'it holds no answers'}.")
    if len(senders := {file.sender.label for file in files if file.sender.by_lms}) > 1:
        concerns.append(f"Several senders seem to be this student: {', '.join(sorted(senders))}.")
    if len(distinct) > MAX_TRIED:
        concerns.append(f"Only {MAX_TRIED} of {len(distinct)} different files were graded.")
    for file in submission.files:
        if file.format > storage.FORMAT:
            concerns.append(f"{file.path} has format {file.format}, from a newer knn-course.")
        elif file.assignment not in ("", assignment.id):
            concerns.append(f"{file.path} was made for another assignment.")
        elif file.owner and file.owner != submission.owner:
            concerns.append(f"{file.path} is the copy that was made for {file.owner}.")
    return submission
