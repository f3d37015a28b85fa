"""Imported before the widgets, to say what to install if a library is missing."""

from importlib.util import find_spec

if missing := [name for name in ("ipywidgets", "ipympl") if find_spec(name) is None]:
    raise ImportError(
        f"The widgets need {' and '.join(missing)}, from the course's `notebooks` extra. "
        f"Run `pip install {' '.join(missing)}`, then restart Jupyter."
    )
