"""Turns many floats into text at once, several times faster than repr() on each.

Every number reads back as exactly the same float. One that has a form of 15 digits or fewer gets
its shortest, so data come out as they went in; any other gets 17.
"""

from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers
from model.regression.double_length import exact_product

Bytes = NDArray[np.uint8]
FILLER = 0xFF
"""Pads each cell to a fixed width. UTF-8 never holds this byte, so it is safe to delete."""
WIDTH = 32

_DIGITS = 17
_REACH = 250
# A cell is a sign and up to "0.000", then the digits with a point among them, then an exponent.
_BODY = 7
_FIXED = range(-4, 16)


def _padded(texts: list[bytes], width: int) -> Bytes:
    joined = b"".join(text.ljust(width, b"\xff") for text in texts)
    return np.frombuffer(joined, dtype=np.uint8).reshape(len(texts), width)


class _Tables:
    def __init__(self) -> None:
        exponents = range(-_REACH, _REACH + 1)
        powers = [Fraction(10) ** (_DIGITS - 1 - exponent) for exponent in exponents]
        self.high = np.array([float(power) for power in powers])
        self.low = np.array([float(power - Fraction(float(power))) for power in powers])
        quads = [b"%04d" % number for number in range(10_000)]
        self.quads = np.frombuffer(b"".join(quads), dtype=np.uint32)
        self.zeros = np.array([4 - len(quad.rstrip(b"0")) for quad in quads], dtype=np.int8)
        # For each exponent and count of digits: the bytes that never vary, where the digits before
        # the point go, and where those after it go.
        self.frame, self.before, self.after = np.zeros((3, len(exponents), 18, WIDTH), np.uint8)
        counts, places = np.arange(18)[:, None], np.arange(WIDTH) - _BODY
        for row, exponent in enumerate(exponents):
            whole = max(exponent + 1, 0) if exponent in _FIXED else 1
            start = b"0." + b"0" * (-exponent - 1) if whole == 0 else b""
            end = b"" if exponent in _FIXED else b"e%+03d" % exponent
            frame = self.frame[row]
            frame[:] = _padded([(b"\xff" + start).ljust(_BODY + 18, b"\xff") + end], WIDTH)
            self.before[row] = ((places >= 0) & (places < whole)) * np.uint8(255)
            self.after[row] = ((places > whole) & (places <= counts)) * np.uint8(255)
            frame &= ~(self.before[row] | self.after[row])
            if whole:
                frame[whole + 1 :, _BODY + whole] = ord(".")


_tables = cache(_Tables)


def _significands(sizes: Floats, rows: Integers) -> Integers:
    """Each size as a whole number of 17 digits, ending in 00 if 15 are enough."""
    tables = _tables()
    power = tables.high.take(rows)
    scaled = exact_product(sizes, power)
    rest = scaled.low + sizes * tables.low.take(rows)
    whole = scaled.high.astype(np.int64)
    long = whole + np.rint(rest).astype(np.int64)
    short = (long + 50) // 100 * 100
    # The gap below a float is never wider than the gap above, so half of it is safe both ways.
    room = (sizes - (sizes.view(np.int64) - 1).view(np.float64)) * power * 0.49999
    return np.asarray(np.where(np.abs((short - whole) - rest) < room, short, long))


def number_cells(values: Floats, undefined: bytes = b"") -> Bytes:
    """A row of WIDTH bytes for each value, of which the last is always FILLER."""
    tables, sizes = _tables(), np.abs(values)
    usual = (sizes > 10.0 ** (1 - _REACH)) & (sizes < 10.0 ** (_REACH - 1))
    sizes = np.where(usual, sizes, 1.0)
    rows = np.floor(np.log10(sizes)).astype(np.intp) + _REACH
    rest = _significands(sizes, rows)
    zero = values == 0
    usual = (usual & (rest >= 10**16) & (rest < 10**17)) | zero
    rest *= usual & ~zero
    words = np.zeros((len(values) + 1, WIDTH // 4), dtype=np.uint32)
    counts, trailing = np.full(len(values), _DIGITS, dtype=np.int8), np.ones(len(values), bool)
    for word in range(5, 1, -1):
        quad = rest - (ahead := rest // 10_000) * 10_000
        words[1:, word], rest = tables.quads.take(quad), ahead
        counts -= tables.zeros.take(quad) * trailing
        trailing &= quad == 0
    words[1:, 1] = tables.quads.take(rest)
    digits, shapes = words.view(np.uint8).reshape(-1), rows * 18 + counts
    cells: Bytes = tables.frame.reshape(-1, WIDTH).take(shapes, axis=0)
    for mask, source in ((tables.before, digits[WIDTH:]), (tables.after, digits[WIDTH - 1 : -1])):
        cells |= mask.reshape(-1, WIDTH).take(shapes, axis=0) & source.reshape(-1, WIDTH)
    cells[:, 0] = FILLER - (values < 0) * np.uint8(FILLER - ord("-"))
    if not usual.all():
        finite = np.isfinite(values)
        cells[~finite] = _padded([undefined], WIDTH)
        rare = np.flatnonzero(finite & ~usual)
        cells[rare] = _padded([repr(x).encode() for x in values[rare].tolist()], WIDTH)
    return cells


def text_cells(texts: list[bytes]) -> Bytes:
    """The same for texts, as wide as the longest needs."""
    return _padded(texts, max(map(len, texts), default=0) + 1)


def without_filler(cells: Bytes) -> bytes:
    return cells.tobytes().translate(None, b"\xff")
