"""A chart that answers the mouse, touch and keyboard."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip

from ui.qt.controls import announce, button, tooltip
from ui.qt.document import Document
from ui.qt.plots.chart import Chart
from ui.qt.plots.layer import Canvas, Grip, Layer
from ui.qt.plots.pictures import copy_picture, save_picture
from ui.qt.theme import Ink, theme

Modifier = Qt.KeyboardModifier
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
SHORTEST_DRAG = 4


class Plot(Chart):
    """Drag a handle to move it, empty space to select, an axis or with Shift to pan."""

    def __init__(
        self, document: Document, name: str, *, legend: bool = True, zooms: bool = True
    ) -> None:
        """`name` says what it shows. It is unique in its view, and reports find it by that."""
        super().__init__(document, legend=legend)
        self.clicked: Callable[[float, float], object] | None = None
        """Hears a click's place in data units, in place of selecting."""
        self._zooms = zooms
        self._grip: Grip | None = None
        self._pressed: QPointF | None = None
        self._pointer: QPointF | None = None
        self._panning = self._by_keys = False
        self._keyed = 0
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, False)
        self.reset = button("Reset zoom", self.reset_zoom, "segment")
        self.reset.setParent(self)
        self.reset.hide()
        self.box.sigRangeChanged.connect(self._place_reset)
        self.box.sigResized.connect(self._place_reset)

    def _place_reset(self) -> None:
        self.reset.adjustSize()
        self.reset.move(int(self.area.left()) + 6, int(self.area.top()) + 4)
        self.reset.setVisible(self.is_zoomed and self is self.aligned[0])

    def canvas(self) -> Canvas:
        canvas = super().canvas()
        if canvas.exporting or not hasattr(self, "reset"):
            return canvas
        keyed = self._keyed_layer() if self.hasFocus() and self._by_keys else None
        return replace(canvas, held=self._pointer if self._grip else None, keyed=keyed)

    def draw_layers(self, painter: QPainter, canvas: Canvas) -> None:
        super().draw_layers(painter, canvas)
        if self._pressed is not None and self._pointer is not None and self._selecting:
            painter.setPen(QPen(theme.colour(Ink.SELECTED), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.colour(Ink.SELECTED, 0.1))
            painter.drawRect(QRectF(self._pressed, self._pointer).normalized())
        if self.hasFocus() and self._by_keys and not canvas.exporting:
            painter.setPen(QPen(theme.colour(Ink.ACCENT), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(0, 0, canvas.frame.width, canvas.frame.height))

    @property
    def _selecting(self) -> bool:
        return not self._grip and not self._panning

    def _local(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() - self.area.topLeft()

    def _grip_at(self, point: QPointF) -> Grip | None:
        canvas = self.canvas()
        return next(filter(None, (each.grip(canvas, point) for each in self.layers[::-1])), None)

    def _keyed_layer(self) -> Layer | None:
        movable = [layer for layer in self.layers[::-1] if layer.takes_keys]
        return movable[self._keyed % len(movable)] if movable else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton or self._pressed is not None:
            return
        QToolTip.hideText()
        self._by_keys = False
        self._pressed, self._pointer = self._local(event), None
        self._panning = (
            event.button() == Qt.MouseButton.MiddleButton
            or bool(event.modifiers() & Modifier.ShiftModifier)
            or not self.area.contains(event.position())
        )
        self._grip = None if self._panning else self._grip_at(self._pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, frame = self._local(event), self.frame
        if self._pressed is None:
            self._hover(point, event)
        elif self._panning:
            start, end = (frame.data(at.x(), at.y()) for at in (self._pressed, point))
            self._pressed = point
            if self._zooms:
                self.box.translateBy(x=start[0] - end[0], y=start[1] - end[1])
        elif self._pointer is not None or (point - self._pressed).manhattanLength() >= (
            1 if self._grip else SHORTEST_DRAG
        ):
            across, down = min(max(point.x(), 0), frame.width), min(max(point.y(), 0), frame.height)
            self._pointer = QPointF(across, down)
            if self._grip:
                self._grip.moved(*frame.data(across, down))
            self.viewport().update(self.area.toAlignedRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() == Qt.MouseButton.RightButton:
            return
        pressed, pointer, grip = self._pressed, self._pointer, self._grip
        self._pressed = self._pointer = self._grip = None
        if grip and pointer is not None:
            grip.released(False)
            announce(self, self.accessibleDescription())
        elif pointer is None and self.clicked and not self._panning:
            self.clicked(*self.frame.data(pressed.x(), pressed.y()))
        elif not self._panning:
            area = QRectF(pressed, pressed if pointer is None else pointer).normalized()
            self._select(area, add=bool(event.modifiers() & Modifier.ControlModifier))
        self.repaint_soon()

    def _select(self, area: QRectF, add: bool) -> None:
        canvas = self.canvas()
        found = [rows for layer in self.layers if (rows := layer.pick(canvas, area)) is not None]
        self.document.select(np.concatenate(found) if found else None, add=add)

    def _hover(self, point: QPointF, event: QMouseEvent) -> None:
        grip, text = None, ""
        if self.area.contains(event.position()):
            canvas, grip = self.canvas(), self._grip_at(point)
            text = next(filter(None, (each.hover(canvas, point) for each in self.layers[::-1])), "")
        self.viewport().setCursor(grip.cursor if grip else Qt.CursorShape.ArrowCursor)
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._zooms:
            event.ignore()
            return
        point = self._local(event)
        factor = 0.85 ** (event.angleDelta().y() / 120)
        # Over an axis, only that axis zooms.
        factors = (factor if point.x() >= 0 else 1, factor if point.y() <= self.frame.height else 1)
        self.box.scaleBy(factors, center=self.frame.data(point.x(), point.y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layer = event.key(), self._keyed_layer()
        if key in ARROWS and layer:
            modifiers = event.modifiers()
            pixels = 20 if modifiers & Modifier.ShiftModifier else 2.0
            pixels /= 10 if modifiers & Modifier.ControlModifier else 1
            self._by_keys = True
            layer.nudge(self.frame, ARROWS[key][0] * pixels, ARROWS[key][1] * pixels)
            announce(self, self.accessibleDescription())
        elif key == Qt.Key.Key_Space:
            self._by_keys, self._keyed = True, self._keyed + 1
        elif key in ZOOM_KEYS and self._zooms:
            self.box.scaleBy((ZOOM_KEYS[key],) * 2)
        elif key == Qt.Key.Key_0:
            self.reset_zoom()
        elif key == Qt.Key.Key_Escape and self.document.selection is not None:
            self.document.select(None)
        else:
            event.ignore()
        self.repaint_soon()

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._by_keys = event.reason() in (
            reason.TabFocusReason,
            reason.BacktabFocusReason,
            reason.ShortcutFocusReason,
        )
        self.repaint_soon()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.repaint_soon()

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved: bool = self.window().focusNextPrevChild(forward)
        return moved

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(
            "Add to report", lambda: self.document.report_requested.emit(self.objectName())
        )
        menu.addAction("Copy plot", lambda: copy_picture(self))
        menu.addAction("Save plot…", lambda: save_picture(self))
        menu.addAction("Reset zoom", self.reset_zoom).setEnabled(self.is_zoomed)
        menu.popup(event.globalPos())
