"""The conclusions of lesson 19, on other seeds and other queries than the lesson's.

What the lesson says of the clock is measured by benchmarks/approximate.py.
"""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, datasets, lsh, nearest, validation
from knn_course.indexes import InvertedLists, NeighborGraph, ProductQuantization, quality

SEEDS = range(101, 104)
every_seed = pytest.mark.parametrize("seed", SEEDS)


@cache
def split(name, seed):
    data = datasets.load(name)
    test, train = np.split(np.random.default_rng(seed).permutation(len(data.y)), [200])
    return data.X[train], data.X[test], data.y[train], data.y[test]


@cache
def curve(name, kind, seed):
    """The quality at each value of an index's setting."""
    X, Q, *_ = split(name, seed)
    search, setting, values = {
        "lists": (InvertedLists(64, seed=seed), "probes", [1, 2, 4, 8, 64]),
        "codes": (ProductQuantization(16, 64, seed=seed), "shortlist", [10, 20, 40, 80]),
        "graph": (NeighborGraph(10, starts=20, seed=seed), "beam", [1, 3, 10, 30]),
    }[kind]
    index, results = search.build(X, "euclidean" if name == "fashion" else "cosine"), {}
    for value in values:
        setattr(index, setting, value)
        results[value] = index.quality(Q, 10)
    return results


def test_the_recall_of_a_search_is_lesson_16s_and_equals_its_precision():
    X, Q, *_ = split("fashion", 101)
    search = InvertedLists(64, 1)
    true, found = np.zeros((2, len(Q), len(X)), bool)
    np.put_along_axis(true, nearest(X, Q, 10)[1], True, axis=1)
    np.put_along_axis(found, nearest(X, Q, 10, search=search)[1], True, axis=1)
    for measure in (validation.recall, validation.precision):
        assert measure(true.ravel(), found.ravel()) == pytest.approx(quality(X, Q, 10, search)[0])


@every_seed
def test_four_probes_find_nearly_all_and_more_add_little(seed):
    one, _, four, eight, every = curve("fashion", "lists", seed).values()
    assert 0.55 < one.recall < 0.75
    assert four.recall > 0.93 and four.work < 0.1
    assert 0 < eight.recall - four.recall < 0.06 and 1.7 < eight.work / four.work < 2.1
    assert every == (1, 1)


@every_seed
def test_with_one_probe_about_root_m_cells_take_the_fewest_distances(seed):
    X, Q, *_ = split("fashion", seed)
    few, root, many = (
        cells + len(X) * quality(X, Q, 1, InvertedLists(cells, 1, seed)).work
        for cells in (15, 62, 250)
    )
    assert root < min(few, many)


@every_seed
def test_more_pieces_remember_more(seed):
    X, *_ = split("fashion", seed)
    decoded = (ProductQuantization(p, 64, seed=seed).build(X).decoded() for p in (1, 4, 16))
    one, four, sixteen = (np.mean((rows - X) ** 2) for rows in decoded)
    assert one > four > sixteen


@every_seed
def test_the_guesses_find_over_half_and_a_shortlist_of_forty_nine_in_ten(seed):
    by_shortlist = curve("fashion", "codes", seed)
    assert 0.5 < by_shortlist[10].recall < 0.65
    assert by_shortlist[20].recall < 0.9 < by_shortlist[40].recall


@every_seed
def test_a_beam_of_ten_finds_nearly_all_for_about_twice_the_work(seed):
    greedy, _, ten, _ = curve("fashion", "graph", seed).values()
    assert 0.55 < greedy.recall < 0.75 and ten.recall > 0.95
    assert 1.5 < ten.work / greedy.work < 2.5


@every_seed
def test_twenty_starts_shorten_the_walk(seed):
    X, Q = np.split(np.random.default_rng(seed).random((2050, 2)), [2000])
    one, twenty = (NeighborGraph(10, 2, starts, seed).build(X) for starts in (1, 20))
    assert sum(len(twenty.trace(q)) for q in Q) < 0.6 * sum(len(one.trace(q)) for q in Q)


@every_seed
@pytest.mark.parametrize(
    ("name", "scheme", "metric"),
    [("fashion", lsh.PStable, "euclidean"), ("definitions", lsh.Hyperplanes, "cosine")],
)
def test_hashing_measures_more_rows_for_the_same_recall(name, scheme, metric, seed):
    X, Q, *_ = split(name, seed)
    hashing = quality(X, Q, 10, scheme(8, 40, seed), metric)
    needed = {}
    for kind in ("codes", "graph", "lists"):
        recalls, works = np.array(list(curve(name, kind, seed).values())).T
        assert recalls.max() > hashing.recall
        needed[kind] = np.interp(hashing.recall, recalls, works)
    assert needed["codes"] < needed["graph"] < needed["lists"] < hashing.work / 2


@every_seed
def test_the_images_are_easier_and_vary_in_fewer_directions(seed):
    for kind, value in [("lists", 4), ("codes", 40), ("graph", 10)]:
        images, text = (curve(name, kind, seed)[value] for name in ("fashion", "definitions"))
        assert images.recall > text.recall and images.work < 1.2 * text.work

    def directions(X):
        """How many of them hold four fifths of the variance."""
        variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
        return np.searchsorted(np.cumsum(variances), 0.8 * variances.sum())

    assert 3 * directions(split("fashion", seed)[0]) < directions(split("definitions", seed)[0])


@every_seed
def test_independent_features_defeat_the_lists(seed):
    X, Q = np.split(np.random.default_rng(seed).normal(size=(4000, 100)), [3900])
    assert 0.25 < quality(X, Q, 10, InvertedLists(64, 4, seed)).recall < 0.42
    index = InvertedLists(64, 1, seed).build(X)
    while index.quality(Q, 10).recall < 0.9:
        index.probes += 1
    assert index.quality(Q, 10).work > 0.5


@every_seed
def test_a_vote_forgives_many_misses(seed):
    X, Q, y, truth = split("fashion", seed)
    exact, rough = (
        KNNClassifier(10, search=search).fit(X, y).score(Q, truth)
        for search in ("auto", InvertedLists(64, 1, seed))
    )
    assert rough > exact - 0.06


@every_seed
def test_no_beam_reaches_an_island_without_a_start(seed):
    points = np.random.default_rng(seed).random((220, 2)) + 10 * (np.arange(220) % 2)[:, None]
    X, Q = np.split(points, [200])
    assert [quality(X, Q, 5, NeighborGraph(10, 200, s, seed)).recall for s in (1, 20)] == [0.5, 1]


@every_seed
def test_more_cells_at_the_same_probes_lower_both_work_and_recall(seed):
    X, Q, *_ = split("fashion", seed)
    few, many = (quality(X, Q, 10, InvertedLists(cells, 4, seed)) for cells in (50, 200))
    assert many.recall < few.recall and many.work < few.work / 2
