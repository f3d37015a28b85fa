"""The conclusions of lesson 16, on other seeds than its own, and against their rivals."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, KNNRegressor, Scaled, costs, datasets, study, validation

SEEDS = range(10, 16)
every_seed = pytest.mark.parametrize("seed", SEEDS)


@cache
def clinic(seed, patients=4000):
    data = datasets.clinic(patients, seed=seed).select("marker_a", "marker_b")
    return data.X, data.y


@cache
def shares(seed, k):
    return validation.held_out_votes(KNNClassifier(k), *clinic(seed), seed=seed).share_of("ill")


def curve(seed, k):
    return validation.roc_curve(clinic(seed)[1], shares(seed, k), "ill")


def at(seed, threshold):
    y, called = clinic(seed)[1], np.where(shares(seed, 20) >= threshold, "ill", "well")
    return validation.recall(y, called, "ill"), validation.precision(y, called, "ill")


@every_seed
def test_the_majority_misses_most_of_the_ill_and_hardly_beats_a_constant(seed):
    is_ill = clinic(seed)[1] == "ill"
    assert at(seed, 0.5)[0] < 0.4
    assert np.mean((shares(seed, 20) >= 0.5) != is_ill) > 0.8 * is_ill.mean()
    assert np.mean(shares(seed, 20)[~is_ill] == 0) > 0.5
    assert np.mean(shares(seed, 20)[is_ill] >= 0.1) > 0.5


@every_seed
def test_a_lower_threshold_trades_precision_for_recall(seed):
    recalls, precisions = zip(*(at(seed, threshold) for threshold in [0.5, 0.3, 0.15, 0.05]))
    assert (np.diff(recalls) > 0).all() and (np.diff(precisions) < 0).all()


def bill_by_votes(seed, miss=7):
    found = curve(seed, 20)
    return dict(zip(np.round(20 * found.thresholds), found.cost(miss, false_alarm=1)))


@every_seed
def test_the_formula_lands_in_the_valley_though_it_makes_more_mistakes(seed):
    bill, mistakes = bill_by_votes(seed), bill_by_votes(seed, miss=1)
    assert bill[3] < 1.1 * min(bill.values())
    assert min(bill[1], bill[10]) > 1.1 * bill[3]
    assert mistakes[3] > mistakes[10]


def test_what_a_typical_sample_shows():
    assert 0.17 < np.median([at(seed, 0.5)[0] for seed in SEEDS]) < 0.3
    assert np.median([abs(bill[4] / bill[3] - 1) for bill in map(bill_by_votes, SEEDS)]) < 0.05
    unanimous = [np.mean(clinic(seed)[1][shares(seed, 2) == 1] == "ill") for seed in SEEDS]
    assert 0.4 < np.median(unanimous) < 0.6


@every_seed
def test_a_larger_k_orders_the_patients_better_but_most_alarms_are_false(seed):
    assert curve(seed, 1).area + 0.05 < curve(seed, 5).area < curve(seed, 100).area - 0.05
    found = curve(seed, 100)
    there = np.argmax(found.recall >= 0.8)
    assert (
        found.precision[there] < 0.3
        and 1 - found.precision[there] > 2 * found.false_alarm_rate[there]
    )


@every_seed
def test_the_measures_disagree_on_k(seed):
    recall, area = (
        validation.error_by_k(
            KNNClassifier(), *clinic(seed), [1, 5, 21, 101, 501], 10, seed, measure, "ill"
        )
        for measure in ["recall", "roc_area"]
    )
    assert recall.best_k <= 5 and area.best_k >= 101
    assert recall.validation[-1] == 0 and area.validation[-1] > 0.85


@every_seed
def test_few_neighbors_are_too_bold_and_many_too_timid(seed):
    is_ill = clinic(seed)[1] == "ill"
    assert is_ill[shares(seed, 2) == 1].mean() < 0.75
    suspects = shares(seed, 1000) > 0.125
    assert is_ill[suspects].mean() > 2.5 * shares(seed, 1000)[suspects].mean()
    table = validation.calibration(is_ill, shares(seed, 20), steps=5)
    for rows, promised, observed in zip(table.rows, table.promised, table.observed):
        assert abs(promised - observed.value) < 0.12 or rows < 100


@every_seed
def test_random_folds_flatter_and_choose_a_k_for_familiar_patients(seed):
    visits, new = datasets.clinic(600, 4, seed), datasets.clinic(10_000, seed=seed + 100)
    X, y = visits.X, visits.y
    by_patient = validation.group_folds(visits.column("patient"), 10, y, seed)
    model = Scaled(KNNClassifier(1))
    random, grouped = (
        validation.recall(y, validation.cross_predict(model, X, y, folds), "ill")
        for folds in (10, by_patient)
    )
    truth = validation.recall(new.y, model.fit(X, y).predict(new.X), "ill")
    assert random > 0.9 and abs(grouped - truth) < 0.2 and truth < 0.45

    leaky, sound = (study.explore(visits, seed=seed, group=group) for group in (False, "patient"))
    assert leaky.curve.best_k <= 5 < sound.curve.best_k
    errors = [validation.balanced_error(new.y, s.model.predict(new.X)) for s in (sound, leaky)]
    assert errors[0] < errors[1] - 0.05


def test_the_intervals_of_a_study_hold_the_truth_about_new_patients():
    new, held = datasets.clinic(20_000, seed=99), []
    for seed in range(100, 140):
        found = study.explore(datasets.clinic(400, 3, seed), seed=seed)
        called = found.model.predict(new.X)
        for name in ("recall", "precision"):
            _, low, high = getattr(found.by_class, name)["ill"]
            held.append(low <= getattr(validation, name)(new.y, called, "ill") <= high)
    assert np.mean(held) > 0.85


@every_seed
def test_the_past_guesses_too_low_even_beside_as_few_rows_of_all_times(seed):
    cars, model = datasets.load("auto_mpg"), KNNRegressor(5, metric="mixed")
    past, latest = validation.time_folds(cars.column("model_year"), 3)[-1]
    truth = cars.y[latest]
    from_the_past = model.fit(cars.X[past], cars.y[past]).predict(cars.X[latest]) - truth
    at_random = validation.cross_predict(model, cars.X, cars.y, 4, seed)[latest] - truth
    assert np.mean(from_the_past**2) > 1.2 * np.mean(at_random**2)
    assert from_the_past.mean() < at_random.mean() - 1.5 < 0


@every_seed
def test_equal_classes_raise_the_recall_and_spoil_the_shares(seed):
    (X, y), (Q, truth) = clinic(seed), clinic(seed + 100, 10_000)
    ill, well = np.flatnonzero(y == "ill"), np.flatnonzero(y == "well")
    equal = np.append(ill, well[: len(ill)])
    thinned = KNNClassifier(20).fit(X[equal], y[equal])
    assert 0.7 < validation.recall(truth, thinned.predict(Q), "ill") < 0.92
    middling = np.abs(thinned.predict_proba(Q)[:, 0] - 0.6) < 0.11
    assert np.mean(truth[middling] == "ill") < 0.12


@every_seed
def test_forgetting_the_groups_halves_the_intervals(seed):
    visits = datasets.clinic(600, 4, seed)
    patient, y = visits.column("patient"), visits.y
    model = Scaled(costs.KNNWithCosts(30, {"ill": 7}))
    called = validation.cross_predict(model, visits.X, y, validation.group_folds(patient, 10, y))
    wide, narrow = (validation.class_report(y, called, g).recall["ill"] for g in (patient, None))
    assert 1.5 < (wide.high - wide.low) / (narrow.high - narrow.low) < 2.2
