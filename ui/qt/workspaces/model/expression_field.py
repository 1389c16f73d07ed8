"""A field for a formula or a filter, which points at a slip and keeps what was typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from model.errors import PlumblineError
from model.expression.tokens import ExpressionError
from ui.qt.controls import announce, column, label, say

MOST_LINES = 5


class _Editor(QPlainTextEdit):
    """Wraps, so that a long formula can be read whole. Enter or leaving it applies the text."""

    def __init__(self, lines: int, finish: Callable[[], None], revert: Callable[[], None]) -> None:
        super().__init__()
        self._lines, self._finish, self._revert = lines, finish, revert
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        lines = min(max(self.document().lineCount(), self._lines), MOST_LINES)
        return QSize(100, self.fontMetrics().lineSpacing() * lines + 14)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._revert()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.document().isModified():
            assert isinstance(event, QKeyEvent)
            if event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            ):
                return False  # With nothing typed, these keys are the project's.
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self._finish()


class ExpressionField(QWidget):
    """`entered` refuses a text by raising PlumblineError."""

    def __init__(
        self, name: str, entered: Callable[[str], object], example: str, lines: int = 2
    ) -> None:
        super().__init__()
        self._entered, self._shown = entered, ""
        self.editor = _Editor(lines, self._finish, self._revert)
        self.editor.setAccessibleName(name)
        self.editor.setPlaceholderText(example)
        self.problem = label(role="problem")
        self.setLayout(column(self.editor, self.problem, spacing=2))
        self.problem.hide()

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self._revert()

    def _revert(self) -> None:
        self.editor.setPlainText(self._shown)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        say(self.problem, "")

    def _finish(self) -> None:
        text = self.editor.toPlainText().replace("\n", " ")
        try:
            if text.rstrip() != self._shown:
                self._entered(text.rstrip())
            say(self.problem, "")
        except PlumblineError as error:
            say(self.problem, str(error))
            announce(self.editor, str(error))
            if isinstance(error, ExpressionError):
                cursor = self.editor.textCursor()
                # Qt counts in UTF-16 units.
                cursor.setPosition(len(text[: error.position].encode("utf-16-le")) // 2)
                cursor.movePosition(cursor.MoveOperation.EndOfWord, cursor.MoveMode.KeepAnchor)
                self.editor.setTextCursor(cursor)
