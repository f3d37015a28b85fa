"""The gradebook, the list of what needs a person, and a page of feedback for each student."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .. import storage
from ..collecting.submissions import Submission
from ..setting.assignment import Assignment
from . import feedback
from .scoring import BLANK, Result, nothing

GRADEBOOK, REVIEW = "gradebook.csv", "review.csv"


@dataclass
class Grade:
    """A student's result, its file, and the reasons for a look, each with its exercise if any."""

    submission: Submission
    file: str
    result: Result
    concerns: list[tuple[str, str]]


def settle(assignment: Assignment, submission: Submission, results: list[Result]) -> Grade:
    """The grade for a submission, given the result of each of its files. The best one counts."""
    tried = [(file.path, result) for file, result in zip(submission.files, results)]
    file, result = max(tried, key=lambda pair: pair[1].total, default=("", nothing(assignment)))
    concerns = [("", concern) for concern in submission.concerns]
    if len(tried) > 1:
        each = ", ".join(f"{path} earns {result.total:g}" for path, result in tried)
        concerns.append(("", f"Several files were handed in, and the best counts: {each}."))
    if all(score.comment == BLANK for score in result.scores.values()):
        concerns.append(("", "Nothing in it is answered. Was the wrong copy handed in?"))
    concerns += [(name, score.concern) for name, score in result.scores.items() if score.concern]
    return Grade(submission, file, result, concerns)


def write(assignment: Assignment, grades: list[Grade], out: Path) -> None:
    """Write the reports. The gradebook comes last, and so marks a finished run."""
    pages = storage.file_names(grade.submission.student for grade in grades)
    worth = sum(assignment.points.values())
    files: dict[Path, str] = {}
    book, review = [], []
    for grade in grades:
        who, result = grade.submission, grade.result
        page = f"feedback/{pages[who.student]}.html"
        files[out / page] = feedback.page(assignment, who, grade.file, result)
        points = [result.scores[name].points for name in assignment.points]
        flags = ["yes" * bool(grade.concerns), "yes" * who.late]
        book.append([who.student, who.name, *points, result.total, worth, *flags, grade.file, page])
        review += [[who.student, who.name, *concern, grade.file] for concern in grade.concerns]
    files[out / REVIEW] = _csv(["student", "name", "exercise", "reason", "file"], review)
    closing = ["total", "out of", "needs review", "late", "file", "feedback"]
    files[out / GRADEBOOK] = _csv(["student", "name", *assignment.points, *closing], book)
    storage.write_new(files)


def _csv(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    """A table that Excel opens as UTF-8, with the format's version in its last column."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*header, "format"])
    for row in rows:
        cells = [as_text(cell) if isinstance(cell, str) else f"{cell:g}" for cell in row]
        writer.writerow([*cells, storage.FORMAT])
    return "\ufeff" + text.getvalue()


def as_text(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that cuts cells at semicolons.

    >>> print(as_text("=1+1"), as_text("a;@b"))
    '=1+1 a;'@b
    """
    line = storage.printable(text).replace("\n", " ")
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])', r"\1'", line)
