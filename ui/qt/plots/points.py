"""Rows of data as points that can be pointed at and selected."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.arrays import Integers
from model.lines.line import Line
from model.plotting.cloud import Cloud
from model.plotting.plot_frame import LEVEL, Frame
from ui.qt.plots.layer import Canvas, Key, Layer
from ui.qt.plots.sheets import spot_radii
from ui.qt.theme import Ink
from ui.text.numbers import count
from ui.text.rows import describe_row

REACH = 6


@dataclass
class Points(Layer):
    cloud: Cloud
    columns: tuple[str, ...] = ()
    """The columns whose values a hovered point names."""
    levels: tuple[str, ...] = ()
    """The groups' names, for the legend."""
    ink: Ink = Ink.POINT
    baseline: Line = LEVEL
    """Subtracted from y. Set `moving` while it is dragged."""
    moving: bool = False
    detail: Callable[[int], str] | None = None
    """A further line about the point with this index."""
    noted: bool = True

    def _frame(self, canvas: Canvas) -> Frame:
        return replace(canvas.frame, baseline=self.baseline)

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, sheets = self._frame(canvas), canvas.sheets
        sheets.paint(painter, self.cloud, frame, self.ink, self.moving, canvas.exporting)
        if not canvas.exporting and (part := sheets.selected(self.cloud)):
            sheets.paint(painter, part, frame, Ink.SELECTED, self.moving, False)

    def keys(self) -> list[Key]:
        return [Key(level, group) for group, level in enumerate(self.levels)]

    def note(self, canvas: Canvas) -> str:
        spots = self.cloud.spots
        if not self.noted:
            return ""
        if spots is None:
            return "Stronger shade: more rows"
        most = int(spots.counts.max(initial=1))
        return f"Larger points: up to {most:,} rows" if most > 1 else ""

    def nearest(self, canvas: Canvas, point: QPointF) -> tuple[int, int] | None:
        """The index of the point under the pointer, and how many rows share its spot."""
        cloud, frame = self.cloud, self._frame(canvas)
        if cloud.spots is None:
            sheet = canvas.sheets.sheet(cloud)
            if not sheet or not sheet.density or sheet.look.frame != frame:
                return None
            index = sheet.density.nearest(point.x(), point.y(), REACH)
            return None if index is None else (index, 1)
        first = cloud.spots.first
        across, down = frame.pixels(cloud.x[first], cloud.y[first])
        distance = np.hypot(across - point.x(), down - point.y())
        near = np.flatnonzero(distance <= np.maximum(spot_radii(cloud, frame) + 2, REACH))
        if not len(near):
            return None
        spot = near[np.argmin(distance[near])]
        return int(first[spot]), int(cloud.spots.counts[spot])

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        if not (found := self.nearest(canvas, point)):
            return ""
        index, rows = found
        lines = []
        if self.cloud.positions is not None:
            position = int(self.cloud.positions[index])
            lines = describe_row(canvas.sheets.document.table, position, self.columns)
            if rows > 1:
                lines[0] += f" and {count(rows - 1, 'other')}"
        return "\n".join([*lines, self.detail(index)] if self.detail else lines)

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        cloud = self.cloud
        if cloud.positions is None:
            return None
        if not area.isNull():
            box = (area.left(), area.top(), area.right(), area.bottom())
            return cloud.positions[cloud.inside(self._frame(canvas), box)]
        if not (found := self.nearest(canvas, area.topLeft())):
            return None
        same = (cloud.x == cloud.x[found[0]]) & (cloud.y == cloud.y[found[0]])
        return cloud.positions[np.flatnonzero(same)]
