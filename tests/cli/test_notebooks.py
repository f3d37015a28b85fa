"""A student's copy of the lessons, through new editions, saved work and damaged files."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from knn_course._support import bundled_files, working_copy
from knn_course.cli import main

ROOT = Path(__file__).parents[2]
NAME = "01_first.ipynb"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Makes a course of one lesson with this text the installed one."""

    def publish(text):
        cell = new_code_cell("print(6 * 7)", outputs=[new_output("stream", text="42")])
        nbformat.write(new_notebook(cells=[new_markdown_cell(text), cell]), tmp_path / NAME)

    monkeypatch.setattr(working_copy, "lessons", lambda: {1: tmp_path / NAME})
    publish("first edition")
    return publish


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "my course"


@pytest.fixture
def update(mine, capsys):
    def update():
        assert main(["notebooks", str(mine)]) == 0
        return capsys.readouterr().out

    return update


def save(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def run_it(cells):
    cells[-1].update(execution_count=1, outputs=[new_output("stream", text="42")])
    cells.append(new_code_cell(""))


def work_in_it(cells):
    cells.append(new_code_cell("my_answer = 'é'"))


def test_a_copy_has_every_cell_and_no_output(mine, update):
    update()
    for original in bundled_files.lessons().values():
        copy = nbformat.read(mine / original.name, as_version=4)
        nbformat.validate(copy)
        assert [c.source for c in copy.cells] == [
            c.source for c in nbformat.read(original, 4).cells
        ]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)


@pytest.mark.parametrize("change", [run_it, work_in_it])
def test_without_a_new_edition_nothing_is_written(publish, mine, update, change):
    update()
    saved = save(mine / NAME, change)
    update()
    assert [path.read_bytes() for path in mine.iterdir()] == [saved]


def test_a_lesson_that_was_only_run_is_renewed(publish, mine, update):
    update()
    save(mine / NAME, run_it)
    publish("second edition")
    assert f"{NAME}: renewed" in update()
    assert ["second edition" in path.read_text() for path in mine.iterdir()] == [True]


def test_work_is_kept_through_any_number_of_editions(publish, mine, update):
    beside, third = mine / "01_first.new1.ipynb", mine / "01_first.new2.ipynb"
    update()
    first_work = save(mine / NAME, work_in_it)
    for text in ("second edition", "third edition", "third edition"):
        publish(text)
        assert f"beside it, as {beside.name}" in update()
        assert text in beside.read_text() and not third.exists()
    second_work = save(beside, work_in_it)
    publish("fourth edition")
    assert third.name in update() and "fourth edition" in third.read_text()
    assert [(mine / NAME).read_bytes(), beside.read_bytes()] == [first_work, second_work]


@pytest.mark.parametrize("length", [0, 200])
def test_a_copy_that_was_cut_short_is_repaired(publish, mine, update, length):
    update()
    whole = (mine / NAME).read_bytes()
    (mine / NAME).write_bytes(whole[:length])
    update()
    assert [path.read_bytes() for path in mine.iterdir()] == [whole]


@pytest.mark.parametrize("content", [b"my notes", b"[1]", b'{"cells": 3}', b"<<<<<<< \xff"])
def test_a_file_that_cannot_be_read_is_kept(publish, mine, update, content):
    mine.mkdir()
    (mine / NAME).write_bytes(content)
    assert "beside it" in update()
    assert (mine / NAME).read_bytes() == content


def test_a_full_disk_leaves_the_old_lesson_whole(publish, mine, update, monkeypatch):
    update()
    old = (mine / NAME).read_bytes()
    publish("second edition")

    def half(path, content):
        path.write_text("{")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    assert main(["notebooks", str(mine)]) == 1
    assert [path.read_bytes() for path in mine.iterdir()] == [old]


@pytest.mark.parametrize("has_work", [False, True])
def test_a_copy_from_the_first_release(mine, update, has_work):
    """The sample is that release's appendix, which has another name now."""
    mine.mkdir()
    old = Path(shutil.copy(Path(__file__).parent / "format_1" / "16_numerical_traps.json", mine))
    old = old.rename(old.with_suffix(".ipynb"))
    saved = save(old, work_in_it if has_work else run_it)
    update()
    assert old.read_bytes() == saved if has_work else not old.exists()
    assert json.loads((mine / "B_numerical_traps.ipynb").read_bytes())["cells"]


def test_the_originals_are_no_place_for_a_copy(capsys):
    assert main(["notebooks", str(bundled_files.bundled("notebooks"))]) == 1
    assert "holds the originals" in capsys.readouterr().err


def test_make_lab_opens_a_folder_that_git_ignores(tmp_path):
    make = ["make", "--dry-run", "--no-print-directory", "lab"]
    *_, copying, opening = subprocess.check_output(make, cwd=ROOT, text=True).splitlines()
    folder = copying.split()[-1]
    assert "knn-course notebooks" in copying and f"--notebook-dir={folder} " in opening
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    subprocess.run(["git", "check-ignore", f"{folder}/{NAME}"], cwd=tmp_path, check=True)
