"""Numbers carried as a high and a low float64, which gives about 31 digits on every platform.

The sums and products are the error-free ones of Knuth and Dekker.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from model.arrays import Floats

_SPLITTER = 2.0**27 + 1
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # All exact.
_CHUNK = 16_384


def _halves(value: Floats) -> tuple[Floats, Floats]:
    scaled = _SPLITTER * value
    high = scaled - (scaled - value)
    return high, value - high


def exact_sum(first: Floats, second: Floats) -> "Pair":
    total = first + second
    part = total - first
    return Pair(total, (first - (total - part)) + (second - part))


def exact_product(first: Floats, second: Floats) -> "Pair":
    product, (a, b), (c, d) = first * second, _halves(first), _halves(second)
    return Pair(product, ((a * c - product) + a * d + b * c) + b * d)


def _slices(value: "Pair", bits: int, axis: int) -> tuple[Floats, Floats, Floats]:
    """Two slices so short that BLAS sums their products with no rounding, and the rest."""
    top = np.frexp(np.abs(value.high).max(axis=axis, keepdims=True))[1]
    magnet = np.ldexp(1.5, top + 52 - bits)
    first = (value.high + magnet) - magnet
    rest = value.high - first
    magnet *= 2.0**-bits
    second = (rest + magnet) - magnet
    rest -= second
    rest += value.low
    return first, second, rest


@dataclass(frozen=True, eq=False)
class Pair:
    high: Floats
    low: Floats

    @staticmethod
    def of(value: Floats) -> "Pair":
        return Pair(value, np.zeros_like(value))

    def __getitem__(self, index: Any) -> "Pair":
        return Pair(self.high[index], self.low[index])

    def __neg__(self) -> "Pair":
        return Pair(-self.high, -self.low)

    def __add__(self, other: "Pair") -> "Pair":
        total = exact_sum(self.high, other.high)
        return exact_sum(total.high, total.low + (self.low + other.low))

    def __sub__(self, other: "Pair") -> "Pair":
        return self + -other

    def __mul__(self, other: "Pair") -> "Pair":
        product = exact_product(self.high, other.high)
        return exact_sum(
            product.high, product.low + (self.high * other.low + self.low * other.high)
        )

    def __truediv__(self, other: "Pair") -> "Pair":
        quotient = self.high / other.high
        return exact_sum(quotient, (self - other * Pair.of(quotient)).high / other.high)

    def __pow__(self, power: int) -> "Pair":
        if power == 1:
            return self
        half = self ** (power // 2)
        return half * half * self if power % 2 else half * half

    def __matmul__(self, other: "Pair") -> "Pair":
        """Ozaki's split: 90 bits or more, relative to each row's and column's largest entry."""
        bits = (52 - self.high.shape[1].bit_length()) // 2
        (a1, a2, a3), (b1, b2, b3) = _slices(self, bits, 1), _slices(other, bits, 0)
        total = exact_sum(a1 @ b1, a1 @ b2 + a2 @ b1)
        return exact_sum(total.high, total.low + (a1 @ b3 + a2 @ (b2 + b3) + a3 @ other.high))


def as_written(values: Floats) -> Pair:
    """The decimals that a file held. 0.1 is read as 0.1000000000000000055…, and this undoes that.

    A float that no decimal of 15 digits rounds to is taken as it is.
    """
    flat, low = values.reshape(-1), np.empty(values.size)
    with np.errstate(all="ignore"):
        for start in range(0, len(flat), _CHUNK):
            part = flat[start : start + _CHUNK]
            places = (14 - np.floor(np.log10(np.abs(part)))).astype(np.intp)
            power = _POWERS_OF_TEN.take(places, mode="clip")
            scaled = exact_product(part, power)
            digits = np.rint(scaled.high)
            short = (digits / power == part) & (np.abs(digits) <= 1e15)
            gap = ((digits - scaled.high) - scaled.low) / power
            low[start : start + _CHUNK] = np.where(short, gap, 0.0)
    return Pair(values, low.reshape(values.shape))
