"""The conclusions of lesson 6, on seeds other than the lesson's."""

import numpy as np
import pytest

from knn_course import KNNClassifier, OneNN
from knn_course.bayes_error import Mixture, cover_hart_bound, simulate, square_root, true_error

SEEDS = range(1, 11)
WORLD = Mixture([[-1], [1]], ["a", "b"], weights=[0.6, 0.4])
PLANE = Mixture([[-1, 0], [1, 0]], ["a", "b"], weights=[0.6, 0.4])
FRUIT = Mixture([[0], [0]], ["apple", "pear"], weights=[0.8, 0.2])
every_seed = pytest.mark.parametrize("seed", SEEDS)


@every_seed
def test_naming_the_likeliest_class_beats_imitating_the_crate(seed):
    _, truth = FRUIT.sample(100_000, seed)
    _, imitation = FRUIT.sample(100_000, seed + 100)
    assert np.mean(truth != "apple") == pytest.approx(0.20, abs=0.005)
    assert np.mean(truth != imitation) == pytest.approx(0.32, abs=0.005)


def test_the_two_colors_have_the_errors_found_by_hand():
    centers, labels = [[0], [0], [50], [50], [50]], ["apple", "pear", "apple", "pear", "plum"]
    colors = Mixture(centers, labels, weights=[0.6, 0.15, 0.075, 0.025, 0.15])
    assert colors.bayes_error() == pytest.approx(0.25)
    assert simulate(colors, [1000], repeats=40, seed=1).mean[0] == pytest.approx(0.375, abs=0.01)


@every_seed
def test_the_best_cut_is_to_the_right_of_the_middle(seed):
    cuts = [-0.2, 0, 0.2, 0.4, 1]
    rivals = [OneNN().fit([[cut - 1], [cut + 1]], ["a", "b"]) for cut in cuts]
    assert cuts[np.argmin([true_error(rival, WORLD, seed=seed) for rival in rivals])] == 0.2


def test_the_strip_at_one_has_the_counts_and_the_chance_found_by_hand():
    assert 5000 * 0.25 * WORLD.joint([[1]])[0] == pytest.approx([40, 200], abs=1)
    assert WORLD.predict_proba([[1]])[0, 0] == pytest.approx(1 / 6, abs=0.005)


@every_seed
def test_a_cut_through_the_center_of_b_is_wrong_about_a_fifth_of_the_time(seed):
    rival = OneNN().fit([[0], [2]], ["a", "b"])
    assert true_error(rival, WORLD, seed=seed) == pytest.approx(0.21, abs=0.02)


@every_seed
def test_fifteen_neighbors_close_most_of_the_gap_that_one_leaves(seed):
    X, y = PLANE.sample(225, seed)
    least = true_error(PLANE, PLANE, seed=seed)
    one, many = (true_error(KNNClassifier(k).fit(X, y), PLANE, seed=seed) for k in (1, 15))
    assert 0 < many - least < (one - least) / 2


@every_seed
def test_one_neighbor_is_at_its_limit_by_a_hundred_examples(seed):
    run = simulate(WORLD, [100, 10_000], repeats=40, seed=seed)
    assert run.mean == pytest.approx([0.22, 0.22], abs=0.015)


@every_seed
def test_random_worlds_lie_within_the_bound(seed):
    rng = np.random.default_rng(seed)
    c = 2 + seed % 3
    world = Mixture(rng.normal(size=(c, 1)), range(c), weights=rng.uniform(0.2, 1, c))
    assert world.bayes_error() < world.one_nn_limit() < cover_hart_bound(world.bayes_error(), c)


@every_seed
def test_training_sets_above_twice_the_bayes_error_die_out(seed):
    easy = Mixture([[-2], [2]], ["a", "b"])
    twice = 2 * easy.bayes_error()
    run = simulate(easy, [4, 100, 1000], repeats=100, queries=4000, seed=seed)
    above = np.sum(run.errors > twice, axis=1)
    assert run.mean[0] > 1.5 * twice and run.mean[1] < twice
    assert above[1] > 5 > above[2]


@pytest.mark.parametrize(("k", "by_hand"), [(1, 0.32), (3, 0.262), (5, 0.235)])
def test_a_vote_on_the_fruit_has_the_error_found_by_hand(k, by_hand):
    run = simulate(FRUIT, [1000], k=k, repeats=100, seed=1)
    assert run.mean[0] == pytest.approx(by_hand, abs=0.006)


@every_seed
def test_the_square_root_reaches_the_bayes_error_and_all_examples_do_not(seed):
    root = simulate(WORLD, [6561], k=square_root, seed=seed).mean[0]
    everyone = simulate(WORLD, [625], k=None, repeats=5, queries=300, seed=seed).mean[0]
    assert root == pytest.approx(WORLD.bayes_error(), abs=0.005)
    assert everyone == pytest.approx(0.4, abs=0.03)


@every_seed
def test_one_neighbor_with_a_second_clue_beats_the_best_without_it(seed):
    richer = Mixture([[-1, -1], [1, 1]], ["a", "b"], weights=[0.6, 0.4])
    assert simulate(richer, [1000], repeats=5, seed=seed).mean[0] < WORLD.bayes_error()


@every_seed
def test_half_the_examples_cost_much_only_where_a_class_is_rare(seed):
    lopsided = Mixture([[-1], [1]], ["a", "b"], weights=[0.8, 0.2])
    costs = []
    for world in [WORLD, lopsided]:
        model = KNNClassifier(500).fit(*world.sample(1000, seed))
        costs.append(true_error(model, world, 1000, seed) - true_error(world, world, 1000, seed))
    assert costs[0] < 0.01 and costs[1] > 0.06
