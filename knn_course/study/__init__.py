"""A small, sound study of a table. `procedure` has the steps, and `notes` describes them."""

from .procedure import Study, choose_k, choose_model, choose_task, constant_guess, explore, with_k

__all__ = [
    "Study",
    "choose_k",
    "choose_model",
    "choose_task",
    "constant_guess",
    "explore",
    "with_k",
]
