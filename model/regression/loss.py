"""Ways to score a line's mistakes, and the fits that make them smallest."""

import math

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.progress import checkpoint
from model.specification import Loss

NO_MINIMISER = {
    Loss.MISSED: (
        "The share of points missed has no useful best line. It counts a near miss the same as a "
        "wild one, so it is flat almost everywhere and gives no hint of which way to move."
    ),
    Loss.NOT_17: (
        "The share of predictions that aren't 17 has no useful best line. Predicting 17 every "
        "time scores perfectly whatever the data say, since this loss never looks at y."
    ),
}
# A prediction hits when it differs by no more than arithmetic might.
_HIT = 1e-12
_CHUNK = 32_768
_MAX_STEPS = 500
# From here on, log-cosh is a straight line to the last digit.
_STRAIGHT = 20.0
_WILD = 1e3


def _log_cosh(residuals: Floats) -> Floats:
    size = np.abs(residuals)
    # cosh overflows past 710, and log(cosh) loses every digit near 0. This form does neither.
    near = np.minimum(size, _STRAIGHT)
    result: Floats = np.log1p(2 * np.sinh(near / 2) ** 2) + (size - near)
    return result


def losses(loss: Loss, y: Floats, fitted: Floats) -> Floats:
    """Each row's loss."""
    if loss is Loss.NOT_17:
        return (np.abs(np.broadcast_to(fitted, np.shape(y)) - 17) > 17 * _HIT).astype(np.float64)
    residuals = y - fitted
    if loss is Loss.MISSED:
        return (np.abs(residuals) > _HIT * np.maximum(np.abs(y), 1e-3)).astype(np.float64)
    if loss is Loss.LOGCOSH:
        return _log_cosh(residuals)
    return np.abs(residuals) if loss is Loss.ABSOLUTE else residuals * residuals


def mean_loss(loss: Loss, y: Floats, fitted: Floats, weights: Floats | None = None) -> float:
    """Σ weight × loss ÷ n, in blocks that stay in the processor's cache."""
    total, fitted = 0.0, np.broadcast_to(fitted, len(y))
    for start in range(0, len(y), _CHUNK):
        rows = slice(start, start + _CHUNK)
        each = losses(loss, y[rows], fitted[rows])
        total += float(each.sum() if weights is None else each @ weights[rows])
    return total / len(y) if len(y) else math.nan


def _least_log_cosh(columns: Floats, y: Floats, weights: Floats | None) -> Floats:
    """Newton's method, damped towards reweighted least squares, which always goes downhill."""
    beta = _least_squares(columns, y, weights)
    if np.abs(y - beta @ columns).mean() > 3:  # Then it is absolute loss with a rounded corner.
        beta = _least_absolute(columns, y, weights)
    damping = 1e-6
    lowest = mean_loss(Loss.LOGCOSH, y, fitted := beta @ columns, weights)
    for _ in range(_MAX_STEPS):
        checkpoint()
        pull = np.tanh(residuals := y - fitted)
        bend = 1 - pull * pull + damping / np.maximum(np.abs(residuals), 1)
        gradient = columns @ _times(pull, weights)
        step = np.linalg.lstsq((columns * _times(bend, weights)) @ columns.T, gradient)[0]
        reached = mean_loss(Loss.LOGCOSH, y, moved := (beta + step) @ columns, weights)
        settled = gradient @ step <= 1e-15 * lowest * len(y)
        if reached <= lowest * (1 + 1e-14 * settled):
            beta, fitted, lowest, damping = beta + step, moved, reached, max(damping / 10, 1e-12)
        else:
            damping = min(damping * 100, 2.0)
        if settled:
            break
    return beta


def _times(values: Floats, weights: Floats | None) -> Floats:
    return values if weights is None else values * weights


def _least_squares(columns: Floats, y: Floats, weights: Floats | None) -> Floats:
    weighted = _times(columns, weights)
    return np.asarray(np.linalg.solve(weighted @ columns.T, weighted @ y), dtype=np.float64)


def _least_absolute(columns: Floats, y: Floats, weights: Floats | None) -> Floats:
    from model.regression.least_absolute import least_absolute

    return least_absolute(_times(columns, weights), _times(y, weights))


def minimise(loss: Loss, columns: Floats, y: Floats, weights: Floats | None = None) -> Floats:
    """The β for which β @ columns has the least loss. `columns` must be well conditioned."""
    if loss in NO_MINIMISER:
        raise PlumblineError(NO_MINIMISER[loss])
    if loss is Loss.SQUARED or not y.any():
        return _least_squares(columns, y, weights)
    # A far row pulls no harder for being further, so a wild y can be brought in to where it no
    # longer drowns the others' digits. That changes nothing if it stays far from the fit.
    far = _STRAIGHT * (loss is Loss.LOGCOSH)
    limit = _WILD * (float(np.median(np.abs(y[y != 0]))) + far)
    while True:
        tamed = np.clip(y, -limit, limit)
        solve = _least_absolute if loss is Loss.ABSOLUTE else _least_log_cosh
        beta, wild = solve(columns, tamed, weights), np.flatnonzero(tamed != y)
        if (np.sign(y[wild]) * (beta @ columns[:, wild]) < limit / 2).all():
            return beta
        limit *= _WILD
