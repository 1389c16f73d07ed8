"""The controls for the selected item of the report."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from model.report import Exhibit, Item, Writing
from ui.qt.controls import box, button, check, column, form, label, row, rule
from ui.text.blocks import Picture
from ui.text.grid import Grid
from ui.text.report import Drawn, item_name


class TextField(QLineEdit):
    """Tells of each key as it is typed, so that Save and Export never miss the last word."""

    def __init__(self, name: str, typed: Callable[[str], object]) -> None:
        super().__init__(maxLength=300)
        self.setAccessibleName(name)
        self.textEdited.connect(typed)

    def show_text(self, text: str, otherwise: str) -> None:
        if text != self.text():
            self.setText(text)
        self.setPlaceholderText(otherwise)


class ItemEditor(QWidget):
    def __init__(
        self,
        change: Callable[[str, Item], object],
        move: Callable[[int], object],
        remove: Callable[[], object],
    ) -> None:
        super().__init__()
        self._change = change
        self._item: Item = Writing()
        self.name = label(role="title")
        self.title = TextField("Caption", partial(self._set, "Change a caption", "title"))
        self.x_label = TextField("x label", partial(self._set, "Label the x axis", "x_label"))
        self.y_label = TextField("y label", partial(self._set, "Label the y axis", "y_label"))
        self.half = check("Half width", partial(self._set, "Change a figure's width", "half"))
        self._fields = form(
            ("Caption", self.title),
            ("x label", self.x_label),
            ("y label", self.y_label),
            ("", self.half),
        )
        self.up = button("Move up", partial(move, -1), tip="Alt+Up")
        self.down = button("Move down", partial(move, 1), tip="Alt+Down")
        buttons = row(self.up, self.down, button("Remove", remove, tip="Delete"), spacing=4)
        self.setLayout(column(rule(), self.name, box(self._fields), buttons))

    def show_item(self, item: Item, drawn: Drawn | None, is_first: bool, is_last: bool) -> None:
        self._item = item
        self.name.setText(item_name(item))
        self.up.setEnabled(not is_first)
        self.down.setEnabled(not is_last)
        first = drawn.blocks[0] if drawn and drawn.blocks else None
        own_title = first.title if isinstance(first, Picture | Grid) else ""
        self._fields.setRowVisible(self.title, isinstance(item, Exhibit) or bool(own_title))
        for field in (self.x_label, self.y_label, self.half):
            self._fields.setRowVisible(field, isinstance(item, Exhibit) and item.is_plot)
        if not isinstance(item, Writing):
            self.title.show_text(item.title, own_title)
        if isinstance(item, Exhibit):
            x, y = drawn.labels if drawn else ("", "")
            self.x_label.show_text(item.x_label, x)
            self.y_label.show_text(item.y_label, y)
            self.half.setChecked(item.half)

    def _set(self, label: str, field: str, value: Any) -> None:
        self._change(label, replace(self._item, **{field: value}))
