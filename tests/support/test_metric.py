"""A student's own metric is what runs, on their examples as given."""

import numpy as np
import pytest

from knn_course import KDTree, KNNClassifier, editing, lsh, nearest, validation
from knn_course.distances import Metric, Minkowski, check_axioms, pairwise


class OwnCosine(Metric):
    def between(self, a, b):
        lengths = np.linalg.norm(a, axis=-1) * np.linalg.norm(b, axis=-1)
        return 1 - np.sum(a * b, axis=-1) / lengths


def own_cosine(a, b):
    return 1 - a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


class Compass(Minkowski):
    def between(self, a, b):
        return super().between(0 * a, (a - b + 180) % 360 - 180)


class CalledCompass(Minkowski):
    def __call__(self, a, b):
        return np.linalg.norm((a - b + 180) % 360 - 180)


@pytest.mark.parametrize("metric", [OwnCosine(), own_cosine])
def test_a_rounding_error_below_zero_is_zero(iris, metric):
    assert min(own_cosine(x, x) for x in iris.X) < 0
    distances, rows = nearest(iris.X, iris.X, 5, metric)
    expected = nearest(iris.X, iris.X, 5, "cosine")
    assert (rows == expected[1]).all()
    assert np.allclose(distances, expected[0], rtol=0, atol=1e-14)
    assert not np.signbit(distances).any()
    assert check_axioms(metric, iris.X[:60]).axiom == "triangle inequality"


@pytest.mark.parametrize("search", ["auto", "brute"])
@pytest.mark.parametrize(("metric", "m"), [(Compass(), 3000), (CalledCompass(), 150)])
def test_a_subclass_of_a_p_norm_keeps_its_own_geometry(metric, m, search):
    X, Q = np.split(np.random.default_rng(0).uniform(0, 360, (m + 300, 2)), [m])
    gaps = np.abs(Q[:, None] - X)
    expected = np.argsort((np.minimum(gaps, 360 - gaps) ** 2).sum(axis=2), axis=1)[:, :3]
    assert (nearest(X, Q, 3, metric, search)[1] == expected).all()
    assert (nearest(X, Q, 3)[1] != expected).any()


def test_searches_that_need_a_geometry_refuse_a_subclass():
    with pytest.raises(ValueError, match="needs a p-norm"):
        KDTree([[0], [1]], Compass())
    for search in ("sorted", lsh.PStable()):
        with pytest.raises(ValueError, match="needs a p-norm|needs Euclidean"):
            nearest([[0], [1]], metric=Compass(), search=search)


@pytest.mark.parametrize("total", [np.sum, lambda gaps: gaps])
def test_a_formula_that_forgets_the_axis_is_told(total):
    class OnePair(Metric):
        def between(self, a, b):
            return total(np.abs(a - b))

    with pytest.raises(ValueError, match="axis=-1"):
        nearest([[0, 1], [1, 1]], metric=OnePair())


@pytest.mark.parametrize("wrap", [list, np.array, lambda rows: [[row] for row in rows]])
def test_row_numbers_can_index_a_matrix(wrap):
    D = np.array([[0, 5, 1, 7], [5, 0, 9, 2], [1, 9, 0, 8], [7, 2, 8, 0]])
    X, y, model = wrap(range(4)), list("abab"), KNNClassifier(1, lambda i, j: D[i, j])
    assert nearest(X, metric=model.metric)[1].ravel().tolist() == [2, 3, 0, 1]
    assert validation.cross_error(model, X, y, folds=2) == 0
    assert editing.condense(X, y, metric=model.metric).tolist() == [0, 1]


@pytest.mark.parametrize("wrap", [list, np.array])
def test_truth_values_stay_truth_values(wrap):
    X = wrap([[True, True, False], [True, False, False]])
    assert pairwise(X, metric=lambda a, b: 1 - (a & b).sum() / (a | b).sum())[0, 1] == 0.5


@pytest.mark.parametrize(
    "wrap",
    [list, np.uint64, lambda hs: [[h] for h in hs], lambda hs: [np.uint64([h]) for h in hs]],
)
def test_long_hashes_keep_every_bit(wrap):
    def bits_apart(a, b):
        return (int(np.ravel(a)[0]) ^ int(np.ravel(b)[0])).bit_count()

    X, Q = wrap([2**63 + 7, 2**63 + 1, 5]), wrap([2**63 + 1])
    assert nearest(X, Q, 3, bits_apart)[0].tolist() == [[0, 2, 2]]


def test_a_long_integer_beside_a_fraction_keeps_its_digits():
    assert pairwise([[2**60, 0.5], [2**60 + 1, 0.5]], metric=lambda a, b: abs(a - b)[0])[0, 1] == 1


def test_a_far_row_does_not_excuse_a_negative_distance():
    with pytest.raises(ValueError, match="The metric returned -"):
        nearest([[0], [1], [2], [9]], [[2]], metric=lambda a, b: 1e15 if b == 9 else abs(a - b) - 5)


def test_short_floats_may_round_further_below_zero(iris):
    def short(a, b):
        return own_cosine(a.astype(np.float32), b.astype(np.float32))

    assert min(short(x, x) for x in iris.X) < -1e-8
    assert pairwise(iris.X[:50], metric=short).min() == 0


def test_the_squares_of_pythons_integers_do_not_overflow():
    found = nearest([[1000], [2**32]], [[0]], 2, lambda a, b: np.sum((a - b) ** 2) ** 0.5)
    assert found[0].tolist() == [[1000, 2**32]]
