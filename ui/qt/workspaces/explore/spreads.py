"""Batches of numbers as histograms, densities, boxes or violins."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.arrays import Floats, Integers
from model.exploring.portraits import Batch, Batches, Split
from model.plotting.binning import Histogram, round_edges
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import Bins, count_axis
from ui.qt.plots.layer import Canvas, Layer, Stroke
from ui.qt.plots.marks import Area, Boxes, Curve, Markers
from ui.qt.plots.points import Points
from ui.qt.theme import Ink, theme
from ui.text.exploring import batch_text
from ui.text.rows import shortened

Drawing = tuple[Axis, Axis, list[Layer]]
Pen = Qt.PenStyle
DASHES = (Pen.SolidLine, Pen.DashLine, Pen.DotLine, Pen.DashDotLine, Pen.DashDotDotLine)
HALF_BOX, HALF_VIOLIN, HALF_CORE = 0.28, 0.44, 0.035
EDGE = Stroke(Ink.POINT, 1.4)


@dataclass
class LaneTitles(Layer):
    """From the top lane down."""

    names: list[str]
    height: float

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame = canvas.frame
        for lane, name in enumerate(self.names[::-1]):
            floor, ceiling = (frame.down((lane + up) * self.height) for up in (0, 1))
            if floor > 0 and ceiling < frame.height:
                painter.setPen(theme.colour(Ink.BORDER))
                painter.drawLine(QLineF(0, floor, frame.width, floor))
                painter.setPen(theme.colour(Ink.TEXT))
                place = QRectF(8, max(0, ceiling) + 2, frame.width - 16, frame.height)
                painter.drawText(place, Qt.AlignmentFlag.AlignTop, name)


def _names(portrait: Batches) -> list[str]:
    lead = f"{shortened(portrait.by, 24)} = " if isinstance(portrait, Split) else ""
    return [lead + shortened(batch.name, 40) for batch in portrait.batches]


def _scale(portrait: Batches, low: float, high: float) -> Axis:
    axis = Axis.of(portrait.column, (low, high))
    if isinstance(portrait, Split):
        return axis
    title = ", ".join(batch.name for batch in portrait.batches)
    return Axis(title, axis.low, axis.high, axis.dates)


def histograms(portrait: Batches, edges: Floats) -> Drawing:
    """One above another, on the same two scales."""
    counted = [Histogram.between(batch.ranked, edges) for batch in portrait.batches]
    lanes = len(counted)
    up = count_axis(max(int(each.counts.max()) for each in counted), lanes=lanes)
    layers: list[Layer] = [
        Bins(
            histogram,
            index if lanes > 1 else Ink.POINT,
            0.7 if lanes > 1 else 0.55,
            kind=portrait.column.kind,
            base=(lanes - 1 - index) * up.lane_height,
        )
        for index, histogram in enumerate(counted)
    ]
    if lanes > 1 or isinstance(portrait, Split):
        layers.append(LaneTitles(_names(portrait), up.lane_height))
    return _scale(portrait, *counted[0].span), up, layers


def edges_of(portrait: Batches, width: float | None) -> Floats:
    return round_edges(*portrait.span, width or portrait.width)


def densities(portrait: Split) -> Drawing:
    """A level that never varies has no curve, and stands as a spike."""
    curves = [batch.density for batch in portrait.batches]
    ends = [*portrait.span, *(end for x, _ in curves for end in (*x[:1], *x[-1:]))]
    top = max(float(heights.max(initial=0)) for _, heights in curves) or 1.0
    layers: list[Layer] = []
    for index, (name, batch) in enumerate(zip(_names(portrait), portrait.batches, strict=True)):
        x, heights = batch.density
        if not len(x):
            x, heights = np.full(2, batch.summary.median), np.array([0, top])
        stroke = Stroke(index, 2.4, DASHES[index % len(DASHES)])
        layers += [Area.band(x, 0 * x, heights, index, 0.15), Curve(x, heights, stroke, name)]
    across = _scale(portrait, float(min(ends)), float(max(ends)))
    return across, Axis("density", 0, top * 1.08), layers


def _violin(at: int, batch: Batch) -> tuple[Floats, Floats]:
    """Its outline, cut off at the data's ends."""
    places, heights = batch.density
    if not len(places):
        return at + np.array([-HALF_VIOLIN, HALF_VIOLIN]), np.full(2, batch.summary.median)
    values = np.linspace(*batch.ranked.span, 160)
    half = np.interp(values, places, heights) * (HALF_VIOLIN / heights.max())
    return at + np.r_[half, -half[::-1], half[0]], np.r_[values, values[::-1], values[0]]


def _rows(portrait: Split, chosen: Integers) -> Integers:
    parts = (portrait.batches[index].ranked.positions for index in chosen)
    return np.concatenate([part for part in parts if part is not None])


@dataclass
class SelectedRugs(Layer):
    """Marks where each level's selected rows lie."""

    portrait: Split

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        if (selection := canvas.sheets.document.selection) is None or canvas.exporting:
            return
        for at, batch in enumerate(self.portrait.batches):
            values = batch.ranked.selected(selection)
            values = np.r_[values[:: 1 + len(values) // 200], values[-1:]].repeat(2)
            ticks = (np.resize([at - 0.12, at + 0.12], len(values)), values)
            across, up = ticks if self.portrait.upright else ticks[::-1]
            Curve(across, up, Stroke(Ink.SELECTED, 1), pairs=True).draw(painter, canvas)


def boxes(portrait: Split, violins: bool) -> Drawing:
    """Tukey's boxes, or violins with a slim box inside. The levels run along their own axis."""

    def turned(level: Floats, value: Floats) -> tuple[Floats, Floats]:
        return (level, value) if portrait.upright else (value, level)

    summaries = [batch.summary for batch in portrait.batches]
    at, half = np.arange(len(summaries), dtype=np.float64), HALF_CORE if violins else HALF_BOX
    low, lower, median, upper, high, mean = np.array(
        [(s.whiskers[0], s.lower, s.median, s.upper, s.whiskers[1], s.mean) for s in summaries]
    ).T
    layers: list[Layer] = []
    for index, batch in enumerate(portrait.batches if violins else ()):
        outline = turned(*_violin(index, batch))
        layers += [Area(*outline, Ink.POINT, 0.16), Curve(*outline, Stroke(Ink.POINT, 1))]
    reach = max(half, 0.1)
    layers += [
        Curve(*turned(at.repeat(4), np.c_[low, lower, upper, high].ravel()), EDGE, pairs=True),
        Boxes(
            *turned(at - half, lower),
            *turned(at + half, upper),
            opacity=0.45 if violins else 0.2,
            outline=Ink.POINT,
            describe=lambda index: batch_text(portrait, portrait.batches[index]),
            rows=partial(_rows, portrait),
        ),
        SelectedRugs(portrait),
        Curve(
            *turned(np.c_[at - reach, at + reach].ravel(), median.repeat(2)),
            Stroke(Ink.TEXT, 3),
            "Median",
            pairs=True,
        ),
        Markers(*turned(at, mean), Ink.BEST, legend="Mean"),
    ]
    if not violins:
        layers.append(Points(portrait.outliers, (portrait.by, portrait.column.name)))
    levels = Axis.categories(portrait.by, tuple(batch.name for batch in portrait.batches))
    values = Axis.of(portrait.column, portrait.span)
    return (levels, values, layers) if portrait.upright else (values, levels, layers)
