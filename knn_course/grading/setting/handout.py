"""The notebook that students get.

It says which assignment it is, and whose, in a stamp. The stamp is in the text of two cells and in
the metadata, since Colab drops metadata and students delete cells.
"""

import re
from urllib.parse import quote

import knn_course

from ...exercises import Exercise, notebook, source
from ...exercises.homework import Homework, Task
from ...exercises.notebook import Cell, cell, paragraphs
from ...exercises.parts import blank, part_names
from ...exercises.text import literal
from ...exercises.variants import PUBLIC
from .. import storage
from .assignment import CLASS, Assignment

STAMP = re.compile(r"knn-course format (\d{1,9}), assignment ([0-9a-f]{8})(?:, for ([\w.~%@-]+))?")
RULES = """\
Run the next cell first. Write each answer in the cell made for it, and keep the name that it has \
there. You may add cells and helper functions. `hint("name")` gives a hint, and costs nothing.

- **Functions** are graded on many cases, some of them secret. A right one earns all its points. \
One that is right but for a minor slip, such as a forgotten special case, earns half, and `check` \
says so. So does one that changes its arguments. Any other earns none.
- **Values** earn a share for each right part, and may be off by one in the last decimal asked \
for. `answered` shows how the grader will read yours. Work those marked *by hand* on paper, and \
type in the result. For the *experiments*, a data set has its examples in `.X` and its targets \
in `.y`.
- **Libraries.** You may use NumPy, `knn_course` and any other library, except for what an \
exercise puts off limits. A function that calls any of that, or the course's solutions, earns \
nothing, and `check` says so. If the grader lacks a library, your answer waits until it is \
installed.
- **The grader** runs your code afresh from the top, with no network and about ten seconds for \
each statement. If you ran the cells in another order, it tries that too. An error costs nothing, \
unless an answer needs that statement. Lines such as `%pip` and `!ls` are passed over.
- **Hand in** this notebook as an `.ipynb` file, with any file of your own that it reads."""
ENTER_ID = """\
# Your id picks your numbers. Any id of your own will do, but a classmate's earns no points.
student_id = ""  # type your student id between the quotation marks
enter_id(student_id)"""
CLOSING = """\
### Before you hand in

Restart the kernel and run all the cells. The last one says which answers the grader can read. \
Then save the notebook."""


def handout(assignment: Assignment, owner: str = CLASS, form: str = "homework") -> str:
    """The text of a notebook to hand out; or, as "key", of nbgrader's source for it."""
    stamp = stamp_of(assignment, owner)
    worth = f"{sum(assignment.points.values()):g} points."
    if owner:
        worth = (
            f"This copy is for **{called(assignment, owner)}**; others have other numbers. {worth}"
        )
    top = paragraphs(f"# {as_text(assignment.title)}", worth, RULES, f"`{stamp}`")
    cells = [
        cell("markdown", "knn-course-title", top, locked=True),
        cell("code", "knn-course-setup", f"# {stamp}\n{_setup(assignment, owner)}", locked=True),
    ]
    if assignment.pool:
        cells.append(cell("code", "knn-course-id", ENTER_ID))
    for exercise in assignment.exercises:
        if assignment.pool and exercise.kind != "function":
            cells += _shown_by_id(assignment, exercise)
        else:
            cells += notebook.cells(exercise, assignment.seed(owner), form)
    cells.append(cell("markdown", "knn-course-closing", CLOSING, locked=True))
    cells.append(cell("code", "knn-course-summary", "check_all()", locked=True))
    return as_notebook(cells, stamp)


def stamp_of(assignment: Assignment, owner: str) -> str:
    """The words by which the grader knows a notebook."""
    stamp = f"knn-course format {storage.FORMAT}, assignment {assignment.id}"
    return f"{stamp}, for {quote(owner, safe='@')}" if owner else stamp


def as_notebook(cells: list[Cell], stamp: str) -> str:
    """The text of a notebook file."""
    import nbformat

    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "knn_course": {"format": storage.FORMAT, "stamp": stamp},
    }
    made = nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))
    return f"{nbformat.writes(made)}\n"


def called(assignment: Assignment, owner: str) -> str:
    """An owner's name, or else their id, as Markdown."""
    name = next((student.name for student in assignment.students if student.id == owner), "")
    return as_text(name or owner)


def as_text(text: str) -> str:
    """Text that Markdown shows as it is.

    >>> as_text("<b>$5")
    '&#60;b&#62;&#36;5'
    """
    return re.sub(r"[^\w ,.'-]|_", lambda match: f"&#{ord(match[0])};", storage.printable(text))


def _shown_by_id(assignment: Assignment, exercise: Exercise) -> list[Cell]:
    """The cells of a question whose numbers appear once the student has entered an id."""
    name = exercise.name
    statement = paragraphs(notebook.heading(exercise), *notebook.notes(exercise, "homework"))
    stub = source.stub(assignment.as_drawn(exercise, assignment.copies[0]))
    test = notebook.test(exercise, PUBLIC, "homework")
    return [
        cell("markdown", f"{name}-statement", statement, locked=True),
        cell("code", f"{name}-question", f'show_question("{name}")', locked=True),
        cell("code", name, stub, solution=True),
        cell("code", f"{name}-test", test, locked=True, points=exercise.points),
    ]


def _setup(assignment: Assignment, owner: str) -> str:
    """The usual imports, those of the names that the experiments mention, and the rules."""
    experiments = [e for e in assignment.exercises if e.kind == "experiment"]
    told = " ".join(
        text for e in experiments for text in ["`datasets`", e.statement, e.reminder, *e.hints]
    )
    mentioned = sorted({*re.findall(r"[`(](\w+)", told)} & {*knn_course.__all__})
    helpers = ["answered", "check", "check_all", "hint", "open_homework"]
    if assignment.pool:
        helpers = sorted([*helpers, "enter_id", "show_question"])
    tasks = {e.name: _task(assignment, e, owner) for e in assignment.exercises}
    lines = ["import numpy as np", ""]
    if mentioned:
        lines.append(f"from knn_course import {', '.join(mentioned)}")
    lines.append(f"from knn_course.exercises import {', '.join(helpers)}")
    lines += ["", "# This line holds the rules and the questions. Leave it as it is."]
    lines.append(f'open_homework(globals(), "{Homework(assignment.id, tasks).packed()}")')
    return "\n".join(lines)


def _task(assignment: Assignment, exercise: Exercise, owner: str) -> Task:
    if exercise.kind == "function":
        public, _ = assignment.cases(exercise)
        example = literal(public.cases[public.example]) if exercise.lesson is None else ""
        return Task(True, assignment.off_limits[exercise.name], example=example)
    shares = list(exercise.shares)
    if not assignment.pool:
        return Task(False, form=blank(assignment.answers[owner][exercise.name]), shares=shares)
    versions = [assignment.as_drawn(exercise, copy) for copy in assignment.copies]
    if len({tuple(part_names(version.answer)) for version in versions}) > 1:
        raise ValueError(
            f"The parts of {exercise.name} have other names from one draw to the next, so one "
            "notebook cannot serve everyone. Name them alike, or write one file for each student."
        )
    texts = list(map(notebook.task, versions))
    return Task(False, form=blank(versions[0].answer), versions=texts, shares=shares)
