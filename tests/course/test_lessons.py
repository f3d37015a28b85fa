"""The lessons agree with the exercise bank, and the docs' pointers agree with the lessons."""

import ast
import json
import re
import shutil
import symtable
from collections import Counter
from pathlib import Path

import pytest

from knn_course._support.bundled_files import label
from knn_course.exercises import lessons

ROOT = Path(__file__).parents[2]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


def content(cell):
    text = "".join(cell["source"])
    return ast.dump(ast.parse(text)) if cell["cell_type"] == "code" else text


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_shows_the_banks_exercises(path):
    shown = [cell for cell in cells_of(path) if "exercise" in cell["metadata"].get("tags", [])]
    expected = lessons.lesson_cells(label(path.name))
    assert list(map(content, shown)) == list(map(content, expected)), "run `make notebooks`"


def names_in(cell):
    """The names that a code cell sets, and those that it takes from other cells."""
    top = symtable.symtable("".join(cell["source"]), "cell", "exec")
    scopes, used = [top], set()
    for scope in scopes:
        scopes += scope.get_children()
        used |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return bound, used - bound


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_name_that_cells_share_is_set_in_one_cell(path):
    """With run_again.py, this lets a student go back to any cells, in any order."""
    cells = [names_in(cell) for cell in cells_of(path) if cell["cell_type"] == "code"]
    setters = Counter(name for bound, _ in cells for name in bound)
    shared = {name for _, taken in cells for name in taken}
    assert not {name for name in shared if setters[name] > 1}


@pytest.mark.parametrize(
    ("blank", "answer"),
    [('\\"manhattan\\": ...', '\\"manhattan\\": 7'), ("raise NotImpl", "return 1 #")],
)
def test_refreshing_never_erases_an_answer(tmp_path, blank, answer):
    path = Path(shutil.copy(LESSONS[0], tmp_path))
    lessons.refresh(path)
    assert list(map(content, cells_of(path))) == list(map(content, cells_of(LESSONS[0])))
    worked = path.read_text(encoding="utf-8").replace(blank, answer, 1)
    path.write_text(worked, encoding="utf-8")
    with pytest.raises(ValueError, match="holds answers"):
        lessons.refresh(path)
    assert path.read_text(encoding="utf-8") == worked


def test_the_errata_point_to_every_tagged_cell():
    tagged = {
        (str(int(path.name[:2])), str(cell["execution_count"]), path.name, tag)
        for path in LESSONS
        for cell in cells_of(path)
        for tag in cell["metadata"].get("tags", [])
        if tag.startswith(("erratum-", "pitfall-"))
    }
    page = (ROOT / "docs" / "errata.md").read_text(encoding="utf-8")
    links = re.findall(r'\[(\d+), cell (\d+)\]\(\.\./notebooks/([\w.]+)#\S+ "([\w-]+)"\)', page)
    assert set(links) == tagged
    assert tagged
