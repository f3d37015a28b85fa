"""Exercises that check themselves, and name the likely mistake in a wrong answer.

Students need `check`, `hint` and `show_solution`, and their homework calls a few more. The rest is
for writing exercises: see docs/exercises.md.
"""

from . import slips, ties
from .catalog import course, find, load
from .checking import answered, check, check_all, hint, show_solution
from .choice import multiple_choice
from .definition import (
    SEARCHES,
    Case,
    Exercise,
    Given,
    Rng,
    Worked,
    by_hand,
    experiment,
    minor,
    write_function,
)
from .homework import enter_id, open_homework, show_question
from .notebook import cells
from .proof import prove
from .text import prose, table

__all__ = [
    "SEARCHES",
    "Case",
    "Exercise",
    "Given",
    "Rng",
    "Worked",
    "answered",
    "by_hand",
    "cells",
    "check",
    "check_all",
    "course",
    "enter_id",
    "experiment",
    "find",
    "hint",
    "load",
    "minor",
    "multiple_choice",
    "open_homework",
    "prose",
    "prove",
    "show_question",
    "show_solution",
    "slips",
    "table",
    "ties",
    "write_function",
]
