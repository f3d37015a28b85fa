"""The figures of small cubes and of a useless attribute, tested by the data that they plot."""

import numpy as np
import pytest

from knn_course import plots


def test_each_small_cube_holds_the_share():
    for n, (ax, edges) in enumerate(zip(plots.small_cubes(0.2), [1, 4, 12]), start=1):
        assert len(ax.lines) == 2 * edges
        whole, small = (np.ptp(line.get_xydata(), axis=0).sum() for line in ax.lines[:2])
        assert (small / whole) ** n == pytest.approx(0.2)


def test_a_share_is_not_a_percentage():
    with pytest.raises(ValueError, match="at most 1"):
        plots.small_cubes(10)


def test_the_arrows_point_to_the_nearest_other_rows():
    plants = [[1, 1], [2, 9], [4, 2], [5, 8]]
    alone, both = plots.with_and_without(plants, list("aabb"), names=["spots", "shelf"])

    def tips(ax):
        return [list(text.xy) for text in ax.texts if text.arrow_patch]

    assert tips(alone) == [[2, 0], [1, 0], [5, 0], [4, 0]]
    assert tips(both) == [[4, 2], [5, 8], [1, 1], [2, 9]]
    assert (both.get_title(), both.get_aspect()) == ("by spots and shelf", 1)
