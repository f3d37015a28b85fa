"""From what an answer gave to its share of the points, by the same verdicts as `check` gives.

A comment may quote the practice cases, which `check` shows anyway. Of the grading cases it says
only that some failed, and of a reported value never what it should have been.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...exercises import Exercise
from ...exercises.diagnosis import likely_mistake
from ...exercises.failures import failure, fault_in
from ...exercises.outcomes import Outcome, same
from ...exercises.parts import as_meant, part_names, parts_of, unreadable
from ...exercises.variants import Cases, Verdict
from ..running.run import Answer
from ..setting.assignment import Assignment
from .scores import RIGHT, Score

SLIP = "It is right but for a minor slip, and earns half."
OTHER_RELEASE = (
    "This release computes another value, and no key notebook shows which question "
    "was set. Check whether the answer is right under this release."
)


def function(assignment: Assignment, exercise: Exercise, answer: Answer) -> Score:
    """A function's share: the lower of those on the practice cases and on the grading cases."""
    public, secret = assignment.cases(exercise)
    practice = _verdict(assignment, public, answer.public)
    grading = _verdict(assignment, secret, answer.secret) if answer.secret else None
    share = min(practice.credit, grading.credit if grading else 0)
    if share == 1:
        return Score(1, RIGHT)
    if practice.wrong:
        comment = f"{SLIP if share else 'Wrong.'} This is the smallest practice case that it fails:"
        return Score(share, comment, failure(public, practice), likely_mistake(public, practice))
    comment = "It is right on the practice cases, but not on all the grading cases."
    mistake = likely_mistake(secret, grading) if grading else ""
    return Score(share, f"{comment} {SLIP}" if share else comment, mistake=mistake)


def value(assignment: Assignment, exercise: Exercise, copy: str, given: Sequence[Outcome]) -> Score:
    """The share of a value's parts that agree with the stored key, or with what this release
    computes for the same question. A student may have worked with either."""
    key = assignment.answers[copy][exercise.name]
    parts = part_names(key)
    expected = parts_of(key, parts)
    given = list(map(as_meant, given, expected))
    wrong = [
        i
        for i, right in enumerate(expected)
        if given[i].error or not same(given[i].value, right.value, exercise.tolerance)
    ]
    mistake = concern = ""
    if wrong:
        handed_out = assignment.as_handed_out(exercise, copy)
        asked = handed_out or assignment.drawn_today(exercise, copy)
        verdict = asked.judge(given) if asked.parts == parts else None
        if verdict and (handed_out or not verdict.wrong):
            wrong = [i for i in wrong if i in verdict.wrong]
            mistake = likely_mistake(asked, verdict) if wrong == verdict.wrong else ""
        else:
            concern = OTHER_RELEASE
    if not wrong:
        return Score(1, RIGHT)
    detail = [(f"{parts[i]}: " if parts else "") + fault_in(given[i]) for i in wrong]
    if unread := [line for i, line in zip(wrong, detail) if unreadable(given[i])]:
        concern = f"It cannot be read in full. {'; '.join(unread)}"
    right = len(given) - len(wrong)
    comment = f"Right in {right} of {len(given)} parts." if right else "Wrong."
    return Score(right / len(given), comment, "\n".join(detail), mistake, concern)


def _verdict(assignment: Assignment, cases: Cases, outcomes: list[Outcome]) -> Verdict:
    """The verdict by the rules under which the homework was set, and which `check` applied."""
    if not assignment.strict:
        ordinary = [replace(outcome, overwrites=False) for outcome in outcomes[: cases.huge.start]]
        outcomes = ordinary + [cases.expected[i] for i in cases.huge]
    return cases.judge(outcomes)
