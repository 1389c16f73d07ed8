"""Problems and news, in place and with the way out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.qt.controls import announce, button, column, label, row
from ui.text.rows import shortened

Remedy = tuple[str, Callable[[], object]]


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.is_problem = False
        self._strip: QFrame | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def problem(self, text: str, *remedies: Remedy) -> None:
        self._show(text, remedies, True)

    def offer(self, text: str, *remedies: Remedy) -> None:
        self._show(text, remedies, False)

    def dismiss(self) -> None:
        if self._strip:
            self._strip.hide()
            self._strip.deleteLater()
        self._strip, self.text, self.is_problem = None, "", False
        self.hide()

    def dismiss_problem(self) -> None:
        if self.is_problem:
            self.dismiss()

    def _show(self, text: str, remedies: tuple[Remedy, ...], is_problem: bool) -> None:
        self.dismiss()
        self.text, self.is_problem = text, is_problem
        message = label(shortened(text, 700))
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [button(name, partial(self._take, act)) for name, act in remedies]
        line = row(message, *buttons, button("Dismiss", self.dismiss), margin=6)
        line.setStretch(0, 1)
        self._strip = QFrame()
        self._strip.setProperty("role", "problem" if is_problem else "notice")
        self._strip.setLayout(line)
        self._layout.addWidget(self._strip)
        self.show()
        announce(self, text)

    def _take(self, act: Callable[[], object]) -> None:
        self.dismiss()
        act()
