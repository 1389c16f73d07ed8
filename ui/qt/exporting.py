"""The Export menu: numbers and pictures from the view on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from model.analysis import Hidden
from ui.qt.dialogs import export
from ui.qt.window import Window

if TYPE_CHECKING:
    from model.regression.fit import Fit


def install(window: Window) -> None:
    add, menu = partial(window.commands.add, "Export"), window.commands.menus["Export"]

    def has_plot() -> bool:
        return bool(window.view and window.view.plots())

    def has_fit() -> bool:
        return shown_fit(window) is not None

    for kind in ("png", "svg", "pdf"):
        add(f"Plot as {kind.upper()}…", partial(_save_plot, window, kind), when=has_plot)
    add("Copy plot", partial(_copy_plot, window), "Ctrl+Shift+C", has_plot)
    menu.addSeparator()
    add("Coefficients as CSV…", partial(_export, window, "coefficients", "csv"), "Ctrl+E", has_fit)
    add("Results for each row as CSV…", partial(_export, window, "rows", "csv"), when=has_fit)
    add("Everything as JSON…", partial(_export, window, "fit", "json"), when=has_fit)
    add("Copy coefficient table", partial(_copy_coefficients, window), when=has_fit)


def shown_fit(window: Window) -> "Fit | None":
    if not window.view or Hidden.BEST_FIT in window.document.hidden:
        return None
    return window.view.fit()


def _save_plot(window: Window, kind: str) -> None:
    from ui.qt.plots.pictures import save_picture

    if window.view and (plots := window.view.plots()):
        save_picture(plots[0], kind)


def _copy_plot(window: Window) -> None:
    from ui.qt.plots.pictures import copy_picture

    if window.view and (plots := window.view.plots()):
        copy_picture(plots[0])


def _copy_coefficients(window: Window) -> None:
    from ui.qt.panels.table_menu import copy_grid
    from ui.text.tables import coefficient_grid

    if fit := shown_fit(window):
        copy_grid(window.document, coefficient_grid(fit))


def _export(window: Window, what: str, suffix: str) -> None:
    from ui.files.exports import write_augment, write_coefficients, write_json

    fit, view, notes = shown_fit(window), window.view, window.document.notes
    if fit is None or view is None:
        return

    def job(path: Path) -> Callable[[], None]:
        if what == "coefficients":
            return partial(write_coefficients, fit, path)
        columns, keys = view.extras()
        if what == "rows":
            return partial(write_augment, fit, path, columns)
        return partial(write_json, fit, path, notes, keys)

    export(window, window.document, what, {suffix: suffix.upper()}, job)
