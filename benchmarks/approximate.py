"""Inverted lists against faiss on all of Fashion-MNIST: `python benchmarks/approximate.py`.

The method is that of speed.py. The 60,000 training images are stored, and the 10,000 test images
ask for 10 neighbors each. Recall is the share of the exact search's rows that a contestant returns.
The data comes from `apt-get install dataset-fashion-mnist`.
"""

import os
import runpy
import sys
from functools import partial
from pathlib import Path

import numpy as np
from speed import in_new_process
from timing import (
    BLAS_SETTINGS,
    best_time,
    describe_machine,
    duration,
    print_header,
    print_row,
    working_memory,
)

from knn_course import indexes, nearest

BUILDER = Path(__file__).parents[1] / "scripts" / "build_datasets.py"
fashion_mnist = runpy.run_path(str(BUILDER))["fashion_mnist"]
TURNS = 3
K, CELLS, PROBES = 10, 128, 5
LINKS, BEAM = 16, 16  # faiss's M and efSearch
WHOLE, QUERIES = "Building and searching", "Searching alone"
OURS, EXACT = "`InvertedLists`", "our exact search"
LISTS = indexes.InvertedLists(CELLS, PROBES)


def faiss_lists(X):
    import faiss  # not at the top, so that it is absent from our own process

    rows = X.astype(np.float32)
    index = faiss.IndexIVFFlat(faiss.IndexFlatL2(X.shape[1]), X.shape[1], CELLS)
    index.train(rows)
    index.add(rows)
    index.nprobe = PROBES
    return index


def faiss_graph(X):
    import faiss

    index = faiss.IndexHNSWFlat(X.shape[1], LINKS)
    index.add(X.astype(np.float32))
    index.hnsw.efSearch = BEAM
    return index


PEERS = {"faiss `IndexIVFFlat`": faiss_lists, "faiss `IndexHNSWFlat`": faiss_graph}


def contestant(work, who, X, Q):
    """The call to time. It returns the rows that it finds."""
    if who in PEERS:
        built = PEERS[who](X) if work == QUERIES else None
        return lambda: (built or PEERS[who](X)).search(Q.astype(np.float32), K)[1]
    if work == WHOLE:
        return lambda: nearest(X, Q, K, search=LISTS if who == OURS else "auto")[1]
    index = LISTS.build(X)
    index.query(Q[:1], K)  # the first query files the rows
    return lambda: index.query(Q, K)[1]


def play(work, who):
    """One contestant's time and answer, and its working memory if it is ours."""
    X, Q = (fashion_mnist(part)[0].astype(float) for part in ("train", "t10k"))
    call = contestant(work, who, X, Q)
    seconds, rows = best_time(call, budget=4)
    return seconds, rows, None if who in PEERS else working_memory(call)


if __name__ == "__main__":
    try:
        fashion_mnist("t10k")
    except FileNotFoundError as error:
        sys.exit(str(error))
    pinned = {key: os.environ.pop(key) for key in BLAS_SETTINGS if key in os.environ}
    print(describe_machine("faiss-cpu"))
    print_header("Work", "Contestant", "Time", "Ratio", "Recall", "Memory, MB")
    run = partial(in_new_process, play=play)
    exact = run(WHOLE, EXACT, {})
    for work in (WHOLE, QUERIES):
        runs = {who: [] for who in [OURS, *PEERS]}
        for _ in range(TURNS):  # a shared machine has slow minutes, which must not all hit one side
            for who in runs:
                choices = [{}, pinned] if pinned and who in PEERS else [{}]
                runs[who] += [run(work, who, settings) for settings in choices]
        results = {who: min(runs[who], key=lambda result: result[0]) for who in runs}
        if work == WHOLE:
            results[EXACT] = exact
        for who, (seconds, rows, memory) in results.items():
            recall = (rows[:, :, None] == exact[1][:, None]).any(axis=2).mean()
            ratio = "" if who == OURS else f"{seconds / results[OURS][0]:.2f}"
            megabytes = "" if memory is None else f"{memory:.0f}"
            first = work if who == OURS else ""
            print_row(first, who, duration(seconds), ratio, f"{recall:.3f}", megabytes)
