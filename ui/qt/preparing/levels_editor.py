"""The fields for ordering, renaming and merging a category's levels."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from model.errors import PlumblineError
from model.listing import quoted
from model.steps import ActiveStep, SetLevels
from model.table import Table
from ui.qt.controls import button, column, label, row, tooltip
from ui.qt.preparing.step_dialog import Editor
from ui.text.numbers import count
from ui.text.rows import shortened

MOST_LEVELS = 1_000
MEMBERS = Qt.ItemDataRole.UserRole


class LevelsEditor(Editor):
    title = "Reorder or merge levels"

    def __init__(self, table: Table, source: Table, name: str, step: ActiveStep | None) -> None:
        super().__init__(table, source, name, step)
        old = step if isinstance(step, SetLevels) else SetLevels(name, (), ())
        self._column = old.column
        self._levels = table[old.column].levels or ()
        if not 0 < len(self._levels) <= MOST_LEVELS:
            raise PlumblineError(
                f"“{old.column}” has {count(len(self._levels), 'level')}, "
                f"and from 1 to {MOST_LEVELS:,} can be arranged by hand."
            )
        self._list = QListWidget()
        self._list.setAccessibleName("Levels")
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._fill(dict(zip(old.old, old.new, strict=False)))
        self._list.itemChanged.connect(self.edited)
        self._list.model().rowsMoved.connect(self.edited)
        up = button("Move up", lambda: self._move(-1), tip="Alt+Up")
        down = button("Move down", lambda: self._move(1), tip="Alt+Down")
        up.setShortcut(QKeySequence("Alt+Up"))
        down.setShortcut(QKeySequence("Alt+Down"))
        buttons = (
            up,
            down,
            button("Merge", self._merge, tip="Select two or more levels with Ctrl or Shift."),
            button("Rename", lambda: self._list.edit(self._list.currentIndex())),
            button("Start again", lambda: self._fill({})),
        )
        for each in buttons:
            each.setAutoDefault(False)
        about = (
            f"The levels of “{shortened(old.column)}”. A model compares the rest with the first."
        )
        self.setLayout(column(label(about), row(self._list, column(*buttons, None))))
        self.setFocusProxy(self._list)

    def _fill(self, names: dict[str, str]) -> None:
        groups: dict[str, list[str]] = {}
        for level in dict.fromkeys((*names, *self._levels)):
            if level in self._levels:
                groups.setdefault(names.get(level, level), []).append(level)
        self._list.clear()
        for name, members in groups.items():
            self._list.addItem(_item(name, members))
        self._list.setCurrentRow(0)
        self.edited.emit()

    def _selected(self) -> list[int]:
        return sorted(index.row() for index in self._list.selectedIndexes())

    def _move(self, by: int) -> None:
        places = self._selected()
        if places and places[0] + by >= 0 and places[-1] + by < self._list.count():
            for place in places[::-by]:  # Its neighbour moves, so that it stays selected.
                self._list.insertItem(place, self._list.takeItem(place + by))
            self._list.scrollToItem(self._list.item(places[0] + by))
            self.edited.emit()

    def _merge(self) -> None:
        if len(places := self._selected()) > 1:
            items = [self._list.takeItem(place) for place in places[::-1]][::-1]
            name = shortened(" or ".join(item.text() for item in items))
            merged = _item(name, [level for item in items for level in item.data(MEMBERS)])
            self._list.insertItem(places[0], merged)
            self._list.clearSelection()
            self._list.setCurrentItem(merged)
            self.edited.emit()

    def step(self) -> SetLevels:
        items = [self._list.item(place) for place in range(self._list.count())]
        pairs = [(level, item.text().strip()) for item in items for level in item.data(MEMBERS)]
        old, new = zip(*pairs, strict=True)
        if old == new == self._levels:
            raise PlumblineError("Drag a level to move it, or select several to merge them.")
        return SetLevels(self._column, old, new)

    def outcome(self, after: Table) -> str:
        levels = after[self._column].levels or ()
        return f"{count(len(levels), 'level')}: {quoted(levels)}."


def _item(name: str, members: list[str]) -> QListWidgetItem:
    item = QListWidgetItem(name)
    item.setData(MEMBERS, members)
    item.setToolTip(tooltip(f"In the data: {quoted(members)}"))
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    return item
