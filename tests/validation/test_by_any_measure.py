"""Held-out shares, errors by fold, and the choice of k, under each measure."""

from functools import partial

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics, model_selection, neighbors, pipeline, preprocessing

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, datasets, validation

CLINIC = datasets.clinic(300)
X, y = CLINIC.X[:, :3], CLINIC.y
FOLDS = validation.k_fold(300, 4, y)
KS = [7, 1, 3]
OF_ILL = {"pos_label": "ill", "zero_division": np.nan}
PEERS = {
    "error": metrics.zero_one_loss,
    "balanced_error": lambda *pair: 1 - metrics.balanced_accuracy_score(*pair),
    "precision": partial(metrics.precision_score, **OF_ILL),
    "recall": partial(metrics.recall_score, **OF_ILL),
    "f1": partial(metrics.f1_score, **OF_ILL),
    "roc_area": lambda y, shares: metrics.roc_auc_score(y == "ill", shares[:, 0]),
}


def peer_answers(k, method, weights="uniform"):
    steps = preprocessing.StandardScaler(), neighbors.KNeighborsClassifier(k, weights=weights)
    peer = pipeline.make_pipeline(*steps)
    return model_selection.cross_val_predict(peer, X, y, cv=FOLDS, method=method)


@pytest.mark.parametrize("measure", PEERS)
def test_each_measure_is_scikit_learns_in_each_fold_and_pooled(measure):
    settings = {"folds": FOLDS, "measure": measure, "positive": "ill"}
    curve = validation.error_by_k(Scaled(KNNClassifier()), X, y, KS, **settings)
    pooled = {}
    for column, k in enumerate(KS):
        answers = peer_answers(k, "predict_proba" if measure == "roc_area" else "predict")
        by_fold = [PEERS[measure](y[test], answers[test]) for _, test in FOLDS]
        pooled[k] = PEERS[measure](y, answers)
        assert curve.by_fold[:, column] == pytest.approx(by_fold, nan_ok=True)
        assert curve.validation[column] == pytest.approx(pooled[k], nan_ok=True)

        one = validation.error_by_fold(Scaled(KNNClassifier(k)), X, y, **settings)
        assert [*one.by_fold, one.pooled] == pytest.approx([*by_fold, pooled[k]], nan_ok=True)
        known = [value for value in by_fold if not np.isnan(value)]
        spread = stats.sem(known) if len(known) > 1 else np.nan
        ours = [one.standard_error, curve.standard_error[column]]
        assert ours == pytest.approx([spread, spread], nan_ok=True)

    pick = np.nanmin if "error" in measure else np.nanmax
    assert pooled[curve.best_k] == pick(list(pooled.values()))


def test_held_out_shares_are_scikit_learns():
    votes = validation.held_out_votes(Scaled(KNNClassifier(7, weights="inverse")), X, y, FOLDS)
    assert votes.shares == pytest.approx(peer_answers(7, "predict_proba", "distance"))
    assert votes.share_of("well").tolist() == votes.shares[:, 1].tolist()
    assert votes.truth.tolist() == y.tolist()


def test_with_time_folds_only_the_later_rows_have_shares():
    folds = validation.time_folds(range(4), 2)
    votes = validation.held_out_votes(KNNClassifier(2), [[1], [2], [3], [4]], list("bbac"), folds)
    assert (votes.rows.tolist(), votes.truth.tolist()) == ([2, 3], ["a", "c"])
    assert votes.shares.tolist() == [[0, 1, 0], [0.5, 0.5, 0]]  # a class not yet seen gets none


def test_shares_from_one_search_are_those_of_a_fit_for_each_k():
    class Own(KNNClassifier):
        pass

    settings = {"folds": FOLDS, "measure": "roc_area", "positive": "ill"}
    ours, own = (
        validation.error_by_k(kind(weights="inverse"), X, y, KS, **settings)
        for kind in (KNNClassifier, Own)
    )
    assert ours.by_fold == pytest.approx(own.by_fold)


def test_one_row_has_no_balanced_error_but_all_of_them_do():
    rows = np.argsort(y)[:30]
    curve = validation.error_by_k(KNNClassifier(), X[rows], y[rows], [1], 30, 0, "balanced_error")
    predicted = validation.cross_predict(OneNN(), X[rows], y[rows], folds=30)
    assert curve.validation[0] == validation.balanced_error(y[rows], predicted)
    assert np.isnan(curve.standard_error).all()


def test_any_model_has_errors_by_fold():
    wave = datasets.sine(40)
    found = validation.error_by_fold(neighbors.KNeighborsRegressor(3), wave.X, wave.y)
    assert found.pooled == pytest.approx(validation.cross_error(KNNRegressor(3), wave.X, wave.y))
    assert "mean squared error" in repr(found)


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        (KNNClassifier(), {"measure": "accuracy"}, "measure must be one of"),
        (KNNClassifier(), {"measure": "recall"}, "positive="),
        (KNNClassifier(), {"measure": "precision", "positive": "ill"}, "no value at any k"),
        (KNNRegressor(), {"measure": "f1"}, "for classes"),
    ],
)
def test_a_measure_that_does_not_suit(model, settings, message):
    with pytest.raises(ValueError, match=message):
        validation.error_by_k(model, X, y, [100], **settings)


def test_votes_need_a_model_with_shares_and_one_turn_for_each_row():
    with pytest.raises(TypeError, match="no predict_proba"):
        validation.held_out_votes(OneNN(), X, y)
    with pytest.raises(ValueError, match="more than once"):
        validation.held_out_votes(KNNClassifier(), X, y, FOLDS * 2)
