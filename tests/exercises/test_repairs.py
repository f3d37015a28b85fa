"""One slip at a time is put into a sound answer. `check` must name it, and quote its line."""

import linecache

import numpy as np
import pytest

from knn_course.exercises import check, slips
from knn_course.exercises.repairs.code import Code
from knn_course.exercises.repairs.rules import suggestions

SOUND = {
    "euclidean_distance": """
def euclidean_distance(a, b):
    total = 0
    for j in range(len(a)):
        total += (a[j] - b[j]) ** 2  # Σ of the squares
    return total ** 0.5
""",
    "predict_1nn": """
def predict_1nn(X, y, Q):
    found = []
    for q in Q:
        best = np.inf
        for x, label in zip(X, y):
            d = far(x, q)
            if d < best:
                best = d
                choice = label
        found.append(choice)
    return found

def far(x, q):
    return np.sqrt(np.sum((x - q) ** 2))
""",
    "scale_by_range": """
def scale_by_range(train, test):
    spread = train.max(axis=0) - train.min(axis=0)
    spread[spread == 0] = 1
    return (test - train.min(axis=0)) / spread
""",
    "cross_validate": """
def cross_validate(X, y, fold):
    guesses = []
    for i in range(len(X)):
        others = fold != fold[i]
        d = np.sum((X[others] - X[i]) ** 2, axis=1)
        guesses.append(y[others][np.argmin(d)])
    return np.mean(np.array(guesses) != y)
""",
    "wilson_rule": """
def wilson_rule(X, y, k):
    friends = []
    for i in range(len(X)):
        order = np.argsort(np.linalg.norm(X - X[i], axis=1))
        friends.append(np.sum(y[order[1 : k + 1]] == y[i]))
    return np.where(np.array(friends) > k / 2)[0]
""",
    "tricube_weights": """
def tricube_weights(d, span):
    r = sorted(d)[int(span * len(d)) - 1]
    weights = np.zeros(len(d))
    for i in np.flatnonzero(d < r):
        weights[i] = (1 - (d[i] / r) ** 3) ** 3
    return weights
""",
    "nearest_over_farthest": """
def nearest_over_farthest(X):
    total, i = 0, 0
    while i < len(X):
        d = np.linalg.norm(X - X[i], axis=1)
        total += np.sort(d)[1] / d.max()
        i += 1
    return total / len(X)
""",
}


@pytest.fixture
def said(capsys, monkeypatch):
    def run(name, old="", new=""):
        """Run the code as a notebook does, which keeps each cell's text in `linecache`."""
        assert old in SOUND[name]
        text, names = SOUND[name].replace(old, new), {"np": np, "__name__": "__main__"}
        monkeypatch.setitem(linecache.cache, "<cell>", (1, None, text.splitlines(True), "<cell>"))
        exec(compile(text, "<cell>", "exec"), names)
        check(name, names[name])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("name", SOUND)
def test_the_sound_answers_pass(said, name):
    assert "right, on all" in said(name)


@pytest.mark.parametrize(
    ("name", "old", "new", "slip"),
    [
        ("euclidean_distance", "** 2", "^ 2", slips.CARET),
        ("euclidean_distance", "** 0.5", "** 1/2", slips.HALVED),
        ("euclidean_distance", "** 2", "* 2", "A power is written"),
        ("euclidean_distance", "    return", "        return", slips.EARLY_RETURN),
        ("euclidean_distance", "total ** 0.5", "round(total ** 0.5, 2)", slips.ROUNDED),
        ("euclidean_distance", "total ** 0.5", "total", slips.NO_ROOT),
        ("euclidean_distance", "total +=", "total =", "`+=` adds"),
        ("euclidean_distance", "range(len(a))", "range(1, len(a))", "off by one"),
        ("euclidean_distance", "(a[j] - b[j]) ** 2", "a[j] - b[j] ** 2", "Parentheses"),
        ("predict_1nn", "np.inf", "1000", slips.FINITE),
        ("predict_1nn", "np.inf", "999999999999", slips.FINITE),
        ("predict_1nn", "    return found", "        return found", slips.EARLY_RETURN),
        ("predict_1nn", "        found.append", "    found.append", "indented wrongly"),
        ("predict_1nn", "(x - q)", "(x + q)", "A sign is wrong"),
        ("predict_1nn", "best = d", "best = label", "wrong variable"),
        ("scale_by_range", "max(axis=0)", "max()", slips.NO_AXIS),
        ("scale_by_range", "min(axis=0)", "min()", slips.NO_AXIS),
        ("scale_by_range", "axis=0", "axis=1", "wrong axis"),
        ("cross_validate", "y[others][np", "y[np", slips.SUBSET),
        ("cross_validate", "!= y)", "!= y.reshape(-1, 1))", slips.COLUMN),
        ("cross_validate", "np.argmin", "np.argmax", "least and the greatest"),
        ("wilson_rule", "/ 2)[0]", "/ 2)", slips.TUPLE),
        ("wilson_rule", "1 : k + 1", ":k", "its own neighbor"),
        ("nearest_over_farthest", "np.sort(d)[1]", "d.min()", "its own nearest neighbor"),
        ("wilson_rule", "> k / 2", "> 3 / 2", "A fixed number"),
        ("tricube_weights", "np.zeros(len(d))", "np.array([0] * len(d))", "drops the fractions"),
        ("nearest_over_farthest", "total / len", "total // len", "`//` cuts off"),
    ],
)
def test_a_slip_is_named_with_its_line(said, name, old, new, slip):
    diagnosis = said(name, old, new).partition("Likely mistake: ")[2]
    named, quoted = diagnosis.split("makes every case right:")
    assert slip in named and new.strip() in quoted


def test_a_start_that_is_not_renewed_is_named(said):
    report = said(
        "predict_1nn",
        "    for q in Q:\n        best = np.inf",
        "    best = np.inf\n    for q in Q:",
    )
    assert "starting value in the wrong place" in report


def test_two_slips_at_once_get_no_name(said):
    report = said("euclidean_distance", "(a[j] - b[j]) ** 2", "(a[j] + b[j]) * 3")
    assert "wrong on" in report and "Likely mistake" not in report


def test_changes_that_loop_forever_are_given_up(said):
    report = said("nearest_over_farthest", "total / len(X)", "total * 7 + 3")
    assert "wrong on" in report and "Likely mistake" not in report


def test_changes_that_double_a_list_in_each_round_are_given_up(said):
    padded = (
        "    pad = []\n    for _ in range(99):\n        pad = pad + [0]\n    return 7 * total + 3"
    )
    report = said("euclidean_distance", "    return total ** 0.5", padded)
    assert "wrong on" in report and "Likely mistake" not in report


def test_no_change_puts_a_list_into_itself():
    code = Code(SOUND["wilson_rule"] + SOUND["predict_1nn"])
    texts = [code.edited(edits) for _, changes in suggestions(code) for edits in changes]
    assert any("found.append(q)" in text for text in texts)
    assert not any("found.append(found)" in text for text in texts)
