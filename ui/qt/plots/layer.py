"""What a plot asks of the things it draws."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from model.arrays import Integers
from model.plotting.plot_frame import Frame
from ui.qt.theme import Colour, Ink, theme

if TYPE_CHECKING:
    from ui.qt.plots.sheets import Sheets


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    width: float = 2.0
    dash: Qt.PenStyle = Qt.PenStyle.SolidLine
    opacity: float = 1.0

    def pen(self) -> QPen:
        colour = theme.colour(self.colour, self.opacity)
        # Wider pens cost ten times more, so hairlines stay hairlines on the projector.
        width = self.width * theme.scale if self.width > 1 else self.width
        return QPen(colour, width, self.dash, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


YOURS = Stroke(Ink.YOURS, 3.0)
BEST = Stroke(Ink.BEST, 2.6, Qt.PenStyle.DashLine)
OTHER = Stroke(Ink.OTHER, 2.6, Qt.PenStyle.DashDotLine)
GUIDE = Stroke(Ink.MUTED, 1.0, Qt.PenStyle.DashLine)


@dataclass(frozen=True)
class Key:
    """One entry of a legend: a stroke, or the marker of a colour."""

    text: str
    sample: Stroke | Colour


@dataclass(frozen=True)
class Grip:
    """Something that has been taken hold of."""

    moved: Callable[[float, float], object]
    """Hears the pointer's place in data units."""
    released: Callable[[bool], object]
    """Hears whether keys made the move."""
    cursor: Qt.CursorShape = Qt.CursorShape.SizeAllCursor


@dataclass(frozen=True)
class Canvas:
    frame: Frame
    sheets: "Sheets"
    exporting: bool = False
    held: QPointF | None = None
    """Where the pointer is, during a drag."""
    keyed: "Layer | None" = None
    """The layer that the arrow keys move, while the plot has the focus."""


class Layer:
    """Layers are cheap descriptions, made anew for each refresh. Points are in pixels."""

    takes_keys = False

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return []

    def note(self, canvas: Canvas) -> str:
        """What the reader must know about how it is drawn."""
        return ""

    def grip(self, canvas: Canvas, point: QPointF) -> Grip | None:
        return None

    def nudge(self, frame: Frame, right: float, up: float) -> None:
        """An arrow key, as a distance in pixels."""

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        return ""

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        """Table positions under a dragged box, or under a click if the box is null."""
        return None
