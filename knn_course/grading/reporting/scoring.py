"""From what a notebook's answers gave to points and comments. No student's code runs here.

A comment may quote the public cases, which `check` shows anyway. Of the grading cases it says
only that some failed, and of a reported value never what it should have been.
"""

from dataclasses import dataclass, field

from ...exercises import Exercise
from ...exercises.checking import failure
from ...exercises.outcomes import UNANSWERED, Outcome, same
from ...exercises.parts import as_meant, parts_of
from ...exercises.text import literal
from ...exercises.variants import Cases, Question, variant
from ..running.borrowing import ANY, SOLUTIONS
from ..running.run import Answer, Request, Run, packed
from ..running.worker import ECHO
from ..setting.assignment import CLASS, Assignment

BLANK = "Not answered."


@dataclass
class Score:
    """One exercise's points, what the student is told, and what a person should look at."""

    points: float
    comment: str
    detail: str = ""
    mistake: str = ""
    concern: str = ""


@dataclass
class Result:
    """One file's scores by exercise, and the errors that its cells raised."""

    scores: dict[str, Score]
    troubles: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        """The sum of the points."""
        return round(sum(score.points for score in self.scores.values()), 2)


def requests(assignment: Assignment, owner: str | None) -> list[Request]:
    """What to ask of a notebook."""
    made = []
    for exercise in assignment.exercises:
        name, off_limits = exercise.name, list(exercise.off_limits)
        if exercise.kind == "function":
            public, secret = variant(exercise), assignment.variant(exercise, CLASS)
            assert isinstance(public, Cases) and isinstance(secret, Cases)
            made.append(Request(name, off_limits, [], packed(public), packed(secret)))
        elif owner is not None:
            key = assignment.answers[owner][name]
            made.append(Request(name, off_limits, list(key) if isinstance(key, dict) else []))
    return made


def nothing(assignment: Assignment, concern: str = "") -> Result:
    """The result of a file that could not be run, or of no file."""
    return Result({name: Score(0, "Not graded.", concern=concern) for name in assignment.points})


def score(assignment: Assignment, owner: str | None, run: Run) -> Result:
    """The result of a run."""
    result = nothing(assignment, "Not graded, since its variant is unknown.")
    for exercise in assignment.exercises:
        if answer := run.answers.get(exercise.name):
            tries = [answer, *(earlier for earlier in answer.earlier if earlier.public)]
            scores = [_score(assignment, owner or CLASS, exercise, each) for each in tries]
            result.scores[exercise.name] = max(scores, key=lambda s: (s.points, bool(s.concern)))
    result.troubles = [f"Cell {cell}: {error}" for cell, error in sorted(run.troubles.items())[:20]]
    return result


def _score(assignment: Assignment, owner: str, exercise: Exercise, answer: Answer) -> Score:
    worth = assignment.points[exercise.name]
    unanswered = all(outcome.error == UNANSWERED for outcome in answer.public)
    if answer.halt and (unanswered or (exercise.kind == "function" and not answer.secret)):
        scored = Score(0, f"It {answer.halt}.", concern=f"It {answer.halt}.")
    elif unanswered and answer.error:
        scored = Score(0, "The code for it failed.", answer.error)
    elif not answer.public:
        lost = f"The notebook defines nothing named {exercise.name}."
        scored = Score(0, lost, concern=lost)
    elif unanswered:
        scored = Score(0, BLANK)
    elif exercise.kind == "function":
        scored = _function(assignment, exercise, answer)
    else:
        scored = _value(assignment, owner, exercise, answer.public)
    scored.points = round(scored.points * worth, 2)
    if how := _borrowed(exercise, answer.used):
        concern = f"It {how}. Otherwise it would earn {scored.points:g} of {worth:g}."
        comment = "It seems to leave the work to the package, so a person will look at it."
        return Score(0, comment, concern=concern)
    if answer.versions > 1 and scored.points < worth and not scored.concern:
        scored.concern = f"{answer.versions} cells set it. The last one to run was graded."
    return scored


def _borrowed(exercise: Exercise, used: set[str]) -> str:
    if SOLUTIONS in used:
        return "reaches for the package's solutions"
    if names := [name for name in exercise.off_limits if name in used]:
        return f"calls {' and '.join(names)}, which the exercise puts off limits"
    if exercise.kind == "function" and ECHO in used:
        return "only passes its input to the package"
    return "was computed by the package" if exercise.kind == "by hand" and ANY in used else ""


def _function(assignment: Assignment, exercise: Exercise, answer: Answer) -> Score:
    """The share of the points that a function earns: all or none."""
    public = variant(exercise)
    if (verdict := public.judge(answer.public)).wrong:
        comment = "Wrong. This is the smallest of the practice cases that it fails:"
        return Score(0, comment, failure(public, verdict), verdict.mistake)
    secret = answer.secret and assignment.variant(exercise, CLASS).judge(answer.secret)
    if not secret or secret.wrong:
        comment = "It is right on the practice cases, but not on all the grading cases."
        return Score(0, comment, mistake=secret.mistake if secret else "")
    return Score(1, "Right.")


def _value(assignment: Assignment, owner: str, exercise: Exercise, given: list[Outcome]) -> Score:
    """The share of a value's parts that agree with the stored key, or with what this release
    computes for the same question. A student may have worked with either."""
    key = assignment.answers[owner][exercise.name]
    parts = list(key) if isinstance(key, dict) else []
    expected = parts_of(key, parts)
    given = list(map(as_meant, given, expected))
    wrong = [
        i
        for i, right in enumerate(expected)
        if given[i].error or not same(given[i].value, right.value, exercise.tolerance)
    ]
    mistake = concern = ""
    if wrong:
        handed_out = assignment.as_handed_out(exercise, owner)
        asked = handed_out or assignment.variant(exercise, owner)
        assert isinstance(asked, Question)
        verdict = asked.judge(given) if asked.parts == parts else None
        if verdict and (handed_out or same(asked.answer, key) or not verdict.wrong):
            wrong = [i for i in wrong if i in verdict.wrong]
            mistake = verdict.mistake if wrong == verdict.wrong else ""
        else:
            concern = (
                "This release computes another value, and no key notebook shows which question "
                "was set. Check whether the answer is right under this release."
            )
    if not wrong:
        return Score(1, "Right.")
    right = len(given) - len(wrong)
    lines = [(f"{parts[i]}: " if parts else "") + _told(given[i]) for i in wrong]
    comment = f"{right} of {len(given)} parts are right." if right else "Wrong."
    return Score(right / len(given), comment, "\n".join(lines), mistake, concern)


def _told(outcome: Outcome) -> str:
    if outcome.error:
        return "not answered" if outcome.error == UNANSWERED else outcome.message
    return f"{literal(outcome.value, 6)[:400]} {outcome.message or 'is not right'}"
