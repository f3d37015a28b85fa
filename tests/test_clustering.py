import numpy as np
from sklearn.cluster import KMeans

from knn_course import rbf
from knn_course.clustering import k_means, move_centers, rough_centers


def test_three_rounds_are_scikit_learns():
    X = np.random.default_rng(0).normal(size=(200, 3))
    peer = KMeans(6, init=X[:6], n_init=1, max_iter=3, tol=0).fit(X)
    assert np.allclose(move_centers(X, X[:6], rounds=3), peer.cluster_centers_)


def test_a_center_without_rows_stays():
    centers = move_centers(np.array([[0.0], [2]]), np.array([[0.0], [50]]), rounds=5)
    assert centers.tolist() == [[1], [50]]


def test_rough_centers_come_from_all_over_a_sorted_table():
    centers = rough_centers(np.arange(10_000.0)[:, None], 10, seed=0)
    assert centers.min() < 2000 and centers.max() > 8000


def test_rbf_networks_use_the_same_k_means():
    assert rbf.k_means is k_means
