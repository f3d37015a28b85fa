"""Who handed in a file, going by the name that a learning management system (LMS) gave it.

Canvas       lastfirst_LATE_1234_56789_hw1.ipynb            1234 is the roster's ID
Moodle       First Last_1234_assignsubmission_file/hw1.ipynb
Blackboard   Homework 1_username_attempt_2027-01-31-23-59-00_hw1.ipynb
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..setting.roster import Student, squash

CANVAS = re.compile(r"(?P<name>[^_]*)_(?:(?P<late>LATE|late)_)?(?P<id>\d+)_(?:\d+_.|text|link)")
MOODLE = re.compile(r"(?P<label>(?P<name>.+?)_(?P<id>\d+))_assignsubmission_")
BLACKBOARD = re.compile(r"(?P<label>.+?)_attempt_\d{4}(?:-\d\d){5}")
SUFFIXES = re.compile(r"(\.(ipynb|json|txt|py|zip|pdf|html))+$")
COPY_MARKS = re.compile(r"^Copy of |(?: ?\(\d+\)| ?- ?Copy\d*| copy(?: \d+)?)+$")


@dataclass(frozen=True)
class Sender:
    """A label that is the same for all of one person's files, and clues to who that is."""

    label: str
    clues: tuple[str, ...]  # the surest first
    by_lms: bool = False
    late: bool = False
    pieces: frozenset[str] = frozenset()  # parts of a name, to try if no clue fits


def sender_of(path: str) -> Sender:
    """What a file's path says of its sender. The outermost name counts: students choose the rest.

    >>> sender_of("Homework 1_s001_attempt_2027-01-31-23-59-00_final.ipynb").clues
    ('s001',)
    """
    *folders, file = PurePosixPath(path).parts
    for part in [*folders, file]:
        if match := MOODLE.match(part):
            return Sender(match["label"], (match["name"], f"Participant {match['id']}"), True)
        if match := BLACKBOARD.match(part):
            return Sender(match["label"], _endings(match["label"], "_")[1:], True)
        if "." in part and (match := CANVAS.match(part)):
            label = f"{match['name']}_{match['id']}"
            return Sender(label, (match["name"], match["id"]), True, bool(match["late"]))
    names = [*folders, COPY_MARKS.sub("", SUFFIXES.sub("", file))]
    dashed = re.sub(r"[\s_/-]+", "-", "/".join(names))[-150:]
    pieces = {piece for piece in [*dashed.split("-"), *_endings(dashed, "-")] if len(piece) >= 3}
    return Sender("/".join(names), tuple(names), pieces=frozenset(pieces))


def _endings(text: str, separator: str) -> tuple[str, ...]:
    """Each ending that starts at a word, since both a title and an id may hold the separator."""
    words = text.split(separator)
    return tuple(separator.join(words[i:]) for i in range(len(words)))


class Directory:
    """The roster's students, by each thing that they might be called."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.ids = {student.id for student in students}
        self._called: dict[str, set[str]] = defaultdict(set)
        for student in students:
            last, comma, first = student.name.partition(",")
            if not comma:
                first, _, last = student.name.rpartition(" ")
            for name in (student.id, *student.aliases, first + last, last + first):
                self._called[squash(name)].add(student.id)

    def candidates(self, sender: Sender) -> set[str]:
        """The ids that fit the first clue that fits any, narrowed by the later clues."""
        found: set[str] = set()
        for fitting in map(self._fitting, sender.clues):
            found = (found & fitting or found) if found else fitting
        return found or {one for piece in sender.pieces for one in self._fitting(piece)}

    def _fitting(self, clue: str) -> set[str]:
        return {clue} & self.ids or self._called.get(squash(clue) or "?", set())
