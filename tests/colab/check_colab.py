"""A stand-in for Colab: a kernel with its library versions, set up by the manual's one cell."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from knn_course._support.bundled_files import lessons
from knn_course.cli import main

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
MANUAL = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
SET_UP = re.search(r"```python\n(%pip .*)\n```", MANUAL)[1].replace("git+URL", ROOT.as_uri())


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """Runs a notebook in that kernel, after the set-up cell has run there once."""
    home = tmp_path_factory.mktemp("colab")
    python = home / "venv" / "bin" / "python"
    pip = [python, "-m", "pip"]
    base = os.environ.get("COLAB_PYTHON", sys.executable)
    subprocess.run([base, "-m", "venv", home / "venv"], check=True)
    subprocess.run([*pip, "install", "--quiet", "-r", HERE / "versions.txt"], check=True)
    kernel = {"argv": [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (home / "kernels" / "colab").mkdir(parents=True)
    (home / "kernels" / "colab" / "kernel.json").write_text(json.dumps(kernel))

    def run(notebook):
        content = {"metadata": {"path": tmp_path_factory.mktemp("content")}}
        client = NotebookClient(
            notebook, kernel_name="colab", resources=content, coalesce_streams=True
        )
        return client.execute()

    def installed():
        return set(subprocess.check_output([*pip, "freeze"], text=True).splitlines())

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(home))
        patch.delenv("PYTHONPATH", raising=False)
        before = installed()
        run(new_notebook(cells=[new_code_cell(SET_UP)]))
        assert before < installed(), (
            "The set-up cell must add to Colab's libraries, and change none."
        )
        yield run


def printed(notebook):
    """The text that each cell shows, apart from the widgets and the timings."""
    cells = [c for c in notebook.cells if "interactive" not in c.metadata.get("tags", [])]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    return [re.sub(r"[\d.]+ ms per query", "", text) for text in texts]


@pytest.mark.parametrize("lesson", lessons().values(), ids=lambda path: path.stem)
def test_a_lesson_shows_what_it_does_here(colab, lesson):
    stored = printed(nbformat.read(lesson, as_version=4))
    assert printed(colab(nbformat.read(lesson, as_version=4))) == stored


@pytest.mark.parametrize(
    ("call", "control"),
    [("surface([[0, 0], [1, 2], [3, 1]], [0, 1, 1])", "k"), ("playground()", "x1")],
)
def test_a_slider_redraws_its_picture(colab, call, control):
    sources = [
        f"from knn_course import widgets\nview = widgets.{call}\nview",
        f"before = view.picture()\nview.controls[{control!r}].index = 0",
        "print(view.picture() != before)",
    ]
    shown, _, redrawn = colab(new_notebook(cells=list(map(new_code_cell, sources)))).cells
    assert "application/vnd.jupyter.widget-view+json" in shown.outputs[0].data
    assert redrawn.outputs[0].text == "True\n"


def test_a_homework_is_worked_there_and_graded_here(colab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("knn_course.cli.assign.POOL", 3)
    Path("class.csv").write_text("id\ns001\n")
    exercises = ["euclidean_distance", "predict_1nn", "three_distances"]
    assert (
        main(["assign", *exercises, "--roster", "class.csv", "--one-notebook", "--out", "hw"]) == 0
    )
    notebook = nbformat.read("hw/hw.ipynb", as_version=4)
    answers = {
        "def euclidean_distance": "def euclidean_distance(a, b):\n    return np.linalg.norm(a - b)",
        "def predict_1nn": (
            "def predict_1nn(X, y, Q):\n    return [y[np.sum((X - q) ** 2).argmin()] for q in Q]"
        ),
    }
    for cell in notebook.cells:
        cell.source = cell.source.replace('student_id = ""', 'student_id = "s001"')
        cell.source = answers.get(cell.source.partition("(")[0], cell.source)
        cell.metadata = {}  # Colab may drop it
    notebook.cells.insert(0, new_code_cell(SET_UP))
    notebook.metadata = {}
    worked = colab(notebook)
    said = "".join(printed(worked))
    assert "euclidean_distance: right" in said and "Without `axis`" in said

    Path("handed in").mkdir()
    nbformat.write(worked, "handed in/s001.ipynb")
    assert main(["grade", "handed in", "--keys", "hw-keys", "--out", "results"]) == 0
    (row,) = csv.DictReader(Path("results/gradebook.csv").read_text("utf-8-sig").splitlines())
    assert (float(row["total"]), row["needs review"]) == (2, "")
