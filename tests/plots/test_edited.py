import numpy as np
from scipy.spatial.distance import cdist

from knn_course import datasets, plots

X, y = np.array([[0.0, 0], [1, 1], [2, 0], [5, 1]]), ["a", "b", "a", "b"]


def test_regions_can_be_drawn_without_markers():
    (marked,) = plots.edited_surfaces(X, y, {"some": [0, 3]}, before=False)
    (bare,) = plots.edited_surfaces(X, y, {"some": [0, 3]}, before=False, examples=False)
    assert np.array_equal(bare.images[0].get_array(), marked.images[0].get_array())
    assert bare.get_legend_handles_labels()[1] == ["predicted: a", "predicted: b"]
    outline = np.vstack([path.vertices for path in bare.collections[0].get_paths()])
    assert np.allclose(*cdist(X[[0, 3]], outline), atol=0.05)


def test_a_single_region_has_no_outline():
    (ax,) = plots.edited_surfaces(X, y, {"only a": [0, 2]}, before=False, examples=False)
    assert not ax.collections


def test_the_removed_rows_are_ringed():
    ax = plots.removed_rows(X, y, [3, 0, 2])
    assert ax.lines[0].get_xydata().tolist() == [[1, 1]]
    assert ax.get_title() == "1 of 4 rows removed"


def test_disks_of_a_given_radius_show_what_they_leave_out():
    points = datasets.moons(80).X
    (ax,) = plots.covers(points, {"first": [0, 1, 2]}, disks=0.5)
    outside = points[cdist(points, points[:3]).min(axis=1) > 0.5]
    assert {disk.radius for disk in ax.patches} == {0.5}
    assert ax.lines[0].get_xydata().tolist() == outside.tolist()
