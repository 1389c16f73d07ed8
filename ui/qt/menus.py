"""The commands for opening, undoing and looking."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from model.analysis import Workspace
from ui.files.samples import SAMPLES
from ui.qt.commands import always
from ui.qt.controls import literal, tooltip
from ui.qt.theme import theme
from ui.qt.window import Window
from ui.qt.workspaces import TITLES

SCHEMES = {
    "Follow the system": Qt.ColorScheme.Unknown,
    "Light": Qt.ColorScheme.Light,
    "Dark": Qt.ColorScheme.Dark,
}


def add_opening(window: Window) -> None:
    commands, opener = window.commands, window.opener
    commands.pin("Open", commands.add("File", "&Open a file…", opener.ask, "Ctrl+O", always))
    recent = commands.menus["File"].addMenu("Open &recent")
    recent.aboutToShow.connect(partial(_list_recent, window, recent))
    commands.add("File", "&Paste cells as a new table", opener.paste, "Ctrl+V", always)
    for sample in SAMPLES:
        commands.add("Samples", sample.title, partial(opener.open_sample, sample), when=always)


def add_closing(window: Window) -> None:
    window.commands.menus["File"].addSeparator()
    window.commands.add("File", "&Close to the start page", window.opener.close, "Ctrl+W")
    window.commands.add("File", "&Quit", window.close, "Ctrl+Q", always)


def _list_recent(window: Window, menu: QMenu) -> None:
    menu.clear()
    for path in window.opener.recent():
        menu.addAction(literal(path), partial(window.opener.open_path, Path(path)))
    menu.addAction("Clear this list", window.opener.forget_recent).setEnabled(
        len(menu.actions()) > 1
    )


def add_undo(window: Window) -> None:
    commands, history = window.commands, window.document.history
    undo = commands.add("", "Undo", history.undo, "Ctrl+Z", history.canUndo)
    redo = commands.add("", "Redo", history.redo, "Ctrl+Shift+Z; Ctrl+Y", history.canRedo)
    for action, renamed in ((undo, history.undoTextChanged), (redo, history.redoTextChanged)):
        commands.pin(action.text(), action)
        renamed.connect(
            lambda text, action=action: action.setToolTip(tooltip(f"{action.text()}: {text}"))
        )


def add_looking(window: Window) -> None:
    commands = window.commands
    for place, (workspace, title) in enumerate(TITLES.items(), 1):
        commands.add("View", title, partial(_show_workspace, window, workspace), f"Ctrl+{place}")
    commands.add("View", "&Next view in this workspace", partial(_next_view, window), "Ctrl+Tab")
    commands.add("View", "&Go to the plot", partial(_go_to_plot, window), "F6")
    commands.menus["View"].addSeparator()
    table = commands.add("View", "Data &table", partial(_toggle_table, window), "Ctrl+T")
    table.setCheckable(True)
    commands.menus["View"].aboutToShow.connect(
        lambda: table.setChecked(not window.view or window.bench.shows_table)
    )
    projector = commands.add(
        "View", "&Projector mode", lambda: theme.set_projector(theme.scale == 1), "F5", always
    )
    projector.setCheckable(True)
    commands.pin("Projector", projector)
    colours = commands.menus["View"].addMenu("&Colours")
    group = QActionGroup(colours)
    for name, scheme in SCHEMES.items():
        action = group.addAction(
            commands.add(colours, name, partial(_set_scheme, name), when=always)
        )
        action.setCheckable(True)
        action.setChecked(scheme == theme.scheme)


def saved_scheme() -> Qt.ColorScheme:
    return SCHEMES.get(str(QSettings().value("colours")), Qt.ColorScheme.Unknown)


def _set_scheme(name: str) -> None:
    QSettings().setValue("colours", name)
    theme.set_scheme(SCHEMES[name])


def _show_workspace(window: Window, workspace: Workspace) -> None:
    window.bench.show_workspace(workspace)


def _next_view(window: Window) -> None:
    tabs = window.bench.view_tabs
    tabs.setCurrentIndex((tabs.currentIndex() + 1) % tabs.count())


def _go_to_plot(window: Window) -> None:
    window.bench.focus_plot(Qt.FocusReason.ShortcutFocusReason)


def _toggle_table(window: Window) -> None:
    window.bench.shows_table = not window.bench.shows_table
    window.bench.arrange()
