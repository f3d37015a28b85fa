"""What a student calls in a notebook: `check` and `hint`."""

import inspect
import textwrap
from typing import Any

from .._support import checks
from .catalog import find
from .outcomes import UNANSWERED, Outcome
from .text import literal
from .variants import PUBLIC, Cases, Question, Verdict, variant

SHOWN = 400  # characters of a value


def check(name: str, answer: Any, *, seed: int | str = PUBLIC, strict: bool = False) -> None:
    """Say whether an answer is right; if not, show where it fails, and the likely mistake.

    With `strict`, anything but a right answer raises an AssertionError, as nbgrader needs.

    >>> check("euclidean_distance", lambda a, b: sum((a - b) ** 2) ** 0.5)
    euclidean_distance: right, on all 24 cases.
    """
    asked = variant(find(name), seed)
    if isinstance(asked, Cases) and not callable(answer):
        right, report = False, f'pass the function itself, as in check("{name}", {name}).'
    else:
        verdict = asked.judge(asked.run(answer))
        right, report = not verdict.wrong, _report(asked, verdict)
    if strict and not right:
        raise AssertionError(f"{name}: {report}")
    print(f"{name}: {report}")


def answered(answer: Any) -> None:
    """Raise an AssertionError if a value still has dots in it. Homework is judged later."""
    parts = answer.values() if isinstance(answer, dict) else [answer]
    if any(part is ... for part in parts):
        raise AssertionError("Not answered yet: replace each ... with your answer.")
    print("Answered. Whether it is right, you will learn when it is graded.")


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


def _report(asked: Cases | Question, verdict: Verdict) -> str:
    name, total = asked.exercise.name, len(verdict.outcomes)
    if verdict.unanswered:
        return f'not answered yet. For a hint: hint("{name}")'
    if not verdict.wrong:
        return f"right, on all {total} cases." if isinstance(asked, Cases) else "right."
    if isinstance(asked, Cases):
        head = f"wrong on {len(verdict.wrong)} of {total} cases. The smallest is"
    else:
        head = f"{total - len(verdict.wrong)} of {total} parts right." if asked.parts else "wrong."
    advice = (
        f"Likely mistake: {verdict.mistake}" if verdict.mistake else f'For a hint: hint("{name}")'
    )
    return "\n".join([head, textwrap.indent(failure(asked, verdict), "    "), advice])


def failure(asked: Cases | Question, verdict: Verdict) -> str:
    """The smallest failing call, or the wrong parts, with the expected and the given values."""
    if isinstance(asked, Question):
        decimals = asked.exercise.decimals
        return "\n".join(
            (f"{asked.parts[i]}: " if asked.parts else "")
            + _compared(asked.expected[i], verdict.outcomes[i], decimals)
            for i in verdict.wrong
        )
    i = verdict.wrong[0]
    names = inspect.signature(asked.exercise.solution).parameters
    lines = [f"{name} = {_argument(value)}" for name, value in zip(names, asked.cases[i])]
    lines.append(f"expected: {_shown(asked.expected[i], 6)}")
    if asked.exercise.accepts:
        lines[-1] += "  (where there is a tie, any fair choice will do)"
    lines.append(f"given:    {_shown(verdict.outcomes[i], 6)}")
    if printed := verdict.outcomes[i].printed.strip():
        lines.append("printed:  " + textwrap.indent(printed[:SHOWN], " " * 10).lstrip())
    return "\n".join(lines)


def _argument(value: Any) -> str:
    """An argument ready to paste, or the start of one that would fill the screen."""
    text = literal(value)
    return (
        text if len(text) <= 3 * SHOWN else f"{text[: SHOWN // 4]} ... ({len(text):,} characters)"
    )


def _compared(expected: Outcome, given: Outcome, decimals: int) -> str:
    if given.error == UNANSWERED:
        return "not answered yet"
    if given.error:
        return given.message
    slip = f", which {given.message}" * bool(given.message)
    return f"expected {_shown(expected, decimals)}, given {_shown(given, 6)}{slip}"


def _shown(outcome: Outcome, decimals: int) -> str:
    if outcome.error:
        return f"{outcome.error}: {outcome.message}"[:SHOWN]
    if outcome.value is None:
        return "None (is a `return` missing?)"
    text = literal(outcome.value, decimals)
    return text if len(text) <= SHOWN else text[:SHOWN] + " ..."
