"""The lessons agree with the exercise bank, and the docs' pointers agree with the lessons."""

import ast
import json
import re
import shutil
import symtable
from collections import Counter
from pathlib import Path

import pytest

import knn_course
from knn_course._support.bundled_files import label
from knn_course.exercises import course, lessons

ROOT = Path(__file__).parents[2]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
TAUGHT = [path for path in LESSONS if path.name[0].isdigit()]
FOLD = r"<details><summary>(Answer|Worked answer)</summary>\n\n.+\n\n</details>"
every_lesson = pytest.mark.parametrize("path", TAUGHT, ids=lambda path: path.stem)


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


def texts_of(path):
    """The lesson's own cells, with code as an empty text."""
    own = [cell for cell in cells_of(path) if "exercise" not in cell["metadata"].get("tags", [])]
    return ["".join(cell["source"]) * (cell["cell_type"] == "markdown") for cell in own]


@every_lesson
def test_a_guess_is_followed_by_its_code_and_a_folded_answer(path):
    texts = texts_of(path)
    asked = [i for i, text in enumerate(texts) if "**Predict:**" in text]
    assert len(asked) >= 3
    for i in asked:
        assert texts[i + 1] == ""
        assert re.fullmatch(FOLD, next(filter(None, texts[i + 1 :])), re.DOTALL), texts[i]


@every_lesson
def test_an_open_question_has_a_folded_answer(path):
    questions = [text for text in texts_of(path) if text.startswith("**Question")]
    assert questions and all(re.search(FOLD, text, re.DOTALL) for text in questions)


@every_lesson
def test_a_lesson_asks_questions_of_understanding_and_argues_with_no_source(path):
    own = [exercise for exercise in course().values() if exercise.lesson == label(path.name)]
    assert sum(exercise.kind == "choice" for exercise in own) >= 2
    assert not re.search(r"\bthe (lecture|chapter)\b", " ".join(texts_of(path)), re.IGNORECASE)


@every_lesson
def test_a_lesson_imports_what_its_exercises_name(path):
    own = [exercise for exercise in course().values() if exercise.lesson == label(path.name)]
    told = " ".join(text for e in own if e.kind == "experiment" for text in [e.statement, *e.hints])
    named = set(re.findall(r"[`(](\w+)", told)) & set(knn_course.__all__)
    bound = {name for c in cells_of(path) if c["cell_type"] == "code" for name in names_in(c)[0]}
    assert named <= bound


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_links_only_to_what_a_student_has(path):
    links = re.findall(r"\]\(([^)\s]+)\)", " ".join(texts_of(path)))
    assert {link for link in links if not link.startswith("http")} <= {p.name for p in LESSONS}


@pytest.mark.parametrize("page", ["errata.md", "sources.md"])
def test_the_manual_links_to_headings_that_exist(page):
    def anchors(name):
        headings = re.findall(r"^#+ (.*)", "\n".join(texts_of(ROOT / "notebooks" / name)), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    links = re.findall(r"\(\.\./notebooks/([\w.]+)#([^)\s]+)\)", text)
    assert links and [link for link in links if link[1] not in anchors(link[0])] == []
