import numpy as np
import pytest
from matplotlib.lines import AxLine

from knn_course import plots

POINTS, DIRECTION = np.array([[5.0, 0.5], [-4.0, 0.5]]), np.array([0.6, 0.8])


def test_a_shadow_lies_on_the_line_at_right_angles_to_its_point():
    ax = plots.projection_slices(POINTS, DIRECTION, 3)
    (shadows,) = [line.get_xydata() for line in ax.lines if line.get_label() == "shadows"]
    assert np.allclose(shadows, [3.4 * DIRECTION, -2 * DIRECTION])
    assert np.allclose((POINTS - shadows) @ DIRECTION, 0)


def test_the_cuts_are_one_width_apart_and_the_slices_are_numbered():
    ax = plots.projection_slices(POINTS, DIRECTION, 3)
    ends = np.array([[cut.get_xy1(), cut.get_xy2()] for cut in ax.lines if type(cut) is AxLine])
    assert np.allclose(ends @ DIRECTION, [[-3], [0], [3], [6]])
    texts = [text.get_text() for text in ax.texts]
    assert texts == ["slice -1", "slice 0", "slice 1", "3.4", "-2.0"]


@pytest.mark.parametrize(
    ("direction", "width", "message"), [([3, 4], 3, "length 1"), ([1, 0], 0, "positive")]
)
def test_a_bad_direction_or_width_is_refused(direction, width, message):
    with pytest.raises(ValueError, match=message):
        plots.projection_slices(POINTS, direction, width)
