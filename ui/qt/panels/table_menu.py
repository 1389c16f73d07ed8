"""Copying a table of results, and adding it to the report."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from ui.qt.document import Document
from ui.text.grid import Grid
from ui.text.markup import as_html, as_latex, as_markdown, as_tab_separated


def copy_grid(document: Document, grid: Grid) -> None:
    data = QMimeData()
    data.setText(as_tab_separated(grid))
    data.setHtml(as_html(grid))
    QGuiApplication.clipboard().setMimeData(data)
    document.notice.emit("Copied the table.")


def fill_table_menu(menu: QMenu, document: Document, name: str, grid: Grid) -> None:
    def copy(form: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        document.notice.emit(f"Copied the table as {form}.")

    menu.addAction("Add to report", lambda: document.report_requested.emit(name))
    menu.addAction("Copy table", lambda: copy_grid(document, grid))
    menu.addAction("Copy as Markdown", lambda: copy("Markdown", as_markdown(grid)))
    menu.addAction("Copy as LaTeX", lambda: copy("LaTeX", as_latex(grid)))
