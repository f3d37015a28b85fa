import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from knn_course import datasets, nearest
from knn_course.distances import (
    Hamming,
    Minkowski,
    Mixed,
    chebyshev,
    check_axioms,
    euclidean,
    hamming,
    manhattan,
    pairwise,
    squared_euclidean,
)

pytestmark = pytest.mark.usefixtures("either_way")


def test_hand_worked_values():
    a, b = [1, 2, 3], [3, 5, 9]
    assert [d(a, b) for d in (euclidean, squared_euclidean, manhattan, chebyshev)] == [7, 49, 11, 6]
    assert Minkowski(3)(a, b) == pytest.approx(251 ** (1 / 3))
    assert Minkowski(2, weights=[4, 1, 0])(a, b) == 5
    assert Minkowski(np.inf, weights=[4, 1, 0])(a, b) == 8
    assert euclidean(2, 5) == 3


@pytest.mark.parametrize("n", [1, 3, 9, 40])
@pytest.mark.parametrize("p", [0.5, 1, 2, 3.5])
def test_p_norms_agree_with_scipy(p, n):
    rng = np.random.default_rng(0)
    A, B, w = rng.normal(size=(7, n)), rng.normal(size=(9, n)), rng.random(n)
    assert pairwise(A, B, Minkowski(p)) == pytest.approx(cdist(A, B, "minkowski", p=p))
    assert pairwise(A, B, Minkowski(p, w)) == pytest.approx(cdist(A, B, "minkowski", p=p, w=w))


def test_a_large_matrix_is_filled_in_every_block():
    X = np.random.default_rng(0).normal(size=(900, 700))
    assert np.allclose(pairwise(X[:5], X), cdist(X[:5], X))
    assert np.allclose(pairwise(X[:, :2]), cdist(X[:, :2], X[:, :2]))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mixed", lambda a, b: abs(a - b)])
def test_integers_do_not_wrap(metric):
    X = np.array([[10], [20]], dtype=np.uint8)
    d = 1 if metric == "mixed" else 10
    assert pairwise(X, metric=metric).tolist() == [[0, d], [d, 0]]


def test_a_row_is_exactly_zero_from_its_copy():
    X = 1.7e9 + np.random.default_rng(0).random((20, 30))
    assert not pairwise(X, X.copy()).diagonal().any()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
@pytest.mark.parametrize("n", [2, 12])
def test_any_magnitude(unit, n):
    b = np.zeros(n)
    b[:2] = 3 * unit, 4 * unit
    assert euclidean(np.zeros(n), b) == pytest.approx(5 * unit, rel=1e-14, abs=0)


def test_a_distance_beyond_floats_is_an_error():
    with pytest.raises(ValueError, match="too large"):
        squared_euclidean([0], [1e200])


def test_hamming_counts():
    assert hamming("karolin", "kathrin") == 3
    assert hamming([1, 0, 1], [1, 1, 0]) == 2
    assert Hamming(weights=[5, 1])(["a", "b"], ["x", "y"]) == 6
    with pytest.raises(ValueError, match="differ in length"):
        hamming("ab", "abc")


def test_hamming_on_the_promoters():
    data = datasets.load("promoters")
    D = np.array([[sum(map(str.__ne__, a, b)) for b in data.X] for a in data.X])
    assert (pairwise(data.X, metric="hamming") == D).all()


def test_hamming_with_many_columns_and_many_values():
    X = np.random.default_rng(0).integers(1000, size=(300, 300))
    assert (pairwise(X, X[:3], "hamming") == (X[:, None] != X[:3]).sum(axis=2)).all()


def test_own_function_on_any_examples():
    sets = [{1, 2}, {2, 3, 4}, {9}]
    d, i = nearest(sets, [{2, 3}], k=2, metric=lambda a, b: len(a ^ b))
    assert (d.tolist(), i.tolist()) == ([[1, 2]], [[1, 0]])
    words = nearest(["ab", "abcd"], ["xyzw"], metric=lambda a, b: abs(len(a) - len(b)))
    assert words[1].item() == 1


def test_own_function_on_sequences_of_any_lengths():
    def longer_by(a, b):
        return abs(len(a) - len(b))

    assert nearest([[1], [1, 2, 3]], [[7, 8, 9]], metric=longer_by)[1].item() == 1
    with pytest.raises(ValueError, match="expecting 2 features"):
        nearest([[1, 2], [3, 4]], [1, 2], metric=longer_by)


@pytest.mark.parametrize("value", [np.nan, -1, np.inf, None, [1, 2]])
def test_own_function_must_return_a_distance(value):
    with pytest.raises(ValueError, match="The metric returned"):
        pairwise([[0], [1]], metric=lambda a, b: value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Minkowski(0), "p must be"),
        (lambda: Minkowski(2, weights=[1, -1]), "weights must be"),
        (lambda: Minkowski(2, weights=[1])([1, 2], [3, 4]), "1 weights for 2"),
        (lambda: euclidean([1, 2], [1, 2, 3]), "differ in length"),
        (lambda: pairwise([[1]], metric="euclid"), "must be one of.*'euclid'"),
        (lambda: Mixed()([1], [2]), "range first"),
        (lambda: check_axioms("euclidean", np.zeros((1001, 1))), "at most 1000"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_cosine_agrees_with_scipy():
    A, B = np.random.default_rng(0).normal(size=(2, 20, 12))
    assert np.allclose(pairwise(A * 1e200, B * 1e-200, "cosine"), cdist(A, B, "cosine"))


@given(st.integers(0, 999), st.integers(2, 4), st.sampled_from(["auto", "brute", "kdtree"]))
def test_the_length_of_a_row_changes_no_neighbor(seed, n, search):
    rng = np.random.default_rng(seed)
    X, Q = rng.integers(1, 4, size=(2, 200, n))
    closeness = (Q @ X.T) ** 2 / (X**2).sum(axis=1)  # exact ties stay exact in one division
    on_paper = np.argsort(-closeness, axis=1, kind="stable")[:, :9]
    found = nearest(X * rng.random((200, 1)), Q * 0.3, 9, "cosine", search)[1]
    assert (found == on_paper).all()


def test_a_row_of_zeros_is_named():
    with pytest.raises(ValueError, match="Row 1 is all zeros"):
        pairwise([[1, 2], [0, 0]], metric="cosine")


def test_a_table_against_one_example():
    assert manhattan([[0, 1], [2, 3]], [1, 1]).tolist() == [1, 3]
    assert hamming(["a", "b"], [["a", "b"], ["x", "y"]]).tolist() == [0, 2]
    with pytest.raises(ValueError, match="use distances.pairwise"):
        euclidean([[0]], [[1]])


def test_minkowski_by_name_is_told_what_to_write():
    with pytest.raises(ValueError, match=r"distances.Minkowski\(p\)"):
        pairwise([[1]], metric="minkowski")
