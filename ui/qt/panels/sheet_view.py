"""The sheet for typing data into, with a spreadsheet's keys."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QStyledItemDelegate, QTableView, QWidget

from ui.files.sheet import with_name, with_pasted, without_column
from ui.qt.document import Document
from ui.qt.panels.sheet_model import SheetModel
from ui.text.grid import Grid
from ui.text.markup import as_tab_separated

SHOWN_ROWS = 8
Key = Qt.Key
Keys = QKeySequence.StandardKey
Hint = QStyledItemDelegate.EndEditHint
ENTER = (Key.Key_Return, Key.Key_Enter)
MOVES = (*ENTER, Key.Key_Tab, Key.Key_Backtab, Key.Key_Up, Key.Key_Down)
SIDEWAYS = (Key.Key_Left, Key.Key_Right)


class _Typist(QStyledItemDelegate):
    """A key that moves ends the entry, and then does in the sheet what it would have done."""

    def __init__(self, view: "SheetView") -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        key = event.key() if isinstance(event, QKeyEvent) else None
        moves = key in MOVES or (key in SIDEWAYS and self._view.typing_over)
        if moves and event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, Hint.NoHint)
            self._view.keyPressEvent(event)
            return True
        return super().eventFilter(editor, event)


class SheetView(QTableView):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.cells = document, SheetModel(document)
        self.typing_over = False
        """Whether the entry began with a character, and not with F2 or a double click."""
        self._run_start: int | None = None
        """The column where a run of tabs began, to which Enter returns."""
        self.setAccessibleName("Sheet")
        self.setModel(self.cells)
        self.setItemDelegate(_Typist(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.horizontalHeader().sectionDoubleClicked.connect(self._rename)
        self.verticalHeader().sectionClicked.connect(self._select_rows)
        self._keys: list[tuple[Keys, Callable[[], None]]] = [
            (Keys.Cut, self._cut),
            (Keys.Copy, self._copy),
            (Keys.Paste, self._paste),
            (Keys.Delete, self._clear),
        ]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in (
            *zip(("Cut", "Copy", "Paste", "Clear"), (act for _, act in self._keys), strict=True),
            ("Select these rows on the plot", self._select_rows),
            ("Rename this column", lambda: self._rename(self.currentIndex().column())),
            ("Remove this column", self._remove_column),
        ):
            menu.addAction(text, act)
        menu.popup(event.globalPos())

    def follow(self) -> None:
        self.cells.follow()
        metrics = self.fontMetrics()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        self.horizontalHeader().setDefaultSectionSize(metrics.horizontalAdvance("0") * 15)
        self.setMinimumHeight(SHOWN_ROWS * self.verticalHeader().defaultSectionSize())
        self.viewport().update()

    def begin(self) -> None:
        """Waits in the first empty row."""
        self._go(len(self.document.project.source.table), 0)
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._act_for(event):
            event.accept()  # Else the window would paste a new table.
            return True
        return super().event(event)

    def _act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        return next((act for keys, act in self._keys if event.matches(keys)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.typing_over = False
        self._run_start = None
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column, key = self.currentIndex().row(), self.currentIndex().column(), event.key()
        if act := self._act_for(event):
            act()
        elif key == Key.Key_Backspace:
            self._clear()
        elif key in ENTER:
            up = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._go(
                row + (-1 if up else 1), column if self._run_start is None else self._run_start
            )
        elif key == Key.Key_Tab and column + 1 < self.cells.editable:
            start = column if self._run_start is None else self._run_start
            self._go(row, column + 1)
            self._run_start = start
        elif key == Key.Key_Tab:
            self._go(row + 1, 0)
        else:
            if key in (*MOVES, *SIDEWAYS):
                self._run_start = None
            if self.state() != QTableView.State.EditingState:
                self.typing_over = key != Key.Key_F2
            super().keyPressEvent(event)

    def _go(self, row: int, column: int) -> None:
        self._run_start = None
        index = self.cells.index(max(0, min(row, self.cells.rowCount() - 1)), max(0, column))
        choice = self.selectionModel()
        choice.setCurrentIndex(index, choice.SelectionFlag.ClearAndSelect)

    def _block(self) -> tuple[range, range]:
        """The selected rows, as far as the last that holds anything, and the selected columns."""
        spans = self.selectionModel().selection().toList()
        if not spans:
            return range(0), range(0)
        bottom = min(max(s.bottom() for s in spans) + 1, len(self.document.project.source.table))
        left, right = min(s.left() for s in spans), max(s.right() for s in spans)
        return range(min(s.top() for s in spans), bottom), range(left, right + 1)

    def _copy(self) -> None:
        rows, columns = self._block()
        lines = [tuple(self.cells.text(row, column, 15) for column in columns) for row in rows]
        if lines:
            QGuiApplication.clipboard().setText(
                as_tab_separated(Grid(lines[0], tuple(lines[1:]), 0))
            )

    def _clear(self) -> None:
        rows, columns = self._block()
        self.cells.put("Clear cells", {(row, column): "" for row in rows for column in columns})

    def _cut(self) -> None:
        self._copy()
        self._clear()

    def _paste(self) -> None:
        rows, columns = self._block()
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasText() and columns and columns.start < self.cells.editable:
            paste = partial(
                with_pasted,
                corner=(rows.start, columns.start),
                text=data.text(),
                shown=self.document.table,
                from_spreadsheet=data.hasHtml(),
            )
            self.cells.change("Paste cells", paste)

    def _select_rows(self) -> None:
        found = [
            at for row in self._block()[0] if (at := self.cells.positions.get(row)) is not None
        ]
        self.document.select(np.array(found, dtype=np.intp))

    def _remove_column(self) -> None:
        if 0 <= (index := self.currentIndex().column()) < len(self.cells.typed):
            self.cells.change("Remove a column", partial(without_column, index=index))

    def _rename(self, index: int) -> None:
        if not 0 <= index < len(self.cells.typed):
            return
        header = self.horizontalHeader()
        field = _NameField(self.cells.name(index), header.viewport())
        field.setAccessibleName("Column name")
        left, width = header.sectionViewportPosition(index), header.sectionSize(index)
        field.setGeometry(left, 0, width, header.height())
        field.editingFinished.connect(partial(self._take_name, field, index))
        field.selectAll()
        field.show()
        field.setFocus()

    def _take_name(self, field: QLineEdit, index: int) -> None:
        field.blockSignals(True)
        if field.hasFocus():
            self.setFocus()
        field.hide()
        field.deleteLater()
        rename = partial(
            with_name, index=index, name=field.text().strip(), shown=self.document.table
        )
        self.cells.change("Rename a column", rename)


class _NameField(QLineEdit):
    """Unlike a plain field, it finishes even if nothing was changed. Esc puts the name back."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(name, parent)
        self._name = name

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Escape:
            self.setText(self._name)
        if event.key() in (*ENTER, Key.Key_Escape):
            self.editingFinished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.editingFinished.emit()
