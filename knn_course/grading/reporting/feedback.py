"""A page of feedback for one student. It stands alone, and can run no script."""

import re
from html import escape

from .. import storage
from ..collecting.submissions import Submission
from ..setting.assignment import Assignment
from .scoring import Result, Score

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
       color: #1a1a1a; background: white; overflow-wrap: anywhere }
h1 { margin-bottom: 0 }
h2 { font-size: 1.05rem; margin: 0; display: flex; justify-content: space-between; gap: 1rem }
h2 span { white-space: nowrap }
section { border-left: 5px solid #999; padding: .3rem 0 .3rem 1rem; margin: 1.2rem 0 }
section p { margin: .3rem 0 }
.all { border-color: #009e73 } .some { border-color: #e69f00 } .none { border-color: #d55e00 }
pre { background: #f4f4f4; padding: .6rem; margin: .4rem 0; white-space: pre-wrap;
      font-size: .85rem }
"""


def page(assignment: Assignment, submission: Submission, file: str, result: Result) -> str:
    """The page, as HTML."""
    who = f"{submission.name} ({submission.student})" if submission.name else submission.student
    worth = sum(assignment.points.values())
    graded = f"Graded: {file}" if file else "No notebook with answers could be read."
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f'<meta name="knn-course-format" content="{storage.FORMAT}">',
        f"<title>{_text(assignment.title)}: {_text(who)}</title>\n<style>{STYLE}</style>",
        f"<h1>{_text(assignment.title)}: {result.total:g} of {worth:g} points</h1>",
        f"<p>{_text(who)}<br>{_text(graded)}</p>",
    ]
    parts += [_section(name, s, assignment.points[name]) for name, s in result.scores.items()]
    if result.troubles:
        errors = _text("\n".join(result.troubles))
        parts.append(
            "<section><h2>Errors in the notebook</h2><p>These statements were passed over. "
            f"That costs nothing, unless an answer needed them.</p><pre>{errors}</pre></section>"
        )
    return "\n".join([*parts, "</html>\n"])


def _section(name: str, score: Score, worth: float) -> str:
    share = "all" if score.points == worth else "some" if score.points else "none"
    parts = [
        f'<section class="{share}">',
        f"<h2><code>{_text(name)}</code> <span>{score.points:g} of {worth:g}</span></h2>",
        f"<p>{_text(score.comment)}</p>",
    ]
    if score.detail:
        parts.append(f"<pre>{_text(score.detail)}</pre>")
    if score.mistake:
        mistake = re.sub(r"`(.+?)`", r"<code>\1</code>", _text(score.mistake))
        mistake = re.sub(r"\$(.+?)\$", r"<i>\1</i>", mistake)
        parts.append(f"<p><strong>Likely mistake:</strong> {mistake}</p>")
    return "\n".join([*parts, "</section>"])


def _text(text: str) -> str:
    return escape(storage.printable(text))
