"""Layers for many students' lines at once, and for their names."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from model.lines.line import Line
from model.plotting.plot_frame import Frame
from ui.qt.plots.layer import Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Markers, StraightLine, Words
from ui.qt.theme import Ink
from ui.text.numbers import count

MOST_THICK = 40
REACH = 6
LEGEND = "A student's line"


@dataclass
class ClassLines(Layer):
    lines: list[Line]
    captions: list[str]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        many = len(self.lines)
        stroke = Stroke(Ink.YOURS, 2 if many <= MOST_THICK else 1, opacity=max(0.12, many**-0.3))
        for line in self.lines:
            StraightLine(line, stroke).draw(painter, canvas)

    def keys(self) -> list[Key]:
        return [Key(LEGEND, Stroke(Ink.YOURS))]

    def note(self, canvas: Canvas) -> str:
        outside = sum(canvas.frame.span(line) is None for line in self.lines)
        return f"{count(outside, 'line')} out of view" * bool(outside)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        x, _ = canvas.frame.data(point.x(), point.y())
        gaps = [abs(canvas.frame.down(line.at(x)) - point.y()) for line in self.lines]
        return _nearest(gaps, self.captions)


@dataclass
class ClassDots(Layer):
    places: list[tuple[float, float]]
    captions: list[str]

    def _inside(self, canvas: Canvas) -> list[tuple[float, float]]:
        frame = canvas.frame
        return [
            (x, y)
            for x, y in self.places
            if frame.left <= x <= frame.right and frame.bottom <= y <= frame.top
        ]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        if inside := self._inside(canvas):
            slopes, heights = zip(*inside, strict=True)
            Markers(slopes, heights, Ink.YOURS, 4, hollow=True).draw(painter, canvas)

    def note(self, canvas: Canvas) -> str:
        outside = len(self.places) - len(self._inside(canvas))
        return f"{count(outside, 'line')} off the map" * bool(outside)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        pixels = (QPointF(*canvas.frame.pixels(*place)) for place in self.places)
        return _nearest([(at - point).manhattanLength() for at in pixels], self.captions)


@dataclass
class Names(Layer):
    """Each name at the first of its places where it covers no other."""

    names: list[str]
    places: Callable[[int, Frame], list[tuple[float, float]]]
    centred: bool = True

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, metrics = canvas.frame, painter.fontMetrics()
        whole, taken = QRectF(0, 0, frame.width, frame.height), list[QRectF]()
        for index, name in enumerate(self.names):
            size = QSizeF(metrics.horizontalAdvance(name) + 8, metrics.height() + 2)
            for place in self.places(index, frame):
                at = QPointF(*frame.pixels(*place))
                area = QRectF(at + QPointF(8, -size.height() - 6), size)
                if self.centred:
                    area.moveCenter(at)
                if whole.contains(area) and not any(map(area.intersects, taken)):
                    taken.append(area)
                    Words(*place, name, self.centred).draw(painter, canvas)
                    break

    def note(self, canvas: Canvas) -> str:
        return "Point at one for its name" * bool(self.names)


def along(lines: list[Line], index: int, frame: Frame) -> list[tuple[float, float]]:
    """From the ends inwards, since lines cross in the middle."""
    xs = (frame.left + (frame.right - frame.left) * share for share in (0.88, 0.12, 0.66, 0.34))
    return [(x, lines[index].at(x)) for x in xs]


def _nearest(gaps: list[float], captions: list[str]) -> str:
    return captions[int(np.argmin(gaps))] if gaps and min(gaps) <= REACH else ""
