"""Edit distance, 64 cells of the table at a time: Myers's bit-vector recurrence.

Read `edit_distance.table` first. One string, the *pattern*, runs down that table, and the other,
the *text*, runs across it. Going down a column, each cell is 1 more than the cell above, 1 less,
or the same. So two bits per cell, `plus` and `minus`, describe a column, and two integers hold 64
cells. A few operations on those integers give the next column, and NumPy does each operation for
thousands of pairs of strings at once. At the end,

    distance = the top cell of the last column + its number of pluses - its number of minuses

A pattern of over 64 letters is cut into strips. Each strip works one column behind the strip
above, whose bottom row it needs, so that all the strips can move together.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from .._support.types import Array, Floats, Ints
from .threads import blocks

BYTES = 2**17  # in each of the half dozen arrays of bits, so that together they stay in the cache
LETTERS = 2**20  # held as numbers at once, unless a single string has more
Matches = Callable[[Array, slice], Array]  # from a letter for each strip and text, to bits


def advance(same: Array, plus: Array, minus: Array, hand_down: Callable[..., None]) -> None:
    """Turn `plus` and `minus` into the next column's. `same` has a bit for each letter matched.

    A cell is *free* if it equals the cell diagonally before it. Freedom starts at a match and
    runs on down through pluses, just as a carry runs through the 1s of a sum.
    """
    free = same & plus
    free += plus
    free ^= plus
    free |= same
    free |= minus
    falls = free & plus  # the cells that are 1 less than the cell on their left
    no_rise = np.bitwise_or(free, plus, out=same)
    no_rise ^= minus  # the cells that are not 1 more than it
    hand_down(no_rise, falls)  # each bit now speaks of the cell above
    np.bitwise_and(free, no_rise, out=plus)
    np.bitwise_xor(free, plus, out=minus)  # free, and the cell above rose
    plus ^= no_rise
    plus |= falls  # the cell above fell; or it did not rise, and this one is not free


def sweep(patterns: Array, texts: Array, matches: Matches) -> Array:
    """The edit distances of texts[letter, text] and patterns[strip, pattern, letter].

    All texts end together, and the longest come first. So those that have started are always the
    first few, and the others cost nothing yet. While a lower strip waits for its text, nothing
    matches and nothing rises, so its column stays as it is.
    """
    strips, width, real = len(patterns), len(texts), pack(patterns > 0)[:, None]
    pairs = texts.shape[1], patterns.shape[1]
    plus = ~np.zeros((strips, *pairs), dtype=real.dtype)  # the first column is 0, 1, 2, ...
    minus, (no_rise_in, falls_in) = ~plus, np.zeros((2, strips + 1, *pairs), dtype=real.dtype)
    no_rise_in[1:] = 1
    started = np.count_nonzero(texts, axis=1).tolist()

    def hand_down(no_rise: Array, falls: Array) -> None:
        """Move every bit down one row. A strip's last bit is kept for the next strip."""
        for bits, incoming in (no_rise, no_rise_in), (falls, falls_in):
            outgoing = bits >> (patterns.shape[-1] - 1) if strips > 1 else None
            bits += bits  # the same as a shift, and faster
            if strips > 1:
                bits |= incoming[live]
                incoming[1:][live] = outgoing

    for step in range(width + strips - 1):
        top, bottom = max(0, step - width + 1), min(step + 1, strips)
        live = np.s_[top:bottom, : started[step - top]]
        same = matches(texts[step - bottom + 1 : step - top + 1, live[1]][::-1], live[0])
        if strips > 1:
            same |= falls_in[live]
        advance(same, plus[live], minus[live], hand_down)
    pluses, minuses = (np.bitwise_count(bits & real).sum(0, dtype=int) for bits in (plus, minus))
    return np.count_nonzero(texts, axis=0)[:, None] + pluses - minuses


def all_pairs(A: Array, B: Array) -> Floats:
    """The edit distance of A[i] and B[j], for each i and j."""
    D, of_a, of_b = np.empty((len(A), len(B))), _lengths(A), _lengths(B)
    texts = _size_class(np.maximum(of_b, 512))  # a short text waits for free, so few classes do
    for rows, columns in product(_alike(_size_class(of_a)), _alike(texts)):
        longest_a, longest_b = int(of_a[rows].max()), int(of_b[columns].max())
        if longest_b > 2 * max(longest_a, 256):
            _fill(D.T, B, A, columns, rows, longest_b, longest_a)
        else:
            _fill(D, A, B, rows, columns, longest_a, longest_b)
    return D


def _fill(D: Floats, A: Array, B: Array, rows: Ints, columns: Ints, down: int, across: int) -> None:
    """Fill these rows and columns of D, for patterns and texts of up to the given lengths."""
    strips, bits = _layout(down)
    pairs = 8 * BYTES // (strips * bits)
    texts_at_once = min(len(columns), max(128, pairs // len(rows)), LETTERS // (across + 1)) or 1
    rows, columns = rows[np.argsort(_lengths(A[rows]))], columns[np.argsort(-_lengths(B[columns]))]
    for part in blocks(len(columns), min(texts_at_once, pairs)):
        texts = _as_texts(B[columns[part]])
        alphabet = np.union1d(0, np.flatnonzero(np.bincount(texts.astype(np.intp).ravel())))
        places = np.zeros(alphabet[-1] + 1, dtype=np.intp)
        places[alphabet] = range(len(alphabet))
        texts = places.take(texts.astype(np.intp))
        for some in blocks(len(rows), pairs // texts.shape[1]):
            patterns = _as_patterns(A[rows[some]])
            distances = sweep(patterns, texts, _look_up(patterns, alphabet))
            D[np.ix_(rows[some], columns[part])] = distances.T


def pack(flags: Array) -> Array:
    """The last axis, of 8, 16, 32 or 64 flags, as the bits of one integer."""
    packed = np.packbits(flags.ravel(), bitorder="little")
    return packed.view(f"<u{flags.shape[-1] // 8}").reshape(flags.shape[:-1])


def _look_up(patterns: Array, alphabet: Array) -> Matches:
    """Where letters, given by their place in an alphabet, match the patterns' own.

    That is worked out once for the whole alphabet, if the result fits in memory.
    """
    alphabet = alphabet.astype(np.min_scalar_type(alphabet[-1]))[:, None, None]
    if len(alphabet) * patterns.size > 32 * LETTERS:
        return lambda letters, strips: pack(patterns[strips, None] == alphabet[letters])
    known = pack(patterns[:, None] == alphabet).reshape(-1, patterns.shape[1])
    starts = len(alphabet) * np.arange(len(patterns))[:, None]
    return lambda letters, strips: known.take(letters + starts[strips], axis=0)


def _as_patterns(strings: Array) -> Array:
    """The letters as numbers [strip, string, letter], with 0s after each string."""
    lengths = _lengths(strings)
    strips, bits = _layout(int(lengths.max()))
    letters = _spread(strings, np.arange(strips * bits) < lengths[:, None])
    return np.ascontiguousarray(letters.reshape(-1, strips, bits).swapaxes(0, 1))


def _as_texts(strings: Array) -> Array:
    """The letters as numbers [letter, string], with 0s before each string."""
    lengths = _lengths(strings)
    filled = np.arange(lengths.max() or 1)[::-1] < lengths[:, None]
    return np.ascontiguousarray(_spread(strings, filled).T)


def _spread(strings: Array, filled: Array) -> Array:
    """Each letter's code point plus 1, in the filled places of an array of 0s."""
    codes = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4") + 1
    letters = np.zeros(filled.shape, dtype=np.min_scalar_type(codes.max(initial=0)))
    letters[filled] = codes
    return letters


def _layout(length: int) -> tuple[int, int]:
    """How many strips a pattern needs, and of how many bits. Short integers are faster."""
    bits = next((bits for bits in (8, 16, 32) if length <= bits), 64)
    return max(1, -(-length // bits)), bits


def _lengths(strings: Array) -> Ints:
    return np.fromiter(map(len, strings), dtype=np.intp, count=len(strings))


def _size_class(lengths: Ints) -> Ints:
    """Lengths up to 8 form one class, those up to 16 the next, then up to 32, and so on."""
    return np.ceil(np.log2(np.maximum(lengths, 8))).astype(np.intp)


def _alike(classes: Ints) -> Iterator[Ints]:
    """The members of each class. Strings of like length go together, so little is padding."""
    return (np.flatnonzero(classes == size) for size in np.unique(classes))
