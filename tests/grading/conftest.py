"""An assignment to three students, and a way to fill it in and grade it."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from knn_course.cli import main
from knn_course.grading.reporting import scoring
from knn_course.grading.running.run import Run
from knn_course.grading.running.sandbox import Limits
from knn_course.grading.setting import assignment

SANDBOXED = shutil.which("bwrap") is not None
EXERCISES = ["euclidean_distance", "predict_knn", "three_distances", "scaled_wines"]  # 2, 5, 2, 3
ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Ash, One",101,s001,ash_1@example.org,A
"Birch, Two",102,s002,birch_2@example.org,A
"Cedar, Thrée",103,s003,cedar_3@example.org,B
"Student, Test",199,,8f2a,A
"""


class Homework:
    def __init__(self, folder, *options):
        self.out, self.keys = folder / "hw1", folder / "hw1-keys"
        assert main(["assign", *EXERCISES, "--out", str(self.out), *map(str, options)]) == 0
        self.assignment = assignment.load(self.keys)

    def notebook(self, student="s001", **answers):
        """The student's notebook, with the key's answers but for those given."""
        file = f"hw1-{student}.ipynb" if student else "hw1.ipynb"
        blank, key = (json.loads((d / file).read_text()) for d in (self.out, self.keys))
        for cell, solved in zip(blank["cells"], key["cells"]):
            marks = cell["metadata"]["nbgrader"]
            if marks["solution"]:
                cell["source"] = answers.get(marks["grade_id"], solved["source"]) or cell["source"]
        return blank

    def text(self, student="s001", **answers):
        return json.dumps(self.notebook(student, **answers))

    def cells(self, **answers):
        cells = self.notebook(**answers)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]

    def result(self, cells, seconds=10):
        """The result of s001's code cells."""
        requests = scoring.requests(self.assignment, "s001")
        run = Run(dict(enumerate(cells, 1)), requests, Limits(seconds, 1024, SANDBOXED))
        return scoring.score(self.assignment, "s001", run.complete())

    def command(self, place, out):
        flags = [] if SANDBOXED else ["--unsafe-no-sandbox"]
        return ["grade", str(place), "--keys", str(self.keys), "--out", str(out), *flags]

    def grade(self, place):
        """The gradebook by student, and the reasons for review by student."""
        out = Path(place).with_name("results")
        assert main(self.command(place, out)) == 0
        book, review = (
            list(csv.DictReader((out / name).read_text("utf-8-sig").splitlines()))
            for name in ("gradebook.csv", "review.csv")
        )
        reasons = {row["student"]: "" for row in review}
        for row in review:
            reasons[row["student"]] += row["reason"]
        return {row["student"]: row for row in book}, reasons


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return Homework(folder, "--roster", folder / "roster.csv")


@pytest.fixture(scope="session")
def class_homework(tmp_path_factory):
    return Homework(tmp_path_factory.mktemp("class"))


@pytest.fixture
def inbox(tmp_path):
    """Makes a folder of submissions from texts by path."""

    def make(files):
        for name, content in files.items():
            (path := tmp_path / "inbox" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "inbox"

    return make
