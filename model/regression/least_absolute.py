"""The exact minimiser of Σ|y − β·x|, in memory linear in the rows.

An interior-point method gets within rounding of the minimum, and a last walk ends on a fit through
as many rows as it has coefficients. With many rows, those far from a trial fit are first pooled
into one row above and one below, and their signs checked afterwards (Portnoy and Koenker, 1997).
"""

import numpy as np

from model.arrays import Floats
from model.progress import checkpoint

_FEW_ROWS = 5_000
_MAX_STEPS = 200
_GAP = 1e-14


def _reach(values: Floats, steps: Floats) -> float:
    """The longest share of `steps`, up to all, that keeps `values` positive."""
    return 0.99995 / max(-float((steps / values).min()), 0.99995)


def _interior_point(columns: Floats, y: Floats) -> Floats:
    """Mehrotra's predictor and corrector on the dual: max y·a, with X′a = X′1/2 and 0 ≤ a ≤ 1."""
    beta = np.linalg.lstsq(columns @ columns.T, columns @ y)[0]
    residuals = y - beta @ columns
    margin, floor = np.abs(residuals).mean(), 1e-16 * np.abs(y).sum()
    above, below = np.maximum(residuals, 0) + margin, np.maximum(-residuals, 0) + margin
    a, b = np.full((2, len(y)), 0.5)
    for _ in range(_MAX_STEPS):
        checkpoint()
        if (gap := a @ below + b @ above) <= max(_GAP * (above.sum() + below.sum()), floor):
            break
        ease = 1 / (below / a + above / b)
        values, vectors = np.linalg.eigh((columns * ease) @ columns.T)
        inverse = vectors / np.maximum(values, 1e-15 * values[-1]) @ vectors.T
        drift = columns @ (a - 0.5)
        aim_a: Floats | float = 0.0
        aim_b: Floats | float = 0.0
        for predicting in (True, False):
            pull = above - below + aim_a - aim_b
            move = inverse @ (columns @ (ease * pull) + drift)
            da = ease * (pull - move @ columns)
            d_below, d_above = aim_a - below * (1 + da / a), aim_b - above * (1 - da / b)
            dual = min(_reach(a, da), _reach(b, -da))
            primal = min(_reach(below, d_below), _reach(above, d_above))
            next_a, next_b = a + dual * da, b - dual * da
            next_below, next_above = below + primal * d_below, above + primal * d_above
            if predicting:
                target = ((next_a @ next_below + next_b @ next_above) / gap) ** 3 * gap / len(y) / 2
                aim_a, aim_b = (target - da * d_below) / a, (target + da * d_above) / b
        a, b, below, above, beta = next_a, next_b, next_below, next_above, beta + primal * move
    return np.asarray(beta, dtype=np.float64)


def _to_vertex(columns: Floats, y: Floats, beta: Floats) -> Floats:
    """Moves, never uphill, until as many residuals are zero as there are coefficients."""
    free, pinned = np.eye(len(beta)), []
    residuals, lengths = y - beta @ columns, np.linalg.norm(columns, axis=0)
    start = np.abs(residuals).sum()
    while len(free):
        checkpoint()
        rates = free[0] @ columns
        moving = np.flatnonzero(np.abs(rates) > 1e-9 * lengths)
        if not len(moving):
            return beta
        # The best step along a line is a weighted median, which from a minimum is the nearest zero.
        steps = residuals[moving] / rates[moving]
        nearest = np.abs(steps).argmin()
        residuals = residuals - steps[nearest] * rates
        pinned.append(moving[nearest])
        shares = free @ columns[:, pinned[-1]]
        mirror = shares.copy()
        mirror[0] += np.copysign(np.linalg.norm(shares), shares[0])
        free = (free - np.outer(mirror * (2 / (mirror @ mirror)), mirror @ free))[1:]
    vertex = np.asarray(np.linalg.solve(columns[:, pinned].T, y[pinned]), dtype=np.float64)
    return vertex if np.abs(y - vertex @ columns).sum() <= start * (1 + 1e-14) else beta


def _direct(columns: Floats, y: Floats) -> Floats:
    return _to_vertex(columns, y, _interior_point(columns, y))


def _merged(columns: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Identical rows as one, multiplied by their count. Rounded data tie by the thousand."""
    keys = np.random.default_rng(0).normal(size=len(columns))
    order = np.argsort(sum(key * column for key, column in zip(keys, columns, strict=True)) + y)
    rows = np.vstack([columns[:, order], y[order]])
    starts = np.flatnonzero(np.append(True, (rows[:, 1:] != rows[:, :-1]).any(axis=0)))
    rows = rows[:, starts] * np.diff(starts, append=len(y))
    return rows[:-1], rows[-1]


def _pooled(columns: Floats, y: Floats, size: int) -> Floats | None:
    """The minimiser from about `size` rows near a trial fit, or None if those aren't enough."""
    lengths = np.sqrt(np.einsum("ij,ij->j", columns, columns)) + 1e-300
    # Rows of high leverage, such as those of a rare level, are likelier to be in the trial.
    chances = np.minimum(size * (lengths / lengths.sum()), 1)
    sample = np.flatnonzero(np.random.default_rng(size).random(len(y)) < chances)
    trial = _interior_point(columns[:, sample] / chances[sample], y[sample] / chances[sample])
    distances = (y - trial @ columns) / lengths
    band = np.partition(np.abs(distances), 2 * size)[2 * size] + 1e-9 * np.abs(distances).mean()
    signs = np.sign(distances) * (np.abs(distances) > band)
    for _ in range(4):
        near, pools = np.flatnonzero(signs == 0), np.array([signs > 0, signs < 0], dtype=np.float64)
        kept, kept_y = _merged(columns[:, near], y[near])
        beta = _direct(np.hstack([kept, columns @ pools.T]), np.append(kept_y, pools @ y))
        crossed = signs * (y - beta @ columns) < 0
        if not crossed.any():
            return beta
        if crossed.sum() > size:
            break
        signs[crossed] = 0
    return None


def least_absolute(columns: Floats, y: Floats) -> Floats:
    """`columns` has a row for each coefficient, and full rank."""
    if not y.any():
        return np.zeros(len(columns))
    size = int(len(columns) ** 0.5 * len(y) ** (2 / 3))
    while len(y) > max(_FEW_ROWS, 4 * size):
        if (beta := _pooled(columns, y, size)) is not None:
            return beta
        size *= 2
    return _direct(*_merged(columns, y))
