"""What a student calls in a notebook: `check`, `hint`, `show_solution`, and in homework `answered`.

In homework these give the grader's own verdict, through the same code, on all that can be told
without the right values.
"""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._support import checks
from . import source
from .catalog import find
from .diagnosis import announced, likely_mistake
from .failures import failure, fault_in, shown
from .homework import Homework, Task, opened
from .off_limits import in_words, try_out
from .outcomes import UNANSWERED
from .parts import as_meant, part_names, parts_of, unreadable
from .text import literal
from .variants import PUBLIC, Cases, Question, Verdict, variant

RIGHT, READ = "right, on all", "read as"  # the grader looks for these in a notebook's outputs
HALF = "The slip is minor: as it stands, the function earns half of its points."
Report = tuple[bool, str]  # is all well, and what to tell the student


def check(name: str, answer: Any, *, seed: int | str | None = None, strict: bool = False) -> None:
    """Say whether an answer is right; if not, show where it fails, and the likely mistake.

    In homework, it says of a value only whether the grader can read it. With `strict`, anything
    but a good answer raises an AssertionError, as nbgrader needs.

    >>> check("euclidean_distance", lambda a, b: sum((a - b) ** 2) ** 0.5)
    euclidean_distance: right, on all 24 cases.
    """
    homework = Homework.current
    task = homework.tasks.get(name) if homework and isinstance(name, str) else None
    if task and seed is None:
        good, report = _in_homework(name, task, answer)
    else:
        asked = variant(find(name), PUBLIC if seed is None else seed)
        good, report = _judged(asked, answer, task)
    _say(good, f"{name}: {report}", strict)


def answered(answer: Any, *, strict: bool = False) -> None:
    """Say how the grader will read a value. Whether it is right is told only after grading."""
    homework = Homework.current or Homework("", {})
    values = [name for name, task in homework.tasks.items() if not task.is_function]
    names = [name for name in values if homework.names.get(name, ...) is answer]
    if names and answer is not ...:
        for name in names:
            check(name, answer, strict=strict)
        return
    parts = answer.values() if isinstance(answer, dict) else [answer]
    good = all(part is not ... for part in parts)  # with no form to go by, only dots can be told
    _say(good, "Answered." if good else "Not answered yet.", strict)


def check_all() -> None:
    """Say in one line for each exercise of the homework what the grader will find."""
    homework = opened()
    ready = 0
    for name, task in homework.tasks.items():
        if name in homework.names:
            good, report = _in_homework(name, task, homework.names[name])
        else:
            good, report = False, "not found. Keep this name, and run the cell that sets it."
        summary = report.splitlines()[0].removesuffix(" The smallest is")
        summary += f" {HALF}" if report.endswith(HALF) else ""
        print(f"{'ok' if good else '!!'}  {name}: {summary}")
        ready += good
    print(f"\n{ready} of {len(homework.tasks)} answers are ready.", end=" ")
    print("Whether a value is right, you will learn when it is graded.")
    if any(task.versions for task in homework.tasks.values()) and not homework.student_id:
        print("You have not entered your id at the top.")


def _say(good: bool, report: str, strict: bool) -> None:
    if strict and not good:
        raise AssertionError(report)
    print(report)


def _in_homework(name: str, task: Task, answer: Any) -> Report:
    if not task.is_function:
        return _reading(answer, task)
    if task.example:
        return _tried_once(answer, task)
    return _judged(variant(find(name)), answer, task)


def _reading(answer: Any, task: Task) -> Report:
    """How a value is read, given only the form of the right one."""
    parts = part_names(task.form)
    read = list(map(as_meant, parts_of(answer, parts), parts_of(task.form, parts)))
    if all(part.error == UNANSWERED for part in read):
        return False, "not answered yet. Put your answer in place of each ..."
    labels = [f"{part}: " for part in parts] or [""]
    faults = [
        label + (unreadable(part) or "not answered yet")
        for label, part in zip(labels, read)
        if part.error or part.message
    ]
    if faults:
        return False, "cannot be read in full. " + "; ".join(faults)
    values = [part.value for part in read]
    for part, value in zip(parts, values):
        if part in task.shares and not 0 <= value <= 1:
            return False, f"{part}: {value:g} is not a share between 0 and 1, and earns no points."
    return True, f"{READ} {literal(dict(zip(parts, values)) if parts else values[0], 6)}"


def _tried_once(answer: Any, task: Task) -> Report:
    """An instructor's own function can be tried on its example alone: the solution is not here."""
    arguments = eval(task.example, {"np": np})
    (outcome,), called = try_out(answer, [arguments], task.off_limits)
    if called:
        return False, _off_limits(called)
    if outcome.error == UNANSWERED:
        return False, "not answered yet."
    report = f"on the example it gives {shown(outcome, 4)}. The grader will try more cases."
    return not outcome.error, report


def _judged(asked: Cases | Question, answer: Any, task: Task | None) -> Report:
    """The verdict against the right values. Only homework has a task, and so rules and points."""
    name = asked.exercise.name
    if isinstance(asked, Cases) and not callable(answer):
        return False, f'pass the function itself, as in check("{name}", {name}).'
    if isinstance(asked, Question) or task is None:
        verdict = asked.judge(asked.run(answer))
        return not verdict.wrong, _report(asked, verdict, answer)
    outcomes, called = try_out(answer, asked.cases, task.off_limits)
    if called:
        return False, _off_limits(called)
    verdict = asked.judge(outcomes)
    report = _report(asked, verdict, answer)
    if 0 < verdict.credit < 1:
        report += f"\n{HALF}"
    elif verdict.wrong and not verdict.unanswered:
        report += "\nAs it stands, the function earns no points."
    return not verdict.wrong, report


def _off_limits(called: Sequence[str]) -> str:
    return f"it calls {in_words(called)}, which is off limits here, and so earns no points."


def hint(name: str, number: int = 1) -> None:
    """Show an exercise's first hint, or a later one. Each gives away a little more.

    >>> hint("euclidean_distance")
    Hint 1 of 2: `a - b` gives all the gaps at once.
    For the next: hint("euclidean_distance", 2)
    """
    hints = find(name).hints
    if checks.whole_number(number, "The number of the hint") > len(hints):
        print(f"{name} has {len(hints)} hint{'s' * (len(hints) != 1)}, and no more.")
        return
    print(f"Hint {number} of {len(hints)}: {hints[number - 1]}")
    if number < len(hints):
        print(f'For the next: hint("{name}", {number + 1})')


def show_solution(name: str) -> None:
    """Show an exercise's worked solution. `check` never tells a right value; this does.

    >>> show_solution("euclidean_distance")  # doctest: +ELLIPSIS
    import numpy as np
    ...
        return np.sqrt(np.sum((a - b) ** 2))
    """
    if Homework.current and name in Homework.current.tasks:
        print(f'{name} is part of your homework. For a hint: hint("{name}")')
        return
    asked = variant(find(name))
    if isinstance(asked, Cases):
        print(source.key(asked))
        return
    if asked.exercise.kind == "experiment":
        print(source.key(asked), end="\n\n")
    for step in asked.steps:
        print(step, end="\n\n")
    print("The answer is", literal(asked.answer, asked.exercise.decimals))


def _report(asked: Cases | Question, verdict: Verdict, answer: Any) -> str:
    name, total = asked.exercise.name, len(verdict.outcomes)
    if verdict.unanswered:
        return f'not answered yet. For a hint: hint("{name}")'
    if not verdict.wrong:
        return f"{RIGHT} {total} cases." if isinstance(asked, Cases) else "right."
    if isinstance(asked, Cases):
        head = f"wrong on {len(verdict.wrong)} of {total} cases. The smallest is"
        detail = failure(asked, verdict)
    else:
        head = f"{total - len(verdict.wrong)} of {total} parts right." if asked.parts else "wrong."
        detail = _wrong_parts(asked, verdict)
    if mistake := likely_mistake(asked, verdict, answer):
        advice = announced(mistake)
    else:
        advice = f'For a hint: hint("{name}")'
        if Homework.current is None:
            advice += f'\nFor the worked solution: show_solution("{name}")'
    return "\n".join([head, textwrap.indent(detail, "    "), advice])


def _wrong_parts(asked: Question, verdict: Verdict) -> str:
    """What was given for each wrong part. The right value is kept for `show_solution`."""
    labels = [f"{part}: " for part in asked.parts] or [""]
    return "\n".join(labels[i] + fault_in(verdict.outcomes[i]) for i in verdict.wrong)
