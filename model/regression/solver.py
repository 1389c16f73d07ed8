"""Least squares, with as much care as the problem needs.

The columns are centred, and a triangular T is found that makes Z = X·T orthonormal; then
β = T·Z′y and (X′X)⁻¹ = T·T′. One pass over the rows gives a first T. If the columns are alike, a
second pass corrects it. If they are very alike, or the fit is nearly exact, or the data are so few
that it costs nothing, that pass and a refinement of β run on the decimals as written, in pairs.
"""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.listing import quoted
from model.regression.design import row_blocks
from model.regression.double_length import Pair, exact_sum
from model.regression.frame import Frame
from model.regression.rank import Basis, from_gram, from_triangle, triangle_of

# Thresholds on the square root of the largest variance inflation, which tracks the condition.
_ONE_PASS, _PLAIN = 20.0, 1e5
# Up to these many rows × coefficients, pairs are worth their cost from these conditions on.
_IN_PAIRS = ((5_000, 0.0), (250_000, _ONE_PASS), (math.inf, _PLAIN))
_NEARLY_EXACT = 1e-6
_ROUNDING = 2e-15
_REFINEMENTS = 4
_THIN = 16
_LARGEST_SUM = 1e280


@dataclass(frozen=True, eq=False)
class Solution:
    coefficients: Floats
    """0 for a redundant column."""
    factor: Floats
    """F, with F·F′ = (X′WX)⁻¹."""
    centres: Floats
    """What was taken from each column, and lastly from y. All 0 without an intercept."""
    centred_coefficients: Floats
    basis: Basis
    overlaps: Floats
    """X′WZ, which writes each centred column, redundant or not, in terms of Z."""
    effects: Floats
    """Z′y. Their squares are the sequential sums of squares, but for the intercept's."""
    residuals: Floats
    deviance: float
    exact: bool


def _self_product(block: Floats) -> Floats:
    if len(block) > _THIN:
        return block @ block.T
    # Split, it goes to BLAS's general kernel, which is twice as fast as the symmetric one here.
    return np.vstack([block[0] @ block.T, block[1:] @ block.T])


class _Solver:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.width = frame, frame.design.width
        self.centres = np.zeros(self.width + 1)
        if frame.design.formula.intercept:
            # Any point within the data will do, since the intercept's column stays in.
            sample = frame.block(slice(None, None, max(1, len(frame) // 1021) | 1))
            self.centres[1:] = sample[1:, 0] + (sample[1:] - sample[1:, :1]).mean(axis=1)
        self.first_gram = self.gram()
        if not np.abs(self.first_gram).max() < _LARGEST_SUM:
            raise PlumblineError(
                f"The values of {quoted(frame.design.formula.columns)} make products that are too "
                "large to fit. Change their units."
            )
        # Each column's norm after centring and, nearly enough, before it.
        self.spreads: Floats = np.sqrt(np.diag(self.first_gram))
        self.sizes: Floats = self.spreads + np.abs(self.centres) * self.spreads[0]
        self.units: Floats = np.ldexp(1.0, np.frexp(self.spreads)[1])

    def centred(self, rows: slice) -> Floats:
        return self.frame.block(rows, self.centres)

    def weighted(self, block: Floats, rows: slice) -> Floats:
        if self.frame.weights is not None:
            block *= np.sqrt(self.frame.weights[rows])
        return block

    def exactly_centred(self, rows: slice) -> Pair:
        """Scaled by powers of two, since a product of pairs needs columns of like size."""
        block = self.frame.exact_block(rows)
        centred = exact_sum(block.high, -self.centres[:, None])
        centred = exact_sum(centred.high, centred.low + block.low)
        return Pair(centred.high / self.units[:, None], centred.low / self.units[:, None])

    def gram(self, basis: Floats | None = None, *, in_pairs: bool = False) -> Floats:
        """The sums of products of the columns of X, or of X·T, and y."""
        total: Floats | float = 0.0
        if basis is not None:
            basis = np.pad(basis.T, (0, 1))
            basis[-1, -1] = 1
        for rows in row_blocks(len(self.frame), self.width):
            if basis is None:
                block = self.centred(rows)
            elif in_pairs:
                block = (Pair.of(basis * self.units) @ self.exactly_centred(rows)).high
            else:
                block = basis @ self.centred(rows)
            block = self.weighted(block, rows)
            total = total + _self_product(block)
        return np.asarray(total)

    def triangle(self) -> Floats:
        triangle: Floats = np.zeros((0, self.width))
        for rows in row_blocks(len(self.frame), self.width):
            block = self.weighted(self.centred(rows), rows)[:-1]
            triangle = triangle_of(np.hstack([triangle.T, block]).T)
        return triangle

    def condition(self, matrix: Floats, norms: Floats) -> float:
        return float(np.linalg.norm(matrix * norms[:-1, None], axis=1).max(initial=1))

    def first_basis(self, gram: Floats) -> Basis:
        present = np.flatnonzero(self.spreads[:-1])
        matrix = np.zeros((self.width, len(present)))
        with suppress(np.linalg.LinAlgError):
            matrix[present] = from_gram(gram[np.ix_(present, present)])
            alike = self.condition(matrix, self.spreads)
            if alike < _PLAIN and self.condition(matrix, self.sizes) < _PLAIN**2:
                return Basis(
                    matrix, dict.fromkeys(np.flatnonzero(self.spreads[:-1] == 0).tolist(), ())
                )
        return from_triangle(self.triangle(), self.sizes[:-1])

    def residuals(self, beta: Floats) -> Floats:
        residuals, recipe = np.empty(len(self.frame)), np.append(-beta, 1)
        for rows in row_blocks(len(self.frame), self.width):
            np.matmul(recipe, self.centred(rows), out=residuals[rows])
        return residuals

    def refine(self, start: Floats, matrix: Floats) -> tuple[Pair, Floats]:
        beta, residuals = Pair.of(start), np.empty(len(self.frame))
        for _ in range(_REFINEMENTS):
            recipe = Pair(
                np.append(-beta.high, 1) * self.units, np.append(-beta.low, 0) * self.units
            )
            gradient = Pair.of(np.zeros((self.width + 1, 1)))
            for rows in row_blocks(len(self.frame), self.width):
                block = self.exactly_centred(rows)
                misses = (recipe[None] @ block)[0]
                residuals[rows] = misses.high
                if weights := self.frame.exact_weights(rows):
                    misses = misses * weights
                gradient += block @ misses[:, None]
            step = (gradient.high[:-1, 0] * self.units[:-1]) @ matrix
            beta += Pair.of(matrix @ step)
            # The residuals date from before this step, so it must be too small to show in them.
            if np.linalg.norm(step) <= max(1e-14 * self.norm(residuals), 1e-25 * self.spreads[-1]):
                break
        return beta, residuals

    def norm(self, residuals: Floats) -> float:
        weights = self.frame.weights
        return math.sqrt(residuals @ (residuals if weights is None else residuals * weights))

    def uncentred(self, beta: Pair, matrix: Floats) -> tuple[Floats, Floats]:
        """β and T in terms of the columns as they were. Only the intercept's row changes."""
        both = Pair(
            np.column_stack([beta.high, matrix]), np.zeros((self.width, 1 + matrix.shape[1]))
        )
        both.low[:, 0] = beta.low
        if self.frame.design.formula.intercept:
            units = self.units[:-1, None]
            recipe = Pair.of(np.append(1, -self.centres[1:-1])[None] / units.T)
            first = (recipe @ Pair(both.high * units, both.low * units))[0]
            both.high[0] = first.high
            both.high[0, 0] = (first[0] + Pair.of(self.centres[-1])).high
        return both.high[:, 0], both.high[:, 1:]

    def solve(self) -> Solution:
        gram = self.first_gram
        matrix, redundant = self.first_basis(gram)
        effects, condition = gram[-1, :-1] @ matrix, self.condition(matrix, self.spreads)
        cells = len(self.frame) * self.width
        in_pairs = any(cells <= most and condition > least for most, least in _IN_PAIRS)
        first, correction = matrix, None
        if (in_pairs or condition > _ONE_PASS) and matrix.size:
            gram = self.gram(matrix, in_pairs=in_pairs)
            correction = from_gram(gram[:-1, :-1])
            effects = gram[-1, :-1] @ correction
            matrix = matrix @ correction
        beta = Pair.of(matrix @ effects)
        if not in_pairs:
            residuals = self.residuals(beta.high)
            in_pairs = self.norm(residuals) < _NEARLY_EXACT * self.spreads[-1]
        if in_pairs:
            beta, residuals = self.refine(beta.high, matrix)
        # The intercept's row cancels, so it is taken from the first T, which has no rounding in it.
        coefficients, factor = self.uncentred(beta, first)
        factor = factor if correction is None else factor @ correction
        miss = self.norm(residuals)
        noise = _ROUNDING * (self.sizes[-1] + np.abs(coefficients) @ self.sizes[:-1])
        flat = self.spreads[-1] <= _ROUNDING * self.sizes[-1]
        exact = miss <= noise and (flat or miss <= _NEARLY_EXACT * self.spreads[-1])
        if exact := bool(exact or matrix.shape[1] == len(self.frame)):
            doubt = (2 * miss + 1e-24 * self.sizes[-1]) * np.linalg.norm(factor, axis=1)
            coefficients[np.abs(coefficients) <= doubt] = 0
            effects[np.abs(effects) <= noise] = 0
            residuals[:], miss = 0, 0.0
        basis, overlaps = Basis(matrix, redundant), self.first_gram[:-1, :-1] @ matrix
        return Solution(
            coefficients,
            factor,
            self.centres,
            beta.high,
            basis,
            overlaps,
            effects,
            residuals,
            miss**2,
            exact,
        )


def least_squares(frame: Frame) -> Solution:
    with np.errstate(all="ignore"):
        return _Solver(frame).solve()
