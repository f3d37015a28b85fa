"""The figures of chances, tested by the data that they plot."""

import numpy as np
import pytest
from scipy import stats

from knn_course import plots
from knn_course.bayes_error import Mixture

WORLD = Mixture([[-1], [1]], ["a", "b"], weights=[0.6, 0.4])


def test_the_wrong_parts_of_the_square_add_up_to_the_error_of_one_neighbor():
    ax = plots.chance_square({"apple": 0.3, "pear": 0.1, "plum": 0.6})
    areas = np.array([part.get_width() * part.get_height() for part in ax.patches])
    wrong = [text.get_text().startswith("wrong") for text in ax.texts]
    assert (areas.sum(), areas[wrong].sum()) == pytest.approx((1, 0.54))
    assert ax.patches[-1].get_xy() == pytest.approx((0.4, 0.4))


@pytest.mark.parametrize("chances", [{"a": 80, "b": 20}, {"a": 1.5, "b": -0.5}])
def test_the_square_needs_chances(chances):
    with pytest.raises(ValueError, match="add up to 1"):
        plots.chance_square(chances)


def test_the_bars_follow_the_curves_and_the_chances_are_their_shares():
    left, right = plots.counts_and_chances(WORLD, m=100_000, width=0.1)
    x, expected = left.lines[0].get_data()
    assert expected == pytest.approx(6000 * stats.norm.pdf(x, -1))
    counts, edges, _ = left.patches[0].get_data()
    assert counts == pytest.approx(np.interp(edges[:-1] + 0.05, x, expected), abs=200)
    assert np.interp(0, *right.lines[0].get_data()) == pytest.approx(0.6)


def test_counting_needs_one_feature():
    with pytest.raises(ValueError, match="1 feature"):
        plots.counts_and_chances(Mixture(np.eye(2), ["a", "b"]))
