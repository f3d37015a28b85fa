"""Grading a whole class: several notebooks at a time, each result saved as soon as it is known.

Threads only wait for workers. All judging happens in the main thread.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, replace
from pathlib import Path

from . import storage
from .collecting.handed_in import File, read_files
from .collecting.submissions import sort_out
from .reporting import reports, scoring
from .reporting.reports import Grade
from .reporting.scoring import Result, Score
from .running.process import Process
from .running.run import Run
from .running.sandbox import Limits
from .setting import assignment as assignments
from .setting.assignment import Assignment

FLAG = "--unsafe-no-sandbox"
Progress = Callable[[int, int], None]
Job = tuple[str | None, File]  # a variant's owner, and a file to grade against it


def grade(
    place: Path, keys: Path, out: Path, limits: Limits, jobs: int, progress: Progress
) -> list[Grade]:
    """Grade the submissions in a folder or a zip, and write the reports. Run again to resume."""
    assignment = assignments.load(keys)
    storage.require_apart(submissions=place, keys=keys, results=out)
    _require_unfinished(out, assignment)
    limits = replace(limits, hidden=[place, keys, out])
    try_worker(limits)
    if not (files := read_files(place)):
        raise ValueError(f"There are no files in {place}.")
    submissions = sort_out(files, assignment)
    storage.write_new({out / "progress/run.json": storage.as_json({"assignment": assignment.id})})
    own_files = [e.file.read_bytes().hex() for e in assignment.exercises if e.lesson is None]
    rules = [assignment.points, own_files, limits.seconds, limits.megabytes, limits.sandboxed]

    def saved_at(owner: str | None, file: File) -> Path:
        return out / "progress" / f"{storage.digest(owner, file.cells, rules)}.json"

    work = {saved_at(s.owner, f): (s.owner, f) for s in submissions for f in s.files}
    results = _results(assignment, work, limits, jobs, progress)
    grades = [
        reports.settle(assignment, s, [results[saved_at(s.owner, file)] for file in s.files])
        for s in submissions
    ]
    reports.write(assignment, grades, out)
    return grades


def try_worker(limits: Limits) -> None:
    """Raise an OSError unless a worker can start."""
    try:
        Run({}, [], limits).complete()
    except OSError as error:
        if not limits.sandboxed:
            raise
        raise OSError(
            f"There is no working sandbox: {error}. Submissions are strangers' code, so grade on "
            f"Linux with bubblewrap 0.8 or newer. Or pass {FLAG} to accept that they can do "
            "whatever you can: read the keys, change your files, and use the network."
        ) from None


def _require_unfinished(out: Path, assignment: Assignment) -> None:
    """The folder must be new, or hold an interrupted run of this very assignment."""
    if not (out / "progress/run.json").exists():
        storage.require_empty(out)
    elif storage.read_json(out / "progress/run.json").get("assignment") != assignment.id:
        raise FileExistsError(f"{out} holds the results of another assignment. Name a new folder.")
    elif (out / reports.GRADEBOOK).exists():
        raise FileExistsError(f"{out} holds a finished gradebook. Name a new folder.")


def _results(
    assignment: Assignment, work: dict[Path, Job], limits: Limits, jobs: int, progress: Progress
) -> dict[Path, Result]:
    results = {path: result for path in work if (result := _saved(path))}
    progress(len(results), len(work))
    pool, stop = ThreadPoolExecutor(jobs), threading.Event()
    asked = {owner: scoring.requests(assignment, owner) for owner in {o for o, _ in work.values()}}
    try:
        running = {
            pool.submit(lambda o, f: Run(f.cells, asked[o], limits, stop).complete(), *job): path
            for path, job in work.items()
            if path not in results
        }
        for future in as_completed(running):
            path = running.pop(future)
            try:
                results[path] = scoring.score(assignment, work[path][0], future.result())
            except Exception as error:  # one submission never stops the batch
                results[path] = scoring.nothing(assignment, f"The grader failed: {error!r}")
            else:
                storage.write_new({path: storage.as_json(asdict(results[path]))})
            progress(len(results), len(work))
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for process in list(Process.alive):
            process.kill()
        pool.shutdown()
    return results


def _saved(path: Path) -> Result | None:
    """The result that an earlier run saved, if it did."""
    if not path.exists():
        return None
    try:
        content = storage.read_json(path)
    except ValueError as error:
        raise ValueError(f"{error} Or delete it, to grade that notebook again.") from None
    return Result({n: Score(**s) for n, s in content["scores"].items()}, content["troubles"])
