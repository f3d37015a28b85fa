"""The windows that are drawn are those that the estimates use."""

import pytest

from knn_course import plots
from knn_course.density import Histogram, KernelDensity, KNNDensity

X = [[1], [2], [3], [7]]


@pytest.mark.parametrize("query", [2, 2.5, 5, 6.2])
def test_the_dots_and_the_shaded_area_give_the_estimate(query):
    axes = plots.three_windows(X, query, width=2, bandwidth=0.8, k=3)
    for ax, model in zip(axes, [Histogram(2), KernelDensity(0.8), KNNDensity(3)]):
        window, dots, _ = ax.lines
        grid, heights = window.get_data()
        volume = heights.sum() * (grid[1] - grid[0])
        estimate = dots.get_ydata().sum() / (4 * volume)
        assert estimate == pytest.approx(model.fit(X).density([[query]])[0], rel=0.01)
