"""A straight line, and its mean squared error in constant time."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from model.arrays import Floats

Where = TypeVar("Where", float, Floats)


@dataclass(frozen=True)
class Line:
    """y = height + slope·(x − pivot). A pivot near the data keeps digits when x is a timestamp."""

    height: float
    slope: float
    pivot: float = 0.0

    def at(self, x: Where) -> Where:
        return self.height + self.slope * (x - self.pivot)

    @property
    def intercept(self) -> float:
        return self.at(0.0)

    @staticmethod
    def through(x0: float, y0: float, x1: float, y1: float) -> "Line":
        return Line(y0, (y1 - y0) / (x1 - x0), x0)


@dataclass(frozen=True)
class Bowl:
    """The MSE of every line on one data set: a bowl with least squares at the bottom."""

    rows: int
    best: Line
    """Pivots on the mean of x, where its height is the mean of y."""
    x_variance: float
    least_mse: float

    @staticmethod
    def around(x: Floats, y: Floats, slope: float, residuals: Floats) -> "Bowl":
        """From the least-squares slope and residuals."""
        best = Line(float(y.mean()), slope, float(x.mean()))
        return Bowl(len(x), best, float(x.var()), float(np.dot(residuals, residuals)) / len(x))

    @property
    def flat(self) -> Line:
        return Line(self.best.height, 0.0, self.best.pivot)

    def best_through(self, x: float, y: float) -> Line:
        """The least-squares line among those that pass through a point."""
        across, up = self.best.pivot - x, self.best.height - y
        slope = (self.x_variance * self.best.slope + across * up) / (self.x_variance + across**2)
        return Line(y, slope, x)

    def excess(self, line: Line) -> float:
        """MSE − least MSE = var(x)·(b − b_ols)² + (the line's height at x̄ − ȳ)²."""
        tilt = line.slope - self.best.slope
        lift = line.at(self.best.pivot) - self.best.height
        return self.x_variance * tilt * tilt + lift * lift

    def mse(self, line: Line) -> float:
        return self.least_mse + self.excess(line)

    def rmse(self, line: Line) -> float:
        return float(self.mse(line) ** 0.5)

    def sse(self, line: Line) -> float:
        return self.rows * self.mse(line)

    @property
    def x_sd(self) -> float:
        """The sample standard deviation, over n − 1."""
        return float((self.x_variance * self.rows / (self.rows - 1)) ** 0.5)

    @property
    def y_sd(self) -> float:
        return float((self.sse(self.flat) / (self.rows - 1)) ** 0.5)

    @property
    def correlation(self) -> float:
        if not self.y_sd:
            return float("nan")
        return max(-1.0, min(1.0, self.best.slope * self.x_sd / self.y_sd))
