"""Points made ready to draw so that none hides another: counted spots, or a density."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers, Mask
from model.plotting.plot_frame import Frame
from model.progress import checkpoint

MOST_SPOTS = 2_500
SAMPLE_SIZE = 20_000
BLOCK = 65_536
"""Rows at a time: temporaries of this size stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class Spots:
    """The distinct places that points fall on."""

    first: Integers
    """For each spot, the index of the first point on it."""
    counts: Integers


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Floats
    y: Floats
    positions: Integers | None
    """Each point's position in the table, or None if the points aren't rows of it."""
    groups: Integers | None
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    sample: Integers
    """Points in a fixed random order, for layers that draw only some."""
    spots: Spots | None
    """None where there are too many to draw one by one."""

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def sampled(self) -> tuple[Floats, Floats]:
        """x and y of the sample, with each spot once."""
        some = self.sample
        if self.spots is not None:
            some = np.random.default_rng(0).permutation(self.spots.first)
        return self.x[some], self.y[some]

    def part(self, selection: Mask) -> "Cloud":
        """The points whose rows are selected."""
        chosen = np.flatnonzero(selection[self.positions])
        return cloud_of(self.x[chosen], self.y[chosen])

    def inside(self, frame: Frame, box: tuple[float, float, float, float]) -> Integers:
        """Indices of the points in a box of pixels: left, top, right, bottom."""
        found = [np.empty(0, np.intp)]
        for start in range(0, len(self), BLOCK):
            across, down = frame.pixels(self.x[start:][:BLOCK], self.y[start:][:BLOCK])
            within = (across >= box[0]) & (down >= box[1]) & (across <= box[2]) & (down <= box[3])
            found.append(np.flatnonzero(within) + start)
        return np.concatenate(found)


def cloud_of(
    x: Floats, y: Floats, positions: Integers | None = None, groups: Integers | None = None
) -> Cloud:
    """x and y must be finite. `groups` are small codes from 0, or −1 for none."""
    sample = np.random.default_rng(0).choice(len(x), min(len(x), SAMPLE_SIZE), replace=False)
    keys: list[NDArray[Any]] = [x, y] if groups is None else [x, y, groups]
    spots = _spots([key[sample] for key in keys]) and _spots(keys)
    return Cloud(x, y, positions, groups, _range(x), _range(y), sample, spots)


def _range(values: Floats) -> tuple[float, float]:
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)


def _spots(keys: list[NDArray[Any]]) -> Spots | None:
    rows = len(keys[0])
    spot, distinct = np.zeros(rows, np.intp), np.zeros(min(rows, 1), np.intp)
    for key in keys:
        checkpoint()
        values = np.unique(key)
        if len(values) > MOST_SPOTS:
            return None
        spot = spot * len(values) + np.searchsorted(values, key)
        distinct = np.flatnonzero(np.bincount(spot))
        if len(distinct) > MOST_SPOTS:
            return None
        spot = np.searchsorted(distinct, spot)
    first = np.empty(len(distinct), np.intp)
    first[spot[::-1]] = np.arange(rows)[::-1]
    return Spots(first, np.bincount(spot))


@dataclass(frozen=True, eq=False)
class Density:
    """One cell per pixel."""

    counts: Integers
    owners: Integers
    """The index of one point in each cell, or −1."""
    colours: Floats | None
    """The mean colour in each cell whose count isn't 0, row by row, if the points have groups."""

    def nearest(self, across: float, down: float, reach: int) -> int | None:
        top, left = max(0, int(down) - reach), max(0, int(across) - reach)
        near = self.owners[top : max(0, int(down) + reach + 1), left : int(across) + reach + 1]
        rows, columns = np.nonzero(near >= 0)
        if not len(rows):
            return None
        closest = np.argmin(np.hypot(rows + top + 0.5 - down, columns + left + 0.5 - across))
        return int(near[rows[closest], columns[closest]])


def density(cloud: Cloud, frame: Frame, palette: Floats, scale: float = 1.0) -> Density:
    """Counts every point in view, each as a small disc so that a lone outlier shows."""
    height, width = max(1, round(frame.height)), max(1, round(frame.width))
    cells = np.empty(len(cloud), np.intp)
    outside = height * width
    for start in range(0, len(cloud), BLOCK):
        checkpoint()
        across, down = frame.pixels(cloud.x[start:][:BLOCK], cloud.y[start:][:BLOCK])
        within = (across >= 0) & (across < width) & (down >= 0) & (down < height)
        cells[start:][:BLOCK] = np.where(within, np.floor(down) * width + np.floor(across), outside)
    owners = np.full(outside + 1, -1, np.int32)
    owners[cells] = np.arange(len(cloud), dtype=np.int32)
    tally = np.bincount(cells, minlength=outside + 1)
    radius = round(scale * (1 if len(cloud) - tally[-1] > SAMPLE_SIZE else 2))
    counts = _spread(tally[:-1].astype(np.int32).reshape(height, width), radius)
    colours = None
    if cloud.groups is not None:
        filled = np.flatnonzero(counts)
        sums = [np.bincount(cells, ink.take(cloud.groups), outside + 1)[:-1] for ink in palette.T]
        spread = [_spread(part.astype(np.float32).reshape(height, width), radius) for part in sums]
        colours = np.column_stack([part.take(filled) / counts.take(filled) for part in spread])
    return Density(counts, owners[:-1].reshape(height, width), colours)


def _spread(cells: NDArray[Any], radius: int) -> NDArray[Any]:
    """Sums over a disc, from its short outer rows inwards, so that each row extends the last."""
    height, width = cells.shape
    padded, total = np.pad(cells, radius), np.zeros_like(cells)
    run, half = padded[:, radius : radius + width].copy(), 0
    for down in range(radius, -1, -1):
        while np.hypot(down, half + 1) <= radius + 0.5:
            half += 1
            run += padded[:, radius - half :][:, :width]
            run += padded[:, radius + half :][:, :width]
        for top in {radius - down, radius + down}:
            total += run[top : top + height]
    return total
