"""The conclusions of lesson 18, on other seeds than its own, and against their rivals."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from knn_course import KNNClassifier, datasets, nearest, validation
from knn_course.documents import TfIdf

pytestmark = pytest.mark.filterwarnings("ignore::knn_course.documents.UnknownWordsWarning")
every_seed = pytest.mark.parametrize("seed", range(10, 15))
DATA, SEARCHES = datasets.load("definitions"), datasets.load("searches")
X, y, TEXTS = DATA.X, DATA.y, DATA.column("text")
EMBEDDING_OF = dict(zip(SEARCHES.column("text").tolist(), SEARCHES.X))


@every_seed
def test_only_at_unit_length_do_the_three_searches_agree(seed):
    rng = np.random.default_rng(seed)
    rows = rng.permutation(3000)
    Q, stored = X[rows[:50]], X[rows[50:]]
    by_cosine = nearest(stored, Q, 5, "cosine")[1]
    assert nearest(stored, Q, 5)[1].tolist() == by_cosine.tolist()
    assert np.argsort(-Q @ stored.T)[:, :5].tolist() == by_cosine.tolist()

    factors = rng.uniform(1, 3, (2950, 1))
    Q, stored = 2 * Q, factors * stored
    assert nearest(stored, Q, 5, "cosine")[1].tolist() == by_cosine.tolist()
    assert factors[nearest(stored, Q, 5)[1]].mean() < 1.7
    assert factors[np.argsort(-Q @ stored.T)[:, :5]].mean() > 2.3


@every_seed
def test_embeddings_lead_at_every_k_also_over_tf_idf_without_stop_words(seed):
    ks, folds = [1, 3, 5, 10, 20, 40], validation.k_fold(3000, 5, y, seed)
    embedded = validation.error_by_k(KNNClassifier(metric="cosine"), X, y, ks, folds).validation
    counted = validation.error_by_k(KNNClassifier(metric=TfIdf()), TEXTS, y, ks, folds).validation
    assert (embedded < counted - 0.05).all()
    rival = make_pipeline(
        TfidfVectorizer(stop_words="english"), KNeighborsClassifier(10, metric="cosine")
    )
    assert embedded[3] < validation.cross_error(rival, TEXTS, y, folds) - 0.05


@every_seed
def test_the_lead_grows_as_labels_get_fewer(seed):
    rows = np.random.default_rng(seed).permutation(3000)

    def right(examples, metric, m):
        model = KNNClassifier(5, metric, "inverse").fit(examples[rows[:m]], y[rows[:m]])
        return model.score(examples[rows[2000:]], y[rows[2000:]])

    leads = [right(X, "cosine", m) - right(TEXTS, TfIdf(), m) for m in (30, 100, 2000)]
    assert min(leads[:2]) > leads[2]
    assert right(X, "cosine", 300) > right(TEXTS, TfIdf(), 2000) - 0.03


def test_near_copies_mostly_beat_rewordings_and_tf_idf_does_no_better():
    starts = np.flatnonzero(SEARCHES.y == "sentence")
    texts, metric = SEARCHES.column("text"), TfIdf().fit([*TEXTS, *SEARCHES.column("text")])
    fooled = [np.argmax(SEARCHES.X[i + 1 : i + 3] @ SEARCHES.X[i]) for i in starts]
    counted = [metric(texts[i], texts[i + 2]) < metric(texts[i], texts[i + 1]) for i in starts]
    assert (len(starts), sum(fooled)) == (8, 7) and sum(counted) >= 7


def test_a_threshold_tells_the_searches_that_have_no_answer():
    to_nearest = 1 - nearest(X, metric="cosine")[0]
    assert np.mean(to_nearest > 0.35) > 0.99
    searches = SEARCHES.column("text")[SEARCHES.y == "search"].tolist()
    hopeless = [text for text in searches if (X @ EMBEDDING_OF[text]).max() < 0.35]
    assert hopeless == ["how do I reset my wifi router", "qzx vbnm krrt"]
    assert not any("scared" in text for text in TEXTS)


@every_seed
def test_embeddings_escape_the_curse_and_survive_rounding_to_signs(seed):
    random_directions = np.random.default_rng(seed).normal(size=X.shape)
    assert np.median(1 - nearest(random_directions, metric="cosine")[0]) < 0.2
    model, signs = KNNClassifier(10, "cosine"), np.where(X > 0, 1.0, -1.0)
    full, rough = (validation.cross_error(model, points, y, 5, seed) for points in (X, signs))
    assert rough < full + 0.025
