"""A page of feedback for one student. Wherever points are lost, it has a cause and a next step."""

from ...exercises import Exercise
from ...exercises.diagnosis import UNSURE
from .. import pages
from ..collecting.contents import DAMAGED
from ..pages import text, with_code
from ..setting.decisions import LEFT_OUT
from .grades import Grade, Gradebook

STYLE = """
h1 { margin-bottom: 0 }
h2 { font-size: 1.05rem; margin: 0; display: flex; justify-content: space-between; gap: 1rem }
h2 span { white-space: nowrap }
body { overflow-wrap: anywhere }
section { border-left: 5px solid #999; padding: .3rem 0 .3rem 1rem; margin: 1.2rem 0 }
section p { margin: .3rem 0 }
.all { border-color: #009e73 } .some { border-color: #e69f00 } .none { border-color: #d55e00 }
"""
HELD = "Your instructor will look at it, and the points may rise. You need do nothing yet."


def page(book: Gradebook, grade: Grade) -> str:
    """The whole page."""
    return pages.page(f"{book.assignment.title}: {_who(grade)}", body(book, grade), STYLE)


def body(book: Gradebook, grade: Grade) -> str:
    """What the page shows, as HTML."""
    parts = [
        f"<h1>{text(book.assignment.title)}: {grade.total:g} of {book.out_of:g} points</h1>",
        f"<p>{text(_who(grade))}</p>",
    ]
    if grade.file:
        parts.append(f"<p>Graded: {text(grade.file)}</p>")
    else:
        parts.append(_no_notebook(grade))
    if grade.concerns and grade.file:
        parts.append("<p><strong>These points are not final</strong> until a review.</p>")
    parts += [_labeled("From your instructor", text(each)) for each in grade.ruling.comments]
    for exercise in book.assignment.exercises:
        if grade.file or exercise.name in grade.ruling.marks:
            parts.append(_section(book, grade, exercise))
    if grade.found.troubles:
        errors = text("\n".join(grade.found.troubles))
        parts.append(
            "<section><h2>Errors in the notebook</h2><p>These statements were passed over. "
            f"That costs nothing, unless an answer needed them.</p><pre>{errors}</pre></section>"
        )
    return "\n".join(parts)


def _who(grade: Grade) -> str:
    student, name = grade.submission.student, grade.submission.name
    return f"{name} ({student})" if name else student


def _no_notebook(grade: Grade) -> str:
    files = grade.submission.files
    if not files:
        step = "If you did hand something in, tell your instructor when and where."
    elif any(file.problem == DAMAGED for file in files):
        step = "Check that your own copy opens in Jupyter, and ask your instructor to take that."
    else:
        step = "Ask your instructor to take the notebook itself: the .ipynb file with your answers."
    cause = next(iter(grade.found.scores.values())).comment
    return f'<section class="none"><p>{text(cause)}</p>{_labeled("Next", step)}</section>'


def _section(book: Gradebook, grade: Grade, exercise: Exercise) -> str:
    name = exercise.name
    points, worth = grade.points[name], book.worth[name]
    color = "all" if points >= worth else "some" if points else "none"
    return (
        f'<section class="{color if worth else ""}">\n'
        f"<h2><code>{text(name)}</code> <span>{points:g} of {worth:g}</span></h2>\n"
        + "\n".join(_findings(book, grade, exercise))
        + "\n</section>"
    )


def _findings(book: Gradebook, grade: Grade, exercise: Exercise) -> list[str]:
    name = exercise.name
    score, mark = grade.found.scores[name], grade.ruling.marks.get(name)
    if how := book.decisions.dropped.get(name):
        effect = "It does not count." if how == LEFT_OUT else "Everyone has its points."
        return [f"<p>Your instructor has dropped this exercise. {effect}</p>"]
    parts = []
    if name in book.assignment.flawed:
        parts.append("<p>Your instructor has corrected this exercise's key.</p>")
    if mark:
        parts.append(_labeled("Set by your instructor", text(mark.comment or "No comment.")))
        if mark.points >= book.worth[name]:
            return parts
    if mark and grade.file:
        parts.append(_labeled("The grader had found", with_code(score.comment)))
    elif grade.file:
        parts.append(f"<p>{with_code(score.comment)}</p>")
    if score.detail:
        parts.append(f"<pre>{text(score.detail)}</pre>")
    if score.mistake:
        label = "Note" if score.mistake.startswith(UNSURE) else "Likely mistake"
        parts.append(_labeled(label, pages.inline(score.mistake)))
    if any(concern.exercise == name for concern in grade.concerns):
        parts.append(_labeled("Next", HELD))
    elif score.points < book.worth[name]:
        original = book.assignment.flawed.get(name, exercise)
        step = text(score.advice) or _way_on(exercise, original.lesson, bool(score.mistake))
        parts.append(_labeled("Next", step))
    return parts


def _way_on(exercise: Exercise, lesson: int | str | None, is_named: bool) -> str:
    """A hint, unless the mistake has been named; and where to learn more."""
    step = "For practice, mend that."
    if not is_named:
        hints = " ".join(map(pages.inline, exercise.hints))
        step = f"For practice, work it through with this in mind. {hints}" if hints else ""
    place = f"Appendix {lesson}" if isinstance(lesson, str) else f"Lesson {lesson}"
    more = f"{place} works through it." if lesson else "Your instructor can show you how."
    return f"{step} {more}".strip()


def _labeled(label: str, html: str) -> str:
    return f"<p><strong>{label}:</strong> {html}</p>"
