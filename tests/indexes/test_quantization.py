import numpy as np
import pytest

from knn_course._support.space import Space
from knn_course.distances import euclidean
from knn_course.indexes import CodeIndex, ProductQuantization


def test_by_hand():
    """The query's table is [[25, 1], [10, 16]]. Row 1 is the nearest, but has a worse code."""
    space = Space([[5, 4, 1, 4], [3, 4, 4, 2], [0, 1, 1, 5]], euclidean)
    codebooks = [np.array([[0.0, 0], [4, 4]]), np.array([[1.0, 5], [6, 2]])]
    one, two = (CodeIndex(space, codebooks, shortlist) for shortlist in (1, 2))
    q = np.array([3.0, 4, 2, 2])
    assert one.codes.tolist() == [[1, 0], [1, 1], [0, 0]]
    assert one.decoded().tolist() == [[4, 4, 1, 5], [4, 4, 6, 2], [0, 0, 1, 5]]
    assert one.guesses(q) ** 2 == pytest.approx([11, 17, 35])
    assert np.ravel(one.query([q])).tolist() == [3, 0]
    assert np.ravel(two.query([q])).tolist() == [2, 1]


@pytest.mark.parametrize(("pieces", "centers"), [(1, 5), (3, 256), (7, 2)])
def test_a_guess_is_the_distance_to_the_decoded_row(pieces, centers):
    X = np.random.default_rng(0).normal(size=(400, 7))
    index = ProductQuantization(pieces, centers).build(X)
    assert index.codes.nbytes == 400 * pieces
    assert index.codes.max() == centers - 1
    assert np.allclose(index.guesses(X[0]), np.linalg.norm(index.decoded() - X[0], axis=1))


def test_with_a_center_for_each_row_nothing_is_lost():
    X = np.random.default_rng(0).normal(size=(30, 5))
    assert np.array_equal(ProductQuantization(pieces=2).build(X).decoded(), X)
