import numpy as np
import pytest
from matplotlib.lines import AxLine

from knn_course import lsh, plots
from knn_course._support.space import Space
from knn_course.distances import resolve

X, QUERY = np.random.default_rng(1).random((120, 2)), np.array([0.4, 0.5])
SCHEME = lsh.PStable(projections=3, tables=2, seed=1)


def candidates(ax):
    (line,) = [line for line in ax.lines if line.get_label() == "candidates"]
    return set(map(tuple, line.get_xydata()))


def sides(ax, points):
    """For each point, on which side of each drawn line it lies."""
    ends = [np.array([cut.get_xy1(), cut.get_xy2()]) for cut in ax.lines if type(cut) is AxLine]
    return np.transpose([(points - a) @ [a[1] - b[1], b[0] - a[0]] > 0 for a, b in ends])


def test_the_tables_together_hold_the_candidates_of_the_real_search():
    first, second, together = map(candidates, plots.hash_tables(X, QUERY, SCHEME))
    (rows,) = SCHEME(Space(X, resolve("euclidean"))).candidates(QUERY[None])
    assert first | second == together == set(map(tuple, X[rows]))


def test_a_bucket_is_what_no_drawn_cut_parts_from_the_query():
    axes = plots.hash_questions(X, QUERY, SCHEME)
    for ax in axes:
        beside = (sides(ax, X) == sides(ax, QUERY[None])).all(axis=1)
        assert candidates(ax) == set(map(tuple, X[beside]))
    assert candidates(axes[2]) < candidates(axes[0])


def test_each_key_fills_one_wedge():
    ax = plots.hash_planes(X - 0.5, lsh.Hyperplanes(projections=3, tables=2))
    wedges = [np.unique(sides(ax, np.array(c.get_offsets())), axis=0) for c in ax.collections]
    assert [len(wedge) for wedge in wedges] == [1] * len(wedges)
    assert len(np.unique(np.vstack(wedges), axis=0)) == len(wedges) > 3


def test_the_wrong_kind_of_scheme():
    with pytest.raises(TypeError, match="lsh.PStable"):
        plots.hash_tables(X, QUERY, lsh.Hyperplanes())
    with pytest.raises(TypeError, match="lsh.Hyperplanes"):
        plots.hash_planes(X, SCHEME)
