"""Every column with its type and shape. A click opens what can be done with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from model.plotting.glimpse import BARS, outline
from model.steps import SetKind
from model.table import Column, Kind, Table
from ui.files.samples import column_meanings
from ui.qt.controls import column, label, tooltip
from ui.qt.document import Document
from ui.qt.follower import Follower
from ui.qt.panels.menu_list import MenuList
from ui.qt.panels.pickers import pick_x, pick_y
from ui.qt.theme import Ink, theme

GLYPHS = {
    Kind.CONTINUOUS: "#",
    Kind.BINARY: "01",
    Kind.UNORDERED: "A",
    Kind.ORDERED: "A<",
    Kind.DATE: "D",
    Kind.LABEL: "“”",
}
Index = QModelIndex | QPersistentModelIndex
MenuFiller = Callable[[QMenu, Column], object]


class _Painter(QStyledItemDelegate):
    table = Table(())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(80, option.fontMetrics.height() + 7)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown, area = self.table.columns[index.row()], QRectF(option.rect).adjusted(0, 0, -1, -1)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setPen(theme.colour(Ink.BORDER))
            painter.setBrush(theme.colour(Ink.BUTTON))
            painter.drawRect(area)
        painter.setPen(theme.colour(Ink.MUTED))
        glyph = "!" if shown.refusal else GLYPHS[shown.kind]
        painter.drawText(
            QRectF(0, area.top(), 24, area.height()), Qt.AlignmentFlag.AlignCenter, glyph
        )
        room = area.adjusted(27, 0, -3 * BARS - 6, 0)
        name = option.fontMetrics.elidedText(
            shown.name, Qt.TextElideMode.ElideMiddle, int(room.width())
        )
        painter.setPen(theme.colour(Ink.TEXT))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)
        heights = outline(shown) if shown.kind is not Kind.LABEL else ()
        for bar, height in enumerate(heights):
            width, tall = 3 * BARS // len(heights), height * (area.height() - 8)
            place = QRectF(
                room.right() + 4 + bar * width, area.bottom() - 3 - tall, width - 1, tall
            )
            painter.fillRect(place, theme.colour(Ink.MUTED, 0.6))


class ColumnList(Follower):
    def __init__(self, document: Document, fillers: list[MenuFiller]) -> None:
        super().__init__(document)
        self._fillers = fillers
        self.offers_pair = True
        self.list = MenuList("Columns", self._fill_menu)
        self._painter = _Painter(self.list)
        self.list.setItemDelegate(self._painter)
        self.list.setUniformItemSizes(True)
        self.list.viewport().setAutoFillBackground(False)
        self.setLayout(column(label("Columns (click to change)", "muted"), self.list, spacing=2))
        document.opened.connect(self.refresh)

    def refresh(self) -> None:
        table = self.document.table
        if table is self._painter.table:
            return
        self._painter.table, current = table, self.list.currentRow()
        self.list.clear()
        self.list.addItems(table.names)
        self.list.setCurrentRow(min(max(current, 0), len(table.columns) - 1))
        meanings = column_meanings(self.document.project.source.path)
        for index, each in enumerate(table.columns):
            about = (each.name, meanings.get(each.name), each.kind, each.refusal, *each.notes)
            self.list.item(index).setToolTip(tooltip("\n".join(filter(None, about))))
            self.list.item(index).setData(Qt.ItemDataRole.AccessibleDescriptionRole, str(each.kind))

    def _fill_menu(self, menu: QMenu, index: int) -> None:
        chosen = self._painter.table.columns[index]
        if self.offers_pair:
            menu.addAction("Use as &y", lambda: pick_y(self.document, chosen.name))
            menu.addAction("Use as &x", lambda: pick_x(self.document, chosen.name))
        kinds = menu.addMenu(f"&Type: {chosen.kind}")
        for kind in Kind:
            action = kinds.addAction(kind.capitalize(), partial(self._set_kind, chosen, kind))
            action.setCheckable(True)
            action.setChecked(kind is chosen.kind)
        for fill in self._fillers:
            fill(menu, chosen)

    def _set_kind(self, chosen: Column, kind: Kind) -> None:
        analysis = self.document.analysis
        if kind is not chosen.kind:
            steps = (*analysis.steps, SetKind(chosen.name, kind))
            self.document.edit(f"Make {chosen.name} {kind}", replace(analysis, steps=steps))
