"""An upright line to drag along x, with the prediction there."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from model.plotting.plot_frame import Frame
from ui.qt.plots.handles import Knob
from ui.qt.plots.layer import Canvas, Grip, Key, Layer, Stroke
from ui.qt.plots.marks import Curve, Markers, Words
from ui.qt.theme import Ink, theme

LINE = Stroke(Ink.TEXT, 1.0, Qt.PenStyle.DashLine)
CONFIDENCE = Stroke(Ink.TEXT, 7.0, opacity=0.55)
PREDICTION = Stroke(Ink.TEXT, 2.0)
CAP = 7
"""Pixels to each side of the prediction interval's ends."""


class Reading(Words):
    """A probe's value, which leaves the plot when the probe does."""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        if canvas.frame.left <= self.x <= canvas.frame.right:
            super().draw(painter, canvas)


@dataclass
class Probe(Layer):
    x: float
    y: float
    """The prediction; NaN if there is none here."""
    moved: Callable[[float], object]
    released: Callable[[bool], object]
    confidence: tuple[float, float] | None = None
    prediction: tuple[float, float] | None = None
    text: str = ""
    """Written beside the predicted point."""
    step: float = 0.0
    """How far an arrow key moves it, where x has only some values; 0 for a few pixels."""

    takes_keys = True

    def _knob(self) -> Knob:
        return Knob(self.x, None, lambda x, _: self.moved(x), self.released, LINE)

    def handle(self, frame: Frame) -> QPointF:
        return self._knob().handle(frame)

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, x, knob = canvas.frame, self.x, self._knob()
        keyed = knob if canvas.keyed is self else None
        knob.draw(painter, Canvas(frame, canvas.sheets, canvas.exporting, canvas.held, keyed))
        if not isfinite(self.y):
            return
        if self.prediction:
            low, high = self.prediction
            cap = CAP * theme.scale * (frame.right - frame.left) / frame.width
            across = [x, x, x - cap, x + cap, x - cap, x + cap]
            bar = Curve(across, [low, high, low, low, high, high], PREDICTION, pairs=True)
            bar.draw(painter, canvas)
        if self.confidence:
            Curve([x, x], self.confidence, CONFIDENCE).draw(painter, canvas)
        Markers(x, self.y, Ink.PAPER, 6.0).draw(painter, canvas)
        Markers(x, self.y, Ink.TEXT, 4.5).draw(painter, canvas)
        if self.text:
            Reading(x, self.y, self.text).draw(painter, canvas)

    def keys(self) -> list[Key]:
        named = (
            ("Confidence interval", CONFIDENCE, self.confidence),
            ("Prediction interval", PREDICTION, self.prediction),
        )
        return [Key(name, stroke) for name, stroke, interval in named if interval]

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        return self._knob().grip(canvas, point)

    def nudge(self, frame: Frame, right: float, up: float) -> None:
        if right:
            pixel = (frame.right - frame.left) / frame.width
            self.moved(self.x + (self.step * right / abs(right) or right * pixel))
            self.released(True)
