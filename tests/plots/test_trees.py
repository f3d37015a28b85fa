import numpy as np
import pytest

from knn_course import KDTree, plots, tree_trace

EIGHT = [[1, 2], [2, 4], [3, 8], [1, 7], [7, 1], [9, 3], [6, 6], [10, 9]]
TREE = KDTree(EIGHT, leaf_size=2)


def badges(ax):
    return {int(t.get_text()): t.get_position() for t in ax.texts if t.get_text().isdigit()}


def test_the_diagram_shows_each_test_and_each_leaf():
    ax = plots.tree_diagram(TREE)
    assert [text.get_text() for text in ax.texts] == [
        "1", "x1 < 6", "2", "x2 < 7", "4", "rows 0, 1", "x2 ≥ 7", "5", "rows 2, 3",
        "x1 ≥ 6", "3", "x2 < 6", "6", "rows 4, 5", "x2 ≥ 6", "7", "rows 6, 7",
    ]  # fmt: skip
    spots = badges(ax)
    assert sorted(spots, key=spots.get) == [4, 2, 5, 1, 6, 3, 7]


def test_equal_values_on_both_sides_of_a_split():
    ax = plots.tree_diagram(KDTree([[0], [1], [1], [2]], leaf_size=2))
    assert "x1 ≤ 1" in [text.get_text() for text in ax.texts]


def test_the_partition_has_the_same_numbers_in_the_right_places():
    diagram, plane = map(badges, plots.tree_and_partition(TREE))
    assert set(diagram) == set(plane)
    assert (plane[1][0], plane[2][1], plane[3][1]) == (6, 7, 6)
    for leaf in range(4, 8):
        assert tree_trace.trace(TREE, plane[leaf]).steps[2].node == leaf


def test_no_number_hides_the_query():
    ax = plots.tree_search(tree_trace.trace(TREE, [5, 7.5]))
    assert min(np.hypot(x - 5, y - 7.5) for x, y in badges(ax).values()) > 1


def test_a_large_tree_is_refused():
    with pytest.raises(ValueError, match="room for 16 rows"):
        plots.tree_diagram(KDTree(np.eye(17)))


def test_the_ways_to_a_box():
    ax = plots.box_distances([7, 1], [9, 3], [[4, 7], [11, 2], [8, 2]])
    assert [line.get_xydata()[1].tolist() for line in ax.lines[:3]] == [[7, 3], [9, 2], [8, 2]]
    assert [text.get_text() for text in ax.texts] == ["distance 5", "distance 2", "distance 0"]
