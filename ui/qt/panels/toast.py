"""A word that something worked, which fades by itself and moves nothing."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from ui.qt.controls import announce
from ui.text.rows import shortened


class Toast(QLabel):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over, textFormat=Qt.TextFormat.PlainText)
        self._over = over
        self.setProperty("role", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=3_500)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(shortened(text, 140))
        self.adjustSize()
        self.move((self._over.width() - self.width()) // 2, self._over.height() - 90)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, text)
