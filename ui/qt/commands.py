"""The toolbar, its menus and every keyboard shortcut."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from ui.qt.controls import tooltip
from ui.qt.document import Document

# Names in `MENUS` drop down; the rest are buttons that `pin` fills; None is the gap.
LAYOUT = (
    "&File",
    "Open",
    "&Samples",
    "Save",
    "&Export",
    "&Data",
    "&Lab",
    "Undo",
    "Redo",
    None,
    "Projector",
    "&View",
    "&Help",
)


class Commands(QToolBar):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__("Commands", window, movable=False)
        self._window, self._document = window, document
        self.menus: dict[str, QMenu] = {}
        self.buttons: dict[str, QToolButton] = {}
        self.commands: dict[QAction, Callable[[], bool]] = {}
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for text in LAYOUT:
            if text is None:
                gap = QWidget()
                gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                self.addWidget(gap)
            else:
                self._add_button(text)
        document.changed.connect(self.refresh)
        # And again once the view has caught up, which may be after a job.
        for signal in (document.changed, document.worker.activity):
            signal.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        document.selected.connect(self.refresh)
        document.history.indexChanged.connect(self.refresh)

    def _add_button(self, text: str) -> None:
        name = text.lstrip("&")
        made = self.buttons[name] = QToolButton()
        made.setText(text)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setAccessibleName(name)
        if text != name:
            menu = self.menus[name] = QMenu(made)
            menu.aboutToShow.connect(self.refresh)
            made.setText(f"{text} ▾")
            made.setMenu(menu)
            made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.addWidget(made)

    def add(
        self,
        menu: str | QMenu,
        text: str,
        act: Callable[[], object],
        keys: str = "",
        when: Callable[[], bool] | None = None,
    ) -> QAction:
        """`keys` may list several, separated by "; ". By default it needs open data."""
        action = QAction(text, self._window)
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        action.triggered.connect(lambda: act())
        self.commands[action] = when or (lambda: self._document.is_open)
        action.setEnabled(self.commands[action]())
        self._window.addAction(action)
        if menu:
            (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        return action

    def pin(self, name: str, action: QAction) -> None:
        """Gives a command its button in the toolbar."""
        action.setIconText(name)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tooltip(f"{action.text().replace('&', '').rstrip('…')} ({keys})"))
        self.buttons[name].setDefaultAction(action)

    def refresh(self) -> None:
        for action, when in self.commands.items():
            action.setEnabled(when())


def always() -> bool:
    return True
