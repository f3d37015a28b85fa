import numpy as np
import pytest

from knn_course._support.space import Space
from knn_course.distances import euclidean, pairwise
from knn_course.indexes import GraphIndex, NeighborGraph


@pytest.mark.parametrize(
    ("beam", "visited", "best"), [(1, [0, 1], [1]), (2, [0, 1, 2, 4, 5], [5, 4])]
)
def test_a_wider_beam_gets_out_of_a_dead_end(beam, visited, best):
    index = GraphIndex(Space([[9], [6], [7], [8], [3], [1]], euclidean), 1, [0], beam)
    index.links = [[1, 2], [0, 3], [0, 4], [1], [2, 5], [4]]
    steps = index.trace([0])
    assert [step.visited for step in steps] == [None, *visited]
    assert steps[-1].beam == best
    assert index.query([[0]], beam)[1].tolist() == [best]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_the_links_go_both_ways_and_a_walk_ends_where_none_leads_nearer(metric):
    X, Q = np.random.default_rng(0).normal(size=(2, 60, 5))
    linked = np.argsort(np.argsort(pairwise(X, metric=metric) + 99 * np.eye(60))) < 3
    linked |= linked.T
    index = NeighborGraph(links=3, beam=1, starts=2).build(X, metric)
    assert index.links == [np.flatnonzero(line).tolist() for line in linked]
    for d, (end,) in zip(pairwise(Q, X, metric), index.query(Q)[1]):
        assert d[end] < d[linked[end]].min() and d[end] <= d[index.starts].min()


def test_the_widest_beam_measures_the_island_of_its_start_and_no_other():
    X = [[0], [1], [3], [100], [101], [103]]
    index = GraphIndex(Space(X, euclidean), links=2, starts=[0], beam=6)
    assert index.query([[101]])[1].item() == 2
    assert index.quality([[101]], 1) == (0, 0.5)
