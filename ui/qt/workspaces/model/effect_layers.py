"""The layers that draw a model over its data."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from model.arrays import Floats
from model.effects import Effect, Trace
from model.predictors import Predictor
from model.table import Kind
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Area, Curve, Markers, Words
from ui.qt.theme import Ink
from ui.text.effects import setting_words, value_words
from ui.text.tables import level_text

SPREAD = "Points spread sideways"
HALO = Stroke(Ink.PAPER, 4.6, opacity=0.7)


@dataclass
class Remark(Layer):
    """Draws nothing, but its note goes wherever the plot does."""

    text: str

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        pass

    def note(self, canvas: Canvas) -> str:
        return self.text


@dataclass
class Still(Layer):
    """Layers painted once for as long as `subject` stays equal, so that a drag is cheap."""

    layers: Sequence[Layer]
    subject: object

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        canvas.sheets.backdrop(painter, self.subject, canvas, self._draw)

    def _draw(self, painter: QPainter, canvas: Canvas) -> None:
        for layer in self.layers:
            layer.draw(painter, canvas)

    def keys(self) -> list[Key]:
        return [key for layer in self.layers for key in layer.keys()]  # noqa: SIM118


@dataclass
class Tags(Layer):
    """Names beside points, moved apart where they would cover one another."""

    tags: Sequence[tuple[float, float, str]]

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, metrics = canvas.frame, painter.fontMetrics()
        line, taken = metrics.height() + 2, list[tuple[float, float, float]]()
        for x, y, text in sorted(self.tags, key=lambda tag: -tag[1]):
            across, down = frame.pixels(x, y)
            if not (0 <= across <= frame.width and 0 <= down <= frame.height):
                continue
            width = metrics.horizontalAdvance(text) + 8
            left, down = min(across + 8, frame.width - width), max(down, line + 6)
            if left < across + 8 and across > frame.width - 8:
                left = across - width - 8
            for start, end, below in taken:
                if left < end and left + width > start and abs(down - below) < line:
                    down = below + line
            taken.append((left, left + width, down))
            Words(*frame.data(left - 8, down), text).draw(painter, canvas)


def axis_of(predictor: Predictor, span: tuple[float, float], title: str = "") -> Axis:
    """`title` names a scale other than the column's own."""
    if predictor.options:
        levels = tuple(value_words(predictor, each) for each in predictor.options)
        return Axis.categories(predictor.name, levels)
    dates = predictor.column.kind is Kind.DATE and title in ("", predictor.name)
    return Axis.around(title or predictor.name or "row", *span, dates=dates)


def line_names(effect: Effect) -> tuple[str, ...]:
    if not (by := effect.by):
        return ()
    words = setting_words if by.column.is_numeric else value_words
    return tuple(words(by, value) for value in effect.lines)


def _bars(x: Floats, low: Floats, high: Floats, stroke: Stroke, legend: str) -> Layer:
    return Curve(x.repeat(2), np.column_stack([low, high]).ravel(), stroke, legend, pairs=True)


def band_layers(
    effect: Effect,
    traces: Sequence[Trace],
    confidence: bool,
    prediction: bool,
    extended: Container[int],
) -> list[Layer]:
    """Bands along a curve, or bars at each level. `extended` lines go past their rows."""
    level, layers = level_text(effect.model.fit), list[Layer]()
    for line, trace in enumerate(traces):
        colour, heights = line if effect.by else Ink.BEST, trace.heights
        x = trace.x if line in extended else trace.supported
        for shown, kind, low, high, opacity, width in (
            (prediction, "prediction", heights.pred_low, heights.pred_high, 0.1, 1.5),
            (confidence, "confidence", heights.conf_low, heights.conf_high, 0.26, 5.0),
        ):
            if not shown or not (known := np.isfinite(x) & np.isfinite(high - low)).any():
                continue
            legend, parts = f"{level} {kind}" * (not line), (x[known], low[known], high[known])
            if effect.along.options:
                layers.append(_bars(*parts, Stroke(colour, width), legend))
            else:
                layers.append(Area.band(*parts, colour, opacity, legend))
    return layers


def line_layers(
    effect: Effect,
    traces: Sequence[Trace],
    extended: Container[int] = (),
    stroke: Stroke = BEST,
    legend: str = "Best fit",
) -> list[Layer]:
    layers, tags, names = list[Layer](), [], line_names(effect)
    for line, trace in enumerate(traces):
        own, y = Stroke(line, 2.6) if names else stroke, trace.heights.fit
        if effect.along.options:
            layers.append(Markers(trace.x, y, Ink.PAPER, 8.5))
            layers.append(Markers(trace.x, y, own.colour, 6.0, True, legend * (not names)))
            continue
        if line in extended:
            layers.append(Curve(trace.x, y, replace(own, width=1.5, dash=Qt.PenStyle.DotLine)))
        layers.insert(0, Curve(trace.supported, y, HALO))
        uncoloured = effect.cloud.groups is None
        layers.append(
            Curve(trace.supported, y, own, (names[line] if names else legend) * uncoloured)
        )
        if names and len(drawn := np.flatnonzero(np.isfinite(trace.supported + y))):
            tags.append((float(trace.x[drawn[-1]]), float(y[drawn[-1]]), names[line]))
    return [*layers, Tags(tags)]
