import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_course import datasets
from knn_course.distances import (
    Minkowski,
    check_axioms,
    cosine,
)

pytestmark = pytest.mark.usefixtures("either_way")


@pytest.mark.parametrize(
    ("metric", "X", "axiom"),
    [
        ("squared_euclidean", [[0], [1], [2]], "triangle inequality"),
        (Minkowski(0.5), [[0, 0], [1, 0], [1, 1]], "triangle inequality"),
        (lambda a, b: 1, [[0], [1]], "identity"),
        (lambda a, b: a[0] - b[0], [[0], [1]], "non-negativity"),
        (lambda a, b: max(a[0] - b[0], 2 * (b[0] - a[0])), [[0], [1]], "symmetry"),
        (Minkowski(2, weights=[1, 0]), [[0, 0], [0, 1]], "separation"),
    ],
)
def test_the_checker_finds_each_kind_of_counterexample(metric, X, axiom):
    assert check_axioms(metric, X).axiom == axiom


@given(st.integers(0, 999), st.sampled_from([1, 1.5, 2, 7, np.inf]))
def test_p_norms_from_one_up_are_metrics(seed, p):
    X = np.random.default_rng(seed).integers(5, size=(15, 3)) / 10
    assert check_axioms(Minkowski(p), X) is None


def test_mixed_is_a_metric_on_rows_with_missing_cells():
    assert check_axioms("mixed", datasets.load("penguins").X) is None


def test_cosine_is_no_metric():
    assert check_axioms(cosine, [[1, 0], [1, 1], [0, 1]]).axiom == "triangle inequality"
