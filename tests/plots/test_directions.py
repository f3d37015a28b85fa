import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_course import plots

FOUR = np.array([[6, 8], [-6, -8], [4, -3], [-4, 3]])


def drawn(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def test_the_shadows_lie_on_the_first_direction():
    lines = drawn(plots.principal_directions(FOUR + 1))
    assert np.allclose(lines["shadows on direction 1"], [[7, 9], [-5, -7], [1, 1], [1, 1]])
    across, up = np.diff(lines["direction 2: 20% of the variance"], axis=0)[0]
    assert up / across == pytest.approx(-0.75)


def test_zero_is_white_in_every_direction():
    axes = plots.direction_images([[1, -3, 0, 0], [0.5, 0, 0, 0], [0, 0, 0, 0]], list("abc"))
    assert [ax.images[0].get_clim() for ax in axes] == [(-3, 3), (-0.5, 0.5), (-1, 1)]


@pytest.mark.parametrize("metric", ["Euclidean", "Mahalanobis"])
def test_each_outline_runs_through_the_kth_neighbor(metric):
    X, q = np.random.default_rng(0).normal(size=(30, 2)) @ [[3, 2], [0, 1]], [[1, 1]]
    before, after = plots.whitening(X, np.arange(30) % 2, q[0], k=4)
    options = {"VI": np.linalg.inv(np.cov(X.T))} if metric == "Mahalanobis" else {}
    radius = np.sort(cdist(q, X, metric, **options)[0])[3]
    assert np.allclose(
        cdist(q, drawn(before)[f"the 4 nearest, {metric}"], metric, **options), radius
    )
    to_outline = cdist(drawn(after)["query"], after.lines[metric == "Mahalanobis"].get_xydata())
    assert np.allclose(to_outline, radius) == (metric == "Mahalanobis")


def test_a_line_cannot_be_whitened_into_a_plane():
    with pytest.raises(ValueError, match="lie on one line"):
        plots.whitening([[0, 0], [1, 1], [2, 2]], list("aab"), [0, 1], k=1)
