"""Climbing a smooth score, by limited-memory BFGS.

A step along the slope zigzags on a narrow ridge. So the slope is first corrected by how it has
changed over the last few steps, which tells how the ground curves.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from .types import Floats

MEMORY = 10  # steps
STRIDE = 0.2  # the longest step, beside the length of the place: leaps land on low plateaus
LEVEL = 1e-6  # a gain too small to go on for, in a score that runs from 0 to 1
Past = deque[tuple[Floats, Floats]]  # each step, and how far the slope fell over it


def climb(
    score_and_slope: Callable[[Floats], tuple[float, Floats]], start: Floats, steps: int
) -> tuple[Floats, float]:
    """The place reached in at most `steps` steps, each uphill, and its score. `start` is not 0."""
    place, past = start, Past(maxlen=MEMORY)
    score, slope = score_and_slope(place)
    for _ in range(steps):
        if np.linalg.norm(slope) * np.linalg.norm(place) <= 1e-12:
            break
        step = _corrected(slope, past) if past else slope
        reach = STRIDE * float(np.linalg.norm(place) / np.linalg.norm(step))
        step = step * (min(reach, 1) if past else reach)

        for _ in range(30):
            new_score, new_slope = score_and_slope(place + step)
            if new_score > score + 1e-4 * np.vdot(slope, step):
                break
            step = step / 2
        else:
            break

        if np.vdot(step, slope - new_slope) > 1e-10 * np.vdot(step, slope):
            past.append((step, slope - new_slope))
        else:  # the ground curves upward here, which the correction cannot describe
            past.clear()
        gain = new_score - score
        place, score, slope = place + step, new_score, new_slope
        if gain < LEVEL:
            break
    return place, float(score)


def _corrected(slope: Floats, past: Past) -> Floats:
    """The step to the top of the bowl-shaped hill that fits the past steps."""
    step, parts = slope, []
    for moved, fall in reversed(past):
        parts.append(np.vdot(moved, step) / np.vdot(moved, fall))
        step = step - parts[-1] * fall
    moved, fall = past[-1]
    step = step * np.vdot(moved, fall) / np.vdot(fall, fall)
    for (moved, fall), part in zip(past, reversed(parts)):
        step = step + (part - np.vdot(fall, step) / np.vdot(moved, fall)) * moved
    return step
