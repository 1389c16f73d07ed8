"""The loss of every line, over its slope and its height at the mean of x."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.lines.line import Line
from model.lines.study import Study
from model.progress import checkpoint
from model.regression.loss import mean_loss
from model.specification import Loss

MOST_ROWS = 4_000
"""Contours of a loss with no closed form come from a sample of at most this many rows."""
DIRECTIONS = 72
RINGS = np.arange(1, 13) * 0.22
RADII = np.r_[0, np.geomspace(0.04, 6, 24)]
DESCENT_STEPS = 60


@dataclass(frozen=True, eq=False)
class LossMap:
    """A place on the map is (slope, height), in units that make the squared loss round."""

    study: Study
    loss: Loss
    lowest: Line
    """Pivots on the mean of x."""

    @property
    def units(self) -> Floats:
        bowl = self.study.bowl
        height = bowl.rmse(bowl.flat) or 1.0
        return np.array([height / bowl.x_variance**0.5, height])

    @property
    def rows(self) -> int:
        """How many rows the contours use."""
        rows = self.study.bowl.rows
        return rows if self.loss is Loss.SQUARED else min(rows, MOST_ROWS)

    def place(self, line: Line) -> tuple[float, float]:
        return line.slope, line.at(self.lowest.pivot)

    def line(self, slope: float, height: float) -> Line:
        return Line(float(height), float(slope), self.lowest.pivot)

    def losses(self, offsets: Floats) -> Floats:
        """At each offset from the lowest point."""
        lines = [self.line(*place) for place in self.place(self.lowest) + offsets * self.units]
        if self.loss is Loss.SQUARED:
            return np.array([self.study.bowl.mse(line) for line in lines])
        checkpoint()
        cloud = self.study.cloud
        x, y = cloud.x[cloud.sample[:MOST_ROWS]], cloud.y[cloud.sample[:MOST_ROWS]]
        return np.array([mean_loss(self.loss, y, line.at(x)) for line in lines])


@dataclass(frozen=True, eq=False)
class Contours:
    map: LossMap
    levels: Floats
    slopes: Floats
    """A closed ring in each row, innermost first."""
    heights: Floats


def contours_of(study: Study, loss: Loss, lowest: Line) -> Contours:
    """Each loss here is convex, so a ray from the minimum meets each contour once."""
    surface = LossMap(study, loss, lowest)
    angles = np.linspace(0, 2 * np.pi, DIRECTIONS + 1)
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    levels = surface.losses(RINGS[:, None] * [0.0, 1.0])
    bottom = surface.losses(np.zeros((1, 2)))[0]
    grain = 10.0 ** np.floor(np.log10((levels - bottom) / 8 + np.finfo(float).tiny))
    levels = np.round(levels / grain) * grain

    def rise(losses: Floats) -> Floats:  # The root makes a bowl's sides straight to interpolate.
        return np.sqrt(np.maximum.accumulate(np.maximum(losses - bottom, 0)))

    radii = [
        np.interp(rise(levels), rise(surface.losses(RADII[:, None] * ray)), RADII) for ray in rays
    ]
    places = surface.place(lowest) + np.transpose(radii)[..., None] * rays * surface.units
    return Contours(surface, levels, places[..., 0], places[..., 1])


def descent(surface: LossMap, start: Line) -> list[Line]:
    """Steepest descent in shrinking steps, ending on the true minimum."""
    at = (np.array(surface.place(start)) - surface.place(surface.lowest)) / surface.units
    path = []
    for left in range(DESCENT_STEPS, 1, -1):
        step = 2 * float(np.hypot(*at)) / (left + 1)
        around = surface.losses(at + step * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]))
        downhill = around[2:] - around[:2]
        if not (size := float(np.hypot(*downhill))):
            break
        at = at + step * downhill / size
        path.append(surface.line(*(surface.place(surface.lowest) + at * surface.units)))
    return [*path, surface.lowest]
