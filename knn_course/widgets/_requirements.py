"""Imported before the widgets, to say what to install if their library is missing."""

from importlib.util import find_spec

if find_spec("ipywidgets") is None:
    raise ImportError(
        "The widgets need ipywidgets, from the course's `notebooks` extra. "
        "Run `pip install ipywidgets`, then restart Jupyter."
    )
