"""The figures of folds, error bars and refits."""

import numpy as np
import pytest

from knn_course import KNNClassifier, plots, validation


def test_the_fold_diagram_marks_each_part_of_each_round():
    splits = validation.k_fold(7, 3)
    for part, markers in enumerate(plots.fold_diagram(splits).collections):
        rows, turns = markers.get_offsets().T
        for turn, split in enumerate(splits, 1):
            assert rows[turns == turn].tolist() == split[part].tolist()
    with pytest.raises(ValueError, match="list of"):
        plots.fold_diagram(splits[0])


def test_bars_reach_one_standard_error_each_way(iris):
    curve = validation.error_by_k(KNNClassifier(), iris.X, iris.y, [9, 1, 99])
    (bars,) = plots.error_curve(curve, bars=True).collections
    ends = np.array(bars.get_segments())
    assert ends[:, 0, 0].tolist() == [9, 1, 99]
    assert ends[:, 0, 1] == pytest.approx(curve.validation - curve.standard_error)
    assert ends[:, 1, 1] == pytest.approx(curve.validation + curve.standard_error)


def test_a_fan_shows_some_fits_and_the_average_of_all():
    fits = {"wide": [[0, 1], [2, 3], [10, 20]], "narrow": [[1, 1], [1, 1]]}
    wide, narrow = plots.refit_fans([[0], [1]], fits, truth=[5, 6], shown=2)
    assert [list(line.get_ydata()) for line in wide.lines] == [[0, 1], [2, 3], [4, 8], [5, 6]]
    assert wide.get_ylim() == narrow.get_ylim()
