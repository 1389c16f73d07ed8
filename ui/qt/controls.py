"""Labels, buttons and layouts. Text given to them is always shown as text, never as markup."""

import html
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui.text.glossary import explanation

Item = QWidget | QLayout | None
"""None is stretchy space."""
TextRole = Literal["", "title", "figure", "banner", "muted", "problem"]
ButtonRole = Literal["", "primary", "quiet", "segment", "fold", "card"]


def label(text: str = "", role: TextRole = "", *, wrap: bool = True) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(1)  # A long column name must not widen the window.
    return made


def say(target: QLabel, text: str) -> None:
    """Shows the text, or takes no room if there is none."""
    target.setText(text)
    target.setVisible(bool(text))


def button(
    text: str, clicked: Callable[[], object], role: ButtonRole = "", tip: str = ""
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the arrow keys with the plot.
    made.clicked.connect(lambda: clicked())
    return made


def check(text: str, toggled: Callable[[bool], object]) -> QCheckBox:
    """`toggled` hears only the user, not `setChecked`."""
    made = QCheckBox(literal(text))
    made.clicked.connect(lambda: toggled(made.isChecked()))
    return made


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return text and "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def explained(widget: QLabel, term: str = "") -> QLabel:
    """Gives a statistic's label its sentence and formula from the glossary."""
    text = explanation(term or widget.text())
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(text)
    return widget


def announce(widget: QWidget, text: str) -> None:
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def _fill(layout: QBoxLayout, items: tuple[Item, ...], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, margin, spacing)
    return layout


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, margin, spacing)
    return layout


def form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        layout.addRow(explained(label(name, wrap=False)), field)
    return layout


def box(layout: QLayout) -> QWidget:
    """A layout as a widget, to show or hide as one."""
    made = QWidget()
    made.setLayout(layout)
    return made


def rule() -> QFrame:
    made = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
    made.setFixedHeight(6)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Fold(QWidget):
    """Depth that opens on request."""

    def __init__(self, title: str, *items: Item, is_open: bool = False) -> None:
        super().__init__()
        self._title = title
        self.toggle = button(title, lambda: self.set_open(self.body.isHidden()), "fold")
        self.toggle.setAccessibleName(title)
        self.body = box(column(*items))
        self.setLayout(column(self.toggle, self.body, spacing=2))
        self.set_open(is_open)

    def set_open(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.toggle.setText(f"{'▾' if is_open else '▸'} {literal(self._title)}")
