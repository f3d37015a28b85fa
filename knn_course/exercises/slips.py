"""The slips that any exercise invites, each named here and nowhere else.

Some show in the results: the answer stands in a fixed relation to the right one, or raises an
error that has one cause. Those are found here. The others show only in the code: see `repairs`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .outcomes import Outcome

EARLY_RETURN = "`return` stands inside the loop, so the function stops in the loop's first round."
NO_RETURN = "The function returns nothing. It needs a `return`; printing a value is not enough."
CARET = "In Python, `^` is not a power. Write `**`."
HALVED = "`** 1/2` raises to the power 1, and then halves. Write `** (1/2)`, or use `np.sqrt`."
NO_ROOT = "The square root is missing."
EXTRA_ROOT = "There is a square root too many."
NO_AXIS = "Without `axis`, NumPy reduces the whole table to a single number."
COLUMN = (
    "A column of shape (m, 1) stands where a flat array of shape (m,) is needed. Combined with a "
    "flat array, it makes a whole m by m table. `.ravel()` flattens it."
)
TUPLE = "`np.where(mask)` returns a tuple. The row numbers are inside, at `[0]`."
SUBSET = "A position within a subset of the rows was used as a position in the whole table."
PERCENTAGE = "That is a percentage. Give a share between 0 and 1."
OPPOSITE = "That is 1 minus the right value, like an accuracy in place of an error rate."
ROUNDED = "The result is rounded too coarsely. Keep more decimals, in the steps as well."
FINITE = (
    "A search starts from a fixed number, which a real distance or error can exceed. Start from "
    "`np.inf`."
)
ONLY_SMALL = (
    "It is right on small numbers, but not on very large ones. Does a fixed number stand where "
    "`np.inf` is needed?"
)
OVERWRITES = (
    "The result is right, but the function changes the array that it was given, which spoils the "
    "caller's data. Work on a `.copy()`, and beware of `-=` and `.sort()`."
)
NO_SEED = "The given seed was not passed on, so the default of 0 was used."
SWAPPED = "The values are right, but they stand under each other's names."

# For each slip, what it makes of the right value. If that raises, the slip does not apply.
Spoil = Callable[[Any], Any]
OF_SHARES: dict[str, Spoil] = {
    PERCENTAGE: lambda right: np.multiply(100, right),
    OPPOSITE: lambda right: np.subtract(1, right),
    f"{PERCENTAGE} It also counts the opposite cases.": lambda right: 100 * np.subtract(1, right),
}
OF_NUMBERS: dict[str, Spoil] = {
    NO_ROOT: np.square,
    EXTRA_ROOT: np.sqrt,
    HALVED: lambda right: np.square(right) / 2,
    "The sign is reversed.": np.negative,
    "The fraction is upside down.": lambda right: np.divide(1, right),
}
OF_LISTS: dict[str, Spoil] = {
    TUPLE: lambda right: [list(right)],
    COLUMN: lambda right: [[item] for item in right],
    "The order is reversed.": lambda right: right[::-1],
    "Rows and columns are swapped.": np.transpose,
    "Each number is 1 too high. Rows are counted from 0.": lambda right: np.add(right, 1),
    "Only the first item is returned. Is `return` inside the loop?": lambda right: right[:1],
    "Only the first item is returned, and not in a list.": lambda right: right[0],
    "Only the last item is returned. Each round of the loop must add its own.": (
        lambda right: right[-1:]
    ),
    "Only the last item is returned, and not in a list.": lambda right: right[-1],
    "The last item is missing. A slice or a range stops before its end.": lambda right: right[:-1],
    "The first item is missing. Positions are counted from 0.": lambda right: right[1:],
}
OF_ERRORS = {  # by a telling part of the error's message
    "'bitwise_xor' not supported": CARET,
    "unsupported operand type(s) for ^": CARET,
    "is not defined": "A name is used that has no value. Check its spelling, and its import.",
    "truth value of an array": (
        "`if`, `and`, `or`, `min` and `max` compare single values, but got a whole array. Use "
        "`.any()`, `.all()`, `&`, `np.where` or `np.maximum`."
    ),
    "for -: 'list' and": "Arithmetic works on arrays, but not on lists. Use `np.array(...)`.",
    "for /: 'list' and": "Arithmetic works on arrays, but not on lists. Use `np.array(...)`.",
    "unhashable type": "A list or an array cannot be counted or be a key. Use single values.",
    "'numpy.ndarray' object has no attribute": "An array has no method of that name.",
    "'list' object has no attribute": "A list has no method of that name. Is an array meant?",
    "arrays used as indices must be of integer": "Positions must be whole numbers, not floats.",
    "indices must be integers": "A position must be a whole number. Use `int(...)` or `//`.",
    "only integers, slices": "A position must be a whole number. Use `int(...)` or `//`.",
    "cannot be interpreted as an integer": "A count must be a whole number. Use `int` or `//`.",
    "only integer scalar arrays can be converted": "A list takes only one position at a time.",
    "could not convert string to float": "Text stands where a number is needed.",
    "required positional argument": "The call and the `def` differ in their number of arguments.",
}


def in_error(outcome: Outcome) -> str:
    """The slip that an error gives away, if it does."""
    return next((slip for sign, slip in OF_ERRORS.items() if sign in outcome.message), "")
