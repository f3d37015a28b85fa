"""`knn-course exercises`: list the exercises, or show some in full."""

import argparse
from pathlib import Path
from typing import Any

from .._support.bundled_files import label
from ..exercises import Exercise, catalog, cells, prove


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "list the exercises, or show those that you name"
    parser = subcommands.add_parser("exercises", help=about, description=about)
    add_choices(parser)
    parser.set_defaults(run=run)


def add_choices(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that pick exercises."""
    parser.add_argument("names", metavar="EXERCISE", nargs="*", help="an exercise's name")
    parser.add_argument(
        "--lesson", metavar="N", type=label, action="append", default=[], help="all of a lesson's"
    )
    parser.add_argument(
        "--file",
        type=Path,
        action="append",
        default=[],
        help="a Python file of your own exercises: all of them, unless you name some",
    )


def chosen(options: argparse.Namespace) -> list[Exercise]:
    """The exercises that the arguments pick. An instructor's own are proved sound."""
    own = catalog.by_name(e for file in options.file for e in catalog.read(file).values())
    picked = [catalog.find(name, own) for name in options.names]
    for lesson in options.lesson:
        if not (its := [e for e in catalog.course().values() if e.lesson == lesson]):
            raise ValueError(f"There is no lesson {lesson} with exercises.")
        picked += its
    if not own.keys() & options.names:
        picked += own.values()
    for exercise in picked:
        if exercise.lesson is None:
            prove(exercise)
    return list(catalog.by_name(picked).values())


def run(options: argparse.Namespace) -> None:
    """Print a line for each exercise; for those named, the statement and the stub."""
    exercises = chosen(options) or list(catalog.course().values())
    if options.names:
        for exercise in exercises:
            statement, stub, _ = (cell["source"] for cell in cells(exercise))
            print(f"{statement}\n\n```python\n{stub}\n```\n")
        return
    rows = [("lesson", "name", "kind", "difficulty", "points")]
    rows += [
        (f"{e.lesson or 'own'}", e.name, e.kind, e.difficulty, f"{e.points:g}") for e in exercises
    ]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
