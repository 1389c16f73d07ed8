"""The sortable table of rows, linked to the plots' selection."""

from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRect, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from model.arrays import Integers
from model.plotting.ordering import sort_key, sorted_positions
from model.table import Column
from ui.qt.controls import box, column, label
from ui.qt.derived import Derived
from ui.qt.document import Document, LiveColumn
from ui.qt.follower import Follower
from ui.qt.panels.data_cells import CellPainter, Header
from ui.qt.panels.data_model import DataModel
from ui.qt.panels.sheet_view import SheetView
from ui.qt.panels.table_menu import copy_grid
from ui.qt.theme import theme
from ui.text.grid import Grid

MOST_COPIED_CELLS = 100_000
MEASURED_ROWS = 6
SHEET_HINT = "Type or paste. Tab moves right, Enter starts a row. Double-click a name to change it."
Trigger = QTableView.EditTrigger


class DataTable(Follower):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.model = DataModel(document)
        self.view = view = QTableView()
        self._picking = False
        self._sorted_by = ""
        self._widths: WeakKeyDictionary[Column, int] = WeakKeyDictionary()
        self._order = Derived(document.worker, "Sorting", _order_by)
        view.setAccessibleName("Data")
        view.setHorizontalHeader(Header(Qt.Orientation.Horizontal, view))
        view.setVerticalHeader(Header(Qt.Orientation.Vertical, view))
        view.setItemDelegate(CellPainter(self.model, view))
        view.setModel(self.model)
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header, rows = view.horizontalHeader(), view.verticalHeader()
        # A header that shares the view's selection walks every row to paint itself.
        header.setSelectionModel(QItemSelectionModel(self.model, header))
        rows.setSelectionModel(QItemSelectionModel(self.model, rows))
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(1)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        view.selectionModel().selectionChanged.connect(self._pick)
        view.setEditTriggers(Trigger.DoubleClicked | Trigger.EditKeyPressed)
        view.itemDelegate().closeEditor.connect(self._correct)
        self.sheet = SheetView(document)
        hint = label(SHEET_HINT, "muted")
        hint.setMargin(3)
        self._typing = box(column(hint, self.sheet, spacing=0))
        self._typing.hide()
        self.setLayout(column(view, self._typing))
        for text, keys, slot in (
            ("Copy rows", QKeySequence(QKeySequence.StandardKey.Copy), self.copy),
            ("Correct this cell", QKeySequence("F2"), self._edit_current),
            ("Sort by this column", QKeySequence("Alt+Return"), self._sort_current),
            ("Select nothing", QKeySequence("Esc"), lambda: document.select(None)),
        ):
            action = view.addAction(text)
            action.setShortcut(keys)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(slot)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        document.live_columns_changed.connect(self._follow_columns)
        document.selected.connect(self._show_selection)
        document.opened.connect(self._start_afresh)
        theme.changed.connect(self._restyle)

    def refresh(self) -> None:
        self._follow_columns()
        index = self.view.horizontalHeader().sortIndicatorSection()
        if 0 <= index < len(self.model.columns) and isinstance(
            self.model.columns[index], LiveColumn
        ):
            self._sort()

    def _start_afresh(self) -> None:
        self._sorted_by = ""
        self._follow_columns()
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        if self.document.project.sheet is not None:
            QTimer.singleShot(0, self, self.sheet.begin)  # After the plot has taken the focus.

    def _edit_current(self) -> None:
        if self.model.flags(index := self.view.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self.view.edit(index)

    def _correct(self) -> None:
        row, index = self.view.currentIndex().row(), self.view.currentIndex().column()
        self.model.correct()
        stay = QItemSelectionModel.SelectionFlag.NoUpdate
        self.view.selectionModel().setCurrentIndex(self.model.index(row, index), stay)

    def _follow_columns(self) -> None:
        is_typed = self.document.project.sheet is not None
        self.view.setHidden(is_typed)
        self._typing.setHidden(not is_typed)
        if is_typed:
            self.sheet.follow()
            return
        if not self.isVisible() and self.model.table is self.document.table:
            return
        if self.model.follow():
            self._measure()
            names, header = [each.name for each in self.model.columns], self.view.horizontalHeader()
            index = names.index(self._sorted_by) if self._sorted_by in names else -1
            header.setSortIndicator(index, header.sortIndicatorOrder())
            self._sort()
        elif live := len(self.document.live_columns):
            first = self.model.columns.index(self.document.live_columns[0])
            left = self.view.columnViewportPosition(first)
            width = sum(self.view.columnWidth(first + each) for each in range(live))
            self.view.viewport().update(QRect(left, 0, width, self.view.height()))

    def _restyle(self) -> None:
        self._widths.clear()
        self._measure()

    def _measure(self) -> None:
        """Qt's own fitting reads a thousand rows of every column."""
        model, metrics = self.model, self.view.fontMetrics()
        digit = metrics.horizontalAdvance("0")
        self.view.verticalHeader().setDefaultSectionSize(metrics.height() + 5)
        last = (
            model.table.row_numbers(np.array([len(model.table) - 1])) if len(model.table) else [0]
        )
        self.view.verticalHeader().setFixedWidth(digit * (len(str(last[0])) + 3) + 6)
        rows = range(0, len(model.table), len(model.table) // MEASURED_ROWS + 1)
        for index, each in enumerate(model.columns[:100]):
            if isinstance(each, Column) and each in self._widths:
                self.view.setColumnWidth(index, self._widths[each])
                continue
            cells = [metrics.horizontalAdvance(model.text(row, index)[:40]) for row in rows]
            widest = max([metrics.horizontalAdvance(each.name[:40]) + 14, 6 * digit, *cells])
            self.view.setColumnWidth(index, min(28 * digit, widest + 16))
            if isinstance(each, Column):
                self._widths[each] = self.view.columnWidth(index)

    def _sort(self) -> None:
        header, model = self.view.horizontalHeader(), self.model
        index = header.sortIndicatorSection()
        if not 0 <= index < len(model.columns):
            self._sorted_by = ""
            self._order.forget()
            self._reorder()
            return
        self._sorted_by = model.columns[index].name
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        known = self._order.get(self._reorder, model.columns[index], len(model.table), descending)
        if known is not None:
            self._reorder()

    def _reorder(self) -> None:
        self.model.order = self._order.result
        self.view.selectionModel().reset()
        self._repaint()

    def _repaint(self) -> None:
        self.sheet.viewport().update()
        self.view.viewport().update()
        self.view.verticalHeader().viewport().update()

    def _pick(self) -> None:
        ranges = self.view.selectionModel().selection().toList()
        spans = [np.arange(each.top(), each.bottom() + 1) for each in ranges]
        rows = np.concatenate([np.empty(0, np.intp), *spans])
        self._picking = True
        self.document.select(rows if self.model.order is None else self.model.order[rows])
        self._picking = False

    def _selected_rows(self) -> Integers:
        selection, order = self.document.selection, self.model.order
        if selection is None or self.model.table is not self.document.table:
            return np.empty(0, np.intp)
        return np.flatnonzero(selection if order is None else selection[order])

    def _show_selection(self) -> None:
        if not self._picking:
            self.view.selectionModel().reset()
            if len(rows := self._selected_rows()):
                self.view.verticalScrollBar().setValue(int(rows[0]))
        self._repaint()

    def copy(self) -> None:
        """The selected rows, or all of them."""
        model, indices = self.model, range(len(self.model.columns))
        rows = self._selected_rows() if self.document.selection is not None else None
        if len(model.table if rows is None else rows) * len(indices) > MOST_COPIED_CELLS:
            self.document.problem.emit(
                f"That is over {MOST_COPIED_CELLS:,} cells, too many to copy. "
                "Select fewer rows, or use Export."
            )
            return
        chosen = range(len(model.table)) if rows is None else rows.tolist()
        cells = tuple(tuple(model.text(row, index, 15) for index in indices) for row in chosen)
        copy_grid(self.document, Grid(tuple(each.name for each in model.columns), cells, 0))

    def _sort_current(self) -> None:
        header, index = self.view.horizontalHeader(), self.view.currentIndex().column()
        order = Qt.SortOrder
        again = header.sortIndicatorSection() == index
        rising = header.sortIndicatorOrder() == order.AscendingOrder
        header.setSortIndicator(
            index, order.DescendingOrder if again and rising else order.AscendingOrder
        )


def _order_by(source: Column | LiveColumn, rows: int, descending: bool) -> Integers:
    key = sort_key(source) if isinstance(source, Column) else source.at(np.arange(rows))
    return sorted_positions(key, descending)
