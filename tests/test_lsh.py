import pickle

import numpy as np
import pytest
from scipy.stats import norm

from knn_course import KNNClassifier, datasets, distances, lsh, nearest, plots
from knn_course._support.space import Space

SCHEMES = [(lsh.PStable(), "euclidean"), (lsh.Hyperplanes(16, 30), "cosine")]


@pytest.mark.parametrize("angle", [0.3, 1.0, 2.5])
def test_planes_separate_in_proportion_to_the_angle(angle):
    X = np.array([[1, 0, 0], [np.cos(angle), np.sin(angle), 0]])
    scheme = lsh.Hyperplanes(projections=2, tables=4000)
    keys = scheme(Space(X, distances.cosine)).keys(X)
    assert np.mean(keys[:, 0] == keys[:, 1]) == pytest.approx((1 - angle / np.pi) ** 2, abs=0.025)


@pytest.mark.parametrize("distance", [0.5, 2, 6])
def test_pieces_collide_as_the_integral_says(distance):
    X, r = np.array([np.zeros(9), np.full(9, distance / 3)]), 2 / distance
    keys = lsh.PStable(1, 4000, width=2)(Space(X, distances.euclidean)).keys(X)
    expected = 1 - 2 * norm.cdf(-r) - 2 * (norm.pdf(0) - norm.pdf(r)) / r
    assert np.mean(keys[:, 0] == keys[:, 1]) == pytest.approx(expected, abs=0.025)


def test_chance_to_meet():
    assert lsh.Hyperplanes(2, 3).chance_to_meet(0.5) == 1 - 0.75**3


def test_the_answer_is_the_best_of_the_buckets():
    X, Q = np.random.default_rng(0).normal(size=(2, 300, 6))
    index = lsh.PStable(4, 3)(Space(X, distances.euclidean))
    shared = (index.keys(Q)[:, :, None] == index.keys(X)[:, None]).any(axis=0)
    shared[shared.sum(axis=1) < 5] = True
    expected = np.argsort(np.where(shared, distances.pairwise(Q, X), np.inf), axis=1)[:, :5]
    assert (index.query(Q, 5)[1] == expected).all()
    assert (expected != nearest(X, Q, 5)[1]).any()


def test_too_few_candidates_means_an_exact_search():
    X, Q = np.random.default_rng(0).normal(size=(2, 200, 4))
    scheme = lsh.PStable(width=1e-6)
    assert np.array_equal(nearest(X, Q, 3, search=scheme), nearest(X, Q, 3))
    assert lsh.quality(X, Q, 3, scheme) == (1, 1)


@pytest.mark.parametrize(("scheme", "metric"), SCHEMES)
def test_as_the_search_of_a_model(scheme, metric):
    digits = datasets.load("digits")
    (X, Q), (y, truth) = np.split(digits.X, [1500]), np.split(digits.y, [1500])
    model = pickle.loads(pickle.dumps(KNNClassifier(3, metric, search=scheme).fit(X, y)))
    assert model.score(Q, truth) > 0.93
    recall, work = lsh.quality(X, Q, 3, scheme, metric)
    assert work < 0.5 < 0.8 < recall


def test_units_and_batches_change_nothing():
    rng = np.random.default_rng(0)
    X, Q = rng.normal(size=(100, 5)).repeat(rng.choice([1, 30], 100), 0), rng.normal(size=(40, 5))
    scheme = lsh.PStable(6, 2)
    together = nearest(X, Q, 2, search=scheme)[1]
    assert (nearest(X * 1e6, Q * 1e6, 2, search=scheme)[1] == together).all()
    assert (nearest(X, Q[:3], 2, search=scheme)[1] == together[:3]).all()


def test_identical_rows():
    assert nearest(np.ones((10_000, 2)), k=1, search=lsh.PStable())[1][:3, 0].tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lsh.Hyperplanes(tables=0), "tables must be"),
        (lambda: lsh.PStable(width=0), "width must be"),
        (lambda: nearest([[1], [2]], search=lsh.Hyperplanes()), "cosine"),
        (lambda: nearest([[1], [2]], metric="manhattan", search=lsh.PStable()), "Euclidean"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_figure_puts_work_along_x():
    line = plots.recall_against_work({"a": [lsh.Quality(recall=0.9, work=0.1)]}).lines[0]
    assert line.get_xydata().tolist() == [[0.1, 0.9]]
