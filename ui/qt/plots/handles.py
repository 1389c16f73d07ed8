"""Layers that the user drags."""

from collections.abc import Callable
from dataclasses import dataclass
from math import atan, hypot, tan

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from model.lines.line import Line
from model.plotting.plot_frame import Frame
from ui.qt.plots.layer import YOURS, Canvas, Grip, Key, Layer, Stroke
from ui.qt.plots.marks import Rule, StraightLine
from ui.qt.plots.shapes import draw_handle
from ui.qt.theme import Ink, theme

REACH = 16
"""Pixels from a handle's centre: wide enough for a finger."""
LINE_REACH = 6
MARGIN = 12
SHORTEST = 90
"""Pixels of line that three handles need."""
STEEPEST = 1.55


def _ring(painter: QPainter, at: QPointF) -> None:
    painter.setPen(QPen(theme.colour(Ink.TEXT), 1, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, 13 * theme.scale, 13 * theme.scale)


def _inside(frame: Frame, across: float, down: float) -> QPointF:
    return QPointF(
        min(max(across, MARGIN), frame.width - MARGIN),
        min(max(down, MARGIN), frame.height - MARGIN),
    )


@dataclass
class LineHandles(Layer):
    """A line with a handle at each end to pivot it and one in the middle to shift it."""

    line: Line
    moved: Callable[[Line], object]
    released: Callable[[bool], object]
    legend: str = "Your line"
    stroke: Stroke = YOURS
    pinned: tuple[float, float] | None = None
    """A point that the line must pass through."""

    takes_keys = True

    def handles(self, frame: Frame) -> list[QPointF]:
        """Left, middle and right. If the line is out of view they wait at the nearest edge."""
        if span := frame.span(self.line, MARGIN):
            ends = [_inside(frame, *frame.pixels(x, self.line.at(x))) for x in span]
            seen = QLineF(ends[0], ends[1])
            if seen.length() >= SHORTEST and abs(seen.dx()) >= 2:
                return [seen.pointAt(share) for share in (0.1, 0.5, 0.9)]
        xs = [frame.data(frame.width * share, 0)[0] for share in (0.1, 0.5, 0.9)]
        return [_inside(frame, *frame.pixels(x, self.line.at(x))) for x in xs]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        StraightLine(self.line, self.stroke).draw(painter, canvas)
        if canvas.exporting:
            return
        held = canvas.held
        if held is not None and self._distance(canvas.frame, held) < 2:
            draw_handle(painter, held, self.stroke.colour)
            return
        for index, at in enumerate(self.handles(canvas.frame)):
            if index != 1 or not self.pinned:
                draw_handle(painter, at, self.stroke.colour, square=index == 1)
            if index == (2 if self.pinned else 1) and canvas.keyed is self:
                _ring(painter, at)

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.stroke)] if self.legend else []

    def note(self, canvas: Canvas) -> str:
        return "" if canvas.frame.span(self.line) else f"{self.legend} is out of view"

    def _steepness(self, frame: Frame) -> float:
        """Pixels up for each pixel across, for a slope of 1."""
        return (frame.right - frame.left) / frame.width * frame.height / (frame.top - frame.bottom)

    def _distance(self, frame: Frame, point: QPointF) -> float:
        x, _ = frame.data(point.x(), point.y())
        gap = abs(frame.down(self.line.at(x)) - point.y())
        return gap / hypot(1, self.line.slope * self._steepness(frame))

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        frame = canvas.frame
        handles = self.handles(frame)
        gaps = [QLineF(point, at).length() for at in handles]
        if min(gaps) > REACH * theme.scale and self._distance(frame, point) > LINE_REACH:
            return None
        taken = gaps.index(min(gaps))
        if taken == 1 and not self.pinned:
            slope = self.line.slope
            return Grip(lambda x, y: self.moved(Line(y, slope, x)), self.released)
        far = handles[2 - taken]
        pivot = self.pinned or frame.data(far.x(), far.y())
        least = (frame.right - frame.left) / frame.width / 2

        def turn(x: float, y: float) -> None:
            if abs(x - pivot[0]) >= least:  # An upright line has no slope.
                self.moved(Line.through(*pivot, x, y))

        return Grip(turn, self.released, Qt.CursorShape.SizeVerCursor)

    def nudge(self, frame: Frame, right: float, up: float) -> None:
        middle = frame.data(self.handles(frame)[1].x(), 0)[0]
        x, y = self.pinned or (middle, self.line.at(middle))
        slope, turn = self.line.slope, right + up if self.pinned else right
        if turn:  # Equal steps of angle on screen, so that a steep line still turns.
            steepness = self._steepness(frame)
            angle = atan(slope * steepness) + 2 * turn / frame.width
            slope = tan(max(-STEEPEST, min(STEEPEST, angle))) / steepness
        lift = 0.0 if self.pinned else up * (frame.top - frame.bottom) / frame.height
        self.moved(Line(y + lift, slope, x))
        self.released(True)


@dataclass
class Knob(Layer):
    """A point to drag; with no `y` an upright line, and with no `x` a level one."""

    x: float | None
    y: float | None
    moved: Callable[[float, float], object]
    released: Callable[[bool], object]
    stroke: Stroke = YOURS
    legend: str = ""

    takes_keys = True

    def handle(self, frame: Frame) -> QPointF:
        across = frame.width if self.x is None else frame.across(self.x)
        return _inside(frame, across, 0 if self.y is None else frame.down(self.y))

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        is_line = self.x is None or self.y is None
        if is_line:
            Rule(self.x, self.y, self.stroke).draw(painter, canvas)
        if not (canvas.exporting and is_line):
            draw_handle(painter, self.handle(canvas.frame), self.stroke.colour)
        if canvas.keyed is self:
            _ring(painter, self.handle(canvas.frame))

    def keys(self) -> list[Key]:
        return [Key(self.legend, self.stroke)] if self.legend else []

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        gap = point - self.handle(canvas.frame)
        near = hypot(gap.x(), gap.y()) <= REACH * theme.scale
        cursor = Qt.CursorShape.SizeAllCursor
        if self.y is None:
            near, cursor = near or abs(gap.x()) <= LINE_REACH, Qt.CursorShape.SizeHorCursor
        elif self.x is None:
            near, cursor = near or abs(gap.y()) <= LINE_REACH, Qt.CursorShape.SizeVerCursor
        return Grip(self.moved, self.released, cursor) if near else None

    def nudge(self, frame: Frame, right: float, up: float) -> None:
        x = (self.x or 0.0) + right * (frame.right - frame.left) / frame.width
        self.moved(x, (self.y or 0.0) + up * (frame.top - frame.bottom) / frame.height)
        self.released(True)
