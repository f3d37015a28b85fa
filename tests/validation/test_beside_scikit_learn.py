"""The differences that docs/reference.md lists under "Checking against scikit-learn"."""

import numpy as np
import pytest
from sklearn import metrics, model_selection, neighbors

from knn_course import KNNClassifier, distances, validation

X, y = [[0], [1], [2], [10], [11], [12], [13], [4]], np.array(list("aaabbbbb"))
UNEVEN = [(np.arange(7), np.array([7])), (np.array([0, 1, 3, 4, 7]), np.array([2, 5, 6]))]


def test_hamming_is_a_count_here_and_a_share_there():
    rows = [[1, 2, 3, 4], [1, 0, 0, 4]]
    assert distances.hamming(*rows) == 2
    assert metrics.pairwise_distances(rows, metric="hamming")[0, 1] == 0.5


def test_rows_are_pooled_here_and_folds_are_averaged_there():
    scores = model_selection.cross_val_score(neighbors.KNeighborsClassifier(1), X, y, cv=UNEVEN)
    ours = validation.error_by_fold(KNNClassifier(1), X, y, UNEVEN)
    assert ours.by_fold.tolist() == (1 - scores).tolist() == [1, 0]
    assert ours.pooled == 0.25


def test_of_equally_good_k_the_largest_wins_here_and_the_first_there():
    peer = neighbors.KNeighborsClassifier()
    search = model_selection.GridSearchCV(peer, {"n_neighbors": [1, 3]}, cv=UNEVEN).fit(X, y)
    assert search.best_params_ == {"n_neighbors": 1}
    assert validation.error_by_k(KNNClassifier(), X, y, [1, 3], UNEVEN).best_k == 3


def test_a_share_of_no_rows_is_nan_here_and_zero_there():
    assert np.isnan(validation.precision([0, 1], [0, 0]))
    with pytest.warns(UserWarning, match="ill-defined"):
        assert metrics.precision_score([0, 1], [0, 0]) == 0
