import numpy as np
import pytest

from knn_course import plots


@pytest.mark.parametrize("side", [1, 8, 28])
def test_the_side_follows_from_the_width(side):
    images = np.arange(2 * side * side).reshape(2, -1)
    axes = plots.image_row(images, ["a", 7])
    for ax, row in zip(axes, images, strict=True):
        assert np.array_equal(ax.images[0].get_array(), row.reshape(side, side))
        assert ax.images[0].origin == "upper"
    assert [ax.get_title() for ax in axes] == ["a", "7"]


def test_the_pictures_share_one_scale_of_grays():
    axes = plots.image_row([[0, 1, 1, 2], [4, 8, 8, 16]], ["faint", "bold"])
    assert [ax.images[0].get_clim() for ax in axes] == [(0, 16), (0, 16)]


def test_the_query_comes_first_and_the_neighbors_in_the_order_given():
    given = plots.panels(3)
    axes = plots.image_neighbors([5] * 4, [[1] * 4, [2] * 4], ["coat", 3], [1234.5, 14], given)
    assert axes == given
    assert [ax.images[0].get_array()[0, 0] for ax in axes] == [5, 1, 2]
    titles = [ax.get_title() for ax in axes]
    assert titles == ["query", "label: coat\ndistance: 1,234", "label: 3\ndistance: 14.0"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.image_row([[1, 2, 3]], ["a"]), "3 pixels is no square"),
        (lambda: plots.image_row([[1]], ["a", "b"]), "one title for each of the 1"),
        (lambda: plots.image_neighbors([1] * 9, [[1] * 4], ["a"], [1]), "9 pixels, the images 4"),
        (lambda: plots.image_neighbors([1], [[1]], ["a"], [1, 2]), "one label and one distance"),
    ],
)
def test_bad_input_is_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
