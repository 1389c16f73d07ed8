"""The loss map's axes and rings."""

from dataclasses import dataclass

from PySide6.QtGui import QPainter

from model.lines.loss_map import Contours, LossMap
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import Canvas, Layer, Stroke
from ui.qt.plots.marks import Area, Curve, Words
from ui.qt.theme import Ink
from ui.text.numbers import number

REACH = 1.5
LABELLED = (0, 2, 4)
LABEL_DIRECTION = 18
"""Straight up."""


def map_axes(surface: LossMap) -> tuple[Axis, Axis]:
    """Wide enough for the flat line that a student starts from."""
    slope, height = surface.place(surface.study.bowl.best)
    across, up = (REACH * surface.units).tolist()
    title = f"height at the mean of {surface.study.x.name}"
    return Axis("slope", slope - across, slope + across), Axis(title, height - up, height + up)


@dataclass
class Rings(Layer):
    """Lines of equal loss, shaded more deeply towards the minimum."""

    contours: Contours

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        canvas.sheets.backdrop(painter, self.contours, canvas, self._draw)

    def _draw(self, painter: QPainter, canvas: Canvas) -> None:
        contours = self.contours
        for slopes, heights in zip(contours.slopes, contours.heights, strict=True):
            Area(slopes, heights, Ink.BEST, 0.035).draw(painter, canvas)
            Curve(slopes, heights, Stroke(Ink.BEST, 1, opacity=0.6)).draw(painter, canvas)
        for ring in LABELLED:
            x, y = contours.slopes[ring, LABEL_DIRECTION], contours.heights[ring, LABEL_DIRECTION]
            frame = canvas.frame
            if frame.left < x < frame.right and frame.bottom < y < frame.top:
                Words(x, y, number(contours.levels[ring], 6), centred=True).draw(painter, canvas)

    def note(self, canvas: Canvas) -> str:
        surface = self.contours.map
        sampled = surface.rows < surface.study.bowl.rows
        return f"Rings estimated from {surface.rows:,} rows" * sampled
