"""Under the columns: the buttons that start a step, and every step so far."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidgetItem, QMenu, QSizePolicy

from model.errors import PlumblineError
from model.preparing.step_editing import stamped, with_step
from model.steps import CorrectCells, ExcludeRows, Paused, SetKind, Step, unpaused
from model.table import Kind
from ui.qt.controls import box, button, column, label, row, tooltip
from ui.qt.follower import Follower
from ui.qt.panels.menu_list import MenuList
from ui.qt.preparing.actions import EDITORS, Actions
from ui.qt.preparing.applying import apply_steps
from ui.qt.theme import Ink, theme
from ui.text.numbers import count
from ui.text.rows import shortened
from ui.text.steps import step_text

MOST_LINES = 11
MOST_UNDONE_CELLS = 20


class StepList(Follower):
    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.document)
        self._actions = actions
        self._steps: tuple[Step, ...] = ()
        self._list = MenuList("Steps", self._fill_menu)
        self._list.setWordWrap(True)
        self._list.setSpacing(1)
        self._list.setSelectionMode(MenuList.SelectionMode.NoSelection)
        self._list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self._list.setVerticalScrollMode(MenuList.ScrollMode.ScrollPerPixel)
        remove = self._list.addAction("Remove")
        remove.setShortcut(QKeySequence(QKeySequence.StandardKey.Delete))
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        remove.triggered.connect(lambda: self._put(self._list.currentRow(), "Remove a step", None))
        self._listing = box(
            column(label("Steps (click to change)", "muted"), self._list, spacing=2)
        )
        self._listing.hide()
        self._exclude = button("", actions.exclude_selected)
        starters = row(
            button("Filter…", actions.filter_rows, tip="Keep only some of the rows"),
            button("New column…", actions.compute, tip="Compute a column from the others"),
            spacing=4,
        )
        self.setLayout(column(self._listing, self._exclude, starters))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.document.selected.connect(self._show_selection)
        theme.changed.connect(self._list_steps)

    def refresh(self) -> None:
        self._show_selection()
        if self.document.analysis.steps != self._steps:
            self._steps = self.document.analysis.steps
            self._list_steps()

    def _show_selection(self) -> None:
        selection = self.document.selection
        self._exclude.setVisible(selection is not None)
        if selection is not None:
            self._exclude.setText(f"Exclude {count(int(selection.sum()), 'row')}")

    def _list_steps(self) -> None:
        self._list.clear()
        for number, step in enumerate(self._steps, 1):
            text = f"{number}. {step_text(step)}"
            item = QListWidgetItem(shortened(text, 90))
            if isinstance(step, Paused):
                item.setForeground(theme.colour(Ink.PROBLEM if step.reason else Ink.MUTED))
                text += f"\n{step.reason}"
            item.setToolTip(tooltip(shortened(text.strip(), 600)))
            self._list.addItem(item)
        self._listing.setVisible(bool(self._steps))
        self._list.setCurrentRow(len(self._steps) - 1)
        room, metrics = self._list.rect().adjusted(0, 0, 0, 1_000), self.fontMetrics()
        room.setWidth(self.width() - 12)
        wrapped = (
            metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._list.item(at).text())
            for at in range(min(MOST_LINES, len(self._steps)))
        )
        height = sum(each.height() + 3 for each in wrapped) + 2
        self._list.setFixedHeight(min(height, MOST_LINES * metrics.height()))
        self._list.scrollToBottom()

    def _put(self, index: int, label: str, step: Step | None) -> None:
        if 0 <= index < len(self._steps):
            apply_steps(self.document, label, with_step(self.document.analysis, index, step))

    def _fill_menu(self, menu: QMenu, index: int) -> None:
        listed = self._steps[index]
        step, put = unpaused(listed), partial(self._put, index)
        if type(step) in EDITORS:
            menu.addAction("&Change…", partial(self._actions.change, index))
        elif isinstance(step, SetKind):
            kinds = menu.addMenu("&Change to")
            for kind in Kind:
                changed = replace(step, kind=kind)
                kinds.addAction(kind.capitalize(), partial(put, "Change a step", changed))
        elif isinstance(listed, CorrectCells) and len(listed.row_numbers) > 1:
            self._list_corrections(menu.addMenu("&Take back"), index, listed)
        if not isinstance(listed, Paused):
            menu.addAction("&Switch off", partial(put, "Switch a step off", Paused(step)))
        elif not listed.reason:
            menu.addAction("&Switch on", partial(put, "Switch a step on", step))
        elif isinstance(step, ExcludeRows | CorrectCells):
            menu.addAction("&Apply to these row numbers anyway", partial(self._vouch, index))
        menu.addAction("&Remove", partial(put, "Remove a step", None))

    def _list_corrections(self, menu: QMenu, index: int, step: CorrectCells) -> None:
        cells = dict(zip(step.row_numbers, step.values, strict=True))
        for number in step.row_numbers[:MOST_UNDONE_CELLS]:
            rest = {other: value for other, value in cells.items() if other != number}
            fewer = replace(step, row_numbers=tuple(rest), values=tuple(rest.values()))
            menu.addAction(f"Row {number}", partial(self._vouch, index, fewer))

    def _vouch(self, index: int, changed: CorrectCells | None = None) -> None:
        try:
            source = self.document.project.source.table
            step = stamped(changed or unpaused(self._steps[index]), source)
        except PlumblineError as error:
            self.document.problem.emit(str(error))
        else:
            self._put(index, "Change a step", step)
