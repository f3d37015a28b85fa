import numpy as np
import pytest

from knn_course import indexes, plots
from knn_course._support.space import Space
from knn_course.distances import euclidean

X = [[0, 0], [3, 1], [6, 0], [9, 1], [20, 3]]


def drawn(ax, label):
    return next(artist for artist in ax.get_children() if artist.get_label() == label)


def test_the_shaded_cell_holds_the_candidates_and_a_neighbor_lies_outside():
    index = indexes.ListIndex(Space(X, euclidean), np.array([[20.0, 0], [1, 0], [9, 0]]), 1)
    ax = plots.probed_cells(index, [4.9, 0], k=2)
    (cell,) = drawn(ax, "probed cells").get_paths()
    assert cell.contains_points(X).tolist() == [True, True, False, False, False]
    assert drawn(ax, "candidates").get_xydata().tolist() == X[:2]
    assert drawn(ax, "true neighbors").get_xydata().tolist() == [X[2], X[1]]
    assert ax.get_title() == "probes = 1: 2 candidates, 1 of 2 neighbors"


def test_panels_of_a_walk():
    index = indexes.GraphIndex(Space(X, euclidean), links=1, starts=[4], beam=1)
    first, last = plots.graph_steps(index, [5, 0], [1, 4])
    assert first.get_title() == "step 1 of 4: start, 1 measured"
    assert last.get_title() == "step 4 of 4: visit row 2, 4 measured"
    assert len(drawn(last, "links").get_segments()) == 4
    with pytest.raises(ValueError, match="has 4 steps"):
        plots.graph_step(index, [5, 0], 5)
    with pytest.raises(TypeError, match="InvertedLists"):
        plots.probed_cells(index, [5, 0])


def test_on_a_logarithmic_axis_the_random_pick_still_has_a_recall_equal_to_its_work():
    ax = plots.recall_against_work({"a": [indexes.Quality(recall=0.9, work=0.01)]}, log=True)
    work, recall = drawn(ax, "rows picked at random").get_data()
    assert ax.get_xscale() == "log" and len(work) > 20
    assert (work == recall).all() and work[[0, -1]] == pytest.approx([0.01, 1])
