"""The figures of known and of estimated densities, tested by the data that they plot."""

import numpy as np
import pytest
from scipy import stats

from knn_course import KNNClassifier, OneNN, bayes_error, density, plots
from knn_course.bayes_error import Mixture
from knn_course.density import DensityClassifier, Histogram, KernelDensity, KNNDensity

LINE, PLANE = Mixture([[-1], [1]], ["a", "b"]), Mixture([[-1, 0], [1, 0]], ["a", "b"])
X = [[1], [2], [3], [7]]


def area(shading):
    x, y = shading.get_paths()[0].vertices.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_the_shaded_areas_are_the_errors():
    ax = plots.bayes_overlap(LINE, OneNN().fit([[0], [2]], ["a", "b"]))
    least, added = map(area, ax.collections)
    assert least == pytest.approx(stats.norm.cdf(-1), abs=1e-3)
    assert least + added == pytest.approx((stats.norm.cdf(-2) + 0.5) / 2, abs=1e-3)
    assert ax.lines[-1].get_xdata() == pytest.approx([0, 0], abs=0.01)


def test_the_bayes_boundary_is_drawn_where_it_lies():
    models = {"1-NN": KNNClassifier(1), "Bayes": PLANE}
    _, ax = plots.against_bayes(models, PLANE, *PLANE.sample(20))
    assert ax.get_title() == "Bayes: error 0.16"
    assert np.abs(ax.collections[-1].get_paths()[0].vertices[:, 0]).max() < 1e-3


def test_cover_hart_bounds():
    ax = plots.cover_hart_bounds({"blind": Mixture([[0]] * 3, [0, 1, 2], 1, [8, 1, 1])}, classes=3)
    bayes, bound = ax.lines[0].get_data()
    assert bound == pytest.approx(bayes * (2 - 1.5 * bayes))
    assert ax.lines[-1].get_xydata()[0] == pytest.approx([0.2, 0.34])


def test_error_bars_span_two_standard_errors_each_way():
    run = bayes_error.Simulation(np.array([10]), np.array([1]), np.array([[0.2, 0.4]]))
    _, _, (bars,) = plots.approach_to_limit({"k = 1": run}, LINE).containers[0]
    assert bars.get_segments()[0].ravel() == pytest.approx([10, 0.1, 10, 0.5])


def test_the_bumps_add_up_to_the_estimate():
    estimate, ticks, *bumps = plots.kernel_bumps(X, 0.5).lines
    grid, heights = estimate.get_data()
    assert ticks.get_xdata().tolist() == [1, 2, 3, 7]
    assert bumps[3].get_ydata() == pytest.approx(stats.norm.pdf(grid, 7, 0.5) / 4)
    assert sum(bump.get_ydata() for bump in bumps) == pytest.approx(heights)


def test_density_panels_share_a_scale():
    left, right = plots.density_panels({"cells": Histogram(2), "balls": KNNDensity(2)}, X)
    assert np.unique(left.lines[0].get_ydata()) == pytest.approx([0, 0.125, 0.25])
    assert left.get_ylim() == right.get_ylim()


def test_the_contours_of_one_bump_are_circles_around_it():
    ax = plots.density_map(KernelDensity(1), [[1, 2]], box=(-3, 5, -1, 5))
    ring = ax.collections[0].get_paths()[-1].vertices
    assert np.ptp(np.hypot(*(ring - [1, 2]).T)) < 0.01


def test_likelihood_curve_marks_the_best():
    curve = density.likelihood_by_bandwidth(X, [20, 0.1, 3], folds=4)
    _, validation, best = plots.likelihood_curve(curve).lines
    assert validation.get_ydata().tolist() == curve.validation[[1, 2, 0]].tolist()
    assert best.get_xdata() == [3, 3]


def test_bayes_rule_panels():
    left, right = plots.bayes_rule_panels(DensityClassifier(KernelDensity(1)), X, list("aaab"))
    (_, a), (grid, b) = (line.get_data() for line in left.lines[:2])
    assert b == pytest.approx(stats.norm.pdf(grid, 7) / 4)
    assert right.lines[1].get_ydata() == pytest.approx(b / (a + b))
    a_ticks, b_ticks = left.lines[2:]
    assert b_ticks.get_xdata().tolist() == [7]
    assert b_ticks.get_ydata().max() < a_ticks.get_ydata().min() < 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.bayes_overlap(PLANE), "1 feature"),
        (lambda: plots.density_curve(Histogram(), [[1, 2]]), "1 feature"),
        (lambda: plots.kernel_bumps([[0]] * 101, 1), "at most 100"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
