"""What all three indexes promise, as the `search` of `nearest` and of a model."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from knn_course import (
    KNNClassifier,
    KNNRegressor,
    Scaled,
    datasets,
    indexes,
    lsh,
    nearest,
    validation,
)
from knn_course.distances import Minkowski, pairwise
from knn_course.indexes import InvertedLists, NeighborGraph, ProductQuantization

ROUGH = [InvertedLists(10, 2), ProductQuantization(3, 4, 12), NeighborGraph(3, 2, 3)]
WIDE_OPEN = [InvertedLists(7, 7), ProductQuantization(2, 3, 999), NeighborGraph(1, 1, 999)]
X, Q = np.split(np.random.default_rng(0).normal(size=(150, 7)), [120])
y = (X[:, 0] > X[:, 1]).astype(int)


def each(searches):
    return pytest.mark.parametrize("search", searches, ids=lambda search: type(search).__name__)


@each(ROUGH)
@pytest.mark.parametrize("metric", ["euclidean", "squared_euclidean", "cosine"])
def test_the_answer_is_the_best_of_the_candidates_at_their_true_distances(search, metric):
    index, D = search.build(X, metric), pairwise(Q, X, metric)
    allowed = np.zeros(D.shape, bool)
    for line, rows in zip(allowed, index.candidates(index.space.queries(Q))):
        assert len(set(rows)) == len(rows)
        line[rows if len(rows) >= 5 else slice(None)] = True
    expected, true = np.argsort(np.where(allowed, D, np.inf))[:, :5], np.argsort(D)[:, :5]
    distances, rows = nearest(X, Q, 5, metric, search)
    assert (rows == expected).all()
    assert np.allclose(distances, np.take_along_axis(D, rows, axis=1))

    recall = np.mean([len(set(a) & set(b)) / 5 for a, b in zip(rows, true)])
    assert indexes.quality(X, Q, 5, search, metric) == pytest.approx((recall, allowed.mean()))
    assert 2 * allowed.mean() < recall < 1


@each(WIDE_OPEN)
@pytest.mark.parametrize("unit", [0.1, 1e200, 1e-200])
def test_with_every_row_a_candidate_ties_go_to_the_lower_row(search, unit):
    grid = np.random.default_rng(1).integers(4, size=(40, 2))
    squares = ((grid[:, None] - grid) ** 2).sum(axis=2) + 99 * np.eye(40)
    on_paper = np.argsort(squares, kind="stable")[:, :6]
    assert (nearest(grid * unit, k=6, search=search)[1] == on_paper).all()


@each(ROUGH)
def test_neither_other_queries_nor_the_unit_change_an_answer(search, either_way):
    index = search.build(X)
    together = index.query(np.vstack([Q, 1e30 * Q[:1]]), 4)
    for i in range(0, 30, 5):
        assert np.array_equal(index.query(Q[[i]], 4), np.array(together)[:, [i]])
    for unit in (2.0**600, 2.0**-600):
        assert (nearest(X * unit, Q * unit, 4, search=search)[1] == together[1][:30]).all()


@each(ROUGH)
def test_too_few_candidates_means_an_exact_search(search, either_way):
    for k in (70, None):
        assert np.array_equal(nearest(X, Q, k, search=search), nearest(X, Q, k))
    assert indexes.quality(X, Q, 70, search) == (1, 1)


@each(ROUGH)
def test_a_row_is_not_its_own_neighbor(search, either_way):
    distances, rows = nearest(X, k=3, search=search)
    assert (rows != np.arange(120)[:, None]).all()
    assert np.allclose(distances, np.linalg.norm(X[rows] - X[:, None], axis=2))
    assert nearest(np.ones((50, 3)), search=search)[1][:3, 0].tolist() == [1, 0, 0]


@each(ROUGH)
def test_a_model_can_grow_from_one_row_and_be_pickled(search, either_way):
    model = KNNClassifier(1, "cosine", search=search).partial_fit(X[:1], y[:1])
    assert (model.predict(Q) == y[0]).all()
    model.partial_fit(X[1:], y[1:])
    expected = nearest(X, Q, 1, "cosine", search)
    assert np.array_equal(model.kneighbors(Q), expected)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).kneighbors(Q), expected)


@each(ROUGH)
def test_validation_builds_an_index_from_each_folds_scaled_training_rows(search):
    folds, z = validation.k_fold(120, 3), X[:, 2]
    expected = np.empty(120)
    for train, test in folds:
        scaled = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        expected[test] = z[train][nearest(scaled[train], scaled[test], 3, search=search)[1]].mean(1)
    model = Scaled(KNNRegressor(3, search=search))
    assert np.allclose(validation.cross_predict(model, X, z, folds), expected)
    curve = validation.error_by_k(model, X, z, [1, 3], folds)
    assert curve.validation[1] == pytest.approx(np.mean((expected - z) ** 2))


@each(ROUGH)
def test_the_seed_decides_and_a_built_index_keeps_its_own_rows(search):
    mine = X.copy()
    index = search.build(mine)
    mine[:] = 0
    assert (index.query(Q, 5)[1] == nearest(X, Q, 5, search=search)[1]).all()
    assert (index.query(Q, 5)[1] != nearest(X, Q, 5, search=replace(search, seed=1))[1]).any()


@each(ROUGH[:2])
@pytest.mark.parametrize("metric", ["manhattan", "mixed", Minkowski(2, range(7)), lambda a, b: 1])
def test_centers_need_straight_lines(search, metric):
    with pytest.raises(ValueError, match=f"{type(search).__name__} needs Euclidean or cosine"):
        KNNClassifier(metric=metric, search=search).fit(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: InvertedLists(cells=0), "cells must be"),
        (lambda: InvertedLists(probes=1.5), "probes must be"),
        (lambda: InvertedLists(cells=4), "probes=5 is more than the 4"),
        (lambda: InvertedLists(seed=np.random.default_rng(0)), "seed must be"),
        (lambda: ProductQuantization(pieces=0), "pieces must be"),
        (lambda: ProductQuantization(centers=257), "limit of 256"),
        (lambda: ProductQuantization(shortlist=None), "shortlist must be"),
        (lambda: ProductQuantization(pieces=8).build(X), "7 feature.* cut into 8"),
        (lambda: NeighborGraph(links=0), "links must be"),
        (lambda: NeighborGraph(beam=True), "beam must be"),
        (lambda: NeighborGraph(starts=-1), "starts must be"),
        (lambda: NeighborGraph().build(X, "hamming"), "NeighborGraph needs a p-norm"),
        (lambda: NeighborGraph(links=1).build(np.zeros((100_001, 1))), "over the limit"),
        (lambda: NeighborGraph(links=600).build(np.zeros((2000, 1))), "over the limit"),
        (lambda: InvertedLists().build(X).query(X[:, :2]), "expecting 7 features"),
        (lambda: setattr(NeighborGraph().build(X), "beam", 0), "beam must be"),
        (lambda: nearest(X, search=InvertedLists), "with parentheses"),
        (lambda: indexes.quality(X, Q, 1, "auto"), "needs an approximate search"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_hashing_is_judged_in_the_same_way():
    assert lsh.PStable(4, 3).build(X).quality(Q, 3) == lsh.quality(X, Q, 3, lsh.PStable(4, 3))


@pytest.mark.parametrize("measure", ["error", "roc_area"])
@pytest.mark.parametrize("search", [indexes.InvertedLists(30, 1), lsh.PStable(12, 1)])
def test_the_error_at_one_k_does_not_depend_on_the_other_ks(search, measure):
    data = datasets.moons(200, noise=0.4)
    settings = {"X": data.X, "y": data.y, "folds": 4, "measure": measure}
    curve = validation.error_by_k(KNNClassifier(search=search), ks=[3, 40], **settings)
    alone = validation.error_by_fold(KNNClassifier(3, search=search), **settings)
    assert curve.by_fold[:, 0] == pytest.approx(alone.by_fold)


@pytest.mark.parametrize(
    ("search", "name", "turnable"),
    [(indexes.InvertedLists(), "cells", "probes"), (indexes.NeighborGraph(), "links", "beam")],
)
def test_a_built_index_refuses_a_setting_that_it_cannot_change(search, name, turnable):
    index = search.build([[0], [1], [5]])
    with pytest.raises(AttributeError, match=f"cannot change its '{name}'.*can change: {turnable}"):
        setattr(index, name, 2)
    with pytest.raises(TypeError, match="leave out `build`"):
        nearest([[0], [1], [5]], search=index)
    with pytest.raises(ValueError, match="If each example is a text, embed it"):
        index.query(["a big cat"])
