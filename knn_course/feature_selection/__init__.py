"""Choosing the attributes that a distance should use (lecture: "Removing irrelevant attributes").

    forward           start with no column; again and again, add the one that helps most
    backward          start with all columns; again and again, drop the one that is missed least
    relief_weights    keep every column, but weigh it (see `relief`)

The first two judge a set of columns by the cross-validation error of any model, always on the
same folds. They are greedy: of the 2^n sets they try about n²/2 at most, and can miss the best.

The winner's error is the least of many noisy estimates, so it is too low. For an honest figure,
test on rows that the selection never saw, or cross-validate a `Selected` model.
"""

from .greedy import Step, adding, backward, best_step, dropping, forward, path
from .relief import ReliefScaler, relief_weights
from .selected import Selected

__all__ = [
    "ReliefScaler",
    "Selected",
    "Step",
    "adding",
    "backward",
    "best_step",
    "dropping",
    "forward",
    "path",
    "relief_weights",
]
