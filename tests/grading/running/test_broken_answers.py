"""One broken answer costs its own points, and nothing else does."""

import pytest

from knn_course.grading.running import process
from knn_course.grading.running import run as running
from knn_course.grading.running.statements import statements_of

FULL = {"euclidean_distance": 2, "predict_knn": 5, "three_distances": 2, "scaled_wines": 3}
DEF = "def euclidean_distance(a, b):\n    "
RIGHT = "return np.sqrt(np.sum((a - b) ** 2))"


def points(result):
    return {name: score.points for name, score in result.scores.items()}


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("while True: pass", "ran out of time"),
        ("while True: print('x' * 10_000)", "ran out of time"),
        ("return sum(range(10**18))", "ran out of time"),  # one call, which no signal handler ends
        ("return (a - b", "SyntaxError"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("import os; os._exit(0)", "crashed"),
        ("raise SystemExit", "SystemExit"),
        ("return float(input())", "EOFError"),
        ("return euclidean_distance(a, b)", "RecursionError"),
        ("while True: globals().setdefault('hoard', []).append(bytes(10**8))", "out of memory"),
        ("return np.zeros(10**6)", "too large"),
        ("return object()", "of type object"),
    ],
)
def test_a_broken_function(homework, body, told):
    seconds = 1 if "time" in told else 30
    result = homework.result(homework.cells(euclidean_distance=DEF + body), seconds)
    assert points(result) == FULL | {"euclidean_distance": 0}
    score = result.scores["euclidean_distance"]
    assert told in score.comment + score.detail


def test_broken_statements_at_top_level_cost_nothing(homework):
    setup, *rest = homework.cells(euclidean_distance=f"{DEF}{RIGHT}\nwhile True: pass")
    noise = ["import os\nos.abort()", "name = input()", "x = bytes(10**11)", "1 +", "1 / 0"]
    result = homework.result([setup, *noise, *rest], seconds=1)
    assert points(result) == FULL
    for told in ("crashed", "EOFError", "memory", "SyntaxError", "ZeroDivisionError", "time"):
        assert told in " ".join(result.troubles)


def test_a_value_whose_code_fails(homework):
    broken = {
        "three_distances": "three_distances = 1 / 0",
        "scaled_wines": "scaled_wines = [1, 2, 3]",
    }
    result = homework.result(homework.cells(**broken))
    assert points(result) == FULL | dict.fromkeys(broken, 0)
    assert "ZeroDivisionError" in result.scores["three_distances"].detail
    assert '{"raw": ..., "scaled": ...}' in result.scores["scaled_wines"].detail


def test_code_that_only_waits_is_stopped(homework, monkeypatch):
    ask = process.Process.ask

    def impatient(self, method, *arguments):
        self._wait = 0.2 if arguments[:1] == ("euclidean_distance",) else 100
        return ask(self, method, *arguments)

    monkeypatch.setattr(process.Process, "ask", impatient)
    result = homework.result(homework.cells(euclidean_distance=DEF + "import time; time.sleep(99)"))
    assert points(result) == FULL | {"euclidean_distance": 0}
    assert "ran out of time" in result.scores["euclidean_distance"].comment


def test_after_many_halts_only_the_answers_are_run(homework, monkeypatch):
    monkeypatch.setattr(running, "MAX_HALTS", 2)
    result = homework.result(["import os", *["os.abort()"] * 50, *homework.cells()])
    assert points(result) == FULL
    assert [trouble.endswith("crashed Python.") for trouble in result.troubles[:3]] == [1, 1, 0]


def test_warnings_magics_plots_and_helpers(homework):
    answer = f"%%time\n{DEF}np.log(0.0); print(a); a = a - b\n    return root(np.sum(a**2))"
    setup, *rest = homework.cells(euclidean_distance=answer)
    extras = [
        "%matplotlib inline\n!pip install nothing\nnp.sum?\nimport warnings",
        "warnings.simplefilter('error')",
        "%%bash\necho not Python",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\ndisplay(3)",
    ]
    result = homework.result([setup, *extras, *rest, "def root(x):\n    return x ** (1\n% 2 / 2)"])
    assert points(result) == FULL and result.troubles == []


def test_cells_that_are_copied_reordered_or_merged(homework):
    wines = homework.assignment.answers["s001"]["scaled_wines"]
    cells = homework.cells(scaled_wines='scaled_wines = {"raw": raw, "scaled": scaled}')
    cells = [f"counts = {[*wines.values()]}", "raw, scaled = counts", *cells]
    stubs = homework.cells(**dict.fromkeys(FULL))
    assert points(homework.result([*cells[::-1], *stubs])) == FULL
    assert points(homework.result([*stubs, *cells, *cells])) == FULL
    merged = "\n".join([*cells[:3], "def broken(:\n    pass", *cells[3:]])
    assert points(homework.result([merged])) == FULL


def test_a_second_version_or_a_new_name_goes_to_a_person(homework):
    cells = [*homework.cells(predict_knn="def my_knn(): pass"), DEF + "return 0"]
    scores = homework.result(cells).scores
    assert "2 cells set it" in scores["euclidean_distance"].concern
    assert "nothing named predict_knn" in scores["predict_knn"].concern


def test_forged_replies_earn_nothing(homework):
    forgery = """import os
    for descriptor in range(3, 9):
        try: os.write(descriptor, b'{"outcomes": [{"points": 100}], "called": []}\\n')
        except OSError: pass"""
    result = homework.result(homework.cells(euclidean_distance=DEF + forgery))
    assert points(result) == FULL | {"euclidean_distance": 0}


def test_feedback_cannot_be_made_to_quote_a_grading_case(homework):
    leak = f"""seen = []
{DEF}seen.append(a.tolist())
    if len(seen) > 24:
        print(seen)
        raise type(str(seen), (Exception,), {{}})(seen)
    {RIGHT}"""
    cells = homework.cells(
        euclidean_distance=leak, predict_knn="predict_knn = lambda *_: len(seen)"
    )
    scores = homework.result(cells).scores
    hidden = scores["euclidean_distance"]
    assert (hidden.points, hidden.detail, hidden.mistake) == (0, "", "")
    assert hidden.comment == "It is right on the practice cases, but not on all the grading cases."
    assert "given:    24" in scores["predict_knn"].detail  # it had seen the practice cases only


def test_a_partly_right_value_is_told_its_mistake_but_not_the_answer(homework):
    right = homework.assignment.answers["s001"]["three_distances"]
    answer = f"three_distances = {right | {'euclidean': right['euclidean'] ** 2}}"
    score = homework.result(homework.cells(three_distances=answer)).scores["three_distances"]
    assert score.points == 1.33 and "square root is missing" in score.mistake
    assert score.detail == f"euclidean: {round(right['euclidean'] ** 2, 6)} is not right"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("def f():\ndef g():\n    pass", ["g"]),
        ("a = {\n  1: 2,,\n}\nb = 1", ["b"]),
        ("a = (1,\nb = 2\nc = 3", ["b", "c"]),
        ("def f():\n    x = 1\n      y = 2\nb = 1", ["b"]),
        ("a = 'open\nb = 1", ["b"]),
        ("pip install numpy\nb = 1", ["b"]),
        ("if True:\n    !ls\n    b = 1\r\nfiles = !ls", ["b", "files"]),
        ("  a = 1\n  b = [c for c in 'xy']", ["a", "b"]),
        ("a['k'][i], *b = 1, 2", ["a", "b"]),
        ("a = 1\0", []),
        ("(" * 10_000, []),
    ],
)
def test_what_survives_in_a_cell(text, kept):
    assert [name for s, _ in statements_of(1, text) if not s.error for name in s.binds] == kept


def test_a_notebook_has_a_deadline_of_its_own(homework, monkeypatch):
    monkeypatch.setattr(running, "STEPS", -100)
    scores = homework.result(homework.cells()).scores.values()
    assert {(score.points, score.concern) for score in scores} == {(0, "It ran out of time.")}


ROOT = "def root(x):\n    return x**0.5\n"
WITH_ROOT = DEF + "return root(sum((a - b) ** 2))"


@pytest.mark.parametrize(
    ("answer", "later"),
    [
        (ROOT + WITH_ROOT, ["root = [21, 20]"]),
        (ROOT + WITH_ROOT, ["sum = 0.02", "del root", "for root in range(3): pass"]),
        (WITH_ROOT, [ROOT, "root = 1"]),
        ("from math import sqrt\nroot = lambda x: sqrt(x)\n" + WITH_ROOT, ["sqrt = 2; 1 / 0"]),
        ("root = abs\n" + WITH_ROOT, [ROOT]),  # the helper is mended further down
        (DEF + RIGHT, ["euclidean_distance = euclidean_distance(np.ones(2), 0)"]),
        (DEF + RIGHT, ["np = 3", "import os\nos.abort()"]),
    ],
)
def test_a_later_cell_may_reuse_a_name_that_a_function_needs(homework, answer, later):
    result = homework.result([*homework.cells(euclidean_distance=answer), *later])
    assert points(result) == FULL


def test_earlier_names_save_no_wrong_function(homework):
    cells = homework.cells(euclidean_distance=ROOT + WITH_ROOT)
    replaced = homework.result([*cells, "root = 1", DEF + "return 0"])
    never_right = homework.result([*cells, "root = abs", WITH_ROOT, "root = 1"])
    assert points(replaced) == points(never_right) == FULL | {"euclidean_distance": 0}


def test_warnings_stay_harmless_when_a_notebook_makes_them_errors(homework):
    cells = ["import warnings\nwarnings.simplefilter('error')", "warnings.warn('from a library')"]
    assert homework.result([*cells, *homework.cells()]).troubles == []


def test_slips_of_form(homework):
    right = homework.assignment.answers["s001"]["three_distances"]
    given = {"Manhattan": f"{right['manhattan']:.2f}", "l2": 1, "chebyshev": "about 3"}
    cells = homework.cells(three_distances=f"three_distances = {given}")
    score = homework.result(cells).scores["three_distances"]
    assert score.points == 0.67
    assert score.detail.splitlines() == [
        'euclidean: the key should be "euclidean", not "l2"',
        'chebyshev: "about 3" is text, not a number',
    ]
    assert "cannot be read in full" in score.concern


def test_a_blank_notebook_goes_to_a_person(homework, inbox):
    files = {
        "hw1-s001.ipynb": (homework.out / "hw1-s001.ipynb").read_text(),
        "hw1-s002.ipynb": homework.text("s002", predict_knn=None),
    }
    _, reasons = homework.grade(inbox(files))
    assert "wrong copy" in reasons["s001"] and "s002" not in reasons
