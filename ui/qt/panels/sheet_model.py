"""Typed data as Qt's item model: the typed columns, a spare one, then those that follow from them.

Every row is shown, left out or not, so that a row can't vanish while it is being typed.
"""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont

from model.errors import PlumblineError
from model.table import Column, Table
from ui.files.project import Project
from ui.files.sheet import MAX_COLUMNS, MAX_ROWS, Place, with_texts
from ui.qt.controls import tooltip
from ui.qt.document import Document, LiveColumn
from ui.qt.panels.data_model import LEFT, RIGHT, TOP, Index, Role, shown_text
from ui.qt.preparing.applying import carried
from ui.qt.theme import Ink, theme

SPARE_ROWS = 30


class SheetModel(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.typed: tuple[tuple[str, ...], ...] = ()
        self.editable = 0
        """How many columns, from the left, can be typed in."""
        self.positions: dict[int, int] = {}
        """In the prepared table, of each row that isn't left out."""
        self._source = Table(())
        self._derived: list[Column | LiveColumn] = []
        self._rows = self._columns = 0

    def follow(self) -> None:
        """Grows or shrinks without a reset, which would lose the current cell."""
        document, table = self.document, self.document.table
        self.typed, self._source = document.project.sheet or (), document.project.source.table
        self.editable = min(MAX_COLUMNS, len(self.typed) + 1)
        self.positions = {row: at for at, row in enumerate((table.row_numbers() - 1).tolist())}
        self._derived = [*table.columns[len(self.typed) :], *document.live_columns]
        rows = min(MAX_ROWS, len(self._source) + SPARE_ROWS)
        columns = self.editable + len(self._derived)
        if rows > self._rows:
            self.beginInsertRows(TOP, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if columns > self._columns:
            self.beginInsertColumns(TOP, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        elif columns < self._columns:
            self.beginRemoveColumns(TOP, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def change(self, label: str, make: Callable[[Project], Project]) -> None:
        """At once and not in the worker, so that no keystroke falls between two cells."""
        try:
            if (project := make(self.document.project)) is not self.document.project:
                self.document.push(label, carried(project))
        except PlumblineError as error:
            self.document.problem.emit(str(error))

    def put(self, label: str, texts: Mapping[Place, str]) -> None:
        self.change(label, lambda project: with_texts(project, texts, self.document.table))

    def text(self, row: int, index: int, digits: int = 5) -> str:
        if column := self._follower(index):
            position = self.positions.get(row)
            return "" if position is None else shown_text(column, position, digits)
        return self.typed[index][row] if index < len(self.typed) and row < len(self._source) else ""

    def name(self, index: int) -> str:
        if index < len(self.typed):
            return self._source.columns[index].name
        return column.name if (column := self._follower(index)) else ""

    def _follower(self, index: int) -> Column | LiveColumn | None:
        at = index - self.editable
        return self._derived[at] if 0 <= at < len(self._derived) else None

    def _doubt(self, row: int, index: int) -> str:
        if row < len(self._source) and row not in self.positions:
            return "A step leaves this row out."
        if index < len(self.typed) and self.text(row, index):
            return "This counts as missing." * (self._source.columns[index].cell(row) is None)
        return ""

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() < self.editable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, at = index.row(), index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            return self.text(row, at)
        if role == Role.TextAlignmentRole:
            column = self._source.columns[at] if at < len(self.typed) else self._follower(at)
            return LEFT if isinstance(column, Column) and not column.is_numeric else RIGHT
        if role == Role.BackgroundRole:
            selection, position = self.document.selection, self.positions.get(row)
            if selection is not None and position is not None and selection[position]:
                return theme.colour(Ink.SELECTED_ROW)
            return theme.colour(Ink.PANEL) if at >= self.editable else None
        if role in (Role.FontRole, Role.ToolTipRole) and (doubt := self._doubt(row, at)):
            font = QFont()
            font.setStrikeOut(True)
            return font if role == Role.FontRole else tooltip(doubt)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.put("Type in a cell", {(index.row(), index.column()): str(value)})
        return True

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        if role == Role.ToolTipRole and section < self.editable:
            is_spare = section == len(self.typed)
            return "Type here to add a column." if is_spare else "Double-click to rename."
        return (self.name(section) or "+") if role == Role.DisplayRole else None
