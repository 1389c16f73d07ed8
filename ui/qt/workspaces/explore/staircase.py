"""The step function of conditional means, and the cuts between its bins."""

from dataclasses import dataclass, replace
from math import copysign

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from model.exploring.conditional_means import Conditioning, Steps
from model.plotting.binning import round_size, snapped
from model.plotting.plot_frame import Frame
from model.table import Kind
from ui.qt.plots.handles import Knob
from ui.qt.plots.layer import Canvas, Grip, Key, Layer, Stroke
from ui.qt.plots.marks import Curve, Words
from ui.qt.theme import Ink
from ui.text.exploring import bin_names, mean_text
from ui.text.numbers import count

STEP = Stroke(Ink.OTHER, 3.5)
CUT = Stroke(Ink.YOURS, 1.0)
HALF_STEP = 0.42
MOST_THICK = 100
REACH = 6


@dataclass
class Staircase(Layer):
    conditioning: Conditioning
    steps: Steps

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, means = canvas.frame, self.steps.means
        low, high = self.conditioning.cloud.x_range
        if self.conditioning.levels:
            places = np.arange(len(means), dtype=np.float64)
            left, right = places - HALF_STEP, places + HALF_STEP
        elif low == high:
            left, right = np.array([frame.left]), np.array([frame.right])
        else:
            left, right = np.r_[low, self.steps.cuts], np.r_[self.steps.cuts, high]
        seen = (self.steps.counts > 0) & (right >= frame.left) & (left <= frame.right)
        left, right, means = left[seen], right[seen], means[seen]
        stroke = STEP if len(means) <= MOST_THICK else replace(STEP, width=1)
        Curve(np.c_[left, right].ravel(), means.repeat(2), stroke, pairs=True).draw(painter, canvas)
        roomy = frame.across(right) - frame.across(left) > 4 * painter.fontMetrics().height()
        for index in np.flatnonzero(roomy & (means > frame.bottom) & (means < frame.top)):
            middle = (max(left[index], frame.left) + min(right[index], frame.right)) / 2
            lift = (painter.fontMetrics().height() - 2) * (frame.top - frame.bottom) / frame.height
            text = mean_text(self.conditioning, means[index])
            Words(middle, means[index] + lift, text, centred=True).draw(painter, canvas)

    def keys(self) -> list[Key]:
        return [Key("Conditional means", STEP)]

    def _bin_at(self, canvas: Canvas, point: QPointF) -> int | None:
        x, _ = canvas.frame.data(point.x(), point.y())
        index = int(self.steps.bin_of(np.array([x]))[0])
        return (
            index if abs(canvas.frame.down(self.steps.means[index]) - point.y()) < REACH else None
        )

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        if (index := self._bin_at(canvas, point)) is None:
            return ""
        name, rows = bin_names(self.conditioning, self.steps)[index], int(self.steps.counts[index])
        mean = mean_text(self.conditioning, self.steps.means[index])
        return f"{name}\n{count(rows, 'row')}, with mean {mean}"


@dataclass
class Cut(Knob):
    """Stops only at round numbers, a few pixels apart, and at whole days if they are that close."""

    kind: Kind = Kind.CONTINUOUS

    def _step(self, frame: Frame) -> float:
        step = round_size(3 * (frame.right - frame.left) / frame.width)
        return max(step, 1.0) if self.kind is Kind.DATE and step >= 0.1 else step

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        step, grip = self._step(canvas.frame), super().grip(canvas, point)
        return grip and replace(grip, moved=lambda x, y: self.moved(snapped(x, step), y))

    def nudge(self, frame: Frame, right: float, up: float) -> None:
        if right:
            step = self._step(frame)
            move = copysign(max(1, abs(right) // 2) * step, right)
            self.moved(snapped((self.x or 0.0) + move, step), 0.0)
            self.released(True)
