"""Naming the mistake in a wrong answer, but only if the evidence singles it out.

Each suspect is a wrong method: one of the exercise's own mistakes, or a slip that is common to all
exercises. A suspect is named if the answer goes wrong just as it does, and no rival fits as well.
Otherwise nothing is named, since a wrong name would send the student off in the wrong direction.
Where the fit could well be chance, the suspect is only offered as something to rule out.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from . import slips
from .definition import Function, finish
from .outcomes import Outcome, call, rounded, same
from .repairs import repair
from .variants import EXAMPLE_DECIMALS, LIKELY, Cases, Question, Verdict

UNSURE = "Several mistakes can give this answer. One to rule out:"
FEW = 20  # below this, there are so few whole numbers that a match may be chance
FAR = 1.5  # a common slip must change a value by this factor, or any other might give the same


def likely_mistake(asked: Cases | Question, verdict: Verdict, function: Any = None) -> str:
    """The mistake behind a verdict, or "". Given the function, it also looks into its code."""
    if not verdict.wrong or verdict.unanswered:
        return ""
    if isinstance(asked, Question):
        sure_first = sorted(_in_value(asked, verdict), key=lambda line: line.startswith(UNSURE))
        return "\n".join(sure_first)
    if verdict.credit and verdict.slip == slips.OVERWRITES:
        return verdict.slip
    outcomes = verdict.outcomes
    known = _best(_fits(asked, outcomes, verdict.wrong, asked.suspects), at_least=LIKELY)
    if mended := repair(function, asked, verdict.wrong[0]):
        is_certain = known and all(map(asked.alike, outcomes, asked.suspects[known]))
        return f"{known if is_certain else mended.slip}\n{mended.place}"
    return known or verdict.slip or _common_in_calls(asked, verdict)


def announced(mistake: str) -> str:
    """A mistake as `check` tells it."""
    return mistake if mistake.startswith(UNSURE) else f"Likely mistake: {mistake}"


def _fits(
    asked: Cases,
    outcomes: Sequence[Outcome],
    wrong: Sequence[int],
    suspects: Mapping[str, Sequence[Outcome]],
) -> dict[str, float]:
    """For each suspect, on what share of the telling cases it agrees with the answer.

    A case tells if either of them gets it wrong. Cases that repeat the same two results count
    once. An answer that ignores its input has too many causes for any suspect to fit.
    """
    if all(asked.alike(outcome, outcomes[0]) for outcome in outcomes):
        return {}
    fits = {}
    for message, run in suspects.items():
        telling = {*wrong, *asked.wrong(run)}
        agrees = {
            repr([outcomes[i].value, run[i].value]): asked.alike(outcomes[i], run[i])
            for i in sorted(telling)
        }
        fits[message] = sum(agrees.values()) / len(agrees)
    return fits


def _best(fits: Mapping[str, float], at_least: float) -> str:
    """The one suspect that fits best, if there is just one, and it fits well enough."""
    best = [message for message, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 and fits[best[0]] >= at_least else ""


def _common_in_calls(asked: Cases, verdict: Verdict) -> str:
    """The common slip that accounts for every result of a function."""
    outcomes = verdict.outcomes
    if all(outcome.value is None and not outcome.error for outcome in outcomes):
        return slips.NO_RETURN
    if slip := slips.in_error(outcomes[verdict.wrong[0]]):
        return slip
    rights = [outcome.value for outcome in asked.expected]
    spoils = slips.OF_NUMBERS | (slips.OF_LISTS if isinstance(rights[0], list) else {})
    spoils |= slips.OF_SHARES
    for decimals in range(EXAMPLE_DECIMALS):
        coarse = {slips.ROUNDED: [Outcome(rounded(right, decimals)) for right in rights]}
        if _best(_fits(asked, outcomes, verdict.wrong, coarse), at_least=1):
            return slips.ROUNDED
    runs = {slip: [call(spoil, [right]) for right in rights] for slip, spoil in spoils.items()}
    runs = {slip: run for slip, run in runs.items() if not any(each.error for each in run)}
    return _best(_fits(asked, outcomes, verdict.wrong, runs), at_least=LIKELY)


def _in_value(asked: Question, verdict: Verdict) -> list[str]:
    """The mistakes in a value. Each part is put down to the one suspect that explains the most."""
    named, unexplained = [], set(verdict.wrong)
    for suspects in (dict(_known(asked, verdict)), dict(_common(asked, verdict))):
        for message, parts in sorted(suspects.items(), key=lambda pair: -len(pair[1])):
            rivals = [other for other in suspects.values() if other & parts]
            if parts <= unexplained and sum(len(other) >= len(parts) for other in rivals) == 1:
                is_weak = _may_be_chance(asked, verdict, parts)
                named.append(f"{UNSURE} {message}" if is_weak else message)
                unexplained -= parts
        unexplained -= set().union(*suspects.values())
    return named


def _may_be_chance(asked: Question, verdict: Verdict, parts: set[int]) -> bool:
    """Is the only evidence one small whole number, or one error rate near the right one?"""
    i, *others = parts
    given, right = verdict.outcomes[i].value, asked.expected[i].value
    if others or not isinstance(given, int | float) or not isinstance(right, int | float):
        return False
    if _is_share(asked, i) and asked.exercise.kind == "experiment":
        return given != 0 and not _are_far_apart(given, right)
    return given % 1 == right % 1 == 0 and 0 <= given < FEW


def _is_share(asked: Question, i: int) -> bool:
    return bool(asked.parts) and asked.parts[i] in asked.exercise.shares


def _known(asked: Question, verdict: Verdict) -> Iterator[tuple[str, set[int]]]:
    """The exercise's own mistakes that give what the answer gives, and the parts they spoil."""
    for message, method in asked.exercise.all_mistakes.items():
        if parts := _explained(asked, verdict, asked.bound(method)):
            yield message, parts


def _explained(asked: Question, verdict: Verdict, method: Function) -> set[int]:
    """The wrong parts that a method accounts for.

    It must agree with the answer on all the parts that it touches, also where it is right.
    """
    theirs = asked.run(call(lambda: finish(method())[0]).value)
    touched = {i for i, part in enumerate(theirs) if not part.error and part.value is not None}
    agrees = all(asked.alike(verdict.outcomes[i], theirs[i]) for i in touched)
    return touched & {*verdict.wrong} if agrees else set()


def _common(asked: Question, verdict: Verdict) -> Iterator[tuple[str, set[int]]]:
    """The common slips that turn right parts into the given ones, and those parts."""
    exercise = asked.exercise
    agree = partial(same, tolerance=exercise.tolerance)
    found: dict[str, set[int]] = {}
    for i in verdict.wrong:
        given, right = verdict.outcomes[i].value, asked.expected[i].value
        if not isinstance(right, float) or not isinstance(given, int | float):
            continue
        spoils = slips.OF_SHARES if _is_share(asked, i) else slips.OF_NUMBERS
        for slip, spoil in spoils.items():
            spoiled = call(spoil, [right]).value
            if _are_far_apart(spoiled, right) and _agrees_as_far_as_given(given, spoiled):
                found.setdefault(slip, set()).add(i)
    yield from found.items()
    if _is_rounded(asked, verdict):
        yield slips.ROUNDED, {*verdict.wrong}
    solution = asked.bound(exercise.solution)
    seeds = {name: 0 for name in solution.keywords if name.endswith("seed")}
    if seeds and (parts := _explained(asked, verdict, partial(solution, **seeds))):
        yield slips.NO_SEED, parts
    if len(verdict.wrong) == 2:
        a, b = (verdict.outcomes[i].value for i in verdict.wrong)
        right_a, right_b = (asked.expected[i].value for i in verdict.wrong)
        if agree(a, right_b) and agree(b, right_a):
            yield slips.SWAPPED, {*verdict.wrong}


def _is_rounded(asked: Question, verdict: Verdict) -> bool:
    """Is every part the right one, rounded to the same number of decimals, and not to nothing?"""
    given = [outcome.value for outcome in verdict.outcomes]
    right = [outcome.value for outcome in asked.expected]
    coarse = (rounded(right, decimals) for decimals in range(1, asked.exercise.decimals))
    return any(same(given, values) for values in coarse) and all(given[i] for i in verdict.wrong)


def _are_far_apart(a: float, b: float) -> bool:
    return bool(a) and bool(b) and not 1 / FAR < a / b < FAR


def _agrees_as_far_as_given(given: float, value: float) -> bool:
    """Is this the value, rounded to two significant digits or more?"""
    digits = len(
        np.format_float_positional(abs(float(given)), trim="-").replace(".", "").lstrip("0")
    )
    return bool(np.isclose(given, float(f"{value:.{min(max(digits, 2), 6)}g}"), rtol=1e-5, atol=0))
