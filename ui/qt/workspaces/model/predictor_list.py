"""The columns to tick as predictors. A list of items, so that 2,000 columns need no widgets."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QSizePolicy, QTreeWidget, QTreeWidgetItem

from ui.qt.controls import tooltip
from ui.qt.theme import theme
from ui.text.rows import shortened

MOST_ROWS = 8
NAME, FORM = 0, 1


class PredictorList(QTreeWidget):
    """A click or Space ticks a column. A click on its form, or Enter, opens the forms' menu."""

    def __init__(
        self, ticked: Callable[[str, bool], object], fill_menu: Callable[[QMenu, str], object]
    ) -> None:
        super().__init__()
        self._ticked, self._fill_menu = ticked, fill_menu
        self.by_name: dict[str, QTreeWidgetItem] = {}
        self._forms: dict[str, str] = {}
        self._search = ""
        self.setAccessibleName("Predictors")
        self.setAccessibleDescription("Space ticks a column, and Enter changes its form.")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        theme.changed.connect(self.updateGeometry)

    def offer(self, names: list[str], forms: dict[str, str]) -> None:
        """`forms` has the words for the form of each ticked column."""
        if names != list(self.by_name):
            self.clear()
            self.by_name, self._forms = {name: _item(name) for name in names}, {}
            self.addTopLevelItems(list(self.by_name.values()))
            self.narrow(self._search)
            self.updateGeometry()
        for name, _ in self._forms.items() ^ forms.items():
            if item := self.by_name.get(name):
                state = Qt.CheckState.Checked if name in forms else Qt.CheckState.Unchecked
                item.setCheckState(NAME, state)
                item.setText(FORM, f"▾ {forms[name]}" if name in forms else "")
        self._forms = forms

    def narrow(self, search: str) -> None:
        if search or self._search:
            for name, item in self.by_name.items():
                item.setHidden(search.casefold() not in name.casefold())
        self._search = search

    def sizeHint(self) -> QSize:
        rows = max(1, min(len(self.by_name), MOST_ROWS))
        return QSize(200, rows * max(self.sizeHintForRow(0), 16) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (item := self.itemAt(point)) and item is self.currentItem():
            on_form = (
                self.columnAt(point.x()) == FORM or event.button() != Qt.MouseButton.LeftButton
            )
            self._use(item, on_form)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, item = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter), self.currentItem()
        if event.key() in keys and item:
            self._use(item, event.key() != Qt.Key.Key_Space)
        else:
            super().keyPressEvent(event)

    def _use(self, item: QTreeWidgetItem, on_form: bool) -> None:
        name = item.data(NAME, Qt.ItemDataRole.UserRole)
        if not (on_form and name in self._forms):
            self._ticked(name, name not in self._forms)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu, name)
        corner = QPoint(self.columnWidth(NAME), self.visualItemRect(item).bottom())
        menu.popup(self.viewport().mapToGlobal(corner))


def _item(name: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([shortened(name)])
    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    item.setData(NAME, Qt.ItemDataRole.UserRole, name)
    item.setToolTip(NAME, tooltip(name))
    item.setCheckState(NAME, Qt.CheckState.Unchecked)
    return item
