import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_course import voting

weighted_values = st.lists(st.tuples(st.integers(-5, 5), st.integers(1, 4)), min_size=1, max_size=9)


@given(weighted_values)
def test_each_combiner_minimizes_its_loss(pairs):
    values, weights = np.array(pairs).T
    losses = {voting.mode: lambda e: e != 0, voting.mean: np.square, voting.median: np.abs}
    for combine, loss in losses.items():
        least = min(weights @ loss(values - guess) for guess in np.arange(-50, 51) / 10)
        assert weights @ loss(values - combine(values, weights)) <= least + 1e-9


@given(weighted_values)
def test_a_whole_weight_is_that_many_copies(pairs):
    values, weights = np.array(pairs).T
    assert voting.median(values, weights / 10) == np.median(values.repeat(weights))
    assert voting.mean(values, weights) == pytest.approx(values.repeat(weights).mean())


def test_ties():
    assert voting.mode(["z", "c", "a", "a", "c"]) == "a"
    assert voting.mode(["z", "c", "a", "a", "c"], ties="nearest") == "c"
    assert voting.mode(["a", "b", "b"], [0.3, 0.1, 0.2]) == "a"  # though 0.1 + 0.2 > 0.3 in floats


def test_a_value_without_weight_does_not_move_the_median():
    assert voting.median([1, 2, 9], [1, 0, 1]) == 5


def test_one_answer_per_row():
    assert voting.mode([[1, 2, 2], [3, 3, 1]]).tolist() == [2, 3]
    assert voting.median([[1, 2, 9], [3, 3, 1]]).tolist() == [2, 3]


@pytest.mark.parametrize("combine", [voting.mode, voting.mean, voting.median])
@pytest.mark.parametrize("arguments", [([],), ([1, 2], [1]), ([1, 2], [0, 0]), ([1, 2], [2, -1])])
def test_bad_input(combine, arguments):
    with pytest.raises(ValueError, match="target"):
        combine(*arguments)
