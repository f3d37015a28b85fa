import numpy as np
import pytest
from scipy import stats

from knn_course.validation import class_report, share_with_interval


@pytest.mark.parametrize(("wins", "n"), [(0, 5), (5, 5), (1, 1), (3, 11), (170, 200)])
def test_independent_rows_get_wilsons_interval(wins, n):
    successes = np.arange(n) < wins
    peer = stats.binomtest(wins, n).proportion_ci(method="wilson")
    assert share_with_interval(successes) == pytest.approx((wins / n, *peer), abs=1e-4)
    assert share_with_interval(successes, range(n)) == pytest.approx(share_with_interval(successes))


@pytest.mark.parametrize("wins", [0, 30, 100])
def test_copies_of_a_row_add_nothing(wins):
    once = np.arange(100) < wins
    copied = share_with_interval(np.repeat(once, 6), np.repeat(np.arange(100), 6))
    assert copied == pytest.approx(share_with_interval(once), abs=0.002)


@pytest.mark.parametrize("likeness", [0.01, 0.5, 100])
def test_with_groups_about_95_in_100_hold_the_truth(likeness):
    rng = np.random.default_rng(0)
    held, held_without = [], []
    for _ in range(400):
        groups = np.repeat(np.arange(25), rng.integers(2, 15, 25))
        successes = rng.random(len(groups)) < rng.beta(0.7 / likeness, 0.3 / likeness, 25)[groups]
        for tally, given in [(held, groups), (held_without, None)]:
            _, low, high = share_with_interval(successes, given)
            tally.append(low <= 0.7 <= high)
    assert 0.91 < np.mean(held) < 0.99
    assert (np.mean(held_without) < 0.8) == (likeness > 0.1)


def test_a_report_uses_the_groups_of_the_rows_that_each_share_is_of():
    y, predicted, groups = list("aaaabb"), list("aaaaab"), [1, 1, 2, 2, 3, 4]
    report = class_report(y, predicted, groups)
    assert report.recall["a"] == share_with_interval([True] * 2)
    assert report.precision["a"] == share_with_interval([1, 1, 1, 1, 0], [1, 1, 2, 2, 3])
    assert report.found == {"a": 4, "b": 1}
