"""A plot as a picture: axes, titles, legend and layers."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem

from model.plotting.plot_frame import Frame
from ui.qt.document import Document
from ui.qt.plots.axes import Axis, Ruler
from ui.qt.plots.layer import Canvas, Key, Layer, Stroke
from ui.qt.plots.points import Points
from ui.qt.plots.shapes import draw_markers
from ui.qt.plots.sheets import Sheets
from ui.qt.theme import Ink, theme

Align = Qt.AlignmentFlag
SAMPLE_WIDTH = 26


class Chart(pg.GraphicsView):
    def __init__(self, document: Document, *, legend: bool = True) -> None:
        self._built = False
        super().__init__(background=None)
        self.document = document
        self.layers: list[Layer] = []
        self.sheets = Sheets(document, self.repaint_soon)
        self.x_axis, self.y_axis = Axis(), Axis()
        self.titles: tuple[str, str] = ("", "")
        """Replace the axes' own titles, where not empty."""
        self.captions: dict[str, str] = {}
        """For a legend's entry, what it adds on paper, where there is no panel beside it."""
        self.aligned: list[Chart] = [self]
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.rulers = (Ruler("bottom"), Ruler("left"))
        self._legend, self._exporting = legend, False
        self._keys: list[Key] = []
        self._notes = ""
        self._grid: list[QLineF] = []
        for item in (self.box, *self.rulers):
            self.addItem(item)
        for ruler in self.rulers:
            ruler.linkToView(self.box)
        self.setMinimumSize(160, 80)
        self.viewport().setAutoFillBackground(False)  # `drawBackground` covers it all.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._built = True
        self.box.sigRangeChanged.connect(self._zoomed)
        theme.changed.connect(self.restyle)
        document.selected.connect(self.repaint_soon)
        self.restyle()

    def set_axes(self, x: Axis, y: Axis) -> None:
        """The user's zoom lasts for as long as an axis stays the same."""
        if (x, y) == (self.x_axis, self.y_axis):
            return
        x_range = (x.low, x.high) if x != self.x_axis else None
        y_range = (y.low, y.high) if y != self.y_axis else None
        self.x_axis, self.y_axis = self.rulers[0].axis, self.rulers[1].axis = x, y
        # Limits come last: the old range may be nowhere near them.
        self.box.setLimits(minXRange=None, minYRange=None, maxXRange=None, maxYRange=None)
        self.box.setRange(xRange=x_range, yRange=y_range, padding=0)
        self.box.setLimits(minXRange=_finest(x), minYRange=_finest(y))
        self.box.setLimits(maxXRange=(x.high - x.low) * 1e4, maxYRange=(y.high - y.low) * 1e4)
        self._zoomed()

    def draw(self, layers: Iterable[Layer | None], description: str = "") -> None:
        """Shows these layers, the last on top. `description` is for screen readers."""
        self.layers = [layer for layer in layers if layer is not None]
        self.sheets.keep_only([layer.cloud for layer in self.layers if isinstance(layer, Points)])
        if description:
            self.setAccessibleDescription(description)
        keys = list(dict.fromkeys(key for layer in self.layers for key in layer.keys()))  # noqa: SIM118
        notes = self._all_notes()
        if (keys, notes) != (self._keys, self._notes):
            self._keys, self._notes = keys, notes
            self.arrange()
        self.viewport().update(self.area.toAlignedRect())

    def align_under(self, above: "Chart") -> None:
        """Shares the left margin and the x zoom of another chart."""
        self.aligned = above.aligned = [*above.aligned, self]

    @property
    def area(self) -> QRectF:
        return QRectF(self.box.geometry())

    @property
    def frame(self) -> Frame:
        (left, right), (bottom, top) = self.box.viewRange()
        area = self.area
        return Frame(left, right, bottom, top, max(1.0, area.width()), max(1.0, area.height()))

    @property
    def is_zoomed(self) -> bool:
        frame, x, y = self.frame, self.x_axis, self.y_axis
        across = (abs(frame.left - x.low) + abs(frame.right - x.high)) / (x.high - x.low)
        up = (abs(frame.bottom - y.low) + abs(frame.top - y.high)) / (y.high - y.low)
        return bool(across + up > 1e-3)

    def reset_zoom(self) -> None:
        x, y = self.x_axis, self.y_axis
        self.box.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)

    def canvas(self) -> Canvas:
        return Canvas(self.frame, self.sheets, self._exporting)

    def repaint_soon(self) -> None:
        self.viewport().update()

    def restyle(self) -> None:
        self.resetCachedContent()  # pyqtgraph keeps the background, in the old theme's colour.
        for ruler in self.rulers:
            ruler.setPen(theme.colour(Ink.BORDER))
            ruler.setTextPen(theme.colour(Ink.MUTED))
            ruler.setTickFont(self.font())
            cache = QGraphicsItem.CacheMode
            ruler.setCacheMode(cache.NoCache if self._exporting else cache.DeviceCoordinateCache)
        self.arrange()

    def paint_on(self, painter: QPainter) -> None:
        """Paints the chart for paper, at its size on screen and without handles."""
        self._exporting = True
        try:
            with theme.paper():
                self.restyle()
                self.render(painter, QRectF(self.rect()), self.rect())
        finally:
            self._exporting = False
            self.restyle()

    def arrange(self) -> None:
        line, (x_title, _) = self.fontMetrics().height(), self._titles()
        left = max(chart._left_margin() for chart in self.aligned)
        self._notes = self._all_notes()
        self._places, rows = self._legend_places(left)
        top = 6 + (rows * (line + 2) + 2 if self._legend else 0)
        below = 4 + (line + 4) * self.x_axis.ticked + (line + 2) * bool(x_title)
        width, height = max(20, self.width() - left - 14), max(20, self.height() - top - below)
        self.box.setGeometry(QRectF(left, top, width, height))
        self.rulers[0].setHeight(line + 6)
        self.rulers[0].setGeometry(QRectF(left, top + height, width, line + 6))
        self.rulers[1].setWidth(left)
        self.rulers[1].setGeometry(QRectF(0, top, left, height))
        frame = self.frame
        self._grid = [
            QLineF(at, 0, at, height)
            for x, _ in self.rulers[0].ticks(frame.left, frame.right, width)
            if not self.x_axis.levels and (at := round(frame.across(x)))
        ] + [
            QLineF(0, at, width, at)
            for y, _ in self.rulers[1].ticks(frame.bottom, frame.top, height)
            if (at := round(frame.down(y)))
        ]
        for ruler in self.rulers:
            ruler.picture = None
            ruler.update()
        self.repaint_soon()

    def _zoomed(self) -> None:
        across = self.box.viewRange()[0]
        for chart in self.aligned:
            if chart.box.viewRange()[0] != across and chart.x_axis.low == self.x_axis.low:
                chart.box.setRange(xRange=across, padding=0)
            chart.arrange()

    def _all_notes(self) -> str:
        canvas = self.canvas()
        return " · ".join(dict.fromkeys(filter(None, (each.note(canvas) for each in self.layers))))

    def _titles(self) -> tuple[str, str]:
        return self.titles[0] or self.x_axis.title, self.titles[1] or self.y_axis.title

    def _left_margin(self) -> int:
        metrics, frame = self.fontMetrics(), self.frame
        ticks = self.rulers[1].ticks(frame.bottom, frame.top, self.height())
        widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        # In steps, so that the plot doesn't shiver as its ticks change.
        return int(-(-widest // 16) * 16 + 16 + (metrics.height() + 4) * bool(self._titles()[1]))

    def _legend_places(self, left: int) -> tuple[list[tuple[QPointF, Key]], int]:
        metrics = self.fontMetrics()
        places, across, rows = [], left, 1
        for key in self._keys:
            text, room = key.text, 260
            if self._exporting and text in self.captions:
                text, room = f"{text}: {self.captions[text]}", self.width() - left - 50
            key = replace(key, text=metrics.elidedText(text, Qt.TextElideMode.ElideRight, room))
            width = SAMPLE_WIDTH + 6 + metrics.horizontalAdvance(key.text) + 14
            if across > left and across + width > self.width():
                across, rows = left, rows + 1
            places.append((QPointF(across, 4 + (rows - 1) * (metrics.height() + 2)), key))
            across += width
        crowded = places and across + metrics.horizontalAdvance(self._notes) > self.width() - 14
        return places, rows + bool(crowded and self._notes)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._built:
            self.arrange()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.fillRect(exposed, theme.colour(Ink.PAPER))

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        area = self.area
        painter.save()
        painter.setFont(self.font())
        if not area.adjusted(-3, -3, 3, 3).contains(exposed):
            self._draw_words(painter, area)
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.translate(area.topLeft())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(theme.colour(Ink.GRID))
        painter.drawLines(self._grid)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            with np.errstate(all="ignore"):  # A line far out of view may overflow harmlessly.
                self.draw_layers(painter, self.canvas())
        finally:
            painter.restore()

    def draw_layers(self, painter: QPainter, canvas: Canvas) -> None:
        for layer in self.layers:
            layer.draw(painter, canvas)

    def _draw_words(self, painter: QPainter, area: QRectF) -> None:
        metrics = self.fontMetrics()
        line = metrics.height()

        def write(text: str, place: QRectF, align: Align, ink: Ink = Ink.TEXT) -> None:
            painter.setPen(theme.colour(ink))
            fitting = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
            painter.drawText(place, align | Align.AlignVCenter | Qt.TextFlag.TextDontClip, fitting)

        x_title, y_title = self._titles()
        write(
            x_title,
            QRectF(area.left(), self.height() - line - 3, area.width(), line),
            Align.AlignHCenter,
        )
        painter.save()
        painter.rotate(-90)
        write(y_title, QRectF(-area.bottom() - 4, 5, area.height() + 8, line), Align.AlignHCenter)
        painter.restore()
        if not self._legend:
            return
        noted = QRectF(4, area.top() - line - 5, area.right() - 4, line)
        write(self._notes, noted, Align.AlignRight, Ink.MUTED)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at, key in self._places:
            draw_sample(painter, QRectF(at.x(), at.y(), SAMPLE_WIDTH, line), key)
            place = QRectF(at.x() + SAMPLE_WIDTH + 6, at.y(), self.width(), line)
            write(key.text, place, Align.AlignLeft)


def draw_sample(painter: QPainter, area: QRectF, key: Key) -> None:
    middle = area.center().y()
    if isinstance(key.sample, Stroke):
        painter.setPen(key.sample.pen())
        painter.drawLine(QLineF(area.left(), middle, area.right(), middle))
    else:
        place = np.array([[area.right() - 6], [middle], [4.5 * theme.scale]])
        draw_markers(painter, place[0], place[1], place[2], key.sample)


def _finest(axis: Axis) -> float:
    """The narrowest zoom that float64 can still draw."""
    return max((axis.high - axis.low) * 1e-7, max(abs(axis.low), abs(axis.high)) * 1e-14)
