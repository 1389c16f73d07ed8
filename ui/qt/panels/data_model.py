"""The open table as Qt's item model, reading only the cells in view."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from model.arrays import Integers
from model.errors import PlumblineError
from model.table import Column, Table
from ui.qt.controls import tooltip
from ui.qt.document import Document, LiveColumn
from ui.qt.theme import Ink, theme
from ui.text.corrections import corrected
from ui.text.glossary import explanation
from ui.text.numbers import cell_text, number
from ui.text.rows import shortened

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class DataModel(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.table = Table(())
        self.columns: list[Column | LiveColumn] = []
        self._front = 0
        self._typed: tuple[str, int, str] | None = None
        self.order: Integers | None = None
        """Table positions from top to bottom, or None for the file's order."""

    def follow(self) -> bool:
        """Takes up the document's table and columns; says whether their layout changed."""
        table, document = self.document.table, self.document
        leading = dict.fromkeys(name for name in document.leading_columns if name in table)
        if table is self.table and self._layout() == (*leading, *_names(document.live_columns)):
            self.columns[len(leading) : len(self._layout())] = document.live_columns
            return False
        self.beginResetModel()
        if table is not self.table:
            self.table, self.order = table, None
        self._front = len(leading) + len(document.live_columns)
        self.columns = [table[name] for name in leading]
        self.columns += document.live_columns
        self.columns += [column for column in table.columns if column.name not in leading]
        self.endResetModel()
        return True

    def _layout(self) -> tuple[str, ...]:
        return _names(self.columns[: self._front])

    def position(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def text(self, row: int, index: int, digits: int = 5) -> str:
        return shown_text(self.columns[index], self.position(row), digits)

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.table)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_data = index.isValid() and isinstance(self.columns[index.column()], Column)
        return READ_ONLY | Qt.ItemFlag.ItemIsEditable if is_data else READ_ONLY

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.data(index, role):
            row_number = self.table.row_numbers(np.array([self.position(index.row())]))[0]
            self._typed = (self.columns[index.column()].name, int(row_number), str(value))
        return True

    def correct(self) -> None:
        """Makes a step of what was typed. It resets the model, so the editor must have closed."""
        document, typed, self._typed = self.document, self._typed, None
        if typed is None:
            return
        try:
            analysis = corrected(document.analysis, document.project.source.table, *typed)
        except PlumblineError as error:
            document.problem.emit(str(error))
        else:
            document.edit("Correct a cell", analysis)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.EditRole:
            return self.text(index.row(), index.column(), 15)
        if role == Role.DisplayRole:
            return self.label(index.row(), index.column())
        if role == Role.TextAlignmentRole:
            return self.alignment(index.column())
        if role == Role.BackgroundRole and (ink := self.background(index.row(), index.column())):
            return theme.colour(ink)
        return None

    def label(self, row: int, index: int) -> str:
        return shortened(self.text(row, index), 200)

    def background(self, row: int, index: int) -> Ink | None:
        selection = self.document.selection
        if selection is not None and selection[self.position(row)]:
            return Ink.SELECTED_ROW
        return Ink.PANEL if isinstance(self.columns[index], LiveColumn) else None

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Vertical:
            if role == Role.DisplayRole and section < len(self.table):
                position = self.position(section)
                selection = self.document.selection
                mark = "● " if selection is not None and selection[position] else ""
                return f"{mark}{self.table.row_numbers(np.array([position]))[0]}"
            return RIGHT if role == Role.TextAlignmentRole else None
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.ToolTipRole:
            about = column.kind if isinstance(column, Column) else explanation(column.name)
            return tooltip(f"{column.name}\n{about}\nClick to sort.")
        if role == Role.TextAlignmentRole:
            return self.alignment(section)
        return column.name if role == Role.DisplayRole else None

    def alignment(self, index: int) -> Qt.AlignmentFlag:
        column = self.columns[index]
        return LEFT if isinstance(column, Column) and not column.is_numeric else RIGHT


def shown_text(column: Column | LiveColumn, position: int, digits: int) -> str:
    if isinstance(column, Column):
        return cell_text(column, position, digits + 2)
    with np.errstate(all="ignore"):
        value = float(column.at(np.array([position]))[0])
    return "" if np.isnan(value) else number(value, digits, grouped=False, pad=True)


def _names(columns: Sequence[Column | LiveColumn]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)
