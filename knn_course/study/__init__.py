"""A small, sound study of a table. `procedure` has the steps, and `notes` describes them."""

from .misses import worst_misses
from .procedure import (
    Study,
    choose_k,
    choose_model,
    choose_task,
    constant_guess,
    explore,
    predict_all,
    shuffled,
    task_for,
    with_k,
)
from .scores import compare

__all__ = [
    "Study",
    "choose_k",
    "choose_model",
    "choose_task",
    "compare",
    "constant_guess",
    "explore",
    "predict_all",
    "shuffled",
    "task_for",
    "with_k",
    "worst_misses",
]
