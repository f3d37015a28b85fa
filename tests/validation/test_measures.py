"""Precision, recall, the balanced error, ROC and calibration, against scikit-learn's."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration, metrics

from knn_course import validation

CLASSES = st.sampled_from(["ash", "birch", "cedar"])
PAIRS = st.lists(st.tuples(CLASSES, CLASSES), max_size=30)
SCORED = st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), max_size=30)


@given(PAIRS)
@pytest.mark.filterwarnings("ignore:y_pred contains classes", "ignore:A single label")
def test_the_measures_are_scikit_learns(pairs):
    y, predicted = zip(("ash", "birch"), *pairs)
    report = validation.class_report(y, predicted)
    classes = sorted({*y, *predicted})
    peer = metrics.precision_recall_fscore_support(y, predicted, zero_division=np.nan)
    for label, precision, recall, f1, size in zip(classes, *peer):
        ours = [f(y, predicted, label) for f in (validation.precision, validation.recall)]
        assert ours == pytest.approx([precision, recall], nan_ok=True)
        assert validation.f1(y, predicted, label) == pytest.approx(f1)
        listed = [report.precision[label].value, report.recall[label].value, report.rows[label]]
        assert listed == pytest.approx([precision, recall, size], nan_ok=True)
    balanced = metrics.balanced_accuracy_score(y, predicted)
    assert validation.balanced_error(y, predicted) == pytest.approx(1 - balanced)


@given(SCORED)
def test_the_roc_curve_is_scikit_learns(rows):
    y, scores = map(np.array, zip((True, 0), (False, 1), *rows))
    curve = validation.roc_curve(y, scores)
    false_alarm_rate, recall, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
    assert curve.thresholds.tolist() == thresholds.tolist()
    assert curve.false_alarm_rate == pytest.approx(false_alarm_rate)
    assert curve.recall == pytest.approx(recall)
    assert curve.area == pytest.approx(metrics.roc_auc_score(y, scores))
    assert curve.precision[:0:-1] == pytest.approx(
        metrics.precision_recall_curve(y, scores)[0][:-1]
    )
    assert curve.area == pytest.approx(np.mean(np.sign(scores[y, None] - scores[~y]) + 1) / 2)


def test_the_cost_at_each_threshold():
    curve = validation.roc_curve([1, 0, 1, 0], [0.8, 0.4, 0.4, 0])
    assert curve.cost(miss=10, false_alarm=3).tolist() == [20, 10, 3, 6]


def test_calibration_is_scikit_learns():
    rng = np.random.default_rng(0)
    shares = rng.integers(6, size=300) / 5
    y = rng.random(300) < shares**2
    observed, promised = calibration.calibration_curve(y, shares, n_bins=10)
    table = validation.calibration(y, shares)
    assert table.promised == pytest.approx(promised)
    assert [share.value for share in table.observed] == pytest.approx(observed)
    assert table.rows == np.bincount((5 * shares).astype(int)).tolist()


def test_close_shares_are_gathered():
    table = validation.calibration([0, 1, 1], [0.26, 0.34, 0.36])
    assert (table.rows, table.promised) == ([2, 1], pytest.approx([0.3, 0.36]))


def test_truth_values_need_not_show_both_classes():
    assert np.isnan(validation.recall([False], [False]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: validation.recall(["ill", "well"], ["ill", "ill"]), "positive="),
        (lambda: validation.f1(["ill", "well"], ["ill", "ill"], "Ill"), "'Ill'.*'ill', 'well'"),
        (lambda: validation.recall([0, 1], [0, 1], [0, 1]), "positive="),
        (lambda: validation.precision(["ill", "well"], [True, False], "ill"), "text and numbers"),
        (lambda: validation.precision([0, 1], [0.2, 0.7]), "apply a threshold"),
        (lambda: validation.roc_curve([0, 1, 1], [0.2, 0.7]), "3 labels but 2 scores"),
        (lambda: validation.balanced_error([0, 1], [0]), "2 labels but 1"),
        (lambda: validation.balanced_error([], []), "no labels"),
        (lambda: validation.roc_curve([1, 1], [0.1, 0.2]), "both positive rows and others"),
        (lambda: validation.roc_curve([0, 1], [[1, 0], [0, 1]]), "positive class's column"),
        (lambda: validation.roc_curve([0, 1], ["ill", "well"]), "not predictions"),
        (lambda: validation.roc_curve([0, 1], [0.5, np.nan]), "NaN"),
        (lambda: validation.calibration([0, 1], [20, 80]), "between 0 and 1"),
        (lambda: validation.class_report([0, 1], [0, 1], groups=[1]), "each of the 2 rows"),
        (lambda: validation.share_with_interval(["yes"]), "True or False"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
