"""A wrong call or a wrong part, in the words that both `check` and the grader's feedback use."""

import inspect
import textwrap
from typing import Any

from . import slips
from .outcomes import UNANSWERED, Outcome
from .parts import unreadable
from .text import literal
from .variants import Cases, Verdict

SHOWN = 400  # characters of a value


def fault_in(part: Outcome) -> str:
    """What is the matter with a wrong part of a value."""
    if part.error == UNANSWERED:
        return "not answered yet"
    return unreadable(part) or f"{literal(part.value, 6)[:SHOWN]} is not right"


def failure(asked: Cases, verdict: Verdict) -> str:
    """The smallest failing call, with the expected and the given value."""
    i = verdict.wrong[0]
    names = inspect.signature(asked.exercise.solution).parameters
    lines = [f"{name} = {_argument(value)}" for name, value in zip(names, asked.cases[i])]
    lines.append(f"expected: {shown(asked.expected[i], 6)}")
    if asked.exercise.accepts:
        lines[-1] += "  (where there is a tie, any fair choice will do)"
    lines.append(f"given:    {shown(verdict.outcomes[i], 6)}")
    if verdict.slip == slips.OVERWRITES:
        lines[-1] += "  (and an argument was changed)"
    if printed := verdict.outcomes[i].printed.strip():
        lines.append("printed:  " + textwrap.indent(printed[:SHOWN], " " * 10).lstrip())
    return "\n".join(lines)


def _argument(value: Any) -> str:
    """An argument ready to paste, or the start of one that would fill the screen."""
    text = literal(value)
    return (
        text if len(text) <= 3 * SHOWN else f"{text[: SHOWN // 4]} ... ({len(text):,} characters)"
    )


def shown(outcome: Outcome, decimals: int) -> str:
    """A result or an error, cut to a length that can be read."""
    if outcome.error:
        return f"{outcome.error}: {outcome.message}"[:SHOWN]
    text = literal(outcome.value, decimals)
    return text if len(text) <= SHOWN else text[:SHOWN] + " ..."
