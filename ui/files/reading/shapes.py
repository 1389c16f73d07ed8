"""Cells that differ only in their digits share a shape, so a rule is matched once for them all."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers
from model.progress import checkpoint

_ZEROED = bytes.maketrans(b"123456789", b"0" * 9)
_BATCH = 30_000
_Many = TypeVar("_Many", Sequence[str], Integers)
_POWERS = np.array([float(10**power) for power in range(15, -1, -1)])
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")


def narrowed(text: str) -> str:
    """Without the full-width letters and digits of East Asian keyboards."""
    return text if text.isascii() else _FULL_WIDTH.sub(lambda m: chr(ord(m[0]) - 0xFEE0), text)


def shape_of(text: str) -> str:
    return narrowed(text).encode().translate(_ZEROED).decode()


@dataclass(frozen=True)
class Shaped:
    """The cells at `positions`, which all look like `shape`."""

    shape: str
    positions: Integers
    buffer: NDArray[np.uint8]
    starts: Integers

    def digits(self, match: re.Match[str], group: str) -> NDArray[np.uint8]:
        """A row of ASCII digits for each cell: those in one group of a match on the shape."""
        before = match.string.count("0", 0, max(match.start(group), 0))
        return self._digits[:, before : before + (match[group] or "").count("0")]

    @cached_property
    def _digits(self) -> NDArray[np.uint8]:
        offsets = np.flatnonzero(np.frombuffer(self.shape.encode(), np.uint8) == ord("0"))
        digits: NDArray[np.uint8] = self.buffer[self.starts[:, None] + offsets]
        return digits

    def integer(self, match: re.Match[str], group: str) -> Floats:
        return integer(self.digits(match, group))


def integer(digits: NDArray[np.uint8]) -> Floats:
    """Exact up to 15 digits."""
    total: Floats = (digits - ord("0")) @ _POWERS[len(_POWERS) - digits.shape[1] :]
    return total


def batches(many: _Many) -> Iterator[_Many]:
    """No other thread runs during one call of a built-in, so none may get a whole column."""
    for first in range(0, len(many), _BATCH):
        checkpoint()
        yield many[first : first + _BATCH]


def by_shape(texts: Sequence[str]) -> Iterator[Shaped]:
    for first, batch in zip(count(0, _BATCH), batches(texts)):
        joined = narrowed("\0".join(batch)).encode()
        buffer = np.frombuffer(joined, np.uint8)
        starts = np.concatenate([[0], np.flatnonzero(buffer == 0) + 1])
        codes, shapes = factorise(joined.translate(_ZEROED).decode().split("\0"))
        order = np.argsort(codes, kind="stable")
        ends = np.cumsum(np.bincount(codes)).tolist()
        for shape, begin, end in zip(shapes, [0, *ends], ends, strict=False):
            yield Shaped(shape, order[begin:end] + first, buffer, starts[order[begin:end]])


def factorise(texts: Sequence[str]) -> tuple[Integers, list[str]]:
    """Each text's position among the distinct ones, which keep their first order."""
    known: defaultdict[str, int] = defaultdict(count().__next__)
    codes = map(known.__getitem__, chain.from_iterable(batches(texts)))
    return np.fromiter(codes, np.int32, len(texts)), list(known)
