"""The exact boundary of k-NN."""

import numpy as np
import pytest

from knn_course import KNNClassifier, datasets, plots, voronoi

BOX = (0, 1, 0, 1)
X = np.random.default_rng(0).random((25, 2))
y = np.arange(25) % 3


def middles(segments):
    return np.array(sorted(segments.mean(axis=1).tolist()))


def test_one_neighbor_gives_the_voronoi_boundary():
    expected = middles(voronoi.boundary(X, y, BOX))
    assert middles(plots.boundary_segments(X, y, 1, BOX)) == pytest.approx(expected)


@pytest.mark.parametrize("k", [2, 5, 12])
def test_the_prediction_changes_across_every_segment(k):
    segments = plots.boundary_segments(X, y, k, BOX)
    across = (segments[:, 1] - segments[:, 0]) @ [[0, 1e-5], [-1e-5, 0]]
    model, middle = KNNClassifier(k).fit(X, y), segments.mean(axis=1)
    assert (model.predict(middle + across) != model.predict(middle - across)).all()


@pytest.mark.parametrize("k", [2, 5, 12])
def test_no_segment_is_missing(k):
    segments, model = plots.boundary_segments(X, y, k, BOX), KNNClassifier(k).fit(X, y)
    for height in [0.2, 0.5, 0.8]:
        line = np.column_stack([np.linspace(0, 1, 20_000), np.full(20_000, height)])
        crossed = (segments[:, 0, 1] < height) != (segments[:, 1, 1] < height)
        assert crossed.sum() == np.count_nonzero(np.diff(model.predict(line)))


def test_the_figure_draws_and_counts_the_segments():
    segments = plots.boundary_segments(X, y, 3, BOX)
    ax = plots.exact_boundary(X, y, 3, box=BOX)
    assert np.array_equal(ax.collections[-1].get_segments(), segments)
    assert ax.get_title() == f"k = 3: {len(segments)} segments"
    assert plots.exact_boundary(X, y, 25).get_title() == "k = 25: 0 segments"


def test_equal_rows_are_refused():
    with pytest.raises(ValueError, match="are equal"):
        plots.boundary_segments([[0, 0], [0, 0], [1, 1]], list("abb"), 1)


def test_too_many_points_are_refused():
    moons = datasets.moons(m=301)
    with pytest.raises(ValueError, match="at most 300 points; got 301"):
        plots.exact_boundary(moons.X, moons.y, 1)
