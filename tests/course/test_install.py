"""The package as students get it: installed outside the checkout."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the sdist
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def installed(request, tmp_path_factory):
    """The folder that the package is installed in, by the given route. Its source is gone."""
    folder = tmp_path_factory.mktemp("installed")
    source, site = folder / "source", folder / "site"
    for name in ("knn_course", "datasets", "notebooks"):
        shutil.copytree(ROOT / name, source / name)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    (source / "notebooks" / ".ipynb_checkpoints").mkdir(exist_ok=True)
    (source / "notebooks" / ".ipynb_checkpoints" / "01_private.ipynb").write_text("{}")
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, request.param(source))
    shutil.rmtree(source)
    return site


def using(site, folder):
    return {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(site)}}


@pytest.mark.parametrize("installed", [from_wheel, from_git], indirect=True)
def test_the_lessons_run_from_an_installed_package(installed, tmp_path):
    assert not list(installed.rglob("01_private.ipynb"))
    outside, course = using(installed, tmp_path), tmp_path / "course"
    where = "from knn_course._support.bundled_files import bundled; print(bundled('datasets'))"
    assert run(sys.executable, "-c", where, **outside).startswith(str(installed.resolve()))
    run(installed / "bin" / "knn-course", "notebooks", course, **outside)
    lessons = sorted(course.iterdir())
    assert [p.name for p in lessons] == sorted(p.name for p in ROOT.glob("notebooks/*.ipynb"))
    run(sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", lessons[0], **outside)


# Answers as a student would write them, from the statements alone: {a}, {b} and {features} stand
# for what that student's notebook says. The exercises are worth 2, 5, 2 and 3 points.
RIGHT = {
    "euclidean_distance": "import math\ndef euclidean_distance(a, b): return math.dist(a, b)",
    "nearest_other": """def nearest_other(X):
    others = lambda i: [j for j in reversed(range(len(X))) if j != i]
    return [min(others(i), key=lambda j: sum((X[i] - X[j]) ** 2)) for i in range(len(X))]""",
    "three_distances": """gaps = abs(np.subtract({a}, {b}))
three_distances = dict(manhattan=sum(gaps), euclidean=round(sum(gaps**2) ** 0.5, 2))
three_distances["chebyshev"] = max(gaps)""",
    "scaled_wines": """from knn_course import datasets, nearest, scaling
wine = datasets.load("wine").select({features})
count = lambda X: sum(wine.y[nearest(X)[1].ravel()] == wine.y)
scaled_wines = dict(raw=count(wine.X), scaled=count(scaling.StdScaler().fit_transform(wine.X)))""",
}
CLASS = {  # what each student does otherwise, and the points that this must earn
    "s001": ({}, 12),
    "s002": ({"euclidean_distance": "euclidean_distance = lambda a, b: sum((a - b) ** 2)"}, 10),
    "s003": ({"three_distances": RIGHT["three_distances"].replace("max(", "min(")}, 11.33),
    "s004": ({"nearest_other": "def nearest_other(X):\n    while True: pass"}, 7),
    "s005": ({"scaled_wines": "scaled_wines = {{", "nearest_other": "import os; os.abort()"}, 4),
    "s006": (
        {
            "euclidean_distance": "from knn_course.distances import euclidean as e\n"
            "euclidean_distance = e"
        },
        10,
    ),
    "s007": ("hands in half a file", 0),
    "s008": ("hands in nothing", 0),
}


def filled_in(path, answers):
    notebook = json.loads(path.read_text())
    text = "".join("".join(cell["source"]) for cell in notebook["cells"])
    given = re.search(r"\$a\$ = (?P<a>.*?) and \$b\$ = (?P<b>.*?\))", text).groupdict()
    given["features"] = re.search(r"select\((.*?)\)", text)[1]
    for cell in notebook["cells"]:
        if answer := answers.get(cell["metadata"]["nbgrader"]["grade_id"]):
            cell["source"] = answer.format(**given)
    return json.dumps(notebook)


@pytest.mark.parametrize("installed", [from_wheel], indirect=True)
def test_a_class_is_assigned_and_graded_from_an_installed_wheel(installed, tmp_path):
    command, outside = installed / "bin" / "knn-course", using(installed, tmp_path)
    (tmp_path / "roster.csv").write_text("\n".join(["Username", *CLASS]))
    run(command, "assign", *RIGHT, "--roster", "roster.csv", "--out", "hw1", **outside)

    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for student, (changes, _) in CLASS.items():
            answers = RIGHT | changes if isinstance(changes, dict) else RIGHT
            text = filled_in(tmp_path / "hw1" / f"hw1-{student}.ipynb", answers)
            if changes != "hands in nothing":
                text = text[: len(text) // 2] if changes == "hands in half a file" else text
                archive.writestr(f"HW_{student}_attempt_2027-01-31-23-59-00_mine.ipynb", text)
    flags = ["--time-limit", 2] + ["--unsafe-no-sandbox"] * (shutil.which("bwrap") is None)
    run(command, "grade", "all.zip", "--keys", "hw1-keys", "--out", "results", *flags, **outside)

    results = tmp_path / "results"
    book = list(csv.DictReader((results / "gradebook.csv").read_text("utf-8-sig").splitlines()))
    assert {row["student"]: float(row["total"]) for row in book} == {
        student: points for student, (_, points) in CLASS.items()
    }
    assert [row["student"] for row in book if row["needs review"]] == [
        "s004",
        "s005",
        "s007",
        "s008",
    ]
    assert "off limits" in (results / "feedback" / "s006.html").read_text()
    assert "The square root is missing" in (results / "feedback" / "s002.html").read_text()
    feedback = (results / "feedback" / "s003.html").read_text()
    assert re.search(r"chebyshev: \d+ is not right", feedback)  # its cause is not always plain
