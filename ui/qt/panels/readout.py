"""Figures that follow a drag."""

import re

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ui.qt.controls import TextRole, column, explained, label, row
from ui.qt.plots.chart import draw_sample
from ui.qt.plots.layer import Key, Stroke
from ui.qt.theme import Colour, Ink, theme

WRAP = Qt.TextFlag.TextWordWrap.value


class LiveText(QLabel):
    """Keeps its height whatever it says, so that nothing jumps or is laid out again in a drag."""

    def __init__(self, name: str, role: TextRole = "", lines: int = 1) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=lines > 1)
        self._lines, self._text = lines, ""
        self.setObjectName(name)
        self.setProperty("role", role)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return QSize(40, self.fontMetrics().lineSpacing() * self._lines + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def heightForWidth(self, width: int) -> int:
        return self.sizeHint().height()

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """QLabel's own would have the whole panel laid out again."""
        if text != self._text:
            self._text = text
            self.setAccessibleName(f"{self.objectName()}: {text}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        flags = self.alignment().value | WRAP * self.wordWrap()
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), flags, _whole_terms(self._text))


def _whole_terms(text: str) -> str:
    """An equation then wraps before a sign, and not inside a term."""
    return re.sub(r"(?<=[×+−]) | (?=×)", "\N{NO-BREAK SPACE}", text)


class Figure(QWidget):
    """A statistic's name, which explains itself on hover, and its value."""

    def __init__(self, name: str, role: TextRole = "", owner: str = "") -> None:
        super().__init__()
        self.name = explained(label(name, wrap=False))
        self.value = LiveText(f"{owner} {name}".strip(), role)
        self.value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(row(self.name, self.value))


class Bar(QWidget):
    def __init__(self, colour: Colour) -> None:
        super().__init__()
        self._colour = colour
        self.share = 0.0
        self.setFixedHeight(10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(Ink.BORDER, 0.5))
            filled = QRectF(0, 0, self.width() * min(1.0, self.share), self.height())
            painter.fillRect(filled, theme.colour(self._colour))
            if self.share > 1:  # A break in the bar: it runs off the scale.
                for inset in (8, 14):
                    gap = QRectF(self.width() - inset, 0, 3, self.height())
                    painter.fillRect(gap, theme.colour(Ink.PANEL))


class Meter(QWidget):
    """The number to watch, with a bar to shrink."""

    def __init__(
        self, name: str, colour: Colour, role: TextRole = "figure", owner: str = ""
    ) -> None:
        super().__init__()
        self.figure, self.bar = Figure(name, role, owner), Bar(colour)
        self.setLayout(column(self.figure, self.bar, spacing=1))

    def show_value(self, text: str, value: float, full: float) -> None:
        self.figure.value.setText(text)
        self.bar.share = value / full if full > 0 else float(value > 0) * 2
        self.bar.update()


class Swatch(QWidget):
    def __init__(self, stroke: Stroke) -> None:
        super().__init__()
        self._stroke = stroke
        self.setFixedSize(30, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_sample(painter, QRectF(self.rect()), Key("", self._stroke))


class Heading(QWidget):
    """A line's name beside its colour and dashes."""

    def __init__(self, text: str, stroke: Stroke, *trailing: QWidget) -> None:
        super().__init__()
        self.title = label(text, "title", wrap=False)
        self.setLayout(row(Swatch(stroke), self.title, None, *trailing))
