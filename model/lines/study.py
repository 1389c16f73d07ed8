"""Two columns made ready for a hand-drawn line: the least-squares fit and what a drag needs."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Integers
from model.current_model import pair_specification
from model.errors import PlumblineError
from model.lines.line import Bowl, Line
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.grouping import groups_of
from model.regression.fit import Fit, fit_model
from model.table import Column, Table

FURTHEST = 1e12
"""How many times the data's height a line may be away from them before its squares overflow."""


@dataclass(frozen=True, eq=False)
class Study:
    x: Column
    y: Column
    fit: Fit
    bowl: Bowl
    cloud: Cloud
    levels: tuple[str, ...]
    """The names of the cloud's groups."""
    residual_range: tuple[float, float]
    """Of least squares."""

    def fitted(self, line: Line, positions: Integers) -> Floats:
        x = self.x.values[positions]
        return np.where(np.isfinite(x), line.at(x), np.nan)

    def residuals(self, line: Line, positions: Integers) -> Floats:
        y = self.y.values[positions]
        return np.where(np.isfinite(y), y - self.fitted(line, positions), np.nan)

    def reach(self, line: Line) -> float:
        """A bound on the size of the line's residuals, without visiting the rows."""
        (low, high), best = self.cloud.y_range, self.bowl.best
        heights = [line.at(x) for x in self.cloud.x_range]
        gaps = [best.at(x) - line.at(x) for x in self.cloud.x_range]
        above = min(high - min(heights), self.residual_range[1] + max(gaps))
        below = max(low - max(heights), self.residual_range[0] + min(gaps))
        return max(above, -below)

    def checked(self, line: Line) -> Line:
        low, high = self.cloud.y_range
        if not self.reach(line) <= FURTHEST * max(high - low, abs(high), 1.0):
            raise PlumblineError("That line is too far from the data to measure.")
        return line

    def check_x(self, x: float) -> None:
        low, high = self.cloud.x_range
        if abs(x - low) > FURTHEST * (high - low):
            raise PlumblineError("That is too far from the data to draw.")


def numeric_pair(table: Table, x: str, y: str) -> tuple[Column, Column]:
    """The two columns, or the reason that they can't carry a line."""
    for name in filter(None, (y, x)):
        if not table.usable(name).is_numeric:
            raise PlumblineError(
                f"“{name}” holds categories, and a line needs numbers. "
                "Pick another column on the left, or use it in Explore or Model."
            )
    if x and y:
        return table[x], table[y]
    numeric = [column for column in table.columns if column.is_numeric or column.refusal]
    if len(numeric) >= 2:
        raise PlumblineError(f"Pick a column for {'y' if x else 'x'} on the left.")
    has = f"only “{numeric[0].name}” holds" if numeric else "no column here holds"
    raise PlumblineError(
        f"A line needs two columns of numbers, and {has} numbers. If that is wrong, click a column "
        "on the left to change its type, or see how the file was read at the bottom right."
    )


def study_of(table: Table, x: str, y: str, colour: str = "") -> Study:
    x_column, y_column = numeric_pair(table, x, y)
    fit = fit_model(table, pair_specification(x, y))
    whole = len(fit.positions) == len(table)
    xs = x_column.values if whole else x_column.values[fit.positions]
    residuals = np.zeros(len(xs)) if fit.exact else fit.residuals
    groups, levels = groups_of(table, colour, fit.positions)
    return Study(
        x_column,
        y_column,
        fit,
        Bowl.around(xs, fit.response, float(fit.coefficients[1]), residuals),
        cloud_of(xs, fit.response, fit.positions, groups),
        levels,
        (float(residuals.min()), float(residuals.max())),
    )
