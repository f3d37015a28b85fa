"""Figures are tested by the data that they plot, since nbval does not compare pictures."""

import numpy as np
import pytest
from matplotlib.collections import LineCollection, PolyCollection

from knn_course import KNNClassifier, KNNRegressor, OneNN, datasets, plots, validation, voronoi
from knn_course import curse_of_dimensionality as curse

X, y = np.array([[0.0, 0], [4, 0], [0, 4]]), ["a", "b", "c"]


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_scatter_gives_each_class_its_own_look():
    ax = plots.scatter(X, y, names=["length (cm)", "width (cm)"])
    assert [c.get_offsets().tolist() for c in ax.collections] == X[:, None].tolist()
    assert len({tuple(c.get_facecolor()[0]) for c in ax.collections}) == 3
    assert len({len(c.get_paths()[0].vertices) for c in ax.collections}) == 3
    assert (legend_of(ax), ax.get_xlabel(), ax.get_aspect()) == (y, "length (cm)", 1)


def test_odd_labels_stay_text():
    ax = plots.scatter(X, [r"$\bad$", "_low", "$5 to $9"])
    ax.figure.canvas.draw()
    assert len(legend_of(ax)) == 3


def test_the_surface_is_the_right_way_up():
    model, (given,) = OneNN(), plots.panels(1)
    ax = plots.decision_surface(model, X, y, given, box=(-1, 5, -1, 3), resolution=2)
    assert ax is given
    assert (ax.images[0].origin, tuple(ax.images[0].get_extent())) == ("lower", (-1, 5, -1, 3))
    assert ax.images[0].get_array().tolist() == [[0, 1], [0, 1]]
    assert not hasattr(model, "memory_")


def test_a_fitted_model_is_drawn_as_it_is():
    ax = plots.decision_surface(OneNN().fit(X[2:], y[2:]), X, y, resolution=5)
    assert (ax.images[0].get_array() == 2).all()


def test_surfaces_by_k(iris):
    axes = plots.surfaces_by_k(iris.X[:140, :2], iris.y[:140], [1, 140])
    assert [ax.get_title() for ax in axes] == ["k = 1", "k = m = 140"]
    assert [np.unique(ax.images[0].get_array()).tolist() for ax in axes] == [[0, 1, 2], [0]]


def test_voronoi_panels():
    def drawn(ax, kind):
        return [c for c in ax.collections if type(c) is kind]

    a, b, c = plots.voronoi_panels(X, ["a", "b", "b"])
    assert not drawn(a, PolyCollection)
    assert not drawn(b, LineCollection)
    assert len(drawn(b, PolyCollection)[0].get_paths()) == 3
    segments = drawn(c, LineCollection)[0].get_segments()
    assert np.array_equal(segments, voronoi.boundary(X, ["a", "b", "b"]))


def test_neighborhood():
    ax = plots.neighborhood(X, y, [1, 0], k=2)
    *links, ball = (line.get_xydata() for line in ax.lines)
    assert [link[1].tolist() for link in links] == [[0, 0], [4, 0]]
    assert np.allclose(np.hypot(*(ball - [1, 0]).T), 3)
    assert ax.get_title() == "k = 2: predict a"


def test_unit_balls():
    for p, line in zip([1, 3, np.inf], plots.unit_balls([1, 3, np.inf]).lines):
        assert np.allclose(np.linalg.norm(line.get_xydata(), ord=p, axis=1), 1)


def test_error_curve(iris):
    curve = validation.error_by_k(KNNClassifier(), iris.X, iris.y, [1, 9, 99])
    train, held_out, best = plots.error_curve(curve).lines
    assert np.array_equal(train.get_xydata().T, [curve.ks, curve.train])
    assert np.array_equal(held_out.get_ydata(), curve.validation)
    assert best.get_xdata()[0] == curve.best_k


def test_regression_curve():
    data = datasets.sine(10)
    truth, fit = plots.regression_curve(KNNRegressor(1), data.X, data.y, truth=np.sin).lines
    assert np.allclose(truth.get_ydata(), np.sin(truth.get_xdata()))
    assert set(fit.get_ydata()) == set(data.y)


def test_each_loss_is_marked_at_its_least():
    for ax, best in zip(plots.losses([1, 1, 2, 4, 12]), [1, 4, 2]):
        curve, dot = ax.lines
        assert dot.get_xydata().tolist() == [[best, curve.get_ydata().min()]]


def test_confusion():
    ax = plots.confusion(validation.confusion_matrix(["a", "a", "b"], ["b", "b", "b"]))
    assert {text.get_position(): text.get_text() for text in ax.texts} == {(1, 0): "2", (1, 1): "1"}


def test_curse_figures():
    exact, slide, fresh = plots.average_distance_by_dimension().lines
    assert exact.get_ydata()[1] == curse.expected_distance(2)
    assert dict(slide.get_xydata()) == curse.LECTURE_TABLE
    assert fresh.get_ydata()[0] == curse.average_distance(2)
    wide, narrow = plots.distance_histograms([2, 100]).lines
    assert narrow.get_ydata().max() > 5 * wide.get_ydata().max()


def test_bad_input(iris):
    with pytest.raises(ValueError, match="needs 2 features"):
        plots.decision_surface(OneNN(), iris.X, iris.y)
    with pytest.raises(TypeError, match="needs a classifier"):
        plots.decision_surface(KNNRegressor(1), X, [1, 2, 3])
