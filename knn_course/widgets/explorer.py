"""Controls above a picture, which is drawn again whenever one of them changes.

These figures never pass through pyplot, so they leave a notebook's other figures alone.
"""

import io
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ..plots import style

SIZE, DPI = (7.4, 4.4), 100
FRAME = (0.11, 0.12, 0.68, 0.8)  # fixed, so that the Axes hold still; a legend goes to their right
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class View:
    """A widget that brings its picture along, for pages where no Python is running."""

    name: str
    widget: Any
    advice = "If the controls do not work, run the cells above, and then run this cell again."

    def picture(self) -> bytes:
        """What it shows now, as a PNG."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self.name}: run this cell in Jupyter to play>"

    def _ipython_display_(self) -> None:
        """Show the widget, with its picture for where it cannot run, and a line of advice.

        The line is an output of its own. So it is still there when a saved notebook is opened
        again, and Jupyter shows an error in place of a widget that is no longer running.
        """
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        display(
            {WIDGET_VIEW: view, "image/png": self.picture(), "text/plain": repr(self)}, raw=True
        )
        display({"text/markdown": f"*{self.advice}*", "text/plain": self.advice}, raw=True)


class Explorer(View):
    """Calls `draw(ax, **values)` with the values of the named controls, now and at each change.

    >>> explorer = Explorer("Slope", lambda ax, a: ax.plot([0, a]), a=slider("a", [1, 2, 3], 1))
    >>> explorer.controls["a"].value = 3
    >>> explorer.ax.lines[0].get_ydata()
    array([0, 3])
    """

    def __init__(self, name: str, draw: Callable[..., Any], **controls: Any) -> None:
        self.name, self.draw, self.controls = name, draw, controls
        self.image = ipywidgets.Image(format="png", layout={"object_fit": "contain"})
        self.redraw()
        for control in controls.values():
            control.observe(lambda change: self.redraw(), "value")
        self.widget = stacked(controls.values(), self.image)

    def redraw(self) -> None:
        """Draw the picture for the present values."""
        canvas = FigureCanvasAgg(Figure(SIZE, DPI))
        self.ax = canvas.figure.add_axes(FRAME)
        self.draw(self.ax, **{name: control.value for name, control in self.controls.items()})
        if self.ax.get_legend():  # inside, it would hop about as the picture changes
            style.legend_beside(self.ax)
        self.image.value = png(canvas)

    def picture(self) -> bytes:
        return bytes(self.image.value)


def png(canvas: FigureCanvasAgg) -> bytes:
    """A canvas's figure as a PNG, compressed lightly because that is quicker."""
    with io.BytesIO() as file:
        canvas.print_png(file, pil_kwargs={"compress_level": 3})
        return file.getvalue()


def slider(label: str, stops: Iterable[float], start: float) -> Any:
    """A slider over the given stops. It moves with the mouse, or with the arrow keys."""
    options = [(f"{stop:g}".replace("inf", "∞"), stop) for stop in sorted({*stops, start})]
    look = {"style": {"description_width": "105px"}, "layout": {"width": "350px"}}
    return ipywidgets.SelectionSlider(description=label, options=options, value=start, **look)


def buttons(label: str, options: Iterable[Any]) -> Any:
    """A row of buttons, of which one is down."""
    style = {"description_width": "105px", "button_width": "auto"}
    row = ipywidgets.ToggleButtons(description=label, options=list(options), style=style)
    row.layout.width = "350px"
    return row.add_class("widget-inline-hbox")  # the label beside the buttons, as with a slider


def stacked(controls: Iterable[Any], *below: Any) -> Any:
    """The controls, side by side as far as they fit, over the other widgets."""
    row = ipywidgets.HBox(list(controls), layout={"flex_flow": "row wrap", "max_width": "730px"})
    return ipywidgets.VBox([row, *below], layout={"align_items": "flex-start"})


def resolution(k: int) -> int:
    """Pixels along each side of a surface. A pixel costs more as k grows, so there are fewer."""
    return max(int((900_000 / (k + 20)) ** 0.5), 50)
