"""The window's body while data is open: columns, workspaces and the table."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSplitter, QTabBar, QWidget

from model.analysis import Workspace
from ui.qt.additions import Additions
from ui.qt.controls import box, column, literal, row
from ui.qt.document import PREPARING, Document
from ui.qt.panels.column_list import ColumnList
from ui.qt.panels.data_table import DataTable
from ui.qt.panels.pickers import Pickers
from ui.qt.theme import theme
from ui.qt.view import View
from ui.qt.workspaces import TITLES, view_type, views_of

DESIGNED_WIDTH = 1366
COLUMNS_WIDTH = 205
GUIDE_WIDTH = 300
TABLE_HEIGHT = 128


class Workbench(QWidget):
    def __init__(self, document: Document, additions: Additions) -> None:
        super().__init__()
        self.document = document
        self.view: View | None = None
        self._views: dict[type[View], View] = {}
        self._last_view: dict[Workspace, str] = {}
        self._guide: QWidget | None = None
        self._projecting: bool | None = None
        self.shows_table = True
        self.tabs = _tab_bar("Workspaces", self._pick_workspace)
        for title in TITLES.values():
            self.tabs.addTab(title)
        self.view_tabs = _tab_bar("Views", self._pick_view)
        self.view_tabs.setProperty("role", "views")
        self._centre, self._sides = column(), column()
        # Before the views are built, so that it is current when they hear of a change.
        document.changed.connect(self._turn)
        self.pickers = Pickers(document)
        self.column_list = ColumnList(document, additions.column_menu)
        panels = [make() for make in additions.panels]
        self._columns = box(column(self.column_list, *panels))
        self._left_layout = column(self.pickers, self._columns, margin=8)
        self._left_layout.setStretch(1, 1)
        self._left = box(self._left_layout)
        self.table = DataTable(document)
        self._split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._split.addWidget(box(self._centre))
        self._split.addWidget(self.table)
        self._split.setStretchFactor(0, 1)
        self._split.setSizes([1_000, TABLE_HEIGHT])
        self._side = box(self._sides)
        body = row(self._split, self._side, spacing=0)
        body.setStretch(0, 1)
        strip = row(self.tabs, None, self.view_tabs)
        strip.setContentsMargins(0, 0, 8, 0)
        self._strip, self._grid = box(strip), QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.addLayout(body, 1, 1)
        self._grid.setRowStretch(1, 1)
        self._grid.setColumnStretch(1, 1)
        document.opened.connect(self._start_afresh)
        document.worker.activity.connect(self._hold)
        theme.changed.connect(self.arrange)
        self.arrange()
        self._turn()

    def show_guide(self, guide: QWidget | None) -> None:
        """Puts a lab's panel where the list of columns is; None brings the list back."""
        if self._guide:
            self._left_layout.removeWidget(self._guide)
            self._guide.hide()
        self._guide = guide
        if guide:
            self._left_layout.addWidget(guide, 1)
            guide.show()
        self.arrange()

    def arrange(self) -> None:
        projecting, view = theme.scale > 1, self.view
        if projecting != self._projecting:  # Large tabs need the window's whole width.
            self._projecting = projecting
            self._grid.addWidget(self._strip, 0, int(not projecting), 1, 1 + projecting)
            self._grid.addWidget(self._left, int(projecting), 0, 2 - projecting, 1)
        self._columns.setVisible(not self._guide)
        self._left.setVisible(bool(self._guide) or not projecting)
        self.pickers.setVisible(not projecting)
        # For long names on a wide screen, and capped so that the window can shrink again.
        spare = min(120, max(0, self.width() - DESIGNED_WIDTH) // 6)
        if guide := self._guide:
            least = guide.minimumSizeHint().width() + 30
            self._left.setFixedWidth(max(GUIDE_WIDTH + 40 * projecting, least) + spare)
        else:
            self._left.setFixedWidth(COLUMNS_WIDTH + spare)
        if view:
            typing = self.document.project.sheet is not None
            wanted = self.shows_table and (typing or not projecting)
            self.table.setVisible(view.uses_table and wanted)
            self._side.setFixedWidth(round(view.side_width * theme.scale) + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _turn(self) -> None:
        if not self.document.is_open:
            return
        analysis = self.document.analysis
        wanted = view_type(analysis.workspace, analysis.view)
        if type(self.view) is wanted:
            return
        if self.view:
            self.view.hide()
            self.view.side.hide()
        self.document.show_usage(None)
        if wanted not in self._views:
            made = self._views[wanted] = wanted(self.document)
            self._centre.addWidget(made)
            self._sides.addWidget(made.side)
        self.view = self._views[wanted]
        self._last_view[analysis.workspace] = wanted.key
        self._show_tabs(analysis.workspace, wanted)
        self.pickers.suit(wanted)
        self.column_list.offers_pair = wanted.uses_pair
        self.arrange()
        self.document.show_columns()
        self.view.side.show()
        self.view.show()
        if self.window().focusWidget() not in (self.tabs, self.view_tabs) and not self._guide:
            self.focus_plot()

    def _show_tabs(self, workspace: Workspace, wanted: type[View]) -> None:
        views = views_of(workspace)
        for bar in (self.tabs, self.view_tabs):
            bar.blockSignals(True)
        self.tabs.setCurrentIndex(list(TITLES).index(workspace))
        while self.view_tabs.count():
            self.view_tabs.removeTab(0)
        for view in views:
            self.view_tabs.addTab(literal(view.title))
        self.view_tabs.setCurrentIndex(views.index(wanted))
        self.view_tabs.setVisible(len(views) > 1)
        for bar in (self.tabs, self.view_tabs):
            bar.blockSignals(False)

    def focus_plot(self, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
        if self.view and (plots := self.view.plots()):
            plots[0].clearFocus()
            plots[0].setFocus(reason)
        elif self.view:
            self.view.setFocus()  # It hands the focus on once it has a plot.

    def show_workspace(self, workspace: Workspace) -> None:
        self.document.show_view(workspace, self._last_view.get(workspace, ""))

    def _pick_workspace(self, index: int) -> None:
        if self.view:
            self.show_workspace(list(TITLES)[index])

    def _pick_view(self, index: int) -> None:
        workspace = self.document.analysis.workspace
        self.document.show_view(workspace, views_of(workspace)[index].key)

    def _start_afresh(self) -> None:
        """Views left behind would hold on to the old table."""
        self._last_view.clear()
        for kind, view in list(self._views.items()):
            if view is not self.view or not self.document.is_open:
                self._views.pop(kind).retire()
        if not self.document.is_open:
            self.view = None
        if self.document.project.sheet is not None:
            self.shows_table = True
            self._split.setSizes([3_000, 2_300])
        self.arrange()

    def _hold(self) -> None:
        """An edit made while steps are being applied would lose one of the two."""
        self.setEnabled(PREPARING not in self.document.worker.jobs)


def _tab_bar(name: str, picked: Callable[[int], None]) -> QTabBar:
    bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
    bar.setElideMode(Qt.TextElideMode.ElideRight)
    bar.setAccessibleName(name)
    bar.currentChanged.connect(picked)
    return bar
