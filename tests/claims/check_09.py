"""The conclusions of lesson 9, on other samples and other orders of the rows than the lesson's."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, OneNN, coresets, datasets, editing, nearest, voronoi
from knn_course.editing_trials import compare, with_label_noise
from knn_course.instance_based import IB1, IB2, IB3

SEEDS = range(101, 111)
THINNING = [editing.shrink, editing.grow, editing.condense]


def moons(seed, m=300, noise=0.25):
    data = datasets.moons(m + 2000, noise, seed)
    return data.X[:m], data.y[:m], (data.X[m:], data.y[m:])


def accuracy(X, y, kept, test):
    return OneNN().fit(X[kept], y[kept]).score(*test)


def in_turn(first, second):
    def rule(X, y):
        kept = first(X, y)
        return kept[second(X[kept], y[kept])]

    return rule


def as_many_at_random(rule):
    return lambda X, y: np.arange(len(rule(X, y)))


@cache
def contest():
    """Each rule's mean size, and its mean accuracy, on each sample."""
    both = in_turn(editing.wilson, editing.condense)
    rules = {rule.__name__: rule for rule in [*THINNING, editing.wilson]} | {
        "all": lambda X, y: np.arange(len(X)),
        "both": both,
        "backward": in_turn(editing.condense, editing.wilson),
        "rival of condense": as_many_at_random(editing.condense),
        "rival of both": as_many_at_random(both),
    }
    runs = [compare(rules, *moons(seed), orders=4, seed=seed) for seed in SEEDS]
    sizes = {name: np.array([run.sizes[name].mean() for run in runs]) for name in rules}
    scores = {name: np.array([run.accuracies[name].mean() for run in runs]) for name in rules}
    return sizes, scores


def shuffled(iris, seed):
    order = np.random.default_rng(seed).permutation(150)
    return iris.X[order], iris.y[order]


def test_only_condensing_is_always_consistent(iris):
    errors = {rule: [] for rule in THINNING}
    for seed in range(101, 121):
        X, y = shuffled(iris, seed)
        for rule in THINNING:
            errors[rule].append(round(150 * (1 - accuracy(X, y, rule(X, y), (X, y)))))
    assert max(errors[editing.condense]) == 0
    assert 2 <= np.median(errors[editing.grow]) <= 6
    assert 10 <= np.median(errors[editing.shrink]) <= 25


@pytest.mark.parametrize("rule", THINNING)
def test_thinning_keeps_the_border_and_the_strays(rule):
    shares = []
    for seed in SEEDS:
        X, y, _ = moons(seed)
        kept = rule(X, y)
        to_other = np.array([nearest(X[y != c], [x])[0].item() for x, c in zip(X, y)])
        assert np.mean(to_other[kept] < np.median(to_other)) > 0.75
        shares.append(np.isin(np.delete(np.arange(300), editing.drop_isolated(X, y)), kept).mean())
    assert np.mean(shares) > 0.8


def test_wilson_shortens_the_border_and_gains_accuracy_but_saves_little():
    for seed in SEEDS:
        X, y, _ = moons(seed)
        kept, box = editing.wilson(X, y), (-1.5, 2.5, -1, 1.5)
        borders = voronoi.boundary(X, y, box), voronoi.boundary(X[kept], y[kept], box)
        before, after = (np.linalg.norm(b[:, 0] - b[:, 1], axis=1).sum() for b in borders)
        assert after < before
    sizes, scores = contest()
    assert (scores["wilson"] > scores["all"]).all()
    assert (sizes["wilson"] > 255).all()


def test_thinning_alone_is_a_little_behind_a_random_pick_on_average():
    _, scores = contest()
    assert np.mean(scores["condense"] - scores["rival of condense"]) < 0
    assert scores["shrink"].mean() < scores["grow"].mean() < scores["condense"].mean()
    assert 0.005 < np.mean(scores["all"] - scores["condense"]) < 0.02


def test_without_overlap_condensing_beats_a_random_pick():
    rules = {"condense": editing.condense, "rival": as_many_at_random(editing.condense)}
    for seed in SEEDS:
        scores = compare(rules, *moons(seed, noise=0.1), orders=4).accuracies
        assert scores["condense"].mean() > scores["rival"].mean()


def test_cleaning_then_thinning_keeps_a_tenth_loses_nothing_and_beats_a_random_pick():
    sizes, scores = contest()
    assert (sizes["both"] < 30).all()
    assert scores["both"].mean() >= scores["all"].mean()
    assert (scores["both"] > scores["rival of both"]).all()
    assert np.mean(scores["both"] - scores["rival of both"]) > 0.03


def test_thinning_first_is_worse():
    sizes, scores = contest()
    assert sizes["backward"].mean() > sizes["both"].mean()
    assert scores["backward"].mean() < scores["both"].mean() - 0.01


def test_a_larger_k_is_more_accurate_than_any_editing():
    plain = [KNNClassifier(15).fit(X, y).score(*test) for X, y, test in map(moons, SEEDS)]
    assert np.mean(plain) > max(scores.mean() for scores in contest()[1].values())


def test_three_orders_share_only_about_half_of_their_rows():
    for seed in SEEDS:
        X, y, _ = moons(seed)
        orders = [np.random.default_rng([seed, i]).permutation(300) for i in range(3)]
        runs = [set(order[editing.condense(X[order], y[order])]) for order in orders]
        assert 0.25 < len(set.intersection(*runs)) / len(runs[0]) < 0.75


def test_the_simpler_rules_on_shuffled_iris(iris):
    for seed in SEEDS:
        X, y = shuffled(iris, seed)
        with pytest.warns(editing.LostClassWarning, match="setosa"):
            editing.drop_interior(X, y)
        assert set(editing.wilson(X, y)) < set(editing.drop_isolated(X, y))


def test_ib2_collects_wrong_labels_and_ib3_ignores_them():
    for seed in SEEDS:
        X, y, test = moons(seed, m=800, noise=0.15)
        noisy = with_label_noise(y, 0.15, seed)
        one, two, three = (kind().fit(X, noisy) for kind in (IB1, IB2, IB3))
        assert two.score(*test) < one.score(*test) < 0.9 < three.score(*test)
        assert np.mean((noisy != y)[two.kept_]) > 0.27
        assert np.mean((noisy != y)[three.kept_]) < 0.06


@pytest.mark.filterwarnings("ignore::knn_course.editing.LostClassWarning")
def test_ib3_is_poor_on_a_few_dozen_rows():
    samples = [moons(seed, m=36, noise=0.15) for seed in SEEDS]
    one, three = ([kind().fit(X, y).score(*test) for X, y, test in samples] for kind in (IB1, IB3))
    assert np.mean(three) < np.mean(one) - 0.05


def test_greedy_centers_cover_better_but_do_not_always_predict_better():
    gains = []
    for seed in range(101, 121):
        X, y, test = moons(seed)
        greedy = coresets.k_center(X, 25)
        picks = np.arange(250).reshape(10, 25)
        assert coresets.radius(X, greedy) < min(coresets.radius(X, pick) for pick in picks)
        by_chance = np.mean([accuracy(X, y, pick, test) for pick in picks])
        gains.append(accuracy(X, y, greedy, test) - by_chance)
    assert min(gains) < 0 < max(gains)
    assert abs(np.mean(gains)) < 0.02
