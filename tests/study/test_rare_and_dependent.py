"""Studies of tables with a rare class, with rows in groups, or with rows in time order."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from knn_course import datasets, study
from knn_course.cli import main

VISITS = datasets.clinic(patients=300, visits=3)


def table(X, y, **aside):
    return datasets.Dataset(np.array(X), np.array(y), list("abcdef")[: len(X[0])], "y", "", aside)


def every_split(plan):
    """The rows on the two sides of each test, and of each fold that chooses its k."""
    for train, test in plan.test_splits():
        yield plan.rows[train], plan.rows[test]
        for inner in plan.splitting.folds(train):
            yield plan.rows[train[inner.train]], plan.rows[train[inner.test]]


def walk(m=200):
    """Features and a target that drift, and have nothing to do with each other."""
    steps = np.random.default_rng(0).normal(size=(m, 5)).cumsum(axis=0)
    return table(steps[:, :4], steps[:, 4], day=np.arange(m) // 2)


def test_a_class_that_is_never_found_is_named():
    y = np.where(np.arange(400) % 20, "well", "ill")
    data = table(np.random.default_rng(0).normal(size=(400, 2)), y)
    found = study.explore(data, measure="error")
    assert (found.by_class.found["ill"], found.by_class.rows["ill"]) == (0, 5)
    assert "k-NN never found the class ill" in repr(found)
    assert "Caution" in (last := repr(study.explore(data)).splitlines()[-1]) and "ill" in last


def test_a_rare_class_is_judged_by_the_balanced_error():
    found = study.explore(datasets.clinic(600))
    assert (found.measure, found.curve.measure) == ("balanced_error", "balanced error")
    assert found.error(found.baseline, found.measure) == 0.5
    assert found.error(found.predicted, found.measure) < 0.3
    assert found.error(found.predicted) > found.error(found.baseline)
    assert "no better" not in repr(found) and "Caution" not in repr(found)
    assert sorted(found.tested) == list(range(600))  # a quarter would hold too few of the ill
    assert found._repr_html_().count("<table>") == 2


@pytest.mark.parametrize(
    ("sizes", "measure"),
    [([80, 20], "error"), ([81, 19], "balanced_error"), ([48, 48, 4], "error")],
)
def test_the_measure_follows_the_commonest_class(sizes, measure):
    y = np.repeat(list("abc")[: len(sizes)], sizes)
    assert study.make_plan(table(np.arange(100.0)[:, None], y)).measure == measure


def test_a_class_that_no_row_tests_is_named():
    data = table(np.arange(120.0)[:, None], ["odd", *["a", "b"] * 59, "a"])
    assert "no held-out row tested k-NN on the class odd" in repr(study.explore(data, time=True))


@pytest.mark.parametrize("patients", [3, 30, 2500])
def test_no_group_is_ever_on_both_sides(patients):
    data = datasets.clinic(patients, visits=2)
    data = replace(data, y=np.where(np.arange(2 * patients) % 3, "a", "b"))
    patient = data.column("patient")
    for train, test in every_split(study.make_plan(data, group="Patient")):
        assert len(test) and not set(patient[train]) & set(patient[test])


@pytest.mark.parametrize("days", [3, 100])
def test_no_row_is_ever_predicted_from_its_future(days):
    data = walk(2 * days).take(np.random.default_rng(0).permutation(2 * days))
    for time, clock in [("day", data.column("day")), (True, np.arange(2 * days))]:
        for train, test in every_split(study.make_plan(data, time=time)):
            assert clock[train].max() < clock[test].min()


def test_the_leak_through_time_is_closed():
    leaky, sound = study.explore(walk()), study.explore(walk(), time="day")
    assert sorted(sound.tested) == list(range(150, 200))
    assert sound.error(sound.predicted) > 2 * leaky.error(leaky.predicted)


def test_an_id_that_repeats_groups_the_rows_unless_told_not_to():
    found, leaky = study.explore(VISITS), study.explore(VISITS, group=False)
    assert "split by 'patient', into 300 groups" in repr(found)
    assert leaky.by_class.precision["ill"].low > found.by_class.precision["ill"].high


@pytest.mark.parametrize(
    ("name", "cells", "grouped"),
    [
        ("car_id", np.arange(60) // 3, True),
        ("car_id", np.arange(60), False),
        ("car_id", np.arange(60) // 20, False),
        ("car_id", np.where(np.arange(60) < 30, np.arange(60), np.nan), False),
        ("name", np.arange(60) // 3, False),
        ("Patient No.", np.arange(60) // 3, True),
        ("unit", np.array([f"M-{i // 3:03}" for i in range(60)], dtype=object), True),
        ("town", np.array([f"{'ab'[i % 2]}{i // 3}" for i in range(60)], dtype=object), False),
    ],
)
def test_which_columns_are_taken_for_groups(name, cells, grouped):
    data = table(np.arange(60.0)[:, None], ["a", "b"] * 30, **{name: cells})
    assert ("split by" in repr(study.make_plan(data))) == grouped


def test_the_only_feature_is_not_taken_for_groups():
    data = table((np.arange(60.0) // 3)[:, None], ["a", "b"] * 30)
    assert "at random" in repr(study.make_plan(replace(data, feature_names=["machine"])))


def test_a_column_that_splits_the_rows_is_no_feature():
    X = np.column_stack([VISITS.X, VISITS.column("patient")])
    data = replace(VISITS, X=X, feature_names=[*VISITS.feature_names, "Subject"], aside={})
    for settings in [{}, {"time": "Subject"}]:
        plan = study.make_plan(data, **settings)
        assert plan.X.tolist() == VISITS.X[plan.rows].tolist()
        assert plan.feature_names == VISITS.feature_names


@pytest.mark.parametrize("way", ["group", "time"])
def test_a_row_that_belongs_nowhere_is_left_out(way):
    data = table(np.arange(6.0)[:, None], list("ababab"), week=np.array([1, 1, np.nan, 2, 3, 3]))
    plan = study.make_plan(data, **{way: "week"})
    assert sorted(plan.rows) == [0, 1, 3, 4, 5] and "Left out 1 row with no 'week'" in repr(plan)
    assert plan.X[:, 0].tolist() == plan.rows.tolist()


@pytest.mark.parametrize("as_a_feature", [True, False])
def test_a_group_without_a_telling_name_is_pointed_out(as_a_feature):
    data = datasets.clinic(60, visits=4)
    X, names = np.column_stack([data.X, data.column("patient")]), [*data.feature_names, "ward"]
    data = datasets.Dataset(X, data.X[:, 0] + 0.5, names, "y", "")
    data = data if as_a_feature else data.select(*names[:-1])
    assert "nearest neighbor in: ward. " in repr(study.explore(data))
    assert "Caution" not in repr(study.explore(data, group="ward"))


@pytest.mark.parametrize("name", ["iris", "penguins", "wine", "digits", "promoters"])
def test_independent_rows_draw_no_such_caution(name):
    assert "nearest neighbor in" not in repr(study.explore(datasets.load(name), rows=400))


def test_a_column_of_dates_is_pointed_out():
    seen = (np.datetime64("2024-01-01") + np.arange(8)).astype(str).astype(object)
    data = table(np.arange(8.0)[:, None], list("ab") * 4, seen=seen, zip=seen[:].copy())
    data.aside["zip"][:] = "2024"
    assert repr(study.make_plan(data)).endswith(
        "'seen' holds dates. To predict later rows, set time to it."
    )


def test_a_class_in_one_group_is_too_small_to_judge():
    data = table(np.arange(60.0)[:, None], ["ill"] * 6 + ["well"] * 54, case=np.arange(60) // 6)
    assert "under 5 groups are too small to judge: ill" in repr(study.explore(data, group="case"))


def test_sorting_moves_the_error_no_more_than_a_seed_does():
    X = np.array(list(itertools.product("abc", repeat=5)), dtype=object)
    data = table(X, np.where((X == "c").sum(axis=1) >= 3, "yes", "no"))
    means, spreads = [], []
    for order in [np.arange(243), np.arange(243)[::-1], np.argsort(data.y)]:
        studies = [study.explore(data.take(order), seed=seed) for seed in range(4)]
        errors = [found.error(found.predicted) for found in studies]
        means.append(np.mean(errors))
        spreads.append(np.ptp(errors))
    assert np.ptp(means) <= np.mean(spreads)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"group": "ward"}, "no column 'ward'.*a, b, c, d, day"),
        ({"group": True}, "no column True"),
        ({"group": np.arange(200)}, "give its name"),
        ({"group": "y"}, "is the target"),
        ({"group": "day", "time": "day"}, "not on both"),
        ({"group": "half"}, "takes 3 different values, but it has 2"),
        ({"time": "month"}, "by 'month'.*time=True"),
        ({"measure": "recall"}, "'error', 'balanced_error'"),
        ({"measure": "balanced_error"}, "for classes"),
    ],
)
def test_settings_that_do_not_suit(settings, message):
    data = walk()
    data.aside.update(half=np.arange(200) % 2, month=np.array(["May", "June"] * 100, dtype=object))
    with pytest.raises(ValueError, match=message):
        study.explore(data, **settings)


def test_the_command_from_a_file_to_precision_and_recall(tmp_path, capsys):
    days = np.datetime64("2024-01-01") + np.arange(900)
    columns = [[f"P{n:03}" for n in VISITS.column("patient")], days, *VISITS.X.T.round(2), VISITS.y]
    lines = ["case,seen,a,b,age,height,weight,diagnosis"]
    lines += [",".join(map(str, row)) for row in zip(*columns)]
    (file := tmp_path / "visits.csv").write_text("\n".join(lines))

    def run(*flags):
        assert main(["explore", str(file), "--out", str(tmp_path), *flags]) == 0
        return capsys.readouterr().out

    by_case = run("--group", "case")
    assert "split by 'case', into 300 groups" in by_case and "Euclidean" in by_case
    assert f" of {np.sum(VISITS.y == 'ill')}  " in by_case and "recall (95% interval)" in by_case
    assert run("--drop", "case").splitlines()[-4:-3] == by_case.splitlines()[-4:-3] != [""]
    by_day = run("--time", "seen", "--drop", "case", "seen", "--measure", "error")
    assert "going by 'seen'" in by_day and "held-out error rate" in by_day
