"""Offline help: first steps, the statistics, and the keyboard."""

import html
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QTabWidget, QTextBrowser

from ui import __version__
from ui.files.resources import RESOURCES
from ui.qt.commands import always
from ui.qt.controls import box, column
from ui.qt.window import Window
from ui.text.glossary import GLOSSARY

PAGES = (
    ("&First steps", "F1"),
    ("What the &statistics mean", ""),
    ("&Keyboard and mouse", "Ctrl+/"),
    ("&About", ""),
)
GESTURES = (
    ("Tab, Shift+Tab", "Go to the next or previous control"),
    ("Alt + underlined letter", "Open a menu"),
    ("↑ ↓ on a plot", "Raise or lower the line"),
    ("← → on a plot", "Tilt the line"),
    ("Shift or Ctrl + arrow", "Ten times larger or smaller steps"),
    ("Space on a plot", "Take the next handle, where there are several"),
    ("+, −, 0 or the wheel", "Zoom in, zoom out, reset the zoom"),
    ("Shift+drag, or drag an axis", "Pan"),
    ("Click, or drag a box", "Select rows; Ctrl adds to them, Esc clears them"),
    ("Right-click, or the Menu key", "Copy, save, or add a plot or table to the report"),
    ("F2 or double-click in the table", "Correct a cell"),
    ("Alt+Enter in the table", "Sort by the current column"),
)


def install(window: Window) -> None:
    for page, (title, keys) in enumerate(PAGES):
        window.commands.add("Help", title, partial(_show, window, page), keys, always)


def _show(window: Window, page: int) -> None:
    dialog = window.findChild(Help) or Help(window)
    dialog.tabs.setCurrentIndex(page)
    dialog.show()
    dialog.activateWindow()


class Help(QDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Plumbline help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(720, 580)
        steps, self.glossary, keys, about = (_page(title) for title, _ in PAGES)
        steps.setMarkdown(_text("help/first-steps.md"))
        keys.setHtml(_keys(window))
        about.setMarkdown(
            f"# Plumbline {__version__}\n\n{_text('help/about.md')}\n{_text('samples/SOURCES.md')}"
        )
        self.search = QLineEdit(placeholderText="Find a statistic", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a statistic")
        self.search.textChanged.connect(self._list)
        self._list("")
        self.tabs = QTabWidget(documentMode=True)
        pages = (steps, box(column(self.search, self.glossary)), keys, about)
        for (title, _), page in zip(PAGES, pages, strict=True):
            self.tabs.addTab(page, title)
        self.setLayout(column(self.tabs, margin=8))

    def _list(self, wanted: str) -> None:
        entries = [e for e in GLOSSARY if wanted.casefold() in " ".join(e.names).casefold()]
        parts = [map(html.escape, (e.names[0], e.sentence, e.formula)) for e in entries]
        self.glossary.setHtml(
            "".join("<p><b>{}</b><br>{}<br><i>{}</i></p>".format(*part) for part in parts)
            or "No statistic has that name."
        )


def _page(title: str) -> QTextBrowser:
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(title.replace("&", ""))
    page.document().setDocumentMargin(14)
    return page


def _text(name: str) -> str:
    return (RESOURCES / name).read_text(encoding="utf-8")


def _keys(window: Window) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    shortcuts = [
        (action.shortcut().toString(native), action.text().replace("&", "").rstrip("…"))
        for action in window.commands.commands
        if action.shortcuts()
    ]
    rows = (map(html.escape, line) for line in (*GESTURES, *shortcuts))
    cells = "".join("<tr><td><b>{}</b></td><td>{}</td></tr>".format(*line) for line in rows)
    return f'<table cellpadding="3">{cells}</table>'
