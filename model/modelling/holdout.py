"""How well models predict rows that they were not fitted to.

In a fit's orthonormal coordinates Z′WZ = I and Z′We = 0, so the least-squares fit without some
rows follows from those rows alone: with G = Z′WZ and g = Z′We over them, it moves by −(I − G)⁻¹g.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Floats, Integers
from model.choices.model import Holdout, Scheme
from model.regression.design import row_blocks
from model.regression.fit import Fit
from model.regression.loss import minimise
from model.regression.rank import from_gram

MOST_SPLITS = 200
SHARES = (0.05, 0.9)
_UNSEEN = 1e-10
"""A direction of which the other rows hold a smaller share than this can't be estimated."""


def within_limits(holdout: Holdout, rows: int) -> Holdout:
    return replace(
        holdout,
        folds=max(2, min(holdout.folds, rows, MOST_SPLITS)),
        repeats=max(1, min(holdout.repeats, MOST_SPLITS)),
        share=max(SHARES[0], min(holdout.share, SHARES[1])),
        seed=abs(holdout.seed),
    )


def splits(holdout: Holdout, rows: int) -> Iterator[Integers]:
    """The indices of the rows held out each time."""
    holdout = within_limits(holdout, rows)
    random = np.random.default_rng(holdout.seed)
    if holdout.scheme is Scheme.FOLDS:
        yield from map(np.sort, np.array_split(random.permutation(rows), holdout.folds))
        return
    size = max(1, min(round(holdout.share * rows), rows - 1))
    for _ in range(holdout.repeats):
        yield np.sort(random.choice(rows, size, replace=False, shuffle=False))


def _blocks(fit: Fit, rows: Integers) -> Iterator[tuple[slice, Floats]]:
    for part in row_blocks(len(rows), fit.design.width):
        yield part, fit.basis_block(rows[part])


def _weights(fit: Fit, rows: Integers) -> Floats:
    return np.ones(len(rows)) if fit.weights is None else fit.weights[rows]


def _directions(gram: Floats) -> tuple[Floats, Floats]:
    """A basis that is orthonormal on the other rows, and the directions that they can't see."""
    try:  # Cholesky's method is ten times quicker, and fails just when some direction is unseen.
        np.linalg.cholesky(gram - _UNSEEN * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        shares, directions = np.linalg.eigh(gram)
        seen = shares > _UNSEEN
        return directions[:, seen] / np.sqrt(shares[seen]), directions[:, ~seen]
    return from_gram(gram), np.empty((len(gram), 0))


def held_out_residuals(fit: Fit, rows: Integers) -> Floats:
    """Of these rows, from a fit to the others. NaN where the others say nothing, as of a level."""
    residuals, weights = fit.residuals[rows], _weights(fit, rows)
    gram, pull = np.eye(fit.rank), np.zeros(fit.rank)
    for part, block in _blocks(fit, rows):
        weighted = block * weights[part]
        gram -= weighted @ block.T
        pull += weighted @ residuals[part]
    basis, blind = _directions(gram)
    move = -pull @ basis
    if not (fit.is_least_squares or fit.exact):
        others = np.delete(np.arange(fit.nobs), rows)
        columns = np.hstack([basis.T @ block for _, block in _blocks(fit, others)])
        given = None if fit.weights is None else fit.weights[others]
        move = minimise(fit.specification.loss, columns, fit.residuals[others], given)
    for part, block in _blocks(fit, rows):
        unseen = ((blind.T @ block) ** 2).sum(axis=0) * weights[part] > _UNSEEN
        residuals[part] = np.where(unseen, np.nan, residuals[part] - (basis @ move) @ block)
    return residuals


@dataclass(frozen=True, eq=False)
class HeldOut:
    rmse: Floats
    """For each model, over all of the held-out rows."""
    by_split: Floats
    """A row for each model and a column for each split."""
    skipped: int
    """How often a row was left out of every model's score because one couldn't predict it."""


def held_out(fits: Sequence[Fit], holdout: Holdout) -> HeldOut:
    """The fits must share their rows, response and weights. All face the same splits."""
    squares, totals, skipped = [], [], 0
    for rows in splits(holdout, fits[0].nobs):
        misses = np.array([held_out_residuals(fit, rows) for fit in fits])
        scored = np.isfinite(misses).all(axis=0)
        weights = _weights(fits[0], rows) * scored
        squares.append(np.nan_to_num(misses) ** 2 @ weights)
        totals.append(weights.sum())
        skipped += int((~scored).sum())
    with np.errstate(all="ignore"):
        by_split = np.sqrt(np.transpose(squares) / totals)
        return HeldOut(np.sqrt(np.sum(squares, axis=0) / np.sum(totals)), by_split, skipped)
