"""What the notebook tells a student is what the grader does. Both are run on the same code."""

import json
from pathlib import Path

import pytest

from knn_course.grading.setting import assignment

IMPORTS = "from knn_course import *\n"
KNN = "def predict_knn(X, y, Q, k):\n    "
EUCLID = "def euclidean_distance(a, b):\n    "
NEAREST = "def predict_1nn(X, y, Q):\n    "
SCALE = "def scale_by_range(train, test):\n    low, gap = train.min(0), np.ptp(train, axis=0)\n    "
EXERCISES = ["euclidean_distance", "predict_knn", "predict_1nn", "scale_by_range", "honest_error"]


@pytest.fixture(scope="module")
def mixed(homework, tmp_path_factory):
    roster = homework.out.parent / "roster.csv"
    return type(homework)(tmp_path_factory.mktemp("mixed"), "--roster", roster, exercises=EXERCISES)


@pytest.fixture
def both(mixed, capsys):
    """The closing cell's line on an answer, and the grader's score for it."""
    homework = mixed

    def run(name, code):
        cells = homework.cells(**dict.fromkeys(EXERCISES) | {name: IMPORTS + code})
        names = {}
        for cell in cells:
            capsys.readouterr()
            exec(cell, names)
        (line,) = [line for line in capsys.readouterr().out.splitlines() if f" {name}: " in line]
        return line, homework.result(cells).scores[name]

    run.homework = homework
    return run


@pytest.mark.parametrize(
    ("name", "code", "called"),
    [
        ("euclidean_distance", "euclidean_distance = distances.euclidean", "`distances`"),
        ("euclidean_distance", EUCLID + "return distances.Minkowski(2)(a, b) + 0", "`distances`"),
        ("euclidean_distance", EUCLID + "return nearest([a], [b])[0].item()", "`nearest`"),
        (
            "predict_knn",
            "import knn_course.knn as m\nC = getattr(m, 'KNN' + 'Classifier')\n"
            "predict_knn = lambda X, y, Q, k: [C(k).fit(X, y).predict([q])[0] for q in Q]",
            "`KNNClassifier`",
        ),
        (
            "predict_1nn",
            NEAREST + "from sklearn.neighbors import KNeighborsClassifier as K\n"
            "    return K(1).fit(X, y).predict(Q)",
            "`sklearn.neighbors`",
        ),
        (
            "predict_1nn",
            f"from scipy.spatial import cKDTree as T\n{NEAREST}return y[T(X).query(Q)[1]]",
            "`scipy.spatial.cKDTree`",
        ),
        (
            "predict_1nn",
            f"import sklearn.neighbors as n\n{NEAREST}return y[n.BallTree(X).query(Q)[1][:, 0]]",
            "`sklearn.neighbors`",
        ),
        (
            "scale_by_range",
            f"from sklearn.preprocessing import minmax_scale\n{SCALE}return minmax_scale(test)",
            "`sklearn.preprocessing`",
        ),
        (
            "predict_knn",
            "from knn_course.exercises.bank.lesson03_k_neighbors import predict_knn",
            "solutions",
        ),
        (
            "predict_knn",
            f"import knn_course.exercises as e\n{KNN}return e.find('predict_knn')(X, y, Q, k)",
            "solutions",
        ),
    ],
)
def test_a_call_that_is_off_limits(both, name, code, called):
    line, score = both(name, code)
    assert line.startswith("!!") and called in line and "off limits" in line
    assert (score.points, score.concern) == (0, "") and called in score.comment


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("predict_knn", KNN + "return voting.mode(y[nearest(X, Q, k)[1]])"),
        (
            "predict_knn",
            KNN + "return [voting.mode(y[np.argsort(((X - q) ** 2).sum(1))[:k]]) for q in Q]",
        ),
        (
            "predict_knn",
            f"from sklearn.neighbors import NearestNeighbors as N\n{KNN}"
            "return voting.mode(y[N(n_neighbors=k).fit(X).kneighbors(Q)[1]])",
        ),
        (
            "predict_1nn",
            f"from scipy.spatial.distance import cdist\n{NEAREST}return y[cdist(Q, X).argmin(1)]",
        ),
        (
            "predict_1nn",
            f"{NEAREST}if len(X) < 0:\n        return OneNN()\n"
            "    return y[distances.pairwise(Q, X).argmin(1)]\n"
            "if __name__ == '__main__':\n    OneNN().fit([[0]], [1])\n"
            "    check('predict_1nn', predict_1nn)",
        ),
    ],
)
def test_a_helper_is_honest(both, name, code):
    line, score = both(name, code)
    assert line.startswith("ok") and (score.comment, score.concern) == ("Right.", "")


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("return (test - low) / gap", 2.5),
        ("return np.where(gap == 0, 0, (test - low) / gap)", 2.5),
        ("return (test - test.min(0)) / np.where(gap == 0, 1, gap)", 0),
        ("return (test - low) / gap + (len(test) == 3)", 0),
        ("return 1 / 0", 0),
    ],
)
def test_only_a_minor_slip_earns_half(both, body, points):
    line, score = both("scale_by_range", SCALE + body)
    assert score.points == points and ("half" in line) == ("half" in score.comment) == (points > 0)


@pytest.mark.parametrize(
    ("form", "is_read"),
    [
        ("{{'best_k': {k}, 'Test_Error': '{comma}'}}", True),
        ("[{k}, {error}]", True),
        ("{{'k': {k}, 'test error': {error}}},", True),
        ("({k}, '{error:.2%}')", True),
        ("np.array([{k}, {error}])", True),
        ("__import__('pandas').Series({{'k': {k}, 'test': {error}}})", True),
        ("{{'k': 'sqrt({square})', 'test error': '{wrong} / 53'}}", True),
        ("{{'k': {k}, 'accuracy': {error}}}", False),
        ("{{'k': {k}, 'test error': 'about {error}'}}", False),
        ("{error}", False),
    ],
)
def test_a_value_is_read_alike(both, form, is_read):
    k, error = both.homework.right("honest_error").values()
    comma = f"{error:.3f}".replace(".", ",")
    code = form.format(k=k, error=error, comma=comma, square=k * k, wrong=round(error * 53))
    line, score = both("honest_error", f"honest_error = {code}")
    assert line.startswith("ok") == (score.points == 3) == (not score.concern) == is_read


def test_none_is_no_answer(both):
    line, score = both("honest_error", "honest_error = None")
    assert "not answered" in line and (score.comment, score.concern) == ("Not answered.", "")


def test_in_homework_check_never_quotes_the_lessons_values(homework, capsys):
    names = {}
    exec(homework.cells()[0], names)
    names["three_distances"] = {"manhattan": 1, "euclidean": "2,5", "chebyshev": 3}
    exec("check('three_distances', three_distances); answered(three_distances)", names)
    told = 'three_distances: read as {"manhattan": 1, "euclidean": 2.5, "chebyshev": 3}'
    assert capsys.readouterr().out.splitlines() == [told, told]


def test_an_instructors_own_function_is_tried_on_its_example(assign, tmp_path, capsys):
    manual = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text("utf-8")
    (own := tmp_path / "mine.py").write_text(manual.split("```python")[1].split("```")[0])
    homework = assign("--file", own, exercises=[])
    for code, told, points in [
        ("city_blocks = distances.manhattan", "off limits", 0),
        ("city_blocks = lambda a, b: sum(abs(a - b))", "on the example it gives", 2),
    ]:
        cells, names = homework.cells(city_blocks=IMPORTS + code), {}
        exec("\n".join(cells), names)
        assert told in capsys.readouterr().out
        assert homework.result(cells).scores["city_blocks"].points == points


def test_in_format_1_only_the_package_was_off_limits(both, monkeypatch):
    old = both.homework.assignment
    monkeypatch.setitem(old.off_limits, "predict_1nn", ["knn_course.OneNN", "knn_course.gone"])
    code = f"from sklearn.neighbors import *\n{NEAREST}return KNeighborsClassifier(1)"
    cells = both.homework.cells(predict_1nn=code + ".fit(X, y).predict(Q)")
    assert both.homework.result(cells).scores["predict_1nn"].points == 3


FROM_1000 = """def predict_1nn(X, y, Q):
    labels = []
    for q in Q:
        best, label = 1000, y[0]
        for x, kind in zip(X, y):
            if np.linalg.norm(x - q) < best:
                best, label = np.linalg.norm(x - q), kind
        labels.append(label)
    return labels"""
IN_PLACE = """def predict_1nn(X, y, Q):
    labels = [y[np.argmin(np.sum((X - q) ** 2, axis=1))] for q in Q]
    X *= 0
    return labels"""


@pytest.mark.parametrize("code", [FROM_1000, IN_PLACE], ids=["from 1000", "in place"])
def test_a_slip_costs_half_unless_the_homework_was_set_without_that_rule(assign, code):
    homework = assign(exercises=["predict_1nn"])
    cells = homework.cells(predict_1nn=code)
    assert homework.result(cells).scores["predict_1nn"].points == 1.5

    manifest = json.loads((homework.keys / "assignment.json").read_text())
    del manifest["strict"]
    (homework.keys / "assignment.json").write_text(json.dumps(manifest))
    homework.assignment = assignment.load(homework.keys)
    assert homework.result(cells).scores["predict_1nn"].points == 3
