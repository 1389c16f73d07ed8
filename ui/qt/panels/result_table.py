"""A small table of results."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QTableWidget, QTableWidgetItem

from ui.qt.controls import tooltip
from ui.qt.document import Document
from ui.qt.panels.data_model import LEFT, RIGHT
from ui.qt.panels.table_menu import copy_grid, fill_table_menu
from ui.qt.theme import theme
from ui.text.glossary import explanation
from ui.text.grid import Grid

PADDING = 90
"""The most that a column widens by, or the eye would lose its row."""


class ResultTable(QTableWidget):
    """As tall as its rows, up to `most_rows`. A statistic's name explains itself on hover."""

    def __init__(
        self, document: Document, name: str, *, most_rows: int = 12, turned: bool = False
    ) -> None:
        """`name` is unique in its view. A `turned` table shows columns as rows, to fit a panel."""
        super().__init__()
        self.document, self._most_rows, self._turned = document, most_rows, turned
        self.grid = Grid((), ())
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # A term ends in its level.
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        theme.changed.connect(self._fit)

    def show_grid(self, grid: Grid) -> None:
        if grid == self.grid:
            return
        was, self.grid = self.grid, grid
        header, *rows = self._lines(grid)
        # A drag changes few cells, and only those are made and painted again.
        alike = (len(was.header), len(was.rows)) == (len(grid.header), len(grid.rows))
        old = self._lines(was) if alike and was.label_columns == grid.label_columns else None
        self.setColumnCount(len(header))
        self.setRowCount(len(rows))
        for column, name in enumerate(header):
            words = column < (1 if self._turned else grid.label_columns)
            if not old or name != old[0][column]:
                self.setHorizontalHeaderItem(column, _item(name, words, explained=True))
            for index, cells in enumerate(rows):
                if not old or cells[column] != old[index + 1][column]:
                    self.setItem(index, column, _item(cells[column], words, explained=words))
        self._fit()

    def _lines(self, grid: Grid) -> list[tuple[str, ...]]:
        lines = [grid.header, *grid.rows]
        return list(zip(*lines, strict=True)) if self._turned else lines

    def _fit(self) -> None:
        line, columns = self.fontMetrics().height(), range(self.columnCount())
        self.verticalHeader().setDefaultSectionSize(line + 4)
        cells = [self.sizeHintForColumn(column) for column in columns]
        widths = [max(cells[at], self.horizontalHeader().sectionSizeHint(at)) for at in columns]
        spare = self.viewport().width() - sum(widths)
        # Long headings give way first, then the names, and figures never.
        for at in [*sorted(columns[1:], key=lambda at: cells[at] - widths[at]), *columns[:1]]:
            least = max(cells[at], 5 * line) if at else 6 * line
            given = max(0, min(-spare, widths[at] - least))
            widths[at], spare = widths[at] - given, spare + given
        for at in columns:
            self.setColumnWidth(at, widths[at] + max(0, min(spare // len(columns), PADDING)))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        rows = min(self.rowCount(), self._most_rows) * self.verticalHeader().defaultSectionSize()
        scrolls = self.horizontalHeader().length() > self.viewport().width()
        bar = self.horizontalScrollBar().sizeHint().height() * scrolls
        return QSize(200, self.horizontalHeader().sizeHint().height() + rows + bar + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            copy_grid(self.document, self.grid)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_table_menu(menu, self.document, self.objectName(), self.grid)
        menu.popup(event.globalPos())


def _item(text: str, words: bool, explained: bool) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setTextAlignment(LEFT if words else RIGHT)
    if explained:
        item.setToolTip(tooltip(explanation(text) or text))
    return item
