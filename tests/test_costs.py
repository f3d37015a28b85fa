import numpy as np
import pytest

from knn_course import KNNClassifier, Scaled, datasets, validation
from knn_course.costs import KNNWithCosts, threshold

DATA = datasets.clinic(400)
X, y, Q = DATA.X[:, :2], DATA.y, datasets.clinic(100, seed=1).X[:, :2]


@pytest.mark.parametrize("weights", ["uniform", "inverse"])
@pytest.mark.parametrize("k", [1, 15, None])
def test_costs_in_the_vote_are_a_threshold_on_the_share(k, weights, either_way):
    shares = KNNClassifier(k, weights=weights).fit(X, y).predict_proba(Q)
    model = KNNWithCosts(k, {"ill": 17, "well": 2}, weights=weights).fit(X, y)
    assert (model.predict(Q) == "ill").tolist() == (shares[:, 0] > threshold(17, 2)).tolist()
    assert model.predict_proba(Q) == pytest.approx(shares)


def test_balanced_costs_put_the_threshold_at_the_class_s_share():
    shares = KNNClassifier(31).fit(X, y).predict_proba(Q)[:, 0]
    called = KNNWithCosts(31).fit(X, y).predict(Q) == "ill"
    assert called.tolist() == (shares > np.mean(y == "ill")).tolist()


def test_three_classes_by_hand():
    model = KNNWithCosts(6, {"b": 2}).fit([[i] for i in range(6)], list("aaabbc"))
    assert model.predict([[0]]) == "b"  # 3, 4 and 1
    assert model.set_params(costs={"b": 2, "c": 5}).predict([[0]]) == "c"
    assert "Prediction: c (the most votes, once each is multiplied" in repr(model.explain([0]))


def test_choosing_k_heeds_the_costs(either_way):
    curve = validation.error_by_k(Scaled(KNNWithCosts()), X, y, [1, 9, 40], folds=3)
    each = [validation.cross_error(Scaled(KNNWithCosts(k)), X, y, folds=3) for k in curve.ks]
    assert curve.validation == pytest.approx(each)


def test_a_fold_may_lack_the_costly_class():
    assert KNNWithCosts(1, {"ill": 9}).fit([[0]], ["well"]).predict([[0]]) == "well"


@pytest.mark.parametrize(
    ("costs", "message"),
    [({"Ill": 9}, "names 'Ill'"), ({"ill": 0}, "above 0"), (9, "a dict like"), ("equal", "dict")],
)
def test_bad_costs(costs, message):
    with pytest.raises(ValueError, match=message):
        KNNWithCosts(costs=costs).fit(X, y).predict(Q)
