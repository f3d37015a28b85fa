"""The class list, as Canvas, Moodle, Blackboard or a spreadsheet exports it."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ..._support.text_files import read_text
from ...datasets.reading.delimited import lines_of, split
from ...datasets.reading.raw_table import Row

MAX_BYTES, MAX_STUDENTS = 20_000_000, 5_000
# Headings, as `squash` leaves them. The first of IDS that every student has becomes their id.
IDS = (
    *("studentid", "studentnumber", "idnumber", "sisuserid", "username", "sisloginid", "login"),
    *("netid", "userid", "id", "emailaddress", "email", "identifier"),
)
NAMES = ("fullname", "studentname", "name", "student")
FIRST, LAST = ("firstname", "givenname"), ("lastname", "surname", "familyname")
NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # rows that Canvas adds


@dataclass(frozen=True)
class Student:
    """An id and a name, and whatever else an LMS might call the student in a file's name."""

    id: str
    name: str = ""
    aliases: list[str] = field(default_factory=list)


def squash(text: str) -> str:
    """Letters and digits alone, in lower case and without accents.

    >>> squash("SIS User ID"), squash("Nº 7, Café")
    ('sisuserid', 'no7cafe')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_roster(
    path: Path, id_column: str | None = None, encoding: str | None = None
) -> tuple[list[Student], str]:
    """The students, and the heading of the column that gave their ids."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_BYTES:,} bytes for a roster.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"{path.name} is a workbook. Save the roster as CSV.")
    wanted = (squash(id_column),) if id_column else (*IDS, *NAMES)
    header, rows = _table(read_text(path, encoding, remedy="use --encoding"), wanted)
    records = {line: _record(line, header, cells) for line, cells in rows if cells != header}
    records = {line: record for line, record in records.items() if _is_student(record, wanted)}
    if not 0 < len(records) <= MAX_STUDENTS:
        raise ValueError(f"{path.name} lists {len(records)} students, not 1 to {MAX_STUDENTS:,}.")
    headings = {squash(heading): heading for heading in header}
    used = [key for key in wanted if any(record.get(key) for record in records.values())]
    used = [key for key in used if key not in NAMES] or used
    key = next((key for key in used if all(r[key] for r in records.values())), used[0])
    students: dict[str, Student] = {}
    for line, record in records.items():
        student = _student(line, record, key, headings[key])
        if students.setdefault(student.id.casefold(), student) != student:
            raise ValueError(f"Line {line} of the roster repeats the id {student.id!r}.")
    return list(students.values()), headings[key]


def _table(text: str, wanted: tuple[str, ...]) -> tuple[list[str], list[Row]]:
    """The header and the rows below it. The header is the top row with the most known headings."""
    known = {*wanted, *IDS, *NAMES, *FIRST, *LAST}
    found = [
        (len(known & keys), -line, len(cells), separator)
        for line, row in enumerate(islice(lines_of(text), 20))
        for separator in ",;\t|"
        if (keys := set(map(squash, cells := row.split(separator)))) & {*wanted}
    ]
    if found:
        _, line, _, separator = max(found, key=lambda option: option[:3])
        (_, header), *rows = split(lines_of(text), separator, skip=-line)
        return header, rows
    words = [(i, line.strip()) for i, line in enumerate(lines_of(text), 1) if line.strip()]
    if len(wanted) > 1 and all(re.fullmatch(r"[\w.-]*[\d@][\w.@-]*", word) for _, word in words):
        return ["id"], [(line, [word]) for line, word in words]  # a bare list of ids
    raise ValueError(
        f"The roster has no column of ids; it starts with {text.strip()[:80]!r}. "
        'Head one column "id", or name it with --id-column.'
    )


def _record(line: int, header: list[str], cells: list[str]) -> dict[str, str]:
    if "".join(cells[len(header) :]).strip():
        raise ValueError(
            f"Line {line} of the roster has {len(cells)} cells under {len(header)} headings. "
            "Put quotation marks around a name with a comma in it."
        )
    cells = [" ".join(cell.split()) for cell in cells] + [""] * len(header)
    cells = [re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in cells]  # an id that was a float
    return {squash(heading): cell for heading, cell in reversed([*zip(header, cells)])}


def _name(record: dict[str, str]) -> str:
    first, last, whole = (
        next(filter(None, map(record.get, keys)), "") for keys in (FIRST, LAST, NAMES)
    )
    return f"{last}, {first}" if first and last else whole or last or first


def _is_student(record: dict[str, str], wanted: tuple[str, ...]) -> bool:
    name = _name(record)
    if "sisloginid" in record and record.get("id") == "":  # Canvas's own rows, in any language
        return False
    called = name + "".join(record.get(key, "") for key in wanted)
    return squash(name) not in NOT_STUDENTS and bool(squash(called))


def _student(line: int, record: dict[str, str], key: str, heading: str) -> Student:
    if not record[key]:
        raise ValueError(
            f"Line {line} of the roster has no {heading!r}. Fill it in, or use --id-column."
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", record[key], re.IGNORECASE):
        raise ValueError(
            f"Line {line} of the roster has the id {record[key]}, which a spreadsheet has rounded. "
            "Export it again, with that column as text."
        )
    aliases = {record.get(other, "") for other in IDS}
    aliases |= {alias.partition("@")[0] for alias in aliases}
    return Student(record[key], _name(record), sorted(aliases - {"", record[key]}))
