import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import KNNClassifier, OneNN, datasets, editing


def right(X, y, kept, i, k):
    """Do the kept rows classify row i correctly? The lecture's test, done the slow way."""
    return (
        bool(kept)
        and KNNClassifier(min(k, len(kept))).fit(X[kept], y[kept]).predict(X[[i]]) == y[i]
    )


@pytest.mark.filterwarnings("ignore::knn_course.editing.LostClassWarning")
@settings(max_examples=25)
@given(st.integers(0, 999), st.sampled_from([1, 2, 3]))
def test_the_procedures_follow_the_lecture(seed, k):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(7, size=(30, 2)) / 10, rng.integers(3, size=30)
    kept = list(range(30))
    for i in range(30):
        if right(X, y, [j for j in kept if j != i], i, k):
            kept.remove(i)
    assert editing.shrink(X, y, k).tolist() == kept

    passes = [[]]
    while len(passes) < 2 or passes[-1] != passes[-2]:
        kept = list(passes[-1])
        for i in range(30):
            if i not in kept and not right(X, y, kept, i, k):
                kept.append(i)
        passes.append(kept)
    assert editing.grow(X, y, k).tolist() == passes[1]
    assert editing.condense(X, y, k).tolist() == passes[-1]

    agreed = [i for i in range(30) if right(X, y, [j for j in range(30) if j != i], i, k)]
    assert editing.wilson(X, y, k).tolist() == agreed


@pytest.mark.parametrize(
    ("rule", "size", "errors"),
    [(editing.shrink, 10, 16), (editing.grow, 6, 24), (editing.condense, 23, 0)],
)
def test_iris_in_file_order(iris, rule, size, errors):
    kept = rule(iris.X, iris.y)
    wrong = OneNN().fit(iris.X[kept], iris.y[kept]).predict(iris.X) != iris.y
    assert (len(kept), wrong.sum()) == (size, errors)
    backwards = 149 - rule(iris.X[::-1], iris.y[::-1])
    assert set(backwards) != set(kept)


def test_the_noise_rules_on_iris(iris):
    def removed(rule):
        return (np.delete(np.arange(150), rule(iris.X, iris.y, k=3)) + 1).tolist()

    assert removed(editing.drop_isolated) == [71, 73, 84, 107, 120]
    assert removed(editing.wilson) == [71, 73, 84, 107, 120, 134]


def test_a_lost_class_is_named(iris):
    with pytest.warns(editing.LostClassWarning, match="every example of 'setosa'") as caught:
        kept = editing.drop_interior(iris.X, iris.y, k=3)
    assert set(iris.y[kept]) == {"versicolor", "virginica"}
    assert caught[0].filename == __file__


def test_condensing_with_a_mixed_metric():
    data = datasets.load("weather")
    kept = editing.condense(data.X, data.y, metric="hamming")
    assert OneNN("hamming").fit(data.X[kept], data.y[kept]).score(data.X, data.y) == 1


def test_one_class_keeps_one_row():
    for rule in (editing.shrink, editing.grow, editing.condense):
        assert len(rule([[0], [1], [2]], ["a"] * 3)) == 1


@pytest.mark.parametrize("k", [1, 4])
@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_shrink_over_many_batches_of_neighbor_lists(k, decimals):
    moons = datasets.moons(200, noise=0.5)
    X, y, kept = moons.X.round(decimals), moons.y, list(range(200))
    for i in range(200):
        if right(X, y, [j for j in kept if j != i], i, k):
            kept.remove(i)
    assert editing.shrink(X, y, k).tolist() == kept


def test_a_rule_of_ones_own_may_not_mark_rows_with_numbers():
    examples = editing.Examples([[0], [1], [2]], list("aab"), k=1)
    assert examples.kept([True, False, True]).tolist() == [0, 2]
    with pytest.raises(ValueError, match="use True and False"):
        examples.kept([1, 0, 1])
