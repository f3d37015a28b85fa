"""How good can nearest neighbors be? (Lecture: "Behaviour in the limit"; chapter: section 3.1.)

No classifier beats the Bayes error R*. With c classes, as the number of examples m grows, the
error averaged over training sets tends to

    1-NN    a limit between R* and R* (2 - c R* / (c - 1)), so at most 2 R*    (Cover and Hart)
    k-NN    R* itself, provided that k grows without end while k / m shrinks to 0

`Mixture` knows R* and the limit of 1-NN; `simulate` shows the approach to them.
"""

from .limits import Simulation, cover_hart_bound, simulate, square_root, true_error
from .mixture import Mixture

__all__ = ["Mixture", "Simulation", "cover_hart_bound", "simulate", "square_root", "true_error"]
