"""The Data menu, a column's menu, the list of steps and the empty sheet."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from model.table import Column
from ui.files.project import Project
from ui.qt.commands import always
from ui.qt.exporting import shown_fit
from ui.qt.preparing.reloading import PauseWatch, is_fixed, reload
from ui.qt.window import Window

if TYPE_CHECKING:
    from ui.qt.preparing.actions import Actions


def install(window: Window) -> None:
    commands, document = window.commands, window.document
    add, menu = partial(commands.add, "Data"), commands.menus["Data"]

    def actions() -> "Actions":
        from ui.qt.preparing.actions import Actions

        return Actions(window)

    def new_sheet() -> None:
        window.opener.open("Starting a sheet", _empty_sheet)

    def make_panel() -> QWidget:
        from ui.qt.preparing.step_list import StepList

        return StepList(actions())

    def fill(target: QMenu, column: Column) -> None:
        actions().fill_column_menu(target, column)

    def lister(target: QMenu, title: str) -> Callable[[], None]:
        return lambda: actions().list_columns(target, title)

    commands.add("File", "&New empty sheet", new_sheet, "Ctrl+N", always)
    window.start_page.add_action("Type in data", new_sheet)
    window.additions.panels.append(make_panel)
    window.additions.column_menu.append(fill)
    add("&Filter rows…", lambda: actions().filter_rows(), "Ctrl+F")
    add(
        "&Exclude the selected rows",
        lambda: actions().exclude_selected(),
        "Ctrl+Shift+X",
        lambda: document.selection is not None,
    )
    menu.addSeparator()
    add("&New column…", lambda: actions().compute(), "Ctrl+Shift+N")
    for title in ("Log", "Centre", "Standardise", "Bin", "Rename", "Reorder or merge levels"):
        columns = menu.addMenu(title)
        columns.aboutToShow.connect(lister(columns, title))
        commands.commands[columns.menuAction()] = lambda: document.is_open
    add(
        "Save fitted &values and residuals",
        lambda: actions().save_fit(),
        when=lambda: shown_fit(window) is not None,
    )
    menu.addSeparator()
    add(
        "Re&load the data file",
        partial(reload, window),
        "Ctrl+R",
        lambda: (
            document.is_open and document.project.sheet is None and not is_fixed(document.project)
        ),
    )
    add("Export the prepared &table…", lambda: actions().export_table())
    PauseWatch(window)


def _empty_sheet() -> Project:
    from ui.files.sheet import empty_sheet

    return empty_sheet()
