import pickle
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from knn_course import KNNClassifier, datasets, distances, documents, nearest, validation
from knn_course.documents import TfIdf, UnknownWordsWarning, words
from knn_course.fast.postings import Postings

SNIPPETS = datasets.load("snippets")
TINY = ["the moon the sun", "the salt", "the sun"]


def peer():
    return TfidfVectorizer(token_pattern=r"\w+", smooth_idf=False)


def test_by_hand():
    metric = TfIdf().fit(TINY)
    assert list(metric.vocabulary) == ["the", "sun", "moon", "salt"]
    sun, moon = 1 + np.log(3 / 2), 1 + np.log(3)
    assert metric.vectors(["The moon, the sun, a comet"])[0] == pytest.approx([2, sun, moon, 0])
    assert metric("the", "the sun") == pytest.approx(1 - 1 / np.hypot(1, sun))
    assert metric("the sun", "sun THE sun the") == 0
    assert list(TfIdf(max_words=3).fit(TINY).vocabulary) == ["the", "sun", "moon"]


def test_words_ignore_case_and_how_an_accent_is_written():
    assert words("CAFE\u0301 café") == ["café", "café"]


def test_distances_equal_scikit_learns():
    X, Q = SNIPPETS.X[::2], SNIPPETS.X[1::2]
    theirs = peer().fit(X)
    expected = cosine_distances(theirs.transform(X), theirs.transform(Q))
    assert np.allclose(distances.pairwise(X, Q, TfIdf()), expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("folds", [5, 60])
def test_each_fold_learns_its_own_vocabulary(folds):
    X, y = SNIPPETS.X, SNIPPETS.y
    pipeline = make_pipeline(peer(), KNeighborsClassifier(1, metric="cosine"))
    splits = list(validation.k_fold(60, folds, y))
    ours = validation.cross_predict(KNNClassifier(1, TfIdf()), X, y, folds)
    for train, test in splits:
        assert np.array_equal(ours[test], pipeline.fit(X[train], y[train]).predict(X[test]))
    assert not np.array_equal(ours, y[nearest(X, metric=TfIdf())[1][:, 0]])  # which would leak


def test_queries_change_nothing_and_partial_fit_adds_words():
    X, y, metric = SNIPPETS.X, SNIPPETS.y, TfIdf()
    whole = KNNClassifier(3, metric).fit(X, y)
    alone = whole.kneighbors(["a hot oven"])
    assert np.array_equal(alone[0], whole.kneighbors(["a hot oven", "hot zebra"])[0][:1])
    grown = KNNClassifier(3, metric).fit(X[:10], y[:10]).partial_fit(X[10:], y[10:])
    assert np.array_equal(pickle.loads(pickle.dumps(grown)).kneighbors(["a hot oven"]), alone)
    assert whole.explain("a hot oven").prediction == "cooking"
    assert not metric.vocabulary


def test_shared_words_add_up_to_the_cosine():
    metric = TfIdf().fit(TINY)
    rows = metric.shared_words(TINY[0], TINY[2]).rows
    assert [row[0] for row in rows] == ["the", "sun"]
    assert sum(row[2] for row in rows) == pytest.approx(1 - metric(TINY[0], TINY[2]))


def test_a_document_of_unknown_words_is_far_from_all():
    with pytest.warns(UnknownWordsWarning, match="2 document.*'zebra'"):
        assert np.allclose(distances.pairwise(TINY, ["zebra", ""], TfIdf()), 1)


def test_bad_input(monkeypatch):
    for call, message in [
        (lambda: TfIdf().fit([]), "no strings"),
        (lambda: TfIdf().fit(["", "?!"]), "no words"),
        (lambda: TfIdf()("a", "b"), "vocabulary first"),
        (lambda: TfIdf(max_words=0), "max_words"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    monkeypatch.setattr(documents, "MAX_CELLS", 10)
    with pytest.raises(ValueError, match=r"max_words=3"):
        TfIdf().fit(TINY).vectors(TINY)


@given(st.lists(st.lists(st.sampled_from("abcde"), max_size=6), min_size=1, max_size=30))
@pytest.mark.filterwarnings("ignore::knn_course.documents.UnknownWordsWarning")
def test_lists_of_documents_by_word_give_the_plain_distances_to_the_last_bit(documents):
    texts = np.array(["a b", *map(" ".join, documents)], dtype=object)
    metric = TfIdf().fit(texts[::2])
    rows = metric.encode(texts)
    plain = metric.between(rows[:, None], rows[None])
    assert Postings(rows).distances_from(rows).tolist() == plain.tolist()


def test_copies_are_at_distance_0_and_strangers_come_in_order(either_way):
    X = ["the salt", *["sun moon sun"] * 300, "the sea"]
    found, rows = nearest(X, ["moon sun sun moon sun sun", "salt"] * 500, k=3, metric=TfIdf())
    assert rows[:2].tolist() == [[1, 2, 3], [0, 1, 2]]
    assert found[0].tolist() == [0, 0, 0] and found[1, 1:].tolist() == [1, 1]


def test_thousands_of_real_sentences():
    texts = datasets.load("definitions").column("text")
    X, Q = texts[:2800], texts[2800:]
    theirs = peer().fit(X)
    expected = np.sort(cosine_distances(theirs.transform(Q), theirs.transform(X)))[:, :5]
    with warnings.catch_warnings(action="ignore", category=UnknownWordsWarning):
        assert nearest(X, Q, 5, TfIdf())[0] == pytest.approx(expected, abs=1e-12)
