"""The playground: examples that the mouse adds, drags and removes, under k-NN's regions."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, NamedTuple
from unittest import mock

import ipywidgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import MouseButton, MouseEvent
from matplotlib.figure import Figure

from .. import datasets, voronoi
from .._support import checks, frames
from .._support.display import show
from .._support.types import Column, Floats, Table
from ..knn import KNNClassifier
from ..plots import style
from ..plots.style import Names
from ..plots.widget_frames import query_on_surface
from .explorer import DPI, Explorer, View, buttons, png, resolution, slider, stacked

SIZE = (4.6, 4.8)  # a live canvas cannot shrink with the window, so it is narrow
FRAME = (0.14, 0.24, 0.83, 0.68)  # a legend goes below
REACH = 0.1  # how close to a point a click must be to catch it, in inches
HELP = "Click to add an example. Drag an example or the star. Right-click or Shift-click to remove."


def playground(X: Table = None, y: Column = None, names: Names = None, k: int = 3) -> View:
    """A board that starts with your examples, of two features, or else with a few of its own.

    The mouse needs ipympl. Without it, as on Colab, sliders move the query among the examples.

    >>> board = playground([[0, 0], [1, 1]], ["cat", "dog"], k=1)
    >>> board.X.shape, board.y.tolist()
    ((2, 2), ['cat', 'dog'])
    """
    if X is None and y is None:
        moons = datasets.moons(m=20)
        X, y = moons.X, moons.y
    return Playground(X, y, names, k) if find_spec("ipympl") else _with_sliders(X, y, names, k)


def _with_sliders(X: Table, y: Column, names: Names, k: int) -> Explorer:
    points = voronoi.plane_points(X)
    box = voronoi.checked_box(None, points)

    def draw(ax: Axes, k: int, x1: float, x2: float) -> None:
        model = KNNClassifier(k)
        query_on_surface(model, X, y, [x1, x2], ax, names, box=box, resolution=resolution(k))

    across, up = np.linspace(*box[:2], 41), np.linspace(*box[2:], 41)
    ks = range(1, min(len(points), 25) + 1)
    explorer = Explorer(
        "Playground",
        draw,
        k=slider("neighbors k", ks, min(checks.whole_number(k, "k"), len(points))),
        x1=slider("star, across", across, across[20]),
        x2=slider("star, up", up, up[20]),
    )
    explorer.advice += " To drag and add points with the mouse, install ipympl."
    return explorer


class Grip(NamedTuple):
    """A row that is being dragged, and where it and the mouse were at the start."""

    row: int
    point: Floats
    mouse: Floats


class Playground(View):
    """`X`, `y` and `query` hold what is on the board now. The data that it was given is copied."""

    name = "Playground"

    def __init__(self, X: Table, y: Column, names: Names, k: int) -> None:
        points = voronoi.plane_points(X)
        self.y = checks.labels(y, len(points)).copy()
        self.classes, self.box = np.unique(self.y), voronoi.checked_box(None, points)
        self.names = (frames.column_names(X) or None) if names is None else names
        self.points = np.vstack([points, points.mean(axis=0)])  # the last one is the query
        self.held: Grip | None = None
        self.controls = {
            "k": slider("neighbors k", range(1, 26), checks.whole_number(k, "k")),
            "class": buttons("a click adds", [(show(c), i) for i, c in enumerate(self.classes)]),
        }
        self.canvas = _canvas(self.paint)
        self.ax = self.canvas.figure.add_axes(FRAME)
        self.paint()
        self.controls["k"].observe(lambda change: self.canvas.draw_idle(), "value")
        self.canvas.mpl_connect("button_press_event", self.press)
        self.canvas.mpl_connect("motion_notify_event", self.drag)
        self.canvas.mpl_connect("button_release_event", self.release)
        self.canvas.mpl_connect("figure_leave_event", self.release)
        self.widget = stacked(self.controls.values(), ipywidgets.HTML(HELP), self.canvas)

    @property
    def X(self) -> Floats:
        """The examples."""
        return self.points[:-1].copy()

    @property
    def query(self) -> Floats:
        """Where the star is."""
        return self.points[-1].copy()

    def paint(self) -> None:
        """Draw the board afresh. While there are fewer than k examples, all of them vote."""
        self.ax.clear()
        if k := min(self.controls["k"].value, len(self.y)):
            surface = {"box": self.box, "classes": self.classes, "resolution": resolution(k)}
            model = KNNClassifier(k)
            query_on_surface(model, self.X, self.y, self.query, self.ax, self.names, **surface)
            style.legend(self.ax, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=3)
        else:
            self.ax.plot(*self.query, "*", ms=15, color="black")
            self.ax.set(xlim=self.box[:2], ylim=self.box[2:], title="Click to add an example")
            style.label_axes(self.ax, None, self.names)

    def picture(self) -> bytes:
        return png(self.canvas)

    def press(self, event: MouseEvent) -> None:
        """Remove the example under the mouse, or take hold of a point, or add one."""
        if event.inaxes is not self.ax or event.dblclick:
            return
        row = self.under(event)
        if event.button == MouseButton.RIGHT or "shift" in event.modifiers:
            if row is not None and row < len(self.y):
                self.points, self.y = np.delete(self.points, row, axis=0), np.delete(self.y, row)
            self.held = None
        else:
            if row is None:
                row = len(self.y)
                self.points = np.insert(self.points, row, _place(event), axis=0)
                self.y = np.append(self.y, self.classes[self.controls["class"].value])
            self.held = Grip(row, self.points[row].copy(), _place(event))
        self.canvas.draw_idle()

    def drag(self, event: MouseEvent) -> None:
        """Move the point that is held, as long as the mouse stays on the board."""
        if self.held is not None and event.inaxes is self.ax:
            self.points[self.held.row] = self.held.point + (_place(event) - self.held.mouse)
            self.canvas.draw_idle()

    def release(self, event: MouseEvent) -> None:
        """Let go, at the mouse: the page does not report every move on the way there."""
        self.drag(event)
        self.held = None

    def under(self, event: MouseEvent) -> int | None:
        """The row of the point that is nearest to the mouse on the screen, if within reach."""
        pixels = np.hypot(*(self.ax.transData.transform(self.points) - (event.x, event.y)).T)
        row = len(pixels) - 1 - int(pixels[::-1].argmin())  # of equals, the one drawn on top
        return row if pixels[row] <= REACH * self.canvas.figure.dpi else None


def _place(event: MouseEvent) -> Floats:
    return np.array([event.xdata, event.ydata])


def _canvas(paint: Callable[[], None]) -> Any:
    """A live canvas that paints only when the browser asks, so a fast drag builds up no queue."""

    class Painted(Figure):
        def draw(self, renderer: Any) -> None:
            paint()
            super().draw(renderer)

    # On import, ipympl calls matplotlib.use to take over every later figure. Only one needs it.
    with mock.patch("matplotlib.use"):
        from ipympl.backend_nbagg import Canvas, FigureManager

    canvas = Canvas(Painted(SIZE, DPI))
    FigureManager(canvas, num=0)  # attaches itself, and carries the messages to and from the page
    canvas.toolbar_visible = canvas.header_visible = canvas.footer_visible = False
    canvas.resizable = False
    return canvas
