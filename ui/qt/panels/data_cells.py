"""Parts of the data table that ask its model for less than Qt's own do."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ui.qt.panels.data_model import DataModel, Index
from ui.qt.theme import theme

MARKED = QStyle.StateFlag.State_Selected.value | QStyle.StateFlag.State_HasFocus.value
MARGIN = 3


class Header(QHeaderView):
    """Qt would measure 200 sections for the size, whenever the columns change."""

    def __init__(self, side: Qt.Orientation, parent: QWidget) -> None:
        super().__init__(side, parent)
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 8)


class CellPainter(QStyledItemDelegate):
    """Qt asks seven questions about each cell, which would be a quarter of a drag's frame."""

    def __init__(self, model: DataModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state.value & MARKED:
            super().paint(painter, option, index)
            return
        model, row, column, area = self._model, index.row(), index.column(), option.rect
        if ink := model.background(row, column):
            painter.fillRect(area, theme.colour(ink))
        area = area.adjusted(MARGIN, 0, -MARGIN, 0)
        text = option.fontMetrics.elidedText(
            model.label(row, column), Qt.TextElideMode.ElideRight, area.width()
        )
        painter.drawText(area, model.alignment(column), text)
