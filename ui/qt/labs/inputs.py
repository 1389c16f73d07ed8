"""Text boxes and wrapped options. Each tells only of what the user did, and at once."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from model.labs.lab import MOST_OPTIONS
from ui.qt.controls import box, column, row

Keys = QKeySequence.StandardKey


def _is_for_window(event: QEvent) -> bool:
    """Every keystroke is an edit of the project, so undo is the project's too."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    return event.matches(Keys.Undo) or event.matches(Keys.Redo)


class TextLine(QLineEdit):
    def __init__(self, name: str, edited: Callable[[str], object], example: str = "") -> None:
        super().__init__(placeholderText=example)
        self.setAccessibleName(name)
        self.setMinimumWidth(40)
        self.textEdited.connect(edited)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def event(self, event: QEvent) -> bool:
        return False if _is_for_window(event) else super().event(event)


class TextBox(QPlainTextEdit):
    def __init__(
        self, name: str, edited: Callable[[str], object], lines: int, example: str = ""
    ) -> None:
        super().__init__()
        self._edited, self._lines, self._showing = edited, lines, False
        self.setAccessibleName(name)
        self.setPlaceholderText(example)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self._tell)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self._showing = True
            self.setPlainText(text)
            if self.hasFocus():
                self.moveCursor(self.textCursor().MoveOperation.End)
            self._showing = False

    def _tell(self) -> None:
        if not self._showing:
            self._edited(self.toPlainText())

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().lineSpacing() * self._lines + 14)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        return False if _is_for_window(event) else super().event(event)


class _Caption(QLabel):
    """A radio button's own text can't wrap."""

    def __init__(self, radio: QRadioButton) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._radio = radio
        self.setMinimumWidth(1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._radio.click()


class Options(QWidget):
    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._rows: list[tuple[QWidget, QRadioButton, QLabel]] = []
        for index in range(MOST_OPTIONS):
            radio = QRadioButton()
            caption = _Caption(radio)
            line = row(radio, caption, margin=2)
            line.setAlignment(radio, Qt.AlignmentFlag.AlignTop)
            line.setStretch(1, 1)
            self._group.addButton(radio, index)
            self._rows.append((box(line), radio, caption))
        self._group.idClicked.connect(picked)
        self.setStyleSheet("QRadioButton:focus { border: 1px dashed palette(text); }")
        self.setLayout(column(*(whole for whole, _, _ in self._rows), spacing=2))

    def show_options(self, options: tuple[str, ...], chosen: int | None) -> None:
        self._group.setExclusive(False)
        for index, (whole, radio, caption) in enumerate(self._rows):
            text = options[index] if index < len(options) else ""
            whole.setVisible(index < len(options))
            caption.setText(text)
            radio.setAccessibleName(text)
            radio.setChecked(index == chosen)
            radio.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._group.setExclusive(True)
        self.setFocusProxy(self._group.checkedButton() or self._rows[0][1])
