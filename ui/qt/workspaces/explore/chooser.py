"""Choosing a few columns from any number."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from ui.qt.controls import row
from ui.qt.fields import Choice
from ui.text.rows import shortened


class ColumnChooser(QWidget):
    def __init__(self, adding: str, chosen: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self._names: tuple[str, ...] = ()
        self.add = Choice[str](adding, self._toggle)
        self.remove = Choice[str]("Remove a column", self._toggle)
        self.add.setPlaceholderText(f"{adding}…")
        self.remove.setPlaceholderText("Remove…")
        self.setLayout(layout := row(self.add, self.remove))
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)

    def offer(self, names: tuple[str, ...], others: Iterable[str], fewest: int, most: int) -> None:
        self._names = names
        self.add.offer([(shortened(name), name) for name in others if name not in names], "")
        self.remove.offer([(shortened(name), name) for name in names], "")
        self.add.setEnabled(len(names) < most and self.add.count() > 0)
        self.remove.setEnabled(len(names) > fewest)

    def _toggle(self, name: str) -> None:
        others = tuple(each for each in self._names if each != name)
        self._chosen(others if name in self._names else (*others, name))
