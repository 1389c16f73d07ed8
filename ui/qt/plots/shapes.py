"""Painting many shapes in one call."""

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from model.arrays import Floats
from ui.qt.theme import Colour, Ink, theme

FAR = 30_000.0
"""Qt's painter overflows beyond 32,767 pixels."""
CORNERS = (
    (),
    ((0, -1.3), (1.2, 0.85), (-1.2, 0.85)),
    ((-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)),
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    ((0, 1.3), (1.2, -0.85), (-1.2, -0.85)),
)
"""Groups differ in shape as well as colour; the first is a circle."""


def path(across: Floats, down: Floats, connect: str = "finite") -> QPainterPath:
    made: QPainterPath = arrayToQPath(across.clip(-FAR, FAR), down.clip(-FAR, FAR), connect)
    return made


def draw_boxes(painter: QPainter, left: Floats, top: Floats, right: Floats, low: Floats) -> None:
    left, top, right, low = (edge.clip(-FAR / 2, FAR / 2) for edge in (left, top, right, low))
    if not len(left):
        return
    boxes = PrimitiveArray(QRectF, 4)
    boxes.resize(len(left))
    boxes.ndarray()[:] = np.column_stack(
        [np.minimum(left, right), np.minimum(top, low), abs(right - left), abs(low - top)]
    )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawRects(*boxes.drawargs())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)


def draw_markers(
    painter: QPainter,
    across: Floats,
    down: Floats,
    radii: Floats,
    colour: Colour,
    opacity: float = 1.0,
    *,
    hollow: bool = False,
) -> None:
    corners = () if isinstance(colour, Ink) or colour < 0 else CORNERS[colour % len(CORNERS)]
    ink = theme.colour(colour, opacity)
    painter.setPen(QPen(ink, 1.6 * theme.scale) if hollow else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(Qt.BrushStyle.NoBrush if hollow else ink)
    near = (abs(across) < FAR) & (abs(down) < FAR)
    for x, y, r in zip(*(part[near].tolist() for part in (across, down, radii)), strict=True):
        if corners:
            painter.drawPolygon(QPolygonF([QPointF(x + r * a, y + r * b) for a, b in corners]))
        else:
            painter.drawEllipse(QPointF(x, y), r, r)


def draw_handle(painter: QPainter, at: QPointF, colour: Colour, *, square: bool = False) -> None:
    radius = 7.0 * theme.scale
    painter.setPen(QPen(theme.colour(colour), 2.5 * theme.scale))
    painter.setBrush(theme.colour(Ink.PAPER))
    area = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    corner = radius / 3 if square else radius
    painter.drawRoundedRect(area, corner, corner)
