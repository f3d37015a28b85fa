"""A function that is right only on a narrow kind of input must fail the practice cases."""

import numpy as np
import pytest

from knn_course.exercises import check, course, find
from knn_course.exercises.variants import variant

FEATURES = {  # by exercise, the places of the arguments that hold features
    "euclidean_distance": [0, 1],
    "scale_by_range": [0, 1],
    "predict_1nn": [0, 2],
    "nearest_other": [0],
    "k_nearest_rows": [0, 1],
    "predict_knn": [0, 2],
    "cross_validate": [0],
    "inverse_weighted_mean": [0, 2],
    "nearest_over_farthest": [0],
    "select_forward": [0],
    "wilson_rule": [0],
    "distance_to_box": [0, 1, 2],
    "adapt_and_average": [0, 1],
    "log_kernel_density": [0, 1],
    "turn_the_ruler": [0],
    "soft_score": [0],
    "best_matches": [0, 1],
}
NARROW = {
    "two features": lambda X: X * (np.arange(X.shape[-1]) < 2),
    "three features": lambda X: X * (np.arange(X.shape[-1]) < 3),
    "no signs": np.abs,
    "whole numbers": np.trunc,
    "features of one scale": lambda X: X / np.maximum(np.abs(np.atleast_2d(X)).max(axis=0), 1e-9),
}


def fails(name, function):
    asked = variant(find(name))
    return bool(asked.wrong(asked.run(function)))


def altered(name, places, change):
    return lambda *case: find(name)(*(change(x) if i in places else x for i, x in enumerate(case)))


def test_every_function_of_features_is_listed():
    others = {"choose_k", "limit_of_knn", "tricube_weights", "tf_idf_distance", "read_line"}
    others |= {"area_by_pairs", "least_cost", "guess_from_codes"}
    functions = {name for name, e in course().items() if e.kind == "function" and e.lesson != "A"}
    assert functions == {*FEATURES, *others}


@pytest.mark.parametrize("narrow", NARROW)
@pytest.mark.parametrize("name", FEATURES)
def test_features_vary(name, narrow):
    assert not fails(name, altered(name, FEATURES[name], np.copy))
    assert fails(name, altered(name, FEATURES[name], NARROW[narrow]))


@pytest.mark.parametrize(
    ("name", "place", "change"),
    [
        ("choose_k", 0, lambda ks: 2 * np.arange(len(ks)) + 1),
        ("choose_k", 0, lambda ks: np.arange(len(ks)) + 1),
        ("predict_knn", 3, lambda k: min(k, 5)),
        ("predict_knn", 3, lambda k: max(k, 3)),
        ("wilson_rule", 2, lambda k: max(k, 3)),
        ("select_forward", 2, lambda count: 2),
        ("cross_validate", 2, lambda fold: fold % 3),
        ("inverse_weighted_mean", 1, np.abs),
        ("inverse_weighted_mean", 1, np.trunc),
        ("limit_of_knn", 0, lambda p: round(p, 2)),
        ("limit_of_knn", 1, lambda k: min(k, 9)),
        ("tricube_weights", 0, np.trunc),
        ("tricube_weights", 1, lambda span: min(span, 0.75)),
        ("adapt_and_average", 2, np.abs),
        ("adapt_and_average", 3, np.trunc),
        ("read_line", 0, str.lower),
        ("read_line", 0, lambda line: line.replace("?", "")),
        ("read_line", 0, lambda line: line.strip(";")),
    ],
)
def test_other_arguments_vary(name, place, change):
    assert fails(name, altered(name, [place], change))


def to_each(X, q):
    return np.linalg.norm(X - q, axis=1)


def near_is_on_top(X, y, q):
    d = to_each(X, q)
    return y[d < 1].mean() if d.min() < 1 else np.average(y, weights=1 / d)


def nearer_than_100(X, y, Q):
    return [y[np.minimum(to_each(X, q), 100).argmin()] for q in Q]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("scale_by_range", lambda X, Q: (Q - X.min(axis=0)) / np.maximum(np.ptp(X, axis=0), 1)),
        ("inverse_weighted_mean", near_is_on_top),
        ("predict_1nn", nearer_than_100),
        ("k_nearest_rows", lambda X, q, k: np.argpartition(to_each(X, q), k - 1)[:k]),
        ("read_line", lambda line: [cell or None for cell in find("read_line")(line)]),
    ],
)
def test_a_shortcut_fails_and_the_report_stays_short(name, function, capsys):
    check(name, function)
    report = capsys.readouterr().out
    assert "wrong on" in report and len(report) < 1500
