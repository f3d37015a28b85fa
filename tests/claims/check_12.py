"""The conclusions of lesson 12, on other shuffles and folds than the lesson's."""

import numpy as np
import pytest

from knn_course import KNNClassifier, datasets, distances, validation
from knn_course.documents import TfIdf, words

SEEDS = range(10, 20)
DNA, SNIPPETS, PENGUINS = map(datasets.load, ["promoters", "snippets", "penguins"])
BODY = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def orders(m):
    return [np.random.default_rng(seed).permutation(m) for seed in SEEDS]


def dna_right(metric, k, barred=0):
    """The right answers for each shuffle, without the neighbors within `barred` changes."""
    related = distances.pairwise(DNA.X, metric="edit") <= barred
    D = np.where(related, np.inf, distances.pairwise(DNA.X, metric=metric))
    promoter, scores = DNA.y == "promoter", []
    for order in orders(106):
        rows = order[D[:, order].argsort(axis=1, kind="stable")[:, :k]]
        scores.append(np.sum((promoter[rows].mean(axis=1) > 0.5) == promoter))
    return np.array(scores)


def snippet_errors(metric, X=SNIPPETS.X):
    model = KNNClassifier(5, metric)
    return np.array([validation.cross_error(model, X, SNIPPETS.y, seed=seed) for seed in SEEDS])


def penguin_mistakes(*columns):
    X, y, model = PENGUINS.select(*columns).X, PENGUINS.y, KNNClassifier(5, "mixed")
    return np.array([344 * validation.cross_error(model, X[o], y[o]) for o in orders(344)])


def test_the_order_of_the_rows_changes_the_score_on_dna():
    assert np.ptp(dna_right("hamming", 1)) >= 2


@pytest.mark.parametrize("k", [1, 5, 7, 9])
def test_edit_distance_leads_by_about_five_at_most_k(k):
    assert 3 < np.mean(dna_right("edit", k) - dna_right("hamming", k)) < 8


def test_the_two_distances_are_level_at_three_neighbors():
    assert abs(np.mean(dna_right("edit", 3) - dna_right("hamming", 3))) < 1


def test_edit_distance_keeps_most_of_its_lead_without_relatives():
    lead, without = (np.mean(dna_right("edit", 1, n) - dna_right("hamming", 1, n)) for n in (0, 15))
    assert lead / 2 < without < lead


def test_tf_idf_beats_common_words_edit_distance_and_jaccard():
    sets = {text: set(words(text)) for text in SNIPPETS.X}

    def jaccard(a, b):
        return 1 - len(sets[a] & sets[b]) / len(sets[a] | sets[b])

    best = snippet_errors(TfIdf())
    assert (snippet_errors(TfIdf(max_words=10)) > best + 0.2).all()
    assert (snippet_errors("edit") > best + 0.2).all()
    assert (snippet_errors(jaccard) > best).all()


def test_the_idf_is_the_larger_repair_and_both_together_are_best():
    learned = TfIdf().fit(SNIPPETS.X)
    weighted = learned.vectors(SNIPPETS.X)
    idf_alone = snippet_errors("euclidean", weighted)
    assert idf_alone.mean() < snippet_errors("cosine", weighted / learned.idf).mean()
    assert (snippet_errors("cosine", weighted) < idf_alone).all()


def test_by_edit_distance_a_long_sentence_is_far_from_everything():
    mean_distance = distances.pairwise(SNIPPETS.X, metric="edit").mean(axis=1)
    assert np.corrcoef([len(text) for text in SNIPPETS.X], mean_distance)[0, 1] > 0.8


@pytest.mark.parametrize("seed", SEEDS)
def test_in_the_sorted_file_the_words_nearly_always_answer_adelie(seed):
    X, model = PENGUINS.select("island", "sex").X, KNNClassifier(5, "mixed")
    assert np.mean(validation.cross_predict(model, X, PENGUINS.y, seed=seed) == "Adelie") > 0.95


def test_shuffled_the_words_typically_make_a_little_over_100_mistakes():
    mistakes = penguin_mistakes("island", "sex")
    assert 100 <= np.median(mistakes) < 120
    assert mistakes.max() < 187


def test_the_words_help_the_measurements_and_the_year_hurts():
    with_words = penguin_mistakes(*BODY, "island", "sex")
    assert (with_words < penguin_mistakes(*BODY)).all()
    assert (with_words < penguin_mistakes(*PENGUINS.feature_names)).all()
