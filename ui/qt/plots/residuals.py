"""Plumb lines from the points to a line or curve, or the squares that stand on them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from model.arrays import Floats
from model.plotting.cloud import Cloud
from ui.qt.plots.layer import Canvas, Layer
from ui.qt.plots.shapes import draw_boxes
from ui.qt.theme import Colour, Ink, theme

MOST_SEGMENTS = 1_000
MOST_SQUARES = 120
"""More than this merge into one blot."""


@dataclass
class Residuals(Layer):
    cloud: Cloud
    predict: Callable[[Floats], Floats]
    colour: Colour = Ink.YOURS
    squares: bool = False

    def _drawn(self, canvas: Canvas) -> tuple[Floats, Floats, bool]:
        """x and y of the points drawn, and whether any in view are skipped."""
        x, y = self.cloud.sampled
        complete = self.cloud.spots is not None or len(x) == len(self.cloud)
        frame, most = canvas.frame, MOST_SQUARES if self.squares else MOST_SEGMENTS
        if frame.left > self.cloud.x_range[0] or frame.right < self.cloud.x_range[1]:
            in_view = (x >= frame.left) & (x <= frame.right)
            x, y = x[in_view], y[in_view]
        return x[:most], y[:most], len(x) > most or not complete

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame = canvas.frame
        x, y, _ = self._drawn(canvas)
        across, down = frame.pixels(x, y)
        fitted = frame.down(self.predict(x))
        crowd = max(len(x), 1)
        if self.squares:
            # Each square opens away from the line, so that the line doesn't cut through it.
            ends = self.predict(np.array([frame.left, frame.right]))
            side = (down - fitted) * (1 if ends[1] >= ends[0] else -1)
            painter.setPen(QPen(theme.colour(self.colour, 0.5), 0))
            painter.setBrush(theme.colour(self.colour, min(0.16, 4 / crowd)))
            draw_boxes(painter, across, down, across + side, fitted)
        else:
            half = (0.5 if crowd > 120 else 0.8) * (theme.scale if crowd <= 400 else 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(self.colour, float(np.clip(9 / crowd**0.55, 0.2, 0.7))))
            draw_boxes(painter, across - half, down, across + half, fitted)

    def note(self, canvas: Canvas) -> str:
        x, _, thinned = self._drawn(canvas)
        return f"{len(x):,} of {len(self.cloud):,} residuals drawn, all counted" * thinned
