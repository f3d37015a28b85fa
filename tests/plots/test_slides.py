import json
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from knn_course._support.bundled_files import bundled
from knn_course.cli import main
from knn_course.plots.slides import lesson_figures


def notebook(folder, *cells):
    """A lesson of (kind, source, *tags) cells."""
    made = [{"cell_type": c[0], "source": c[1], "metadata": {"tags": c[2:]}} for c in cells]
    path = folder / "01_tiny.ipynb"
    path.write_text(json.dumps({"cells": made}))
    return path


def test_a_lesson_gives_every_figure_that_it_shows_and_overwrites_none(tmp_path, capsys):
    folder, command = tmp_path / "my slides", ["figures", "--lesson", "1", "--"]
    assert main([*command, str(folder)]) == 0
    cells = json.loads((bundled("notebooks") / "01_distances.ipynb").read_text("utf-8"))["cells"]
    cells = [cell for cell in cells if "interactive" not in cell["metadata"].get("tags", [])]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    files = sorted(folder.iterdir())
    assert len(files) == sum("image/png" in output.get("data", {}) for output in outputs) >= 2
    assert all(plt.imread(file).std() > 0.05 for file in files)

    files[0].write_text("my own drawing")
    files[1].unlink()
    assert main([*command, str(folder)]) == 0
    assert files[0].read_text() == "my own drawing" and files[1].exists()
    said = capsys.readouterr().out
    assert f"{files[0].name}: kept" in said and f"Saved 1 of {len(files)} figures" in said


@pytest.mark.parametrize("format, mark", [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_names_formats_and_skipped_cells(format, mark, tmp_path, monkeypatch, capsys):
    lesson = notebook(
        tmp_path,
        ("markdown", "# Lesson 1\n\n## What's near?\n\nSome text."),
        ("code", "import matplotlib.pyplot as plt\nopen('litter', 'w').close()\nprint('noise')"),
        ("code", "plt.plot([1])\nplt.show()\nplt.plot([2])\nplt.show()"),
        ("code", "%matplotlib widget", "interactive"),
        ("code", "raise NotImplementedError", "exercise"),
        ("markdown", "## 1/d"),
        ("markdown", "No heading here."),
        ("code", "plt.plot([3])"),
    )
    monkeypatch.chdir(tmp_path)
    files = lesson_figures(lesson, format)
    names = ["01_whats_near", "02_whats_near", "03_1_d"]
    assert list(files) == [f"01_tiny_{name}.{format}" for name in names]
    assert all(mark in content[:400] for content in files.values())
    assert list(Path().iterdir()) == [Path(lesson.name)]
    assert not capsys.readouterr().out and not plt.get_fignums()


def test_a_failing_cell_is_named(tmp_path):
    lesson = notebook(tmp_path, ("markdown", "## Sums"), ("code", "1 / 0"))
    with pytest.raises(ValueError, match='01_tiny.ipynb failed under "Sums". ZeroDivisionError'):
        lesson_figures(lesson)


def test_bad_arguments_are_refused_before_any_work(tmp_path, capsys):
    assert main(["figures", str(tmp_path / "new"), "--lesson", "99"]) == 1
    assert "no lesson 99" in capsys.readouterr().err and not (tmp_path / "new").exists()
    (tmp_path / "notes").write_text("mine")
    assert main(["figures", str(tmp_path / "notes")]) == 1
    assert "Cannot save figures" in capsys.readouterr().err
