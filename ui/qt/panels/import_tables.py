"""The three views of the import preview: raw lines, the table, and what was decided."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QTableWidget, QTableWidgetItem

from model.table import Table
from ui.qt.controls import tooltip
from ui.qt.theme import Ink, theme
from ui.text.numbers import cell_text
from ui.text.rows import shortened

FIRST_ROWS, LAST_ROWS, MOST_COLUMNS, MOST_NOTES = 40, 5, 40, 200
Align = Qt.AlignmentFlag


class _Sheet(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.verticalHeader().setDefaultAlignment(Align.AlignRight | Align.AlignVCenter)


class RawLines(_Sheet):
    def __init__(self, chosen: Callable[[int], object]) -> None:
        """`chosen` hears the number of a line that was double-clicked, or picked with Enter."""
        super().__init__("Lines as saved")
        self.setColumnCount(1)
        self.setShowGrid(False)
        self.horizontalHeader().hide()
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.cellActivated.connect(lambda at, _: chosen(at + 1))

    def show_lines(self, lines: Sequence[str], header: int | None) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF() * 0.95)
        self.setRowCount(len(lines))
        for at, line in enumerate(lines):
            item = QTableWidgetItem(line.replace("\t", " → "))
            font.setBold(at + 1 == header)
            item.setFont(font)
            if header and at + 1 <= header:
                item.setForeground(theme.colour(Ink.ACCENT if at + 1 == header else Ink.MUTED))
            self.setItem(at, 0, item)
        self.resizeColumnsToContents()
        if header and header <= len(lines):
            self.scrollTo(self.model().index(max(0, header - 12), 0), self.ScrollHint.PositionAtTop)


class ReadTable(_Sheet):
    """The first and last rows, since a misread shows at either end."""

    def __init__(self) -> None:
        super().__init__("Table as read")
        self.horizontalHeader().setMaximumSectionSize(round(260 * theme.scale))
        self.horizontalHeader().setHighlightSections(False)

    def show_table(self, table: Table | None) -> None:
        columns, size = (table.columns[:MOST_COLUMNS], len(table)) if table else ((), 0)
        shown: list[int | None] = [*range(min(size, FIRST_ROWS + LAST_ROWS))]
        if size > len(shown):
            shown[FIRST_ROWS:] = [None, *range(size - LAST_ROWS, size)]
        self.clear()
        self.setRowCount(len(shown))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels(["⋮" if at is None else str(at + 1) for at in shown])
        for place, column in enumerate(columns):
            kind = column.kind.replace("unordered ", "")
            title = QTableWidgetItem(f"{shortened(column.name, 30)}\n{kind}")
            title.setToolTip(tooltip("\n".join([column.name, *column.notes])))
            self.setHorizontalHeaderItem(place, title)
            side = Align.AlignRight if column.is_numeric else Align.AlignLeft
            for line, at in enumerate(shown):
                text = "" if at is None else shortened(cell_text(column, at), 80)
                item = QTableWidgetItem("unclear" if text and column.refusal else text)
                item.setTextAlignment(side | Align.AlignVCenter)
                self.setItem(line, place, item)
        self.resizeColumnsToContents()


class NoteList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setAccessibleName("Notes on reading")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setSpacing(1)

    def show_notes(self, notes: Sequence[str]) -> None:
        self.clear()
        self.addItems(notes[:MOST_NOTES] or ["Nothing was left out or guessed."])
        lines = min(6, sum(1 + len(note) // 150 for note in notes) or 1)
        self.setFixedHeight(lines * (self.fontMetrics().height() + 4) + 10)
