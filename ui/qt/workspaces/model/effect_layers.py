"""The layers that draw a model over its data."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from model.modelling.effects import Effect, Trace
from model.modelling.predictors import Predictor
from model.table import Kind
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Area, Boxes, Curve, Words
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
    groups: Sequence[str] = ()
    """A group's name is framed in its colour, as it may lie among another's points."""

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, metrics = canvas.frame, painter.fontMetrics()
        line, taken = metrics.height() + 4, list[tuple[float, float, float]]()
        for x, y, text in sorted(self.tags, key=lambda tag: -tag[1]):
            across, down = frame.pixels(x, y)
            if not (0 <= across <= frame.width and 0 <= down <= frame.height):
                continue
            width = metrics.horizontalAdvance(text) + 8
            left = across + 8 if across + 8 + width <= frame.width else across - 8 - width
            down = max(down, line + 6)
            for start, end, below in taken:
                if left < end and left + width > start and abs(down - below) < line:
                    down = below + line
            taken.append((left, left + width, down))
            group = self.groups.index(text) if text in self.groups else None
            Words(*frame.data(left - 8, down), text, outline=group).draw(painter, canvas)


def axis_of(predictor: Predictor, span: tuple[float, float], title: str = "") -> Axis:
    """`title` names a scale other than the column's own."""
    if predictor.options:
        levels = tuple(value_words(predictor, each) for each in predictor.options)
        return Axis.categories(predictor.name, levels)
    dates = predictor.column.kind is Kind.DATE and title in ("", predictor.name)
    return Axis.around(title.replace("`", "") or predictor.name or "row", *span, dates=dates)


def line_names(effect: Effect) -> tuple[str, ...]:
    if not (by := effect.by):
        return ()
    words = setting_words if by.column.is_numeric else value_words
    return tuple(words(by, value) for value in effect.lines)


def _half_width(effect: Effect) -> float:
    """Of a level's bar."""
    return 0.36 / max(1, len(effect.lines))


def band_layers(
    effect: Effect,
    traces: Sequence[Trace],
    confidence: bool,
    prediction: bool,
    extended: Container[int],
) -> list[Layer]:
    """Bands along a curve, or a box at each level. `extended` lines go past their rows."""
    level, layers = level_text(effect.model.fit), list[Layer]()
    for line, trace in enumerate(traces):
        colour, heights = line if effect.by else Ink.BEST, trace.heights
        x = trace.x if line in extended else trace.supported
        for shown, kind, low, high, opacity in (
            (prediction, "prediction", heights.pred_low, heights.pred_high, 0.1),
            (confidence, "confidence", heights.conf_low, heights.conf_high, 0.26),
        ):
            known = np.isfinite(x) & np.isfinite(low) & np.isfinite(high)
            if not shown or not known.any():
                continue
            legend, at = f"{level} {kind}" * (not line), x[known]
            if effect.along.options:
                half = _half_width(effect)
                edges = (at - half, low[known], at + half, high[known])
                layers.append(Boxes(*edges, colour, opacity, None, legend))
            else:
                layers.append(Area.band(at, low[known], high[known], colour, opacity, legend))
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
            ends = (trace.x[:, None] + _half_width(effect) * np.array([-1, 1])).ravel()
            bar = replace(stroke, dash=Qt.PenStyle.SolidLine) if stroke is BEST else stroke
            layers.insert(0, Curve(ends, y.repeat(2), HALO, pairs=True))
            layers.append(Curve(ends, y.repeat(2), bar, legend, pairs=True))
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
    return [*layers, Tags(tags, names)]
