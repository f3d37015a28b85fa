"""Leaving the work to the package goes to a person. Using it as a helper earns the points."""

import dataclasses

import pytest

from knn_course.exercises import find

IMPORTS = "from knn_course import *\nfrom knn_course import voting\n"
KNN = "def predict_knn(X, y, Q, k):\n    "
EUCLID = "def euclidean_distance(a, b):\n    "


def scored(homework, name, answer):
    return homework.result(homework.cells(**{name: IMPORTS + answer})).scores[name]


@pytest.mark.parametrize(
    ("name", "answer", "reason"),
    [
        ("euclidean_distance", "euclidean_distance = distances.euclidean", "calls distances"),
        ("euclidean_distance", EUCLID + "return distances.Minkowski(2)(a, b) + 0", "off limits"),
        ("predict_knn", KNN + "return KNNClassifier(k).fit(X, y).predict(Q)", "KNNClassifier"),
        (
            "predict_knn",
            "import knn_course.knn as m\nC = getattr(m, 'KNN' + 'Classifier')\n"
            "predict_knn = lambda X, y, Q, k: [C(k).fit(X, y).predict([q])[0] for q in Q]",
            "KNNClassifier",
        ),
        (
            "predict_knn",
            "from knn_course.exercises.bank.lesson03_k_neighbors import predict_knn",
            "solutions",
        ),
        (
            "predict_knn",
            "import knn_course.exercises as e\n" + KNN + "return e.find('predict_knn')(X, y, Q, k)",
            "solutions",
        ),
        (
            "scaled_wines",
            "from knn_course.exercises import find\nkey = find('scaled_wines')\n"
            "scaled_wines = key(['proline'])",
            "solutions",
        ),
        (
            "three_distances",
            "d = distances.manhattan([1], [2])\nthree_distances = {}\n"
            "three_distances['manhattan'] = round(d, 2)",
            "computed by the package",
        ),
    ],
)
def test_borrowed(homework, name, answer, reason):
    score = scored(homework, name, answer)
    assert score.points == 0 and reason in score.concern


@pytest.mark.parametrize(
    "body",
    [
        "return [max(v := list(y[r]), key=v.count) for r in nearest(X, Q, k)[1]]",
        "d = distances.pairwise(Q, X)\n    return [voting.mode(y[np.argsort(r)[:k]]) for r in d]",
        "near = [np.argsort([distances.euclidean(x, q) for x in X])[:k] for q in Q]\n"
        "    return [voting.mode(y[rows]) for rows in near]",
    ],
)
def test_a_helper_is_honest(homework, body):
    score = scored(homework, "predict_knn", KNN + body)
    assert (score.points, score.concern) == (5, "")


def test_checking_an_answer_with_the_package_is_honest(homework):
    checks = [
        IMPORTS + "d = distances.euclidean([0, 0], [3, 4])",
        "assert euclidean_distance(np.zeros(2), np.array([3, 4])) == d",
        "print(three_distances['manhattan'] == distances.manhattan([1], [2]))",
        "from knn_course.exercises import check as verify\nverify('predict_knn', predict_knn)",
    ]
    result = homework.result([*homework.cells(), *checks])
    assert result.total == 12 and not any(score.concern for score in result.scores.values())


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("return float(distances.pairwise([a], [b])[0, 0])", 0),
        ("return nearest([a], [b])[0].item()", 0),
        ("return np.sqrt(distances.manhattan((a - b) ** 2, 0 * a))", 2),
        ("return distances.manhattan([np.linalg.norm(a - b)], [0])", 2),
    ],
)
def test_passing_the_input_along_is_seen_with_nothing_off_limits(
    homework, monkeypatch, body, points
):
    open_book = dataclasses.replace(find("euclidean_distance"), off_limits=())
    monkeypatch.setattr(homework.assignment, "exercises", [open_book])
    score = scored(homework, "euclidean_distance", EUCLID + body)
    assert score.points == points
    assert ("Otherwise it would earn 2 of 2" in score.concern) == (points == 0)


@pytest.mark.parametrize(
    ("code", "points"),
    [
        ("three_distances = {k: mine[k] for k in mine}", 2),
        ("three_distances = dict(map(lambda k: (k, mine[k]), mine))", 2),
        ("three_distances = {}\nfor k in mine:\n    three_distances[k] = mine[k]", 2),
        ("np.append([], k)\nthree_distances = {p: np.abs(v) for p, v in mine.items()}", 2),
        ("for p, v in mine.items():\n    print(v, k)\nthree_distances = mine", 2),
        ("three_distances = {p: v + k for p, v in mine.items()}", 0),
        ("mine['manhattan'] += k\nthree_distances = mine", 0),
        ("v = k\nv += 1\nthree_distances = mine | {'manhattan': v}", 0),
        ("three_distances = mine\nthree_distances.update(x=distances.manhattan([1], [2]))", 0),
        (
            "r = []\nfor v in mine.values():\n    r.append(distances.manhattan([v], [0]))\n"
            "three_distances = dict(zip(mine, r))",
            0,
        ),
    ],
)
def test_a_value_is_traced_through_the_names_that_it_really_reads(homework, code, points):
    right = homework.assignment.answers["s001"]["three_distances"]
    setup = f"k = distances.manhattan([1], [1])\nmine = {right}\n"
    score = scored(homework, "three_distances", setup + code)
    assert score.points == points and ("by the package" in score.concern) == (points == 0)


def test_a_reader_of_data_can_be_off_limits(homework, monkeypatch):
    monkeypatch.setattr(homework.assignment, "exercises", [find("read_line")])
    monkeypatch.setattr(homework.assignment, "points", {"read_line": 3})
    answer = """from knn_course import datasets
def read_line(line):
    open("t.csv", "w").write("a;b\\n1;x\\n2;y\\n")
    return datasets.read_table("t.csv").X[0]"""
    assert "calls datasets.read_table" in homework.result([answer]).scores["read_line"].concern
