"""A small, sound study of a table.

procedure     the steps; start here
plan          what is settled first, with `task`, `dependence` and `splitting`
result        what was found, with `scores`, `notes` and `misses`
"""

from .misses import worst_misses
from .plan import Plan, make_plan
from .procedure import choose_k, constant_guess, explore, predict_all, with_k
from .result import Study
from .scores import compare
from .task import choose_model, choose_task

__all__ = [
    "Plan",
    "Study",
    "choose_k",
    "choose_model",
    "choose_task",
    "compare",
    "constant_guess",
    "explore",
    "make_plan",
    "predict_all",
    "with_k",
    "worst_misses",
]
