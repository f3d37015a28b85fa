import pytest

from knn_course import plots


def test_each_arrow_ends_at_its_vector():
    ax = plots.labeled_arrows({"tea": [1, 2], "$milk$": [3, 1]})
    named = {text.get_text(): tuple(text.xy) for text in ax.texts if text.get_text()}
    assert named == {"tea": (1, 2), r"\$milk\$": (3, 1)}


def test_the_grid_holds_cosines():
    ax = plots.cosine_grid([[4, 0], [3, 4]], ["cat", "salmon"])
    assert [text.get_text() for text in ax.texts] == ["1.00", "0.60", "0.60", "1.00"]
    with pytest.raises(ValueError, match="a text for each"):
        plots.cosine_grid([[4, 0], [3, 4]], ["cat"])


def test_a_histogram_loses_no_cosine():
    (steps,) = plots.cosine_histograms({"some": [1 + 1e-15, 1, 0.01, -1]}).patches
    shares = steps.get_data().values
    assert (shares[0], shares[40], shares[-1]) == (0.25, 0.25, 0.5)
