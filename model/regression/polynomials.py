"""Orthogonal polynomials, for poly() and for the contrasts of ordered categories."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats


@dataclass(frozen=True)
class Recurrence:
    """q[k+1] = ((x − centre − shifts[k])·q[k] − norms[k]·q[k−1]) / norms[k+1]."""

    centre: float
    shifts: tuple[float, ...]
    norms: tuple[float, ...]

    def at(self, x: Floats) -> Floats:
        """A row for each degree from 1."""
        x = x - self.centre
        rows = np.zeros((len(self.shifts) + 2, len(x)))
        rows[1] = 1 / self.norms[0]
        for k, shift in enumerate(self.shifts):
            rows[k + 2] = ((x - shift) * rows[k + 1] - self.norms[k] * rows[k]) / self.norms[k + 1]
        return rows[2:]


def learn_recurrence(x: Floats, degree: int) -> Recurrence:
    """The polynomials that are orthonormal over `x`, as R's poly() makes them."""
    centre = float(x.mean())
    x = x - centre
    shifts, norms = [], [len(x) ** 0.5]
    before, current = np.zeros_like(x), np.full_like(x, 1 / norms[0])
    for _ in range(degree):
        following = x * current - norms[-1] * before
        shifts.append(float(following @ current))
        following -= shifts[-1] * current
        norms.append(float(np.linalg.norm(following)))
        before, current = current, following / norms[-1]
    return Recurrence(centre, tuple(shifts), tuple(norms))


def polynomial_contrasts(levels: int) -> Floats:
    """R's contr.poly, with a row for each degree from 1."""
    scores = np.arange(levels) - (levels - 1) / 2
    rows = np.full((levels, levels), levels**-0.5)
    for degree in range(1, levels):
        row = scores * rows[degree - 1]
        for _ in range(2):  # The bare recurrence drifts as the degree nears the number of points.
            row -= (rows[:degree] @ row) @ rows[:degree]
        rows[degree] = row / np.linalg.norm(row)
    return rows[1:]
