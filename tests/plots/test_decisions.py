import pytest

from knn_course import plots, validation

Y, SHARES = ["ill", "well", "ill", "well", "well"], [0.8, 0.4, 0.4, 0, 0]


def test_the_rare_class_is_on_top():
    ill, well = plots.rare_class([[i, 0] for i in range(5)], Y, "ill").lines
    assert (ill.get_xdata().tolist(), well.get_xdata().tolist()) == ([0, 2], [1, 3, 4])
    assert ill.zorder > well.zorder


def test_each_class_s_bars_add_up_to_one():
    ill, well = plots.shares_by_class(Y, SHARES, "ill").containers
    assert [bar.get_height() for bar in ill] == [0.5, 0.5]
    assert [bar.get_height() for bar in well] == pytest.approx([2 / 3, 1 / 3])
    assert [bar.get_center()[0] for bar in ill] == pytest.approx([0.39, 0.79])


def test_the_two_curves_have_the_right_axes():
    curves = {"mine": validation.roc_curve(Y, SHARES, "ill")}
    x, y = plots.roc(curves).lines[0].get_data()
    assert (x[2], y[2]) == pytest.approx((1 / 3, 1))
    x, y = plots.precision_against_recall(curves).lines[0].get_data()
    assert (x[2], y[2]) == pytest.approx((1, 2 / 3))


def test_promised_shares_go_across_and_observed_ones_upward():
    table = validation.calibration(Y, SHARES, "ill")
    ax = plots.reliability({"mine": table})
    assert ax.lines[1].get_xydata().tolist() == [[0, 0], [0.4, 0.5], [0.8, 1]]
    assert ax.collections[0].get_segments()[1][:, 1].tolist() == list(table.observed[1][1:])
