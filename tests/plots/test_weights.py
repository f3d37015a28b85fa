"""The figures of weighted neighbors."""

import numpy as np
import pytest

from knn_course import KNNClassifier, KNNRegressor, plots
from knn_course.weighting import Gaussian

X, y = [[1], [2], [4]], [10, 20, 90]


def test_weight_functions_plots_the_formulas():
    ax = plots.weight_functions({"1/d": "inverse", "bell": Gaussian(2)}, nearest=0.5)
    (d, inverse), (_, bell) = (line.get_data() for line in ax.lines)
    assert inverse == pytest.approx(0.5 / d)
    assert bell == pytest.approx(np.exp((0.25 - d**2) / 2))


def test_weighted_query_draws_weights_as_areas():
    ax = plots.weighted_query(KNNRegressor(None, weights="inverse"), X, y, 0)
    disks = ax.collections[-1]
    assert disks.get_offsets().tolist() == [[1, 10], [2, 20], [4, 90]]
    assert disks.get_sizes() / disks.get_sizes()[0] == pytest.approx([1, 0.5, 0.25])
    assert ax.lines[-1].get_xydata()[0] == pytest.approx([0, 42.5 / 1.75])


def test_panels_show_each_model_under_its_name():
    one, every = plots.regression_panels({"one": KNNRegressor(1), "all": KNNRegressor(3)}, X, y)
    assert (one.get_title(), set(one.lines[0].get_ydata())) == ("one", {10, 20, 90})
    assert (every.get_title(), set(every.lines[0].get_ydata())) == ("all", {40})
    models = {"one": KNNClassifier(1), "all": KNNClassifier(3)}
    row = plots.surface_panels(models, [[0, 0], [1, 1], [2, 0]], list("abb"), resolution=20)
    assert [np.unique(ax.images[0].get_array()).tolist() for ax in row] == [[0, 1], [1]]


def test_close_ups_enlarge_the_frame():
    points, box = [[0, 0], [1, 1], [2, 0]], (-0.1, 0.1, -0.2, 0.2)
    whole, part = plots.close_ups({"one": KNNClassifier(1)}, points, list("abb"), box)
    assert whole.patches[0].get_bbox().extents == pytest.approx([-0.1, -0.2, 0.1, 0.2])
    assert (*part.get_xlim(), *part.get_ylim()) == box
    assert [np.unique(ax.images[0].get_array()).tolist() for ax in (whole, part)] == [[0, 1], [0]]


def test_panels_show_the_truth():
    (ax,) = plots.regression_panels({"one": KNNRegressor(1)}, X, y, truth=np.sin)
    assert ax.lines[0].get_ydata() == pytest.approx(np.sin(ax.lines[0].get_xdata()))


def test_a_ring_twice_as_far_holds_twice_the_examples_and_the_same_weight():
    _, *rings = plots.rings([1, 2, 4]).collections
    d = [np.hypot(*np.asarray(ring.get_offsets()).T) for ring in rings]
    assert [len(each) for each in d] == [16, 32, 64]
    assert [np.sum(1 / each) for each in d] == pytest.approx([16, 16, 16], abs=0.1)


@pytest.mark.parametrize("radii", [[], [0], [0.1]])
def test_rings_need_room(radii):
    with pytest.raises(ValueError, match="radius"):
        plots.rings(radii)
