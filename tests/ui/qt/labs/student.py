"""What a student and an instructor do in the window, in the words of its controls."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from ui.qt.labs.class_window import ClassWindow
from ui.qt.labs.handing_in import NameDialog
from ui.qt.labs.student_panel import StudentPanel


def coursework(app):
    return app.document.project.coursework


def panel_words(app):
    return app.words(app.window.findChild(StudentPanel))


def fill(app, name, text):
    box = app.find(QPlainTextEdit, name)
    app.press(box.viewport())
    box.setFocus()
    app.keys("Ctrl+A", "Del", on=box)
    for index, line in enumerate(text.split("\n")):
        app.keys(*["Return"] * bool(index), on=box)
        app.write(line, box)


def sign_as(app, name, path):
    """Answers the two dialogs of the next hand-in by keyboard."""

    def sign(dialog):
        field = dialog.focusWidget()
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        app.write(name, field)
        app.answer_file(path)
        QTest.keyClick(field, Qt.Key.Key_Return)

    app.on_dialog(sign, NameDialog)


def hand_in(app, name, path):
    sign_as(app, name, path)
    app.click("Hand in")
    app.window.activateWindow()
    app.settle(path.exists)


def submenu(app, letter, title):
    """Opens a part of the Lab menu by its letter, and clicks an entry."""
    button = app.window.commands.buttons["Lab"]
    button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
    app.keys(letter)
    app.choose(title)


def grade(app, which, folder):
    app.answer_file(folder)
    submenu(app, "G", which)
    return app.shown(ClassWindow)[0]


def saved_marks(app, results, path):
    app.answer_file(path)
    app.click("Save marks as CSV", results)
    app.settle(lambda: results.status.text().startswith("Saved"))
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def focused():
    widget = QApplication.focusWidget()
    return widget.accessibleName() or widget.text()
