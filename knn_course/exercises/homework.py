"""What a homework notebook knows of itself: its rules, and its questions.

The first cell hands that to `open_homework`, packed into one line. It holds no right value, no
seed and nobody's name. In a notebook for the whole class each question comes in many versions,
and a student's id picks one. They were drawn when the homework was set, so they cannot change
with the release that a student has installed.
"""

import base64
import hashlib
import json
import unicodedata
import zlib
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

NUMBERS_FOR = "These numbers are for the id"  # the grader looks for it in a notebook's outputs


@dataclass
class Task:
    """One exercise, as far as a student may know it."""

    is_function: bool
    off_limits: list[str] = field(default_factory=list)
    form: Any = None  # of a value: see `parts.blank`
    versions: list[str] = field(default_factory=list)  # of its question, in Markdown
    shares: list[str] = field(default_factory=list)  # the parts that lie between 0 and 1
    example: str = ""  # of a function that is not in the bank: the arguments of one call


@dataclass
class Homework:
    """The tasks by name. `names` are the notebook's own, among which the answers are found."""

    assignment: str
    tasks: dict[str, Task]
    names: dict[str, Any] = field(default_factory=dict, repr=False)
    student_id: str = ""

    current: ClassVar["Homework | None"] = None

    def packed(self) -> str:
        """The text that `open_homework` takes."""
        tasks = {name: asdict(task) for name, task in self.tasks.items()}
        text = json.dumps([self.assignment, tasks])
        return base64.b64encode(zlib.compress(text.encode(), level=9)).decode()


def open_homework(names: dict[str, Any], packed: str) -> None:
    """Tell `check` and `answered` that this notebook is homework, and what its rules are."""
    try:
        assignment, tasks = json.loads(zlib.decompress(base64.b64decode(packed)))
    except (ValueError, zlib.error):
        raise ValueError(
            "The long line in this cell was changed. Copy the cell from a fresh download."
        ) from None
    tasks = {name: Task(**task) for name, task in tasks.items()}
    earlier = Homework.current
    Homework.current = Homework(assignment, tasks, names, earlier.student_id if earlier else "")


def opened() -> Homework:
    """The homework of this notebook."""
    if Homework.current is None:
        raise ValueError("Run the first code cell of the homework, and then this one again.")
    return Homework.current


def enter_id(student_id: str | int) -> None:
    """Say who is working, so that `show_question` can show that student's numbers."""
    homework = opened()
    if not isinstance(student_id, str | int) or not normal_id(str(student_id)):
        raise ValueError("Type your id between the quotation marks, and run this cell again.")
    homework.student_id = " ".join(str(student_id).split())
    print(f"Your id is {homework.student_id}. Is that right? Then run the cells below.")
    print("If you change it, run them all again: your numbers change with it.")


def show_question(name: str) -> None:
    """Show a question with the student's own numbers."""
    from IPython.display import Markdown, display

    homework = opened()
    if not homework.student_id:
        raise ValueError("Enter your id at the top, run that cell, and then this one again.")
    versions = homework.tasks[name].versions
    number = version_for(homework.student_id, homework.assignment, name, len(versions))
    display(Markdown(versions[number]))
    print(NUMBERS_FOR, homework.student_id)


def version_for(student_id: str, assignment: str, exercise: str, count: int) -> int:
    """Which of so many versions a student gets. Each exercise has a pick of its own."""
    digest = hashlib.sha256(f"{assignment}:{exercise}:{normal_id(student_id)}".encode()).digest()
    return int.from_bytes(digest) % count


def normal_id(text: str) -> str:
    """An id without what people type in different ways: case, spaces, a # and leading zeros.

    >>> normal_id(" S 001"), normal_id("#007"), normal_id("0")
    ('s001', '7', '0')
    """
    tight = "".join(unicodedata.normalize("NFKC", text).casefold().split()).removeprefix("#")
    return tight.lstrip("0") or tight[:1]
