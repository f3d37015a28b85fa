"""The conclusions of lesson 15, on other seeds than its own, and against their rivals."""

from functools import cache

import numpy as np

from knn_course import OneNN, Scaled, datasets, study, validation

SEEDS = range(10, 20)
IRIS = datasets.load("iris")
NUMBERED = np.column_stack([np.arange(1, 151), IRIS.X])


@cache
def studies(name):
    data = datasets.read_table(datasets.example_file(name))
    return [study.explore(data, seed=seed) for seed in SEEDS]


def wrong(X, folds, seed=0):
    return round(150 * validation.cross_error(OneNN(), X, IRIS.y, folds=folds, seed=seed))


def blocks(count):
    rows = np.arange(150)
    return [(np.delete(rows, block), block) for block in np.array_split(rows, count)]


def test_shuffled_folds_never_reveal_the_row_number():
    for seed in SEEDS:
        assert wrong(NUMBERED, 10, seed) < wrong(IRIS.X, 10, seed)


def test_the_row_number_helps_only_because_the_file_is_sorted():
    for seed in SEEDS:
        numbers = np.random.default_rng(seed).permutation(150)[:, None]
        assert wrong(numbers, 150) > 75


def test_blocks_reveal_the_leak_only_sometimes():
    added = [wrong(NUMBERED, blocks(n)) - wrong(IRIS.X, blocks(n)) for n in range(4, 16)]
    assert max(added) > 30 and min(added) < 0


def test_scaling_does_not_cure_the_leak():
    for seed in SEEDS:
        train, test = validation.hold_out(150, stratify=IRIS.y, seed=seed)
        tomorrow = np.column_stack([np.full(len(test), 151), IRIS.X[test]])
        leaky = Scaled(OneNN()).fit(NUMBERED[train], IRIS.y[train]).predict(tomorrow)
        plain = Scaled(OneNN()).fit(IRIS.X[train], IRIS.y[train]).predict(IRIS.X[test])
        assert np.sum(leaky != IRIS.y[test]) > np.sum(plain != IRIS.y[test])


def test_about_one_penguin_in_a_hundred_is_wrong_whatever_k_wins():
    errors = [found.error(found.predicted) for found in studies("penguins")]
    assert 0.005 < np.mean(errors) < 0.015 and len(set(errors)) > 2
    ks = [found.curve.best_k for found in studies("penguins")]
    assert max(ks) > 4 * min(ks)
    assert {round(found.error(found.baseline), 2) for found in studies("penguins")} == {0.56}


def test_the_valley_is_wide():
    for found in studies("penguins"):
        ks, errors = found.curve.ks, found.curve.validation
        assert errors[ks <= 40].max() < 0.08 and errors[ks >= 70].min() > 0.1


def test_a_large_k_outvotes_the_chinstraps():
    data = datasets.load("penguins")
    model = study.with_k(study.choose_model(data.X, "classification"), 100)
    for seed in SEEDS:
        train, test = validation.hold_out(344, 0.325, stratify=data.y, seed=seed)
        missed = data.y[test][
            model.fit(data.X[train], data.y[train]).predict(data.X[test]) != data.y[test]
        ]
        assert len(missed) > 15 and np.mean(missed == "Chinstrap") > 0.9


def test_flippers_and_mass_find_the_gentoos_and_miss_half_of_the_chinstraps():
    data = datasets.load("penguins").select("flipper_length_mm", "body_mass_g")
    for seed in SEEDS:
        found = study.explore(data, seed=seed)
        called = found.predicted[found.truth == "Chinstrap"]
        assert np.mean(called != "Chinstrap") >= 0.5
        assert np.mean(called[called != "Chinstrap"] == "Adelie") > 0.5
        assert np.mean(found.predicted[found.truth == "Gentoo"] == "Gentoo") > 0.95


def test_the_median_car_is_missed_by_far_less_than_the_root_mean_square():
    for found in studies("auto_mpg"):
        median = np.median(np.abs(found.truth - found.predicted))
        assert median < 0.7 * found.error(found.predicted)
        assert found.error(found.predicted) < found.error(found.baseline) / 2


def test_thirsty_cars_are_missed_by_less_on_average_but_not_always():
    worst = []
    for found in studies("auto_mpg"):
        misses, thirsty = np.abs(found.truth - found.predicted), found.predicted < 20
        assert misses[thirsty].mean() < misses[~thirsty].mean() / 1.4
        worst.append(misses[thirsty].max())
    assert max(worst) >= 8


def test_on_the_weather_only_the_least_validation_error_beats_the_baseline():
    for found in studies("weather"):
        assert found.curve.validation.min() < found.error(found.baseline)
        assert found.error(found.predicted) >= found.error(found.baseline)


def test_splitting_by_visit_flatters_a_model_of_patients():
    patient = np.repeat(np.arange(100), 5)
    by_patient = (np.flatnonzero(patient < 50), np.flatnonzero(patient >= 50))
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(100, 4))[patient] + rng.normal(0, 0.1, size=(500, 4))
        y = rng.choice(["ill", "well"], size=100)[patient]
        by_visit = validation.hold_out(500, 0.5, seed=seed)
        assert validation.cross_error(Scaled(OneNN()), X, y, folds=by_visit) < 0.15
        assert validation.cross_error(Scaled(OneNN()), X, y, folds=by_patient) > 0.3
