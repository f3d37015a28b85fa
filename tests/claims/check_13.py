"""The conclusions of lesson 13, on other splits, orders and samples than the lesson's."""

import numpy as np
import pytest

from knn_course import OneNN, datasets, validation
from knn_course.case_based import CaseBase, Ordered, learn_slopes
from knn_course.local_regression import LocalRegression

SEEDS = range(20, 30)
SOY, CARS = datasets.load("soybean"), datasets.load("auto_mpg")
LEVELS = Ordered(["lt-norm", "norm", "gt-norm"])
MONTHS = Ordered(["april", "may", "june", "july", "august", "september", "october"])
ORDERED = {"date": MONTHS, "precip": LEVELS, "temp": LEVELS}
HAS_GAPS = np.array([None in row for row in SOY.X.tolist()])
OLD = CARS.X[:, CARS.feature_names.index("model_year")] < 80
SLOPED = ["weight", "horsepower", "model_year"]


def split(seed):
    return validation.hold_out(683, 0.3, SOY.y, seed)


def diagnosed(train, problems, truths, **options):
    clinic = CaseBase(SOY.feature_names, SOY.X[train], SOY.y[train], **options)
    return clinic.work_through(problems, truths, retain="none").right


def by_weight(problem, case):
    return case.solution * case.problem["weight"] / problem["weight"]


@pytest.fixture(scope="module")
def misses():
    """For each method, its misses on the new cars, from ten samples of 250 old ones."""
    found = {}
    X = CARS.select("weight", "model_year").X
    for seed in SEEDS:
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(OLD))[:250]
        dealer = CaseBase(CARS.feature_names, CARS.X[rows], CARS.y[rows])
        rules = {"copy": None, "weight": by_weight, "slopes": learn_slopes(dealer, SLOPED)}
        proposed = {"copy one": [dealer.reuse(car).solution for car in CARS.X[~OLD]]}
        for name, rule in rules.items():
            proposed[name] = [dealer.reuse(car, 5, rule).solution for car in CARS.X[~OLD]]
        small = CaseBase(["weight", "model_year"], X[rows], CARS.y[rows])
        rule = learn_slopes(small, ["weight", "model_year"])
        proposed["two slopes"] = [small.reuse(car, 5, rule).solution for car in X[~OLD]]
        for name, degree in {"plane": 1, "quadratic": 2}.items():
            rival = LocalRegression("uniform", degree).fit(X[rows], CARS.y[rows])
            proposed[name] = rival.predict(X[~OLD])
        for name, values in proposed.items():
            found.setdefault(name, []).append(values - CARS.y[~OLD])
    return {name: np.array(values) for name, values in found.items()}


def size(misses):
    return np.abs(misses).mean(axis=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_raise_the_score_a_little_and_the_weather_is_a_useful_clue(seed):
    train, test = split(seed)
    stored = SOY.X[train].tolist()
    new = np.array([row not in stored for row in SOY.X[test].tolist()])
    right = diagnosed(train, SOY.X[test], SOY.y[test], similarities=ORDERED)
    assert 0.05 < np.mean(~new) < 0.17
    assert 0 < right.mean() - right[new].mean() < 0.025
    weights = dict.fromkeys(["precip", "temp", "hail"], 0)
    blind = diagnosed(train, SOY.X[test], SOY.y[test], similarities=ORDERED, weights=weights)
    assert blind.sum() < right.sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_skipping_survives_random_gaps_which_draw_the_mixed_distance_to_other_gaps(seed):
    train, test = split(seed)
    hidden = np.random.default_rng(seed).random((len(test), 35)) < 0.5
    hidden[:, SOY.feature_names.index("leaves")] = False  # every plant keeps one answer
    problems = np.where(hidden, None, SOY.X[test])
    one_nn = OneNN("mixed").fit(SOY.X[train], SOY.y[train])
    assert diagnosed(train, problems, SOY.y[test]).mean() > 0.7
    assert one_nn.score(problems, SOY.y[test]) < 0.6
    assert HAS_GAPS[train][one_nn.kneighbors(problems)[1]].mean() > 0.5 > 2 * HAS_GAPS.mean()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_mixed_distance_is_ahead_because_of_the_plants_with_gaps_of_their_own(seed):
    train, test = split(seed)
    skipping = diagnosed(train, SOY.X[test], SOY.y[test])
    matching = OneNN("mixed").fit(SOY.X[train], SOY.y[train]).predict(SOY.X[test]) == SOY.y[test]
    assert matching.sum() > skipping.sum()
    assert (matching == skipping)[~HAS_GAPS[test]].all()
    assert len(set(SOY.y[HAS_GAPS])) == 5


def test_retaining_mistakes_stores_a_fifth_and_costs_about_two_points():
    losses = []
    for seed in SEEDS:
        order = np.random.default_rng(seed).permutation(683)
        X, y = SOY.X[order], SOY.y[order]
        frugal = CaseBase(SOY.feature_names, similarities=ORDERED)
        history = frugal.work_through(X, y, retain="mistakes")
        keeper = CaseBase(SOY.feature_names, X[:-300], y[:-300], similarities=ORDERED)
        every = keeper.work_through(X[-300:], y[-300:])
        losses.append(every.right.mean() - history.right[-300:].mean())
        assert 0.15 < history.stored[-1] / 683 < 0.25
    assert 0.01 < np.mean(losses) < 0.035


def test_copying_guesses_too_low_however_many_cases_are_averaged(misses):
    assert (misses["copy one"].mean(axis=1) < -2).all()
    assert (misses["copy"].mean(axis=1) < -2).all()


def test_the_weight_rule_makes_matters_worse(misses):
    assert (size(misses["weight"]) > size(misses["copy"])).all()


def test_the_slopes_help_but_still_guess_too_low(misses):
    assert (size(misses["slopes"]) < size(misses["copy"])).all()
    assert (misses["copy"].mean(axis=1) < misses["slopes"].mean(axis=1)).all()
    assert (misses["slopes"].mean(axis=1) < 0).all()


def test_the_new_cars_improved_faster_than_the_old_trend():
    old, every = (
        learn_slopes(CaseBase(CARS.feature_names, CARS.X[rows], CARS.y[rows]), SLOPED)
        for rows in (OLD, slice(None))
    )
    assert every.slopes["model_year"] > 1.3 * old.slopes["model_year"]


def test_on_the_same_attributes_cases_beat_the_plane_but_not_always_the_quadratic(misses):
    cases, quadratic = misses["two slopes"], misses["quadratic"]
    assert (size(cases) < size(misses["plane"]) - 0.5).all()
    assert 0 < np.sum(size(quadratic) < size(cases)) < len(SEEDS)
    assert (abs(quadratic.mean(axis=1)) < abs(cases.mean(axis=1))).all()


def test_retaining_fresh_cars_does_more_good_than_adapting_stale_ones():
    stale = CaseBase(CARS.feature_names, CARS.X[OLD], CARS.y[OLD])
    rule = learn_slopes(stale, SLOPED)
    adapted = [stale.reuse(car, 5, rule).solution for car in CARS.X[~OLD]] - CARS.y[~OLD]
    for seed in SEEDS:
        learner, copied = CaseBase(CARS.feature_names, CARS.X[OLD], CARS.y[OLD]), []
        for row in np.random.default_rng(seed).permutation(np.flatnonzero(~OLD)):
            copied.append(learner.reuse(CARS.X[row], 5).solution - CARS.y[row])
            learner.retain((CARS.X[row], CARS.y[row]))
        assert abs(np.mean(copied)) < abs(adapted.mean())
        assert np.abs(copied).mean() < np.abs(adapted).mean()
