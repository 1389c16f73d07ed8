"""What a launch shows: open, drop, reopen, or pick a sample."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from ui.files.samples import SAMPLES, Sample
from ui.qt.controls import box, button, column, label, row, scrolling
from ui.qt.opening import Opener
from ui.qt.theme import Ink, theme
from ui.text.rows import shortened

CARDS_ACROSS = 3


class Thumbnail(QWidget):
    def __init__(self, sample: Sample) -> None:
        super().__init__()
        self._points = sample.glimpse()
        self.setFixedSize(84, 62)

    def paintEvent(self, event: QPaintEvent) -> None:
        xs, ys = zip(*self._points, strict=True)
        left, low, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        radius = 2.0 if len(xs) < 60 else 1.2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(Ink.BEST, 0.6))
            for x, y in self._points:
                at = QPointF(3 + 78 * (x - left) / width, 59 - 56 * (y - low) / height)
                painter.drawEllipse(at, radius, radius)


class Card(QPushButton):
    def __init__(
        self, title: str, about: str, act: Callable[[], object], picture: QWidget | None = None
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = column(None, label(title, "title"), label(about, "muted"), None, spacing=2)
        self._layout = row(*[picture] * bool(picture), words, margin=10, spacing=10)
        self.setLayout(self._layout)
        self.clicked.connect(lambda: act())

    def sizeHint(self) -> QSize:
        return QSize(round(290 * theme.scale), max(84, self.fontMetrics().height() * 4 + 16))

    def minimumSizeHint(self) -> QSize:
        return QSize(180, self.sizeHint().height())


class StartPage(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        self.open_button = button("Open a file…", opener.ask, "primary")
        self.open_button.setMinimumHeight(40)
        self._actions = column(
            self.open_button,
            label("or drop one on this window: CSV, Excel, ODS, Stata or R data.", "muted"),
        )
        self._recent, self._sections = column(spacing=0), column(spacing=8)
        side = box(
            column(
                label("Plumbline", "banner"),
                label("Drag a line through your data and watch its errors. Then see the best fit."),
                self._actions,
                self._recent,
                None,
                spacing=14,
            )
        )
        side.setMinimumWidth(220)
        side.setMaximumWidth(270)
        page = row(None, side, column(self._sections, None), None, margin=28, spacing=32)
        page.setStretch(1, 20)
        page.setStretch(2, 70)
        content = box(page)
        content.setMaximumWidth(1_500)
        area = scrolling(content)
        area.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(area))
        self.add_action("Paste cells", opener.paste)
        self.add_section("Try a sample", [self._card(sample) for sample in SAMPLES])

    def _card(self, sample: Sample) -> Card:
        act = partial(self._opener.open_sample, sample)
        card = Card(sample.title, sample.about, act, Thumbnail(sample))
        card.setToolTip(f"Source: {sample.credit}")
        return card

    def add_action(self, text: str, act: Callable[[], object]) -> None:
        self._actions.addWidget(button(text, act))

    def add_section(self, title: str, cards: list[Card]) -> None:
        grid = QGridLayout()
        grid.setSpacing(10)
        for index, card in enumerate(cards):
            grid.addWidget(card, *divmod(index, CARDS_ACROSS))
        if self._sections.count():
            self._sections.addSpacing(10)
        self._sections.addWidget(label(title, "title"))
        self._sections.addLayout(grid)

    def showEvent(self, event: QShowEvent) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        if recent := self._opener.recent():
            self._recent.addWidget(label("Recent", "title"))
        for path in recent:
            act = partial(self._opener.open_path, Path(path))
            self._recent.addWidget(button(shortened(Path(path).name, 32), act, "quiet", path))
        self.open_button.setFocus()
