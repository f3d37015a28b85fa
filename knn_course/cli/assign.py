"""`knn-course assign`: write homework notebooks, and their keys in a folder apart."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from ..grading.setting import handout
from ..grading.setting.assignment import Assignment
from ..grading.setting.roster import Student, read_roster
from ._progress import counter
from .exercises import add_choices, chosen


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "write homework notebooks, for the class or for each student, and their keys"
    parser = subcommands.add_parser("assign", help=about, description=about)
    add_choices(parser)
    add = parser.add_argument
    add("--out", metavar="DIR", type=Path, required=True, help="a new folder, to hand out")
    add("--keys", metavar="DIR", type=Path, help="a new folder, to keep (default: DIR-keys)")
    add("--title", help="the heading and the file name (default: the name of --out)")
    add("--roster", metavar="CSV", type=Path, help="write one variant for each student in it")
    add("--same-for-all", action="store_true", help="with --roster, write a single notebook")
    add("--id-column", metavar="HEADING", help="the roster's column of ids (default: worked out)")
    add("--encoding", help="the roster's, if it is not UTF-8, UTF-16 or cp1252")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Write both folders, and say what to do with each."""
    if not (exercises := chosen(options)):
        raise ValueError("Name some exercises, a --lesson or a --file. See `knn-course exercises`.")
    out = options.out.expanduser()
    keys = (options.keys or out.resolve().with_name(f"{out.resolve().name}-keys")).expanduser()
    students: list[Student] = []
    if options.roster:
        roster = options.roster.expanduser()
        students, column = read_roster(roster, options.id_column, options.encoding)
        ends = f"{students[0].id!r} to {students[-1].id!r}"
        print(f"Read {len(students)} students, with ids from the column {column!r}: {ends}.")
    varied = bool(students) and not options.same_for_all
    assignment = Assignment(options.title or out.resolve().name, exercises, students, varied)
    handout.write(assignment, out, keys, counter("Drew") if varied else lambda *_: None)
    count, worth = len(assignment.owners), sum(assignment.points.values())
    print(f"Hand out {out}: {count} notebook{'s' * (count > 1)}, worth {worth:g} points.")
    print(f"Keep {keys} private, and do not lose it: it has the keys and the secret.")
    print(f"Later: knn-course grade SUBMISSIONS --keys {shlex.quote(str(keys))} --out RESULTS")
