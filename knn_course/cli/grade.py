"""`knn-course grade`: grade a folder or a zip of notebooks."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from .._support import checks
from ..grading import batch
from ..grading.reporting import reports
from ..grading.running.sandbox import Limits
from ._progress import counter


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "grade notebooks in a sandbox, and write a gradebook and feedback"
    parser = subcommands.add_parser("grade", help=about, description=about, allow_abbrev=False)
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a folder, or a zip from an LMS")
    add("--keys", metavar="DIR", type=Path, required=True, help="the keys that `assign` wrote")
    add("--out", metavar="DIR", type=Path, required=True, help="a new folder, or one to resume")
    add("--jobs", metavar="N", type=int, help="notebooks at a time (default: cores, up to 8)")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=Limits.seconds,
        help="processor time for one statement or answer (default: %(default)s)",
    )
    add(
        "--memory-limit",
        metavar="MB",
        type=int,
        default=Limits.megabytes,
        help="memory for one notebook (default: %(default)s)",
    )
    add(
        batch.FLAG,
        dest="unsafe",
        action="store_true",
        help="accept the risk of running students' code with all your rights",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Grade, and say where the results are."""
    if checks.positive(options.time_limit, "--time-limit") > 3600:
        raise ValueError(f"--time-limit can be at most 3600; got {options.time_limit:g}.")
    megabytes = checks.whole_number(options.memory_limit, "--memory-limit", least=256)
    limits = Limits(options.time_limit, megabytes, sandboxed=not options.unsafe)
    jobs = min(os.cpu_count() or 1, 8) if options.jobs is None else options.jobs
    jobs = checks.whole_number(jobs, "--jobs")
    place, keys, out = (p.expanduser() for p in (options.submissions, options.keys, options.out))
    try:
        grades = batch.grade(place, keys, out, limits, jobs, counter("Graded"))
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to go on from here.", file=sys.stderr)
        raise SystemExit(130) from None
    totals = [grade.result.total for grade in grades if grade.file]
    mean = f", with a mean of {sum(totals) / len(totals):.1f} points" if totals else ""
    print(f"Graded {len(totals)} of {len(grades)} students{mean}: {out / reports.GRADEBOOK}")
    print(f"Feedback for each: {out / 'feedback'}")
    print(
        f"In need of a person: {sum(bool(g.concerns) for g in grades)}, in {out / reports.REVIEW}"
    )
