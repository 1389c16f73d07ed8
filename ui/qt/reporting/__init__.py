"""The report and the code: their commands, whose work is imported on first use."""

from functools import partial

from PySide6.QtWidgets import QMenu

from model.analysis import Hidden
from ui.qt.controls import literal
from ui.qt.reporting.press import press_of
from ui.qt.window import Window


def install(window: Window) -> None:
    document, menu = window.document, window.commands.menus["Export"]
    add = partial(window.commands.add, "Export")

    def may_show_code() -> bool:
        return document.is_open and Hidden.BEST_FIT not in document.hidden

    menu.addSeparator()
    adding = menu.addMenu("Add to report")
    menu.aboutToShow.connect(partial(_list_exhibits, window, adding))
    for kind in ("html", "pdf"):
        add(f"Report as {kind.upper()}…", partial(_export, window, kind))
    add("Show the code…", partial(_show_code, window), when=may_show_code)
    document.report_requested.connect(partial(_add, window))
    window.closed.connect(press_of(document).stop)


def _list_exhibits(window: Window, menu: QMenu) -> None:
    menu.clear()
    if window.view:
        from ui.qt.reporting.studio import exhibit_names

        for name in exhibit_names(window.view):
            menu.addAction(literal(name), partial(_add, window, name))
    menu.setEnabled(not menu.isEmpty())


def _add(window: Window, name: str) -> None:
    from ui.qt.reporting.handing_in import add_exhibit

    if window.view:
        add_exhibit(window.view, name)


def _export(window: Window, kind: str) -> None:
    from ui.qt.reporting.handing_in import export_report

    export_report(window, window.document, kind)


def _show_code(window: Window) -> None:
    from ui.qt.reporting.code import show_code

    fit = window.view and window.view.fit()
    is_of_data = fit and fit.table is window.document.table  # A simulation's isn't.
    show_code(window, window.document, fit.specification if fit and is_of_data else None)
