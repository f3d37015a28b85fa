import numpy as np
import pytest
from sklearn import datasets as peers

from knn_course import datasets
from knn_course._support.bundled_files import bundled

SHAPES = {
    "auto_mpg": (397, 7),
    "breast_cancer": (569, 30),
    "digits": (1797, 64),
    "definitions": (3000, 384),
    "effect": (4, 2),
    "fashion": (4000, 784),
    "geyser": (299, 2),
    "iris": (150, 4),
    "mcycle": (133, 1),
    "penguins": (344, 7),
    "promoters": (106,),
    "searches": (36, 384),
    "snippets": (60,),
    "soybean": (683, 35),
    "weather": (14, 4),
    "wine": (178, 13),
}


def test_every_file_is_listed_and_credited():
    files = {path.stem for path in bundled("datasets").iterdir() if path.suffix in (".csv", ".npz")}
    assert files == set(datasets.names())
    credits = (bundled("datasets") / "README.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in credits for name in files)


@pytest.mark.parametrize("name", SHAPES)
def test_shapes(name):
    data = datasets.load(name)
    assert data.X.shape == SHAPES[name]
    assert (data.y is None) if name == "geyser" else (data.y.shape == SHAPES[name][:1])
    assert "Credit:" in repr(data)
    assert data.feature_names[0] in data._repr_html_()


@pytest.mark.parametrize("name", ["iris", "wine", "digits", "breast_cancer"])
def test_values_equal_scikit_learns(name):
    ours, theirs = datasets.load(name), getattr(peers, f"load_{name}")()
    assert np.array_equal(ours.X, theirs.data)
    assert len(set(zip(ours.y, theirs.target))) == len(theirs.target_names)


def test_words_numbers_and_missing_cells():
    penguins = datasets.load("penguins")
    assert penguins.X[0].tolist() == ["Torgersen", 39.1, 18.7, 181, 3750, "male", 2007]
    assert np.isnan(penguins.X[3, 1])
    assert penguins.X[3, 5] is None
    assert {"none", "dna", None} <= set(datasets.load("soybean").X.flat)
    assert penguins.select("body_mass_g", "year").X.dtype == float


def test_the_snippets_are_distinct_balanced_and_say_where_they_came_from():
    data = datasets.load("snippets")
    assert len(set(data.X)) == 60
    assert np.unique(data.y, return_counts=True)[1].tolist() == [15] * 4
    assert "model-written and model-labelled" in repr(data)


def test_the_bundled_files_stay_small():
    assert sum(path.stat().st_size for path in bundled("datasets").iterdir()) < 4_000_000


def test_the_images_start_as_fashion_mnist_does():
    fashion = datasets.load("fashion")
    assert fashion.y[:5].tolist() == ["ankle boot", "T-shirt", "T-shirt", "dress", "T-shirt"]
    assert (fashion.X.min(), fashion.X.max(), fashion.X.dtype) == (0, 255, float)


def test_each_embedding_has_length_1_and_stays_with_its_text():
    definitions = datasets.load("definitions").take(np.arange(3000)[::-1])
    assert np.linalg.norm(definitions.X, axis=1) == pytest.approx(1)
    assert len(set(definitions.column("text"))) == 3000
    (row,) = np.flatnonzero(definitions.column("word") == "lutefisk")
    assert definitions.y[row] == "food" and "dried cod" in definitions.column("text")[row]
    with pytest.raises(ValueError, match="The table must be one of"):
        datasets.example_file("definitions")


def test_unknown_names_list_the_known_ones(iris):
    with pytest.raises(ValueError, match="'iris'.*got 'irises'"):
        datasets.load("irises")
    with pytest.raises(ValueError, match="'sepal_length'.*got 'sepal'"):
        iris.select("sepal")


@pytest.mark.parametrize("generate", [datasets.gaussians, datasets.moons, datasets.sine])
def test_generators_follow_their_seed(generate):
    assert np.array_equal(generate(seed=1).X, generate(seed=1).X)
    assert not np.array_equal(generate(seed=1).X, generate(seed=2).X)


def test_generators_make_what_they_say():
    data = datasets.gaussians(20_000, separation=3)
    assert data.X[data.y == 1].mean(axis=0) == pytest.approx([1.5, 0], abs=0.04)
    data = datasets.moons(noise=0)
    assert np.allclose(np.hypot(*(data.X - np.outer(data.y, [1, 0.5])).T), 1)
    data = datasets.sine(noise=0)
    assert np.allclose(data.y, np.sin(data.X[:, 0]))
    X = np.random.default_rng(0).normal(size=(5000, 1))
    assert abs(np.corrcoef(datasets.with_noise_features(X, 1, seed=0).T)[0, 1]) < 0.06
