"""What keeps principal directions right on awkward tables, and the same on every machine."""

from collections.abc import Callable

import numpy as np

from . import checks, workload
from .types import Floats

FLAT = 1e-10  # a spread this small, beside those of a direction's own columns, is only rounding
Finder = Callable[[Floats, int], tuple[Floats, Floats]]


def how_many(components: int | None, X: Floats) -> int:
    """The number of directions that `components` asks for; None asks for all."""
    m, n = X.shape
    if components is None:
        return min(m, n)
    if checks.whole_number(components, "components") > min(m, n):
        raise ValueError(
            f"components={components} is too many for {m} sample(s) with {n} feature(s). "
            f"Ask for at most {min(m, n)}, or pass None for all."
        )
    return int(components)


def center(X: Floats) -> tuple[Floats, Floats]:
    """The mean row, and X less that row. A constant column becomes exactly 0, not nearly."""
    centered = X - X[0]
    shift = np.full(len(X), 1 / len(X)) @ centered
    centered -= shift
    return X[0] + shift, centered


def with_care(find: Finder, centered: Floats, count: int) -> tuple[Floats, Floats, Floats]:
    """The directions and spreads that `find` gives, and their shares of the variance.

    Where the rows do not spread, any direction would do, and rounding would pick one. Such a
    direction is all zeros instead.
    """
    m, n = centered.shape
    directions, spreads = np.zeros((count, n)), np.zeros(count)
    sizes = column_lengths(centered) / np.sqrt(max(m - 1, 1))
    varying = np.flatnonzero(sizes)
    possible = min(count, m - 1, len(varying))
    if possible == 0:
        return directions, spreads, np.zeros(count)

    found = workload.widest_directions(centered, varying, possible)
    if found is None:
        varying = varying[np.argsort(-sizes[varying])]
        found = _in_stages(find, centered[:, varying], min(m - 1, len(varying)))
    real = np.flatnonzero(found[1] > FLAT * (np.abs(found[0]) @ sizes[varying]))[:count]
    directions[: len(real), varying], spreads[: len(real)] = found[0][real], found[1][real]
    shares = (spreads / sizes.max()) ** 2 / np.sum((sizes / sizes.max()) ** 2)
    return with_fixed_signs(directions), spreads, shares


def _in_stages(find: Finder, centered: Floats, count: int) -> tuple[Floats, Floats]:
    """find(centered, count), for columns that are in order, the largest first.

    A spread is found only to about 16 digits of the largest one. If the columns differ that much,
    the widest directions are set aside, and the others are sought again in what is left.
    """
    directions, spreads = find(centered, count)
    sure = int(np.sum(spreads >= 1e-4 * spreads[0]))
    if sure == count or np.abs(centered[:, -1]).max() > 1e-6 * np.abs(centered[:, 0]).max():
        return directions, spreads

    # Worked out again from their readings, the wide directions get their tiny entries right too.
    readings = np.linalg.qr(centered @ directions[:sure].T)[0]
    spanning = np.hstack([centered.T @ readings, centered[: centered.shape[1]].T])
    wide, others = np.hsplit(np.linalg.qr(spanning)[0], [sure])
    left = centered @ others
    left -= readings @ (readings.T @ left)
    order = np.argsort(-column_lengths(left))
    narrow, narrow_spreads = _in_stages(find, left[:, order], count - sure)
    return np.vstack([wide.T, narrow @ others.T[order]]), np.append(spreads[:sure], narrow_spreads)


def column_lengths(X: Floats) -> Floats:
    """The root of each column's sum of squares, even where the squares overflow or vanish."""
    lengths = np.sqrt(np.einsum("ij,ij->j", X, X))
    extreme = ~((lengths > 1e-140) & (lengths < 1e140))
    lengths[extreme] = np.hypot.reduce(X[:, extreme], axis=0, initial=0)
    return lengths


def or_one(sizes: Floats) -> Floats:
    """Sizes to divide by. What has no size is all zeros, and stays as it is."""
    return np.where(sizes > 0, sizes, 1.0)


def per_unit(directions: Floats, units: Floats) -> Floats:
    """Directions that were found for X / units, made to suit X itself."""
    with np.errstate(over="ignore"):
        converted = directions / units
    if not np.isfinite(converted).all():
        column = np.argwhere(~np.isfinite(converted))[0, 1]
        raise ValueError(f"Column {column} varies too little to divide by. Multiply it by 1e100.")
    return converted


def with_fixed_signs(directions: Floats) -> Floats:
    """Each direction, turned so that its largest entry is positive: the first, if several tie."""
    sizes = np.abs(directions)
    first = np.argmax(sizes >= (1 - 1e-6) * sizes.max(axis=1, keepdims=True), axis=1)
    signs = np.sign(directions[np.arange(len(directions)), first])
    return directions * signs[:, None] + 0.0  # adding 0 turns -0.0 into 0.0
