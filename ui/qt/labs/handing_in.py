"""Handing in, and a student's work as a report."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from model.labs.coursework import Coursework
from ui.qt.controls import button, column, form, label, row
from ui.qt.keeping import keeper_of
from ui.qt.labs.panel import commit
from ui.qt.window import Window
from ui.text.labs import lab_title, unanswered_text

LONGEST_NAME = 100
LONGEST_STEM_BYTES = 200
ABOUT = (
    "This saves one file with your name, answers and lines. Send it to your instructor. "
    "You can open it again to go on working."
)


def file_stem(text: str) -> str:
    """Without what some file system refuses."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*.“”]', " ", text).split())
    return stem.encode("utf-8", "replace")[:LONGEST_STEM_BYTES].decode(errors="ignore")


class NameDialog(QDialog):
    def __init__(self, parent: QWidget, coursework: Coursework, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hand in")
        self.name = QLineEdit(name, maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Your name")
        self.name.textChanged.connect(self._allow)
        self.save = button("Save the hand-in…", self.accept, "primary")
        self.save.setDefault(True)
        buttons = row(None, button("Cancel", self.reject), self.save)
        state = label(unanswered_text(coursework), "title")
        parts = (state, label(ABOUT), form(("Your name", self.name)), buttons)
        self.setLayout(column(*parts, margin=16, spacing=12))
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 60)
        self.name.setFocus()
        self._allow()

    def _allow(self) -> None:
        self.save.setEnabled(bool(self.name.text().strip()))


def hand_in(window: Window, coursework: Coursework) -> None:
    assert coursework.attempt
    dialog = NameDialog(window, coursework, coursework.attempt.name)
    name = dialog.name.text().strip() if dialog.exec() else ""
    dialog.deleteLater()
    if name:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        attempt = replace(coursework.attempt, name=name, handed_in=now)
        commit(window.document, "Sign your work", replace(coursework, attempt=attempt))
        stem = file_stem(f"{name} - {lab_title(coursework.lab)}")
        keeper_of(window).save(ask=True, stem=stem)
