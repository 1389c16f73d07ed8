"""Layers that only show: lines, curves, bands, boxes, markers and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from model.arrays import Floats, Integers
from model.lines.line import Line
from ui.qt.plots.layer import GUIDE, Canvas, Key, Layer, Stroke
from ui.qt.plots.shapes import FAR, draw_boxes, draw_markers, path
from ui.qt.theme import Colour, Ink, theme


def _floats(*parts: ArrayLike) -> Sequence[Floats]:
    return np.broadcast_arrays(*(np.atleast_1d(np.asarray(part, np.float64)) for part in parts))


@dataclass
class StraightLine(Layer):
    line: Line
    stroke: Stroke
    legend: str = ""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame = canvas.frame
        if span := frame.span(self.line, margin=-4):
            ends = [QPointF(*frame.pixels(x, self.line.at(x))) for x in span]
            if abs(ends[0].x() - ends[1].x()) < 1e-3:  # Too steep for x to tell its ends apart.
                ends = [QPointF(ends[0].x(), down) for down in (0, frame.height)]
            painter.setPen(self.stroke.pen())
            painter.drawLine(ends[0], ends[1])

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.stroke)] if self.legend else []


@dataclass
class Rule(Layer):
    """An upright line at `x`, or a level one at `y`."""

    x: float | None = None
    y: float | None = None
    stroke: Stroke = GUIDE
    legend: str = ""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame = canvas.frame
        painter.setPen(self.stroke.pen())
        if self.x is not None and 0 <= (across := frame.across(self.x)) <= frame.width:
            painter.drawLine(QPointF(across, 0), QPointF(across, frame.height))
        if self.y is not None and 0 <= (down := frame.down(self.y)) <= frame.height:
            painter.drawLine(QPointF(0, down), QPointF(frame.width, down))

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.stroke)] if self.legend else []


@dataclass
class Curve(Layer):
    """Joins the points in order; NaN leaves a gap. With `pairs`, joins them two by two."""

    x: ArrayLike
    y: ArrayLike
    stroke: Stroke
    legend: str = ""
    pairs: bool = False

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        x, y = _floats(self.x, self.y)
        if len(x) > 1:
            outline = path(*canvas.frame.pixels(x, y), "pairs" if self.pairs else "finite")
            painter.strokePath(outline, self.stroke.pen())

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.stroke)] if self.legend else []


@dataclass
class Area(Layer):
    """A filled outline."""

    x: ArrayLike
    y: ArrayLike
    colour: Colour
    opacity: float = 0.2
    legend: str = ""

    @staticmethod
    def band(
        x: Floats, low: Floats, high: Floats, colour: Colour, opacity: float = 0.2, legend: str = ""
    ) -> "Area":
        return Area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, opacity, legend)

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        x, y = _floats(self.x, self.y)
        if (known := np.isfinite(x) & np.isfinite(y)).any():
            outline = path(*canvas.frame.pixels(x[known], y[known]), "all")
            painter.fillPath(outline, theme.colour(self.colour, self.opacity))

    def keys(self) -> list[Key]:
        return [Key(self.legend, Stroke(self.colour, 10, opacity=self.opacity))] * bool(self.legend)


@dataclass
class Boxes(Layer):
    """Bars, bins and boxes. `describe` and `rows` hear the indices of the boxes pointed at."""

    left: ArrayLike
    bottom: ArrayLike
    right: ArrayLike
    top: ArrayLike
    colour: Colour = Ink.POINT
    opacity: float = 0.55
    outline: Colour | None = Ink.PAPER
    legend: str = ""
    describe: Callable[[int], str] | None = None
    rows: Callable[[Integers], Integers] | None = None

    def _edges(self, canvas: Canvas) -> tuple[Floats, Floats, Floats, Floats]:
        left, bottom, right, top = _floats(self.left, self.bottom, self.right, self.top)
        return *canvas.frame.pixels(left, top), *canvas.frame.pixels(right, bottom)

    def _under(self, canvas: Canvas, area: QRectF) -> Integers:
        left, top, right, bottom = self._edges(canvas)
        across = (left <= area.right()) & (right >= area.left())
        return np.flatnonzero(across & (top - 3 <= area.bottom()) & (bottom >= area.top()))

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        edges = self._edges(canvas)
        # An outline would be all that shows of a thin bar.
        outlined = self.outline is not None and bool((abs(edges[2] - edges[0]) > 4).any())
        outline = theme.colour(Ink.PAPER if self.outline is None else self.outline)
        painter.setPen(QPen(outline, 1) if outlined else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(theme.colour(self.colour, self.opacity))
        draw_boxes(painter, *edges)

    def keys(self) -> list[Key]:
        return [Key(self.legend, Stroke(self.colour, 10, opacity=self.opacity))] * bool(self.legend)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        found = self._under(canvas, QRectF(point, point))
        return self.describe(int(found[0])) if self.describe and len(found) else ""

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        found = self._under(canvas, area)
        return self.rows(found) if self.rows and len(found) else None


@dataclass
class Markers(Layer):
    """A few points. For rows of data, use `Points`."""

    x: ArrayLike
    y: ArrayLike
    colour: Colour
    radius: float = 4.5
    hollow: bool = False
    legend: str = ""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        x, y = _floats(self.x, self.y)
        radii = np.full(len(x), self.radius * theme.scale)
        draw_markers(painter, *canvas.frame.pixels(x, y), radii, self.colour, hollow=self.hollow)

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.colour)] if self.legend else []


@dataclass
class Words(Layer):
    """Text just above and to the right of a point, moved to stay inside the plot."""

    x: float
    y: float
    text: str
    centred: bool = False
    outline: Colour | None = None

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame = canvas.frame
        across, down = frame.pixels(self.x, self.y)
        if not (abs(across) < FAR and abs(down) < FAR):
            return
        size = painter.fontMetrics().size(0, self.text)
        width, height = size.width() + 8, size.height() + 2
        left = across - width / 2 if self.centred else across + 8
        top = down - height / 2 if self.centred else down - height - 6
        left, top = min(left, frame.width - width), min(top, frame.height - height)
        area = QRectF(max(0, left), max(0, top), width, height)
        painter.fillRect(area, theme.colour(Ink.PAPER, 0.85))
        if self.outline is not None:
            painter.setPen(Stroke(self.outline, 1.5).pen())
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(area, 3, 3)
        painter.setPen(theme.colour(Ink.TEXT))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.text)
