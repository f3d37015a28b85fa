"""This package against the compiled libraries: `python benchmarks/speed.py [WORD]`.

A ratio is the peer's time over ours, so above 1 we are faster. With WORD, only the rows whose
names hold it are run.

Some machines pin OpenBLAS to an old processor, which slows NumPy and speeds up faiss. There, we
run without that setting, and each peer runs both ways and keeps its better time.
"""

import multiprocessing
import os
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import geometric_mean
from unittest.mock import patch

import numpy as np
from contests import CONTESTS, GROUPS
from timing import (
    BLAS_SETTINGS,
    best_time,
    describe_machine,
    duration,
    print_header,
    print_row,
    working_memory,
)

PEERS = [
    "scikit-learn",
    "scipy",
    "faiss-cpu",
    "pykdtree",
    "statsmodels",
    "imbalanced-learn",
    "rapidfuzz",
]


def play(name, who):
    """One contestant's time and answer, and its working memory if it is ours."""
    contestants = CONTESTS[name]()
    seconds, answer = best_time(contestants[who], budget=3)
    memory = working_memory(contestants[who]) if who == "ours" else None
    return seconds, contestants.get("compare", np.asarray)(answer), memory


def in_new_process(name, who, settings, play=play):
    """`play` in a process of its own, which no other contestant's threads or memory disturb."""
    context = multiprocessing.get_context("spawn")
    with patch.dict(os.environ, settings), ProcessPoolExecutor(1, context) as pool:
        return pool.submit(play, name, who).result()


def agreement(ours, theirs):
    if ours.dtype.kind == theirs.dtype.kind == "f" and (ours != theirs).any():
        return f"within {np.abs(ours - theirs).max():.0e}"
    same = np.mean(ours == theirs)
    return "identical" if same == 1 else f"{np.floor(1e4 * same) / 100}% the same"


def contest(name, pinned):
    """Print one contest's rows, and return its ratios."""
    our_time, our_answer, memory = in_new_process(name, "ours", {})
    runs, ratios = defaultdict(list), {}
    for who in CONTESTS[name]():
        if who not in ("ours", "compare"):
            for settings in [{}, pinned] if pinned else [{}]:
                runs[who.partition("/")[0]].append(in_new_process(name, who, settings))
    for peer, results in runs.items():
        seconds, answer, _ = min(results, key=lambda result: result[0])
        first = [""] * 3 if ratios else [name, duration(our_time), f"{memory:.0f}"]
        ratios[peer] = seconds / our_time
        print_row(*first, peer, f"{ratios[peer]:.2f}", agreement(our_answer, answer))
    return ratios


if __name__ == "__main__":
    word = sys.argv[1] if len(sys.argv) > 1 else ""
    pinned = {key: os.environ.pop(key) for key in BLAS_SETTINGS if key in os.environ}
    print(describe_machine(*PEERS))
    print_header("Work", "Ours", "Memory, MB", "Peer", "Ratio", "Answers")
    ratios = {name: contest(name, pinned) for name in CONTESTS if word in name}
    print_header("Group", "Peer", "Geometric mean", "Lowest")
    for group, names in GROUPS.items():
        by_peer = defaultdict(list)
        for name in names:
            for peer, ratio in ratios.get(name, {}).items():
                by_peer[peer].append(ratio)
        for peer, values in by_peer.items():
            print_row(group, peer, f"{geometric_mean(values):.2f}", f"{min(values):.2f}")
