"""Short names for the kinds of array that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

Table = Any  # examples as a user holds them: a list of rows, an array, a DataFrame
Column = Any  # one value per example: a list, an array, a Series
Seed = int | np.random.Generator | None
Box = tuple[float, float, float, float]  # xmin, xmax, ymin, ymax
