"""Build the bundled images and definitions again, from their sources.

    apt-get install dataset-fashion-mnist wordnet-base
    pip install sentence-transformers
    python scripts/build_datasets.py [fashion] [definitions] [searches]

The model is downloaded on first use. On another processor, a few of its numbers may round the
other way.
"""

import csv
import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[1] / "datasets"
FASHION = Path("/usr/share/datasets/fashion-mnist")
NOUNS = Path("/usr/share/wordnet/data.noun")
MODEL = "sentence-transformers/all-MiniLM-L6-v2"

IMAGES = 4000
GARMENTS = [
    "T-shirt",
    "trouser",
    "pullover",
    "dress",
    "coat",
    "sandal",
    "shirt",
    "sneaker",
    "bag",
    "ankle boot",
]

EACH_CATEGORY = 300
CATEGORIES = {  # by the number of WordNet's lexicographer file
    "04": "act",
    "05": "animal",
    "06": "artifact",
    "08": "body",
    "10": "communication",
    "12": "feeling",
    "13": "food",
    "20": "plant",
    "26": "state",
    "27": "substance",
}
RUDE = re.compile(r"offensive|obscene|vulgar|derogatory|disparaging|slur|slang")

Arrays = dict[str, np.ndarray | list[str]]  # X, then the target, then any other columns


def fashion_mnist(part: str) -> tuple[np.ndarray, np.ndarray]:
    """The pixels and the class numbers of all of "train" or "t10k"."""
    if not FASHION.is_dir():
        raise FileNotFoundError(
            f"Fashion-MNIST is not in {FASHION}. Run `apt-get install dataset-fashion-mnist`, or "
            "put there the four .gz files from github.com/zalandoresearch/fashion-mnist."
        )

    def after_the_header(name: str, length: int) -> np.ndarray:
        content = gzip.decompress((FASHION / f"{part}-{name}-ubyte.gz").read_bytes())
        return np.frombuffer(content, np.uint8, offset=length)

    return after_the_header("images-idx3", 16).reshape(-1, 784), after_the_header("labels-idx1", 8)


def fashion() -> Arrays:
    """The first training images, which come in no order."""
    pixels, numbers = fashion_mnist("train")
    return {"X": pixels[:IMAGES], "garment": np.array(GARMENTS)[numbers[:IMAGES]]}


def nouns() -> Iterator[tuple[str, str, str]]:
    """The category, word and definition of each noun that is one plain word and not a name."""
    for line in NOUNS.read_text(encoding="ascii").splitlines():
        if line.startswith(" "):  # the license
            continue
        entry, _, gloss = line.partition(" | ")
        _, file_number, _, _, word, *_ = entry.split()
        definition = gloss.split('"')[0].strip(" ;:")  # examples of use follow, in quotation marks
        if file_number in CATEGORIES and re.fullmatch("[a-z]+", word) and not RUDE.search(gloss):
            yield CATEGORIES[file_number], word, definition


def definitions() -> Arrays:
    """A random choice from each category, shuffled. No two have the same text."""
    rng = np.random.default_rng(0)
    by_text = {noun[2].casefold(): noun for noun in nouns()}
    table = rng.permutation(np.array(list(by_text.values())))
    chosen = [table[table[:, 0] == category][:EACH_CATEGORY] for category in CATEGORIES.values()]
    categories, words, texts = rng.permutation(np.vstack(chosen)).T.tolist()
    return {"X": embedded(texts), "category": categories, "word": words, "text": texts}


def searches() -> Arrays:
    """The texts that the lesson on embeddings searches for and compares."""
    with Path(__file__).with_name("searches.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    kinds, texts = map(list, zip(*rows))
    return {"X": embedded(texts), "kind": kinds, "text": texts}


def embedded(texts: list[str]) -> np.ndarray:
    """Each text's embedding, stretched until its largest number is ±127, and rounded."""
    from sentence_transformers import SentenceTransformer

    vectors = SentenceTransformer(MODEL).encode(texts)
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.round(127 * vectors / largest).astype(np.int8)


if __name__ == "__main__":
    builders = {builder.__name__: builder for builder in (fashion, definitions, searches)}
    for name in sys.argv[1:] or builders:
        np.savez_compressed(FOLDER / f"{name}.npz", **builders[name]())
