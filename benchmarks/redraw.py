"""Time the widgets' redraws on iris: `python benchmarks/redraw.py`. Fails at 200 ms or more.

A redraw runs from a control's new value, or a mouse event, to the finished PNG: fitting,
predicting, drawing and encoding. Only the trip to the browser is left out. Every stop of every
control is timed, by the best of three tries, and so is every pairing of the surface's extremes.
"""

import itertools
import sys
import time
from functools import partial

import numpy as np
from matplotlib.backend_bases import MouseEvent

from knn_course import KDTree, TextTable, datasets, indexes, widgets

LIMIT_MS, TRIES = 200, 3


def milliseconds(action, prepare=lambda: None):
    times = []
    for _ in range(TRIES):
        prepare()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def stops(control):
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def each_stop(explorer):
    """Move one control at a time to each of its stops, coming from the stop before."""
    for name, control in explorer.controls.items():
        start, values, move = control.value, stops(control), partial(setattr, control, "value")
        for before, value in zip(np.roll(values, 1).tolist(), values):
            yield milliseconds(partial(move, value), partial(move, before)), f"{name} = {value}"
        move(start)


def extremes(explorer):
    ends = {name: stops(c)[:: len(c.options) - 1] for name, c in explorer.controls.items()}
    for values in itertools.product(*ends.values()):
        for name, value in zip(ends, values):
            explorer.controls[name].value = value
        yield milliseconds(explorer.redraw), ", ".join(map("{} = {}".format, ends, values))


def drags(board):
    """Drag the query, then draw as the browser would ask, which also encodes the picture."""

    def mouse(kind, point):
        event = MouseEvent(kind, board.canvas, *board.ax.transData.transform(point), button=1)
        board.canvas.callbacks.process(kind, event)

    def drag():
        mouse("motion_notify_event", board.X[next(rows)])
        board.canvas.draw()

    rows = itertools.cycle(range(len(board.X)))
    board.canvas.draw()
    mouse("button_press_event", board.query)
    for k in stops(board.controls["k"]):
        board.controls["k"].value = k
        yield milliseconds(drag), f"k = {k}"


def main():
    iris = datasets.load("iris")
    sepals, lengths, widths = iris.X[:, :2], iris.X[:, [2]], iris.X[:, 3]
    graph = indexes.NeighborGraph(links=5, beam=5, starts=1).build(sepals)
    runs = {
        "surface": each_stop(widgets.surface(sepals, iris.y)),
        "surface, extremes": extremes(widgets.surface(sepals, iris.y)),
        "bandwidth": each_stop(widgets.bandwidth(lengths, widths)),
        "density_bandwidth": each_stop(widgets.density_bandwidth(lengths)),
        "dimension": each_stop(widgets.dimension()),
        "tree_query": each_stop(widgets.tree_query(KDTree(sepals, leaf_size=4), [6, 3], k=3)),
        "graph_walk": each_stop(widgets.graph_walk(graph, [6, 3])),
        "condensing": each_stop(widgets.condensing(sepals, iris.y)),
        "playground": drags(widgets.playground(sepals, iris.y)),
    }
    rows = []
    for name, run in runs.items():
        times, settings = zip(*sorted(run))
        rows.append([name, len(times), round(np.median(times)), round(times[-1]), settings[-1]])
    print(TextTable(["widget", "settings", "median ms", "slowest ms", "slowest at"], rows))
    return max(row[3] for row in rows) >= LIMIT_MS


if __name__ == "__main__":
    sys.exit(main())
