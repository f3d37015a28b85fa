"""`exercises`, `assign` and `grade`, from the command line to the files."""

import base64
import json
import re
import shutil
import signal
import subprocess
import sys
import zipfile
import zlib
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest

from knn_course.cli import main
from knn_course.exercises import course
from knn_course.grading import batch
from knn_course.grading.reporting import scoring
from knn_course.grading.running import run as running
from knn_course.grading.running.sandbox import Limits
from knn_course.grading.setting import assignment

ROOT = Path(__file__).parents[2]
LIMITS = Limits(sandboxed=shutil.which("bwrap") is not None)


def run(*arguments):
    return main(list(map(str, arguments)))


def unpacked(handout):
    packed = re.search(r'open_homework\(globals\(\), \\"(.*?)\\"', handout.read_text())[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_exercises_are_listed_and_shown(capsys):
    assert run("exercises") == 0
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()[1:]] == [*course()]
    assert run("exercises", "predict_knn") == 0
    assert "def predict_knn(X, y, Q, k):" in (shown := capsys.readouterr().out)
    assert "most_common" not in shown
    assert run("exercises", "predict_kn") == run("exercises", "--lesson", 99) == 1
    assert "Did you mean 'predict_knn'?" in capsys.readouterr().err


def test_the_handout_is_valid_and_gives_nothing_away(homework):
    files = sorted(homework.out.iterdir())
    assert [file.name for file in files] == [f"hw1-s00{i}.ipynb" for i in (1, 2, 3)]
    statements = set()
    for file in files:
        notebook = nbformat.read(file, as_version=4)
        nbformat.validate(notebook)
        marks = [cell.metadata.nbgrader for cell in notebook.cells]
        assert {mark.schema_version for mark in marks} == {3}
        assert len({mark.grade_id for mark in marks}) == len(marks)
        assert sum(mark.get("points", 0) for mark in marks) == 12
        text = file.read_text() + str(unpacked(file))
        assert not re.search("SOLUTION|HIDDEN|np.sqrt|most_common|[0-9a-f]{32}", text)
        statements.add("".join(cell.source for cell in notebook.cells[2:]))
    assert len(statements) == 3
    assert homework.keys.stat().st_mode & 0o077 == 0


def test_test_cells_behave_as_nbgrader_needs(class_homework, capsys):
    """It passes a cell unless the cell raises or writes to stderr."""
    key = nbformat.read(class_homework.keys / "nbgrader" / "hw1.ipynb", as_version=4)
    blank = nbformat.read(class_homework.out / "hw1.ipynb", as_version=4)
    tests = [cell.source for cell in key.cells if cell.metadata.nbgrader.grade]
    for notebook in (key, blank):
        names = {}
        for cell in notebook.cells:
            if cell.cell_type == "code" and not cell.metadata.nbgrader.grade:
                exec(cell.source, names)
        for test in tests:
            if notebook is key:
                exec(test, names)
            else:
                with pytest.raises(AssertionError):
                    exec(test, names)
    assert capsys.readouterr().err == ""


def test_assign_overwrites_nothing_and_keeps_the_keys_apart(homework, tmp_path, capsys):
    before = everything_in(homework.out.parent)
    assign = ["assign", "choose_k", "--out"]
    assert run(*assign, homework.out, "--keys", tmp_path / "keys") == 1
    assert run(*assign, tmp_path / "hw", "--keys", homework.keys) == 1
    assert capsys.readouterr().err.count("not an empty folder") == 2
    assert run(*assign, tmp_path / "hw", "--keys", tmp_path / "hw" / "keys") == 1
    assert everything_in(homework.out.parent) == before and not any(tmp_path.iterdir())


def test_odd_ids_and_names_stay_text_in_the_handout(tmp_path):
    (roster := tmp_path / "roster.csv").write_text('id,name\n../a,<b>x</b>\n"a\nimport os",\na,\n')
    assert run("assign", "choose_k", "--out", tmp_path / "hw", "--roster", roster) == 0
    texts = [file.read_text() for file in (tmp_path / "hw").iterdir()]
    assert len(texts) == 3 and not re.search(r'<b>|"import os', "".join(texts))


def test_one_notebook_for_all_still_knows_who_is_missing(homework, inbox, tmp_path):
    roster = homework.out.parent / "roster.csv"
    shared = type(homework)(tmp_path, "--roster", roster, "--same-for-all")
    book, reasons = shared.grade(inbox({"birchtwo_102_5_hw1.ipynb": shared.text("")}))
    assert [row["total"] for row in book.values()] == ["0", "12", "0"]
    assert reasons == dict.fromkeys(["s001", "s003"], "Nothing was handed in.")


def test_renamed_stripped_doubled_and_unknown_files(homework, inbox):
    colab = homework.notebook("s001") | {"metadata": {"colab": {}}}
    colab["cells"] = [cell | {"metadata": {"id": "x"}} for cell in colab["cells"][1:]]
    files = {
        "Untitled7.txt": json.dumps(colab),
        "hw1-s002.ipynb": homework.text("s002", predict_knn=None),
        "hw1-s002 (1).ipynb": homework.text("s002"),
        "hw1-s003.ipynb": homework.text("s003")[:-50],
        "who.ipynb": homework.text().replace("knn-course", ""),
    }
    book, reasons = homework.grade(inbox(files))
    totals = {student: row["total"] for student, row in book.items()}
    assert totals == {"s001": "12", "s002": "12", "s003": "0", "who": "7"}
    assert [row["needs review"] for row in book.values()] == ["", "", "yes", "yes"]
    assert "damaged" in reasons["s003"] and "numbers are unknown" in reasons["who"]


def test_strangers_text_stays_text_and_in_its_folder(class_homework, tmp_path):
    attack = "<script>alert(1)</script><img src=x onerror=alert(1)>"
    answers = {
        "euclidean_distance": f"def euclidean_distance(a, b): print({attack!r}); return {attack!r}",
        "three_distances": f"raise ValueError({attack!r} + chr(0xD800))",
    }
    (folder := tmp_path / "a" / "b").mkdir(parents=True)
    names = ["=1+1", "@x;-2", "../../up", f"{tmp_path}/absolute", "<img src=x>"]
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        for name in names:
            archive.writestr(f"{name}.ipynb", class_homework.text("", **answers))
    book, _ = class_homework.grade(folder / "all.zip")
    assert len(book) == 5 and {"'=1+1", "'@x;'-2"} <= book.keys()
    assert not any(cell.startswith(tuple("=+-@")) for r in book.values() for cell in r.values())
    outside = [p for p in everything_in(tmp_path) if folder / "results" not in p.parents]
    assert outside == [folder / "all.zip"]

    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    for row in book.values():
        parser.feed(page := (folder / "results" / row["feedback"]).read_text("utf-8"))
        assert page.count("&lt;script&gt;") == 3
    assert "pre" in tags and not tags & {"script", "img"}


def test_grade_overwrites_nothing(homework, inbox, tmp_path, capsys):
    place, out = inbox({"a.ipynb": homework.text()}), tmp_path / "results"
    homework.grade(place)
    before = everything_in(tmp_path)
    for target, told in [(out / "feedback", "not an empty"), (place, "outside")]:
        assert main(homework.command(place, target)) == 1
        assert told in capsys.readouterr().err
    assert everything_in(tmp_path) == before

    for report in (out / "feedback" / "s001.html", out / "gradebook.csv"):
        report.write_text("my own comments")
        assert main(homework.command(place, out)) == 1
        assert "changed by hand" in capsys.readouterr().err
        assert report.read_text() == "my own comments"
        report.rename(report.with_stem("mine"))
        assert main(homework.command(place, out)) == 0
        assert report.with_stem("mine").read_text() == "my own comments"


def test_an_interrupted_run_resumes(homework, inbox, tmp_path, monkeypatch):
    wake = tmp_path / "wake"
    sleeper = f"import os, time\nwhile not os.path.exists({str(wake)!r}): time.sleep(1)\n"
    sleeper += homework.key("predict_knn")
    files = {"a.ipynb": homework.text(), "b.ipynb": homework.text("s002", predict_knn=sleeper)}
    command = [*homework.command(inbox(files), tmp_path / "results"), "--time-limit", "600"]
    command.append("--unsafe-no-sandbox")  # so that this test's own notebook can be woken
    with subprocess.Popen(
        [sys.executable, "-m", "knn_course", *command],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        assert "Graded 1 of 2\n" in grader.stderr  # reads up to that line
        grader.send_signal(signal.SIGINT)
        assert "Run the same command again" in grader.stderr.read()
    assert grader.returncode == 130
    assert len(list((tmp_path / "results").rglob("*.*"))) == 3  # its mark, the files, one result

    scored, score = [], scoring.score
    monkeypatch.setattr(
        scoring, "score", lambda *args: scored.append(args[1].owner) or score(*args)
    )
    wake.touch()
    assert main(command) == 0 and scored == ["s002"]
    assert (tmp_path / "results" / "gradebook.csv").read_text("utf-8").count(",12,12,") == 2


def test_a_failure_of_the_grader_itself_stops_no_other(homework, inbox, monkeypatch):
    complete = running.Run.complete
    monkeypatch.setattr(
        running.Run, "complete", lambda run: 1 / 0 if "s002" in str(run.cells) else complete(run)
    )
    book, reasons = homework.grade(
        inbox({f"{s}.ipynb": homework.text(s) for s in ("s001", "s002")})
    )
    assert book["s001"]["total"] == "12" and "The grader failed" in reasons["s002"]


def test_the_manuals_own_file_is_assigned_and_graded(tmp_path, inbox, capsys):
    manual = (ROOT / "docs" / "exercises.md").read_text("utf-8")
    (own := tmp_path / "mine.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])
    assert run("assign", "choose_k", "--file", own, "--out", tmp_path / "hw") == 0
    assert "np.abs" not in (handout := (tmp_path / "hw" / "hw.ipynb").read_text())
    own.write_text(own.read_text().replace("abs(np.sum(a - b))", "np.sum(abs(a - b))"))
    assert run("exercises", "--file", own) == 1
    assert "city_blocks is unsound" in capsys.readouterr().err
    own.unlink()

    keys = tmp_path / "hw-keys"
    place = inbox({"a.ipynb": (keys / "KEY-hw.ipynb").read_text(), "b.ipynb": handout})
    book, _ = batch.grade(place, keys, tmp_path / "results", LIMITS, print)
    assert [grade.total for grade in book.grades] == [7, 0]


def test_stored_answers_outrank_a_changed_draw(homework, monkeypatch):
    cells = homework.cells()
    monkeypatch.setattr(homework.assignment, "_questions", {})
    monkeypatch.setattr(homework.assignment, "secret", "as if a later NumPy drew other tables")
    assert homework.result(cells).total == 12


@pytest.mark.parametrize(
    ("text", "told"),
    [('{"format": 3}', "Upgrade knn-course"), ('{"format": 1}', "damaged"), ("{", "damaged")],
)
def test_keys_that_cannot_be_read(tmp_path, text, told):
    (tmp_path / "assignment.json").write_text(text)
    with pytest.raises(ValueError, match=told):
        assignment.load(tmp_path)


def test_the_key_of_every_exercise_earns_its_points_in_the_grader(tmp_path, inbox):
    assert run("assign", *course(), "--out", tmp_path / "all") == 0
    place = inbox({"key.ipynb": (tmp_path / "all-keys" / "KEY-all.ipynb").read_text()})
    book, _ = batch.grade(place, tmp_path / "all-keys", tmp_path / "results", LIMITS, print)
    (grade,) = book.grades
    assert {n: s.comment for n, s in grade.found.scores.items() if s.comment != "Right."} == {}
    assert grade.total == sum(exercise.points for exercise in course().values())
    assert grade.concerns == grade.found.troubles == []
