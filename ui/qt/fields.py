"""Inputs. Each tells only of what the user did, so showing a value never makes an edit."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QLineEdit, QSlider, QToolTip, QWidget

from model.errors import PlumblineError
from ui.qt.controls import announce, button, row, tooltip
from ui.text.numbers import number, typed_number

Value = TypeVar("Value")


class Choice(QComboBox, Generic[Value]):
    def __init__(self, name: str, picked: Callable[[Value], object]) -> None:
        super().__init__()
        self._options: list[tuple[str, Value]] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda index: picked(self._options[index][1]))

    def offer(self, options: Iterable[tuple[str, Value]], current: Value) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            self.clear()
            self.addItems([text for text, _ in options])
        values = [value for _, value in options]
        self.setCurrentIndex(values.index(current) if current in values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 40))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a panel must not change what is under the pointer.


class Segments(QWidget, Generic[Value]):
    """A few options side by side."""

    def __init__(
        self, name: str, options: Iterable[tuple[str, Value]], picked: Callable[[Value], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self)
        self._values: list[Value] = []
        for index, (text, value) in enumerate(options):
            made = button(text, lambda: picked(self._values[self._group.checkedId()]), "segment")
            made.setCheckable(True)
            self._group.addButton(made, index)
            self._values.append(value)
        self.setLayout(row(*self._group.buttons(), spacing=2))

    def show_value(self, value: Value) -> None:
        self._group.button(self._values.index(value)).setChecked(True)


class NumberField(QLineEdit):
    """`entered` may refuse a value by raising PlumblineError."""

    def __init__(
        self,
        name: str,
        entered: Callable[[float], object],
        read: Callable[[str], float] = typed_number,
    ) -> None:
        super().__init__()
        self._entered, self._read, self._shown = entered, read, ""
        self.setAccessibleName(name)
        self.setMinimumWidth(40)
        self.editingFinished.connect(self._finish)

    def show_value(self, value: float | None, digits: int = 6) -> None:
        self.show_text("" if value is None else number(value, digits, grouped=False))

    def show_text(self, text: str) -> None:
        self._shown = text
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        """Undo and redo are the project's, unless there is typing to take back."""
        if isinstance(event, QKeyEvent) and not self.isModified():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return False
        return super().event(event)

    def _finish(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            self._entered(self._read(self.text()))
        except PlumblineError as error:
            self.setText(self._shown)
            QToolTip.showText(self.mapToGlobal(self.rect().center()), tooltip(str(error)))
            announce(self, str(error))
        if self.hasFocus():
            self.setText(self._shown)
            self.selectAll()


class Slider(QSlider):
    """Tells `moved` of each value on the way, then `released` whether keys made the move."""

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        moved: Callable[[float], object],
        released: Callable[[bool], object],
        steps: int = 200,
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.low, self.high, self._moved, self._released = low, high, moved, released
        self.setAccessibleName(name)
        self.setRange(0, steps)
        self.setPageStep(max(1, steps // 10))
        self.actionTriggered.connect(self._move)
        self.sliderReleased.connect(lambda: released(False))

    def show_value(self, value: float) -> None:
        if not self.isSliderDown():
            share = (value - self.low) / (self.high - self.low)
            self.setValue(round(self.maximum() * min(1.0, max(0.0, share))))

    def _move(self) -> None:
        self._moved(self.low + (self.high - self.low) * self.sliderPosition() / self.maximum())
        if not self.isSliderDown():
            self._released(True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
