from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import KNNClassifier, datasets, editing, plots, voting
from knn_course.case_based import Case, CaseBase, Linear, Ordered, learn_slopes

NAMES = ["lights", "starter", "volts"]
CARS = [["dim", "clicks", 11.0], ["bright", "turns", 12.6], ["off", None, 10.6]]


@pytest.fixture
def garage():
    return CaseBase(NAMES, CARS, ["battery", "fuel", "cable"], weights={"starter": 2})


def test_similarity_by_hand(garage):
    matches = garage.retrieve(["dim", "turns", 12.0], k=3)
    assert [match.number for match in matches] == [1, 0, 2]
    assert [m.similarity for m in matches] == pytest.approx([2.7 / 4, 1.5 / 4, 0.3 / 4])
    assert matches[2].scores == pytest.approx({"lights": 0, "starter": 0, "volts": 0.3})
    assert matches[2].table().rows[1] == ["starter", "turns", None, 2, 0]


def test_every_way_to_leave_a_question_open(garage):
    row = pd.Series({"volts": 10.6, "lights": None})
    for problem in [{"volts": 10.6}, [None, "?", 10.6], [np.nan, "", 10.6], row]:
        (match,) = garage.retrieve(problem)
        assert (match.number, match.similarity, match.problem) == (2, 1, {"volts": 10.6})


def test_a_number_far_out_of_range_scores_zero(garage):
    assert [m.similarity for m in garage.retrieve({"volts": 99}, k=3)] == [0, 0, 0]


def test_own_similarities_and_nominal_codes():
    own = {"lights": Ordered(["off", "dim", "bright"]), "starter": lambda a, b: a[0] == b[0]}
    base = CaseBase(NAMES, CARS, [0, 1, 2], similarities=own, nominal=["volts"])
    matches = sorted(base.retrieve(["off", "ticks", 11], k=3), key=lambda match: match.number)
    assert [list(m.scores.values()) for m in matches] == [[0.5, 0, 1], [0, 1, 0], [1, 0, 0]]


CELLS = st.tuples(st.sampled_from([None, "x", "y", "z"]), st.none() | st.integers(-5, 5))


@settings(max_examples=60)
@given(st.lists(CELLS, min_size=1, max_size=9), CELLS.filter(lambda row: row != (None, None)))
def test_against_exact_fractions_however_the_cases_arrive(rows, problem):
    numbers = [number for _, number in rows if number is not None] or [0]
    span = max(numbers) - min(numbers)

    def score(a, b):
        if b is None or isinstance(a, str) or span == 0:
            return Fraction(a == b)
        return max(0, 1 - Fraction(abs(a - b), span))

    asked = [(j, weight) for j, weight in enumerate([1, 3]) if problem[j] is not None]
    total = sum(weight for _, weight in asked)
    exact = [Fraction(sum(w * score(problem[j], row[j]) for j, w in asked), total) for row in rows]
    order = sorted(range(len(rows)), key=lambda i: -exact[i])

    at_once = CaseBase(["a", "b"], rows, range(len(rows)), weights={"b": 3})
    one_by_one = CaseBase(["a", "b"], weights={"b": 3})
    for i, row in enumerate(rows):
        one_by_one.retain((row, i))
    for base in (at_once, one_by_one):
        matches = base.retrieve(problem, k=len(rows))
        assert [match.case.solution for match in matches] == order
        assert [match.similarity for match in matches] == pytest.approx([exact[i] for i in order])


@pytest.fixture
def plants():
    data = datasets.load("soybean")
    rows = np.random.default_rng(0).permutation([i for i, x in enumerate(data.X) if None not in x])
    return data.feature_names, data.X[rows[:200]], data.y[rows[:200]]


def test_on_complete_rows_it_is_knn(plants):
    names, X, y = plants
    base = CaseBase(names, X[:150], y[:150])
    expected = KNNClassifier(3, "hamming").fit(X[:150], y[:150]).predict(X[150:])
    assert [base.reuse(x, k=3).solution for x in X[150:]] == expected.tolist()
    history = base.work_through(X[150:], y[150:], k=3, retain="none")
    assert (history.right.tolist(), len(base)) == ((expected == y[150:]).tolist(), 150)


def test_retaining_mistakes_is_the_grow_rule(plants):
    names, X, y = plants
    history = CaseBase(names).work_through(X, y, retain="mistakes")
    assert np.flatnonzero(~history.right).tolist() == editing.grow(X, y, metric="hamming").tolist()
    accuracy, stored = plots.case_learning({"mistakes": history}, window=50)
    assert accuracy.lines[0].get_ydata()[-1] == pytest.approx(100 * history.right[-50:].mean())
    assert stored.lines[0].get_ydata().tolist() == np.cumsum(~history.right).tolist()


def test_the_cycle_learns_from_a_mistake(garage):
    problem = {"lights": "bright", "starter": "clicks"}
    proposal = garage.reuse(problem)
    assert garage.revise(proposal) == Case(problem, "battery")
    garage.retain(garage.revise(proposal, "starter motor"))
    assert (garage.reuse(problem).solution, len(garage)) == ("starter motor", 4)


def test_how_suggestions_are_combined():
    def base(solutions):
        return CaseBase(["x"], [[0], [1], [2]], solutions)

    assert base([1, 7, 7]).reuse([0], k=3).solution == 7
    assert base([1.0, 7, 7]).reuse([0], k=3).solution == 5
    assert base([1, 7, 7]).reuse([0], k=3, combine=voting.mean).solution == 5
    assert base([1.0, 7, 7]).work_through([[0]], [7.0], k=3).right.all()


def test_the_base_keeps_its_own_copy_and_survives_a_bad_case():
    rows = np.array(CARS, dtype=object)
    base = CaseBase(NAMES, rows, ["a", "b", "c"])
    rows[:] = None
    for case in [({"volts": "low"}, "d"), ({"lights": 5}, "d"), ({"volts": 9}, 4), ({}, None)]:
        with pytest.raises(ValueError, match="numbers|missing"):
            base.retain(case)
    assert [match.number for match in base.retrieve(CARS[1], k=None)] == [1, 0, 2]


@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
def test_learned_slopes_recover_a_plane_and_extrapolate(unit):
    X = np.random.default_rng(0).uniform(size=(30, 2))
    y = 3 * X[:, 0] - 2 * X[:, 1] + 5
    X[:, 0] *= unit
    X[4, 1] = np.nan
    base = CaseBase(["a", "b"], X, y)
    adapt = learn_slopes(base, ["a", "b"])
    assert adapt.slopes == pytest.approx({"a": 3 / unit, "b": -2}, rel=1e-9, abs=0)
    assert base.reuse([10 * unit, 0.5], adapt=adapt).solution == pytest.approx(34)


def test_an_unknown_attribute_is_not_adapted():
    assert Linear({"a": 2, "b": 5})({"a": 3, "b": 1}, Case({"a": 1}, 10)) == 14


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda base: CaseBase(NAMES).retrieve({"volts": 1}), "case base is empty"),
        (lambda base: CaseBase(["a", "a"]), "different name"),
        (lambda base: CaseBase(NAMES, CARS, ["a"]), "must match"),
        (lambda base: CaseBase(NAMES, weights={"volt": 1}), "got 'volt'"),
        (lambda base: CaseBase(NAMES, weights={"volts": -1}), "0 or more"),
        (lambda base: CaseBase(NAMES, pd.DataFrame(CARS, columns=NAMES[::-1]), [1, 2, 3]), "same"),
        (lambda base: base.retrieve({}), "at least one attribute"),
        (lambda base: base.retrieve({"light": "dim"}), "got 'light'"),
        (lambda base: base.retrieve(["dim"]), "expecting 3"),
        (lambda base: base.retrieve({"volts": np.inf}), "inf"),
        (lambda base: base.retrieve(CARS[0], k=4), "k=4"),
        (lambda base: base.work_through(CARS, list("abc"), retain="some"), "retain must"),
        (lambda base: CaseBase(["a"], [[1]], [1], None, {"a": max}).retrieve([2]), "0 and 1"),
        (lambda base: CaseBase(["a"], [[1]], [1]).reuse([1], adapt=lambda *_: np.nan), "NaN"),
        (lambda base: Ordered(["lo", "hi"])("lo", "mid"), "'mid' is not one"),
        (lambda base: learn_slopes(CaseBase(["a"], [[1], [1]], [1, 2]), ["a"], 1), "told apart"),
        (lambda base: learn_slopes(CaseBase(["a"], [["x"], ["y"]], [1, 2]), ["a"], 1), "numbers"),
    ],
)
def test_bad_input(garage, attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt(garage)


def test_the_figures_of_a_proposal():
    base = CaseBase(["rooms"], [[1], [2], [5]], [650, 800, 1300])
    proposal = base.reuse([3], k=2, adapt=Linear({"rooms": 100}))
    assert plots.case_similarities(proposal).collections[0].get_array().tolist() == [[0.75], [0.5]]
    old, new = plots.case_adaptation(proposal, "rooms").collections
    assert old.get_offsets().tolist() == [[2, 800], [1, 650]]
    assert new.get_offsets().tolist() == [[3, 900], [3, 850]]
