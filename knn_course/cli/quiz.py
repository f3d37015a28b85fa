"""`knn-course quiz`: exercises by hand on paper, with a page and a worked key for each student."""

import argparse
from typing import Any

from .._support import checks
from ..grading.setting.assignment import Assignment
from ..grading.setting.quiz import write_quiz
from ..grading.setting.roster import MAX_STUDENTS, Student
from . import _options
from .exercises import add_choices, chosen

ON_PAPER = ("by hand", "choice")


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "write a quiz to print, with one page and one worked key for each student"
    parser = subcommands.add_parser("quiz", help=about, description=about)
    add_choices(parser)
    _options.add_folders(parser)
    _options.add_roster(parser, "write one page for each student in it")
    parser.add_argument(
        "--spares", metavar="N", type=int, default=2, help="pages with no name (default: 2)"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Write both files. Of a lesson or a file, only what needs no computer is taken."""
    exercises = [exercise for exercise in chosen(options) if exercise.kind in ON_PAPER]
    if others := set(options.names) - {exercise.name for exercise in exercises}:
        raise ValueError(
            f"A quiz takes only exercises by hand and choices, and {min(others)} is neither."
        )
    if not exercises:
        raise ValueError("Name some exercises by hand. See `knn-course exercises`.")
    students = _options.roster(options)
    spares = checks.whole_number(options.spares, "--spares", least=0 if students else 1)
    if spares > MAX_STUDENTS:
        raise ValueError(f"--spares can be at most {MAX_STUDENTS:,}; got {spares:,}.")
    students += [Student(f"copy {i}", "Name: " + "_" * 28) for i in range(1, spares + 1)]
    title, out, keys = _options.folders(options)
    quiz, key = write_quiz(Assignment(title, exercises, students, varied=True), out, keys)
    print(f"Open {quiz} in a browser, and print it: {len(students)} pages, {spares} of them spare.")
    print(f"Keep {key} private: it has their worked keys, in the same order.")
